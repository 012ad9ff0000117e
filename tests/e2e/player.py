"""Someone at a real `lantern` window, with a real keyboard and mouse.

Each action first waits until the window is ready for it, so a test needs no pauses of its own.
"""

import json
import re
import time
from contextlib import suppress
from types import SimpleNamespace

import pytest

from tests.forking import ForkServer
from tools.bootstrap.environment import ROOT
from tools.desktop import Desktop, wait_for

_GAME = "tests.e2e.observed"
_WINDOWS = ForkServer("tests.e2e.preloaded", DISPLAY="", LC_ALL="C.UTF-8")

large_screen = pytest.mark.parametrize("screen", ["1600x1000"])
"""Gives a test's desktop room for a window of the default size."""


class Player:
    def __init__(self, desktop, home, *arguments, fresh=False, **environment):
        """The game is forked, unless it must be `fresh`, or has a locale or a Python of its own."""
        self.desktop, self.home = desktop, home
        home.mkdir(exist_ok=True)
        self._report, self._output = home / "observed.txt", home / "output.txt"
        self._report.write_bytes(b"")
        self._state, self._read_up_to = None, 0
        env = {"LANTERN_HOME": str(home), "PYTHONPATH": str(ROOT), "OBSERVED": str(self._report)}
        env |= environment
        with self._output.open("w") as output:
            if fresh or env.get("LC_ALL") or desktop.python != Desktop.python:
                command, file = (*desktop.python, "-m", _GAME, *arguments), output.fileno()
                self.process = desktop.start(*command, stdout=file, stderr=file, **env)
            else:
                self.process = _WINDOWS.start(
                    _GAME, arguments, env=desktop.environment(**env), stdout=output, stderr=output
                )
                desktop.cleanup.callback(self.process.wait)
                desktop.cleanup.callback(self.process.kill)
        self.until(lambda state: state.frames)
        self.window = desktop.window()

    @property
    def output(self):
        return self._output.read_text()

    @property
    def address(self):
        return wait_for(lambda: re.search(r"Address: (\S+)", self.output), "the address")[1]

    @property
    def state(self):
        """What the window showed last, if anything. `observed.state_of` lists the fields."""
        with self._report.open("rb") as report:
            report.seek(self._read_up_to)
            lines = report.read().split(b"\n")[:-1]
        if lines:
            self._read_up_to += sum(len(line) + 1 for line in lines)
            self._state = SimpleNamespace(**json.loads(lines[-1]))
        return self._state

    @property
    def transcripts(self):
        return sorted((self.home / "transcripts").glob("*.jsonl"))

    @property
    def box(self):
        """The window's x, y, width and height, as the X server has them."""
        facts = self.desktop.run("xwininfo", "-id", self.window)
        names = "Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"
        return tuple(int(re.search(rf"{name}: +(-?\d+)", facts)[1]) for name in names)

    # Waiting

    def until(self, holds=None, /, **wanted):
        """Wait until the window shows this, and return all that it shows."""

        def look():
            running = self.process.poll() is None
            state = self.state
            matches = state and all(getattr(state, name) == value for name, value in wanted.items())
            if matches and (holds is None or holds(state)):
                return state
            assert running, f"the game ended before {story()}"
            return None

        def story():
            fate = f"its exit status is {self.process.poll()}, and it printed {self.output!r}"
            return f"{wanted or holds}; the window has {self.state}; {fate}"

        return wait_for(look, story)

    def sees(self, text):
        return self.until(lambda state: text in state.words)

    def can(self, control):
        return self.until(lambda state: control in state.controls)

    def drain(self):
        """Wait until the window has acted on every key sent so far, and return what it shows."""
        before = self.state.pings

        def answered():
            # A ping is lost if the focus or the input method changes just then.
            self.desktop.xdotool("key", "--delay=0", "Pause")
            with suppress(TimeoutError):
                return wait_for(lambda: self.state.pings > before, "an answer", timeout=3)

        wait_for(answered, lambda: f"the window to take a key; it printed {self.output!r}")
        return self.state

    def ready(self, holds=lambda state: True):
        """Wait until this holds, and the guard against accidents would let any press through."""
        self.drain()
        while (state := self.until(holds)).guarded_for > 0:
            time.sleep(state.guarded_for)
            self.drain()
        return state

    # The keyboard and the mouse

    def keys(self, *keys):
        """By xdotool's names for them."""
        self.ready()
        self.desktop.xdotool("key", *keys)

    def enter(self, control="", key="Return"):
        """Press Enter, once that would press an enabled control whose id begins so."""

        def would_press(state):
            target = state.enter_presses
            return target in state.controls and target.startswith(control) and not state.moving

        self.ready(would_press)
        self.desktop.xdotool("key", key)

    def tab_to(self, control):
        """To the next control whose id begins so."""
        self.until(lambda state: any(name.startswith(control) for name in state.controls))
        for _ in range(40):
            if self.ready().focus.startswith(control):
                return
            self.desktop.xdotool("key", "--delay=0", "Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def press(self, control):
        """By Tab and Enter."""
        self.tab_to(control)
        self.enter(control)

    def move_to(self, control):
        x, y = self.can(control).controls[control]
        self.desktop.xdotool("mousemove", "--window", self.window, round(x), round(y))

    def click(self, control):
        before = self.ready(lambda state: control in state.controls)
        x, y = map(round, before.controls[control])
        self.desktop.xdotool("mousemove", "--window", self.window, x, y, "click", "--delay=0", 1)
        self.until(lambda state: state.clicks > before.clicks)

    def drag(self, source, target):
        self.ready(lambda state: {source, target} <= set(state.controls))
        self.move_to(source)
        self.desktop.xdotool("mousedown", 1)
        self.move_to(target)
        self.until(is_dragging=True)
        self.desktop.xdotool("mouseup", 1)
        self.until(is_dragging=False)

    # The game

    def admit_and_start(self):
        """As the host of a scripted guest."""
        self.press("admit")
        self.click("ready")
        self.click("start")
        self.until(is_choosing=True)

    def confirm(self, *keys):
        """Draft with these keys once the round is open, and confirm."""
        self.until(is_choosing=True)
        if keys:
            self.keys(*keys)
        self.enter("confirm")

    def skip_show(self, number):
        """Wait for that round's roll, and cut its show short. Drawing one takes seconds of CPU."""
        self.until(rolls=number)
        # It does nothing else, and is no echo of the confirm, so it needn't wait for the guard.
        self.desktop.xdotool("key", "--delay=0", "F12")
        return self.until(moving=False)

    def skip_finale(self):
        """Wait for the final screen, and cut its reveal short, which is as costly as a show."""
        self.until(screen="Final")
        self.ready()
        self.desktop.xdotool("key", "--delay=0", "F12")
        return self.until(moving=False)

    def play_round(self, number, *keys):
        """From drafting with these keys until the next round, or the end, is asked for."""
        self.confirm(*keys)
        self.skip_show(number)
        self.enter("next")

    # Mishaps

    def plant_fault(self):
        self._report.with_suffix(".fault").touch()

    def plant_panic(self):
        """In the screen reader's library."""
        self._report.with_suffix(".panic").touch()

    def plant_stall(self):
        """Block the window's thread for 15 s, as dragging it by the title can."""
        stall = self._report.with_suffix(".stall")
        stall.touch()
        wait_for(lambda: not stall.exists(), "the stall to end")

    def close(self, *, asked=False):
        self.desktop.run("wmctrl", "-i", "-c", self.window)
        if asked:
            self.sees("Quit Triad Lantern?")
            self.desktop.run("wmctrl", "-i", "-c", self.window)
        return self.process.wait(20)
