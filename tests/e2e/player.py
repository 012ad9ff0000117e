"""Someone at a real `lantern` window, with a real keyboard and mouse."""

import json
import re
import time
from pathlib import Path
from types import SimpleNamespace

from lantern.ui.widgets.presses import ARMING, DOUBLE_PRESS
from tools.desktop import wait_for

ROOT = Path(__file__).parents[2]


class Player:
    def __init__(self, desktop, home, *arguments, **environment):
        self.desktop, self.home = desktop, home
        home.mkdir(exist_ok=True)
        self._report, self._output = home / "observed.json", home / "output.txt"
        self._report.unlink(missing_ok=True)
        environment = {"LANTERN_HOME": str(home), "PYTHONPATH": str(ROOT)} | environment
        with self._output.open("w") as output:
            self.process = desktop.start(
                *(*desktop.python, "-m", "tests.e2e.observed", *arguments),
                stdout=output.fileno(),
                stderr=output.fileno(),
                OBSERVED=str(self._report),
                **environment,
            )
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
        return SimpleNamespace(**json.loads(self._report.read_text()))

    @property
    def transcripts(self):
        return sorted((self.home / "transcripts").glob("*.jsonl"))

    @property
    def box(self):
        """The window's x, y, width and height, as the X server has them."""
        facts = self.desktop.run("xwininfo", "-id", self.window)
        names = "Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"
        return tuple(int(re.search(rf"{name}: +(-?\d+)", facts)[1]) for name in names)

    def until(self, holds=None, /, **wanted):
        """Wait until the window shows this, and return all that it shows."""

        def look():
            if not self._report.exists():
                return None
            state = self.state
            matches = all(getattr(state, name) == value for name, value in wanted.items())
            return state if matches and (holds is None or holds(state)) else None

        def story():
            state = self._report.exists() and self.state
            fate = f"its exit status is {self.process.poll()}, and it printed {self.output!r}"
            return f"{wanted or holds}; the window has {state}; {fate}"

        return wait_for(look, story)

    def sees(self, text):
        return self.until(lambda state: text in state.words)

    def can(self, control):
        return self.until(lambda state: control in state.controls)

    def pause(self, *, armed=False):
        """Long enough that the next press is not the second half of a double one."""
        time.sleep((ARMING if armed else DOUBLE_PRESS) + 0.15)

    def keys(self, *keys):
        self.until(resting=False)
        self.desktop.xdotool("key", *keys)

    def step(self, *keys):
        self.pause()
        self.keys(*keys)

    def move_to(self, control):
        x, y = self.can(control).controls[control]
        self.desktop.xdotool("mousemove", "--window", self.window, round(x), round(y))

    def click(self, control):
        self.move_to(control)
        self.pause()
        self.desktop.xdotool("click", 1)

    def tab_to(self, prefix):
        self.until(lambda state: any(name.startswith(prefix) for name in state.controls))
        for _ in range(30):
            if (focus := self.state.focus).startswith(prefix):
                return
            self.keys("Tab")
            self.until(lambda state, before=focus: state.focus != before)
        raise AssertionError(f"Tab never reaches {prefix}")

    def admit_and_start(self):
        """As the host of a scripted guest."""
        self.tab_to("admit")
        self.keys("Return")
        self.click("ready")
        self.click("start")
        self.can("confirm")

    def drain(self):
        """Return once the window has acted on every event sent so far. It toggles Mute twice."""
        for _ in range(2):
            muted = "Unmute" in self.state.words
            self.keys("m")
            self.until(lambda state, was=muted: ("Unmute" in state.words) != was)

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
