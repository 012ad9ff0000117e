"""The window's rows. Each side runs in a process of its own, on the same private X desktop."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

from tools.benchmark.row import Row
from tools.desktop import Desktop, wait_for

_LAUNCHES = 25
_KEY_PRESSES = 150
_EMPTY, _SPRITE = "an empty Arcade window", "one full-screen sprite, p95"
_JADE_ROW = 380
_JADE_WINDOW = """import arcade
window = arcade.Window(1280, 720, antialiasing=False, center_window=True)
window.on_draw = lambda: window.clear((100, 220, 190))
arcade.run()"""


def _environment(home: str) -> dict[str, Any]:
    root = str(Path(__file__).parents[2])
    # A player's copy keeps its bytecode, as the installed baseline does.
    cached = {"PYTHONDONTWRITEBYTECODE": ""}
    return {"LANTERN_HOME": home, "PYTHONPATH": root, "PYGLET_AUDIO": "silent"} | cached


def _start(desktop: Desktop, home: str, subject: str) -> "subprocess.Popen[str]":
    return desktop.start(
        *(sys.executable, "-m", "tools.benchmark.window_subjects", subject),
        stdout=subprocess.PIPE,
        stderr=sys.stderr.fileno(),
        **_environment(home),
    )


def _figures(process: "subprocess.Popen[str]") -> list[float]:
    figures: list[float] = json.loads(process.communicate(timeout=300)[0].splitlines()[-1])
    return figures


def _run(desktop: Desktop, home: str, subject: str) -> list[float]:
    return _figures(_start(desktop, home, subject))


def _p95_ms(seconds: list[float]) -> float:
    return quantiles(seconds, n=20)[-1] * 1000


def key_presses(desktop: Desktop, home: str, count: int) -> list[float]:
    process, rng = _start(desktop, home, "keys"), Random(1)
    assert process.stdout is not None
    process.stdout.readline()
    desktop.window()
    keys = ("Left", "Right", "Right", "Up", "Down", "space", "space", "BackSpace")
    for _ in range(count):
        desktop.xdotool("sleep", 0.03, "key", "--delay", 120, rng.choice(keys))
    process.terminate()
    return _figures(process)


def _launch_ms(desktop: Desktop, home: str, *command: str, language: str = "en") -> float:
    """Until jade is seen on the X server's screen, across the menu's first button."""
    with (Path(home) / "Xvfb_screen0").open("rb", buffering=0) as screen:

        def shows_jade() -> bool:
            screen.seek((_JADE_ROW - 1080) * 1920 * 4, os.SEEK_END)
            row = screen.read(1920 * 4)
            return any(row[at + 1] > 190 and row[at + 2] < 150 for at in range(0, len(row), 400))

        wait_for(lambda: not shows_jade(), "the last window to go")
        began = time.monotonic()
        process = desktop.start(*command, LANGUAGE=language, **_environment(home))
        while not shows_jade():
            assert process.poll() is None, "the window closed"
            time.sleep(0.002)
        elapsed = time.monotonic() - began
    process.kill()
    process.wait()
    return elapsed * 1000


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home, Desktop("1920x1080", "-fbdir", home) as desktop:
        # The first turn fills the disk cache and Mesa's shader cache.
        launch = partial(_launch_ms, desktop, home, sys.executable)
        game = partial(launch, "-m", "lantern")
        turns = [
            (game(), game(language="zh_TW"), launch("-c", _JADE_WINDOW))
            for _ in range(_LAUNCHES + 1)
        ]
        ours, chinese, empty = map(median, zip(*turns[1:], strict=True))
        yield Row("Launch to the first menu frame", _EMPTY, ours, empty, "ms", 1.3)
        yield Row("The same in Chinese", _EMPTY, chinese, empty, "ms", 1.3)
        yield from _frame_rows(desktop, home)
        yield from _resting_rows(desktop, home)


def launch_rows(programs: dict[str, Path]) -> Iterator[Row]:
    """For other installs of the `lantern` command, each by the name of its row."""
    with tempfile.TemporaryDirectory() as home, Desktop("1920x1080", "-fbdir", home) as desktop:
        launch = partial(_launch_ms, desktop, home)
        turns = [
            (launch(sys.executable, "-c", _JADE_WINDOW), *map(launch, map(str, programs.values())))
            for _ in range(_LAUNCHES + 1)
        ]
    empty, *ours = map(median, zip(*turns[1:], strict=True))
    for what, milliseconds in zip(programs, ours, strict=True):
        yield Row(what, _EMPTY, milliseconds, empty, "ms", 1.3)


def _frame_rows(desktop: Desktop, home: str) -> Iterator[Row]:
    run = partial(_run, desktop, home)
    sprite, show, fanfare, drag = map(run, ("sprite", "show", "fanfare", "drag"))
    keys = key_presses(desktop, home, _KEY_PRESSES)
    base = _p95_ms(sprite + run("sprite"))
    for what, milliseconds, target in (
        ("Frame of a show with 8 seats, p95", _p95_ms(show), 1.0),
        ("The same with a 150:1 win, p95", _p95_ms(fanfare), 1.0),
        ("The worst frame of those six shows", 1000 * max(show + fanfare), 1.5),
        ("Frame of a dragged chip, p95", _p95_ms(drag), 1.0),
        ("Key press to the drawn frame, p95", _p95_ms(keys), 0.7),
    ):
        yield Row(what, _SPRITE, milliseconds, base, "ms", target)


def _resting_rows(desktop: Desktop, home: str) -> Iterator[Row]:
    run = partial(_run, desktop, home)
    waiting, ticking = run("idle")[0], run("idle_empty")[0]
    yield Row("CPU of a waiting solo table", f"{_EMPTY} at 60 Hz", waiting, ticking, "%", 0.02)
    (early, late), (empty,) = run("memory"), run("memory_empty")
    yield Row(
        "Memory of a table of 8 at 1920×1080", f"{_EMPTY} of that size", early, empty, "MB", None
    )
    yield Row("The same after 100 more rounds", "after 10 rounds", late, early, "MB", 1.05)
