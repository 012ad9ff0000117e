"""Asks the system's firewalls whether they are on, which no trial on one machine can show."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import NamedTuple

from lantern.cli.diagnoses import Diagnosis, Grade
from lantern.protocol.names import harmless
from signalling.invite import DEFAULT_PORTS

_PORTS = f"TCP ports {DEFAULT_PORTS[0]} to {DEFAULT_PORTS[-1]} and UDP from your home network"
_POWERSHELL = ("powershell", "-NoProfile", "-NonInteractive", "-Command")


def _programs() -> list[str]:
    """Those that listen for the game. Windows' firewall has rules for each one."""
    if getattr(sys, "frozen", False):
        # The installer's Start menu entry runs a twin of the `lantern` command.
        twins = "Triad Lantern.exe", "lantern.exe"
        return [str(PureWindowsPath(sys.executable).with_name(name)) for name in twins]
    # In a virtual environment, sys.executable only starts the program that listens.
    return [getattr(sys, "_base_executable", sys.executable)]


def _quoted(text: str) -> str:
    """PowerShell takes the curly apostrophes for quotes as well. Each is escaped by doubling it."""
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"


_PROGRAMS = _programs()
_BLOCK_RULES = (
    "Get-NetFirewallApplicationFilter | Where-Object { "
    "[Environment]::ExpandEnvironmentVariables($_.Program) -in "
    f"@({', '.join(map(_quoted, _PROGRAMS))})"
    " } | Get-NetFirewallRule | Where-Object { $_.Enabled -eq 'True' -and "
    "$_.Direction -eq 'Inbound' } | ForEach-Object { $_.Action.ToString() }"
)


class _Query(NamedTuple):
    command: tuple[str, ...]
    """Needs no privileges, and changes nothing."""
    pattern: str
    """Matches an answer that calls for the advice."""
    advice: str
    grade: Grade = Grade.NOTE


_QUERIES = {
    "win32": [
        _Query(
            (*_POWERSHELL, "(Get-NetConnectionProfile).NetworkCategory"),
            r"^Public",
            "Windows counts a network here as Public, and turns other players away on it. If it "
            "is your home's, make it Private under Settings, Network & internet.",
        ),
        _Query(
            (*_POWERSHELL, _BLOCK_RULES),
            r"^Block",
            "Windows' firewall has a rule that blocks the game, as it does once its prompt has "
            "been cancelled. Nobody can join your table, and it won't ask again. As an "
            "administrator, run wf.msc, and under Inbound Rules delete those with a red sign for "
            f"{harmless(' or '.join(_PROGRAMS))}. Then host again, and choose Allow.",
            Grade.FIX,
        ),
    ],
    "darwin": [
        _Query(
            ("/usr/libexec/ApplicationFirewall/socketfilterfw", "--getglobalstate"),
            r"State = [12]",
            "The firewall is on. Allow the game under System Settings, Network, Firewall, Options.",
        )
    ],
    "linux": [
        _Query(("cat", "/etc/ufw/ufw.conf"), r"^ENABLED=yes", f"ufw is on. Allow {_PORTS}."),
        _Query(
            ("systemctl", "is-active", "firewalld"), r"^active", f"firewalld is on. Allow {_PORTS}."
        ),
    ],
}
_LOCAL_NETWORK = (
    "If no table is ever found or reached, allow the game (or the terminal that starts it) under "
    "System Settings, Privacy & Security, Local Network."
)


def diagnoses(platform: str = sys.platform) -> Iterator[Diagnosis]:
    for query in _QUERIES.get(platform, []):
        if re.search(query.pattern, _answer(query.command), re.MULTILINE):
            yield Diagnosis(query.grade, "Firewall", query.advice)
    if platform == "darwin":
        # macOS has no way to ask about this permission.
        yield Diagnosis(Grade.NOTE, "Firewall", _LOCAL_NETWORK)


def _answer(command: tuple[str, ...]) -> str:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode(errors="replace")
