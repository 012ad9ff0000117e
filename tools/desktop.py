"""A private X desktop with a real window manager, driven by real key and mouse events."""

import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import Self, TypeVar
from unittest import SkipTest

from PIL import Image, ImageGrab

T = TypeVar("T")


def wait_for(
    look: Callable[[], T | None], what: Callable[[], str] | str, patience: float = 40
) -> T:
    """The first true value that `look` gives."""
    end = time.monotonic() + patience
    while not (seen := look()):
        if time.monotonic() > end:
            raise TimeoutError(f"waited in vain for {what() if callable(what) else what}")
        time.sleep(0.02)
    return seen


class Desktop:
    python: Sequence[str] = (sys.executable,)
    """The command that runs Python here."""
    session_bus = "disabled:"
    """None, so that the caller's own screen reader hears nothing of this desktop."""

    def __init__(self, size: str = "1600x1000", *options: str, managed: bool = True) -> None:
        """`options` go to Xvfb. On other systems, this skips the test that asked."""
        if platform.system() != "Linux":
            raise SkipTest("a private desktop needs Linux's Xvfb")
        self._processes: list[subprocess.Popen[str]] = []
        self.display = ""
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset"]
        server = self.start(*command, "-nolisten", "tcp", *options, stdout=subprocess.PIPE)
        assert server.stdout is not None
        with server.stdout:
            self.display = f":{server.stdout.readline().strip()}"
        if managed:
            # Openbox gives its name before it is ready, and can miss a window that opens then.
            ready = "xprop -root -f READY 8s -set READY yes"
            self.start("openbox", "--sm-disable", "--startup", ready)
            wait_for(lambda: "yes" in self.run("xprop", "-root", "READY"), "Openbox")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for process in reversed(self._processes):
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    def environment(self, **extra: str) -> dict[str, str]:
        own = {"DISPLAY": self.display, "LC_ALL": "C.UTF-8", "LANGUAGE": "en"}
        inherited = {k: v for k, v in os.environ.items() if k != "AT_SPI_BUS_ADDRESS"}
        return inherited | own | {"DBUS_SESSION_BUS_ADDRESS": self.session_bus} | extra

    def start(
        self,
        *command: str,
        stdout: int = subprocess.DEVNULL,
        stderr: int = subprocess.DEVNULL,
        **environment: str,
    ) -> "subprocess.Popen[str]":
        """Start a program on this desktop. It ends with the desktop, if not before."""
        env = self.environment(**environment)
        process = subprocess.Popen(command, env=env, stdout=stdout, stderr=stderr, text=True)
        self._processes.append(process)
        return process

    def run(self, *command: str, check: bool = True, feed: str | None = None) -> str:
        done = subprocess.run(
            command,
            env=self.environment(),
            input=feed,
            capture_output=True,
            check=check,
            timeout=30,
            encoding="utf-8",
            errors="replace",
        )
        return done.stdout

    def xdotool(self, *words: object) -> str:
        return self.run("xdotool", *map(str, words))

    def window(self, title: str = "Triad Lantern") -> str:
        """Wait for a window, give it the focus, and return its id."""

        def managed() -> str | None:
            listed = self.run("wmctrl", "-l", check=False).splitlines()
            return next((line.split()[0] for line in listed if line.endswith(title)), None)

        window = wait_for(managed, f"a window called {title}")
        self.xdotool("windowactivate", "--sync", window)
        return window

    def screenshot(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.display)
