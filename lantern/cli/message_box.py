"""The system's own message box, for a player who has neither a terminal nor our window."""

import ctypes
import subprocess
import sys
import textwrap
from contextlib import suppress

_TITLE = "Triad Lantern can't start"
_ERROR_ICON = 0x10


def show_if_no_terminal(text: str) -> None:
    if sys.platform == "win32":
        # It waits to be dismissed, so a program that reads our output mustn't get it.
        if sys.__stderr__ is None:
            ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _ERROR_ICON)
    elif not any(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        for command in _commands(text):
            with suppress(OSError):
                nowhere = subprocess.DEVNULL
                subprocess.Popen(command, stdout=nowhere, stderr=nowhere, start_new_session=True)
                return


def _commands(text: str) -> list[list[str]]:
    """macOS's, GNOME's, KDE's, and plain X11's. The text is never read as code or markup."""
    alert = "on run said\ndisplay alert (item 1 of said) message (item 2 of said)\nend run"
    return [
        ["osascript", "-e", alert, _TITLE, text],
        ["zenity", "--error", "--no-markup", "--title", _TITLE, "--text", text],
        ["kdialog", "--title", _TITLE, "--error", text.replace("<", "‹")],
        ["xmessage", "-center", "-title", _TITLE, textwrap.fill(text)],
    ]
