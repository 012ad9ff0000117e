"""Asks the system's firewalls whether they are on, which no trial on one machine can show."""

import re
import subprocess
import sys
from typing import NamedTuple

from signalling.invite import DEFAULT_PORTS

_PORTS = f"TCP ports {DEFAULT_PORTS[0]} to {DEFAULT_PORTS[-1]} and UDP from your home network"
_POWERSHELL = ("powershell", "-NoProfile", "-NonInteractive", "-Command")


class _Question(NamedTuple):
    command: tuple[str, ...]
    """Needs no privileges, and changes nothing."""
    worrying: str
    """A pattern for the answer that calls for the advice."""
    advice: str


_QUESTIONS = {
    "win32": [
        _Question(
            (*_POWERSHELL, "(Get-NetConnectionProfile).NetworkCategory"),
            r"^Public",
            "Windows counts a network here as Public, and turns other players away on it. If it "
            "is your home's, make it Private under Settings, Network & internet.",
        )
    ],
    "darwin": [
        _Question(
            ("/usr/libexec/ApplicationFirewall/socketfilterfw", "--getglobalstate"),
            r"State = [12]",
            "The firewall is on. Allow the game under System Settings, Network, Firewall, Options.",
        )
    ],
    "linux": [
        _Question(("cat", "/etc/ufw/ufw.conf"), r"^ENABLED=yes", f"ufw is on. Allow {_PORTS}."),
        _Question(
            ("systemctl", "is-active", "firewalld"), r"^active", f"firewalld is on. Allow {_PORTS}."
        ),
    ],
}
_LOCAL_NETWORK = (
    "If no table is ever found or reached, allow the game (or the terminal that starts it) under "
    "System Settings, Privacy & Security, Local Network."
)


def advice(platform: str = sys.platform) -> list[str]:
    questions = _QUESTIONS.get(platform, [])
    found = [q.advice for q in questions if re.search(q.worrying, _answer(q.command), re.MULTILINE)]
    # macOS has no way to ask about this permission.
    return [*found, _LOCAL_NETWORK] if platform == "darwin" else found


def _answer(command: tuple[str, ...]) -> str:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode(errors="replace")
