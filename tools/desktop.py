"""A private X desktop with a real window manager, driven by real key and mouse events."""

import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Self, TypeVar
from unittest import SkipTest

from PIL import Image, ImageGrab

T = TypeVar("T")


def wait_for(
    condition: Callable[[], T | None], description: Callable[[], str] | str, timeout: float = 40
) -> T:
    """Poll until the condition gives a true value, and return that. Raises TimeoutError."""
    end = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > end:
            awaited = description() if callable(description) else description
            raise TimeoutError(f"timed out waiting for {awaited}")
        time.sleep(0.02)
    return value


def _end(process: "subprocess.Popen[str]") -> None:
    process.terminate()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class Desktop:
    """An Xvfb server and the programs started on it. As a context manager, it ends them all."""

    python: Sequence[str] = (sys.executable,)
    """The command that runs Python here."""
    session_bus = "disabled:"
    """The D-Bus address. It is disabled, so that the caller's own screen reader hears nothing."""

    def __init__(self, size: str = "1600x1000", *options: str, managed: bool = True) -> None:
        """`options` go to Xvfb, and `managed` starts Openbox. Off Linux, this skips the test."""
        if platform.system() != "Linux":
            raise SkipTest("a private desktop needs Linux's Xvfb")
        self.cleanup = ExitStack()
        """What is done as the desktop ends, the latest first."""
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
        self.cleanup.close()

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
        self.cleanup.callback(_end, process)
        return process

    def run(self, *command: str, check: bool = True, stdin: str | None = None) -> str:
        """Run a program on this desktop to its end, and return its output."""
        done = subprocess.run(
            command,
            env=self.environment(),
            input=stdin,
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
