"""The window's rows. Each side runs in a process of its own, on the same private X desktop."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median, quantiles

from tools.bench.row import Row
from tools.desktop import Desktop

_LAUNCHES = 15
_TURNS = 3
_KEY_PRESSES = 100
_EMPTY, _SPRITE = "an empty Arcade window", "one full-screen sprite, p95"


def _start(desktop: Desktop, home: str, subject: str) -> "subprocess.Popen[str]":
    return desktop.start(
        *(sys.executable, "-m", "tools.bench.window_subjects", subject),
        stdout=subprocess.PIPE,
        stderr=sys.stderr.fileno(),
        LANTERN_HOME=home,
        PYTHONPATH=str(Path(__file__).parents[2]),
        PYGLET_AUDIO="silent",
    )


def _figures(process: "subprocess.Popen[str]") -> list[float]:
    figures: list[float] = json.loads(process.communicate(timeout=120)[0].splitlines()[-1])
    return figures


def _p95_ms(seconds: list[float]) -> float:
    return quantiles(seconds, n=20)[-1] * 1000


def _key_presses(desktop: Desktop, home: str) -> list[float]:
    process, rng = _start(desktop, home, "keys"), Random(1)
    assert process.stdout is not None
    process.stdout.readline()
    desktop.window()
    keys = ("Left", "Right", "Right", "Up", "Down", "space", "space", "BackSpace")
    for _ in range(_KEY_PRESSES):
        desktop.xdotool("sleep", 0.03, "key", "--delay", 120, rng.choice(keys))
    process.terminate()
    return _figures(process)


def rows() -> Iterator[Row]:
    with Desktop("1920x1080") as desktop, tempfile.TemporaryDirectory() as home:

        def run(subject: str) -> list[float]:
            return _figures(_start(desktop, home, subject))

        def launch_ms(subject: str) -> float:
            began = time.monotonic()
            return (run(subject)[0] - began) * 1000

        # The first pair fills the disk cache and Mesa's shader cache.
        pairs = [(launch_ms("launch"), launch_ms("launch-empty")) for _ in range(_LAUNCHES + 1)]
        ours, empty = map(median, zip(*pairs[1:], strict=True))
        yield Row("Launch to the first menu frame", _EMPTY, ours, empty, "ms", 1.3)

        sprite: list[float] = []
        roll: list[float] = []
        keys: list[float] = []
        for _ in range(_TURNS):
            sprite += run("sprite")
            roll += run("roll")
            keys += _key_presses(desktop, home)
        what = "Frame during a roll with a full board, 1920×1080, p95"
        yield Row(what, _SPRITE, _p95_ms(roll), _p95_ms(sprite), "ms", 1.0)
        what = "Key press to the drawn frame, p95"
        yield Row(what, _SPRITE, _p95_ms(keys), _p95_ms(sprite), "ms", 1.2)

        waiting, ticking = run("idle")[0], run("idle-empty")[0]
        yield Row("CPU of a waiting solo table", f"{_EMPTY} at 60 Hz", waiting, ticking, "%", 0.02)
