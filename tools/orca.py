"""A private desktop with a session bus of its own, on which real Orca speaks into a file."""

import re
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tools.bootstrap.debian import is_root
from tools.desktop import Desktop, wait_for

_SPEECH = re.compile(r"^[\d:.]+ - SPEECH OUTPUT: '(.*)'(?: voice=\w+)? ?(?:[\[{].*|None)?\n", re.M)
_FILES = {
    ".libao": "default_driver=null",
    # Nobody hears it, so the voice is a command that does nothing.
    "speechd.conf": 'AudioOutputMethod "libao"\nAddModule "mute" "sd_generic" "mute.conf"',
    "modules/mute.conf": 'GenericExecuteSynth "true"\nAddVoice "en" "MALE1" "mute"',
    # Orca's own option for a log holds each line back until its buffer is full.
    "orca-customizations.py": """
import os
from orca import debug, settings
debug.debugFile = open(os.path.expanduser("~/orca.log"), "a", buffering=1, encoding="utf-8")
debug.debugLevel = debug.LEVEL_INFO
settings.enableKeyEcho = False
""",
}


def _is_listening(path: Path) -> bool:
    """A server's file is there a moment before it takes connections."""
    if sys.platform == "win32":
        raise OSError("Windows has no such sockets")
    with socket.socket(socket.AF_UNIX) as client:
        return client.connect_ex(str(path)) == 0


class OrcaDesktop(Desktop):
    """A desktop with its own D-Bus and accessibility bus. It shares the caller's network."""

    def __init__(self, size: str = "1600x1000") -> None:
        # Not the test's own folder, since a socket's path must be short.
        self._folder = TemporaryDirectory(prefix="orca-", ignore_cleanup_errors=True)
        self._home = Path(self._folder.name)
        self._services: list[subprocess.Popen[str]] = []
        self._orca: subprocess.Popen[str] | None = None
        self.log = self._home / "orca.log"
        self._said: list[str] = []
        self._log_read = 0
        self.heard_up_to = 0
        """The index in `said` from which `hear` searches."""
        self.session_bus = f"unix:path={self._home}/bus"
        super().__init__(size)
        self.log.touch()
        (self._home / "modules").mkdir()
        for name, text in _FILES.items():
            (self._home / name).write_text(f"{text}\n")
        # It starts the accessibility bus when that is first asked for.
        self._start_service("dbus-daemon", "--session", f"--address={self.session_bus}")
        wait_for(lambda: _is_listening(self._home / "bus"), "the session bus")

    def __exit__(self, *error: object) -> None:
        for service in reversed(self._services):
            service.kill()
        super().__exit__(*error)
        self._folder.cleanup()

    def environment(self, **extra: str) -> dict[str, str]:
        return super().environment(**{"XDG_RUNTIME_DIR": str(self._home)} | extra)

    def start_orca(self, **environment: str) -> None:
        """Start Orca, and wait until it has said its first words."""
        if not (speech := self._home / "speech").exists():
            options = "--run-single", "--timeout=0", f"--config-dir={self._home}"
            self._start_service("speech-dispatcher", *options, f"--socket-path={speech}")
            wait_for(lambda: _is_listening(speech), "the speech server")
        self.heard_up_to = len(self.said)
        self._orca = self._start_service(
            *("orca", "--disable=braille", f"--user-prefs={self._home}"),
            SPEECHD_ADDRESS=f"unix_socket:{speech}",
            **environment,
        )
        self.hear(".")

    def kill_orca(self) -> None:
        assert self._orca is not None
        self._orca.kill()
        self._orca.wait()

    def set_accessibility(self, on: bool) -> None:
        """Set AT-SPI's IsEnabled, by which a program learns of a reader. Orca only turns it on."""
        self.run(
            *("dbus-send", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus"),
            *("org.freedesktop.DBus.Properties.Set", "string:org.a11y.Status", "string:IsEnabled"),
            f"variant:boolean:{str(on).lower()}",
        )

    @property
    def accessibility_bus(self) -> psutil.Process:
        started = psutil.Process(self._services[0].pid).children(recursive=True)
        return next(each for each in started if "accessibility.conf" in "".join(each.cmdline()))

    @property
    def said(self) -> list[str]:
        """All that Orca has said, in order."""
        # The log grows to megabytes, so each line is read once.
        with self.log.open("rb") as log:
            log.seek(self._log_read)
            lines = b"".join(log.read().rpartition(b"\n")[:2])
        self._log_read += len(lines)
        self._said += _SPEECH.findall(lines.decode(errors="replace"))
        return [*self._said]

    def hear(self, pattern: str, timeout: float = 40) -> re.Match[str]:
        """Wait until Orca says something with this pattern, later than what was last heard."""

        def look() -> re.Match[str] | None:
            for number, words in enumerate(self.said[self.heard_up_to :], self.heard_up_to + 1):
                if found := re.search(pattern, words):
                    self.heard_up_to = number
                    return found
            return None

        return wait_for(look, lambda: f"{pattern!r}; Orca said {self.said[-30:]}", timeout)

    def _start_service(self, *command: str, **environment: str) -> "subprocess.Popen[str]":
        """Start a daemon in its own PID namespace, since Orca won't start if it sees another."""
        apart = ["unshare", "--pid", "--mount-proc", "--kill-child"]
        as_user = [] if is_root() else ["--map-current-user"]
        folders = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")
        own = dict.fromkeys(folders, str(self._home)) | {"GSETTINGS_BACKEND": "memory"}
        settings = [f"{name}={value}" for name, value in (own | environment).items()]
        # accesskit loses a call that comes within moments of its joining the bus, and Orca waits
        # 15 s for the answer. On busy cores that happens if these may cut in on the game's thread.
        patiently = "chrt", "--batch", "0"
        service = self.start(
            *("setpriv", "--pdeathsig=KILL", *patiently, *apart, *as_user),
            *("env", "--unset=PYTHONPATH", "--unset=WAYLAND_DISPLAY", *settings, *command),
        )
        self._services.append(service)
        return service
