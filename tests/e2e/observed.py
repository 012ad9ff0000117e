"""The `lantern` command, with what its window shows added to a file, a line each time, for tests.

Input still comes only from the X server. This is the only file of the end-to-end tests that knows
the window's insides. Like the command, it leaves the game's modules unloaded until they are used.
"""

import json
import os
import sys
import time
from collections import Counter
from pathlib import Path

import lantern.ui.window.quirks  # noqa: F401  As the command does, before anything loads Arcade.

# isort: split
from pyglet.window import key

from lantern.cli.main import main
from lantern.ui.access import linux
from lantern.ui.drawing.controls import Key
from lantern.ui.views.base import View
from lantern.ui.widgets.presses import DOUBLE_PRESS
from lantern.ui.window.game_window import GameWindow
from tests.ui.words import words

REPORT = Path(os.environ["OBSERVED"])
counts = Counter(pumps=0, pings=0, clicks=0)


def state_of(window):
    """What `Player.state` gives."""
    view = window.current_view
    frame, unit = view.frame, view.frame.viewport.unit
    table = next((v for v in view.navigator.views if type(v).__name__ == "PlayView"), None)
    return {
        **counts,
        "screen": type(view).__name__.removesuffix("View"),
        "focus": view.focus,
        "pressed": frame.input.pressed,
        "words": words(frame),
        # The middle of each enabled control, in pixels.
        "controls": {
            c.id: (c.rect.cx * unit, c.rect.cy * unit)
            for c in frame.input.controls.values()
            if c.state.enabled
        },
        "enter_presses": frame.input.pressed_by(Key.ENTER),
        "guarded_for": guard_ends(view._guard) - window.now(),
        "size": frame.viewport.pixels,
        "unit": unit,
        "frames": window.frames_drawn,
        "heard": window.reader.attached,
        "moving": bool(frame.input.skip),
        "is_dragging": bool(frame.input.drag),
        "is_choosing": bool(table and table.drafting.is_open and not table.is_covered),
        "draft": table and dict(table.drafting.draft.choices),
        "selection": table and table.table.selection.prediction.id,
        "rolls": table and table.rolls_begun,
    }


def guard_ends(guard):
    """The time from which no press is ignored, as an echo or as meant for an earlier view."""
    echo_ends = guard._advance_shown + DOUBLE_PRESS if guard._advance else 0
    return max(guard.rests_at, echo_ends)


def pump_and_report(window, pump=GameWindow.pump):
    pump(window)
    counts["pumps"] += 1
    with REPORT.open("a") as report:
        report.write(f"{json.dumps(state_of(window))}\n")
    if REPORT.with_suffix(".stall").exists():
        time.sleep(15)
        REPORT.with_suffix(".stall").unlink()


def dispatch_and_count(window, event, *arguments, dispatch=GameWindow.dispatch_event):
    """Counts clicks and pings. A ping is the Pause key, which the game never gets."""
    if event in ("on_key_press", "on_key_release") and arguments[0] == key.PAUSE:
        if event == "on_key_release":
            counts["pings"] += 1
            window.update_soon()
        return
    dispatch(window, event, *arguments)
    if event == "on_mouse_release":
        counts["clicks"] += 1
        window.update_soon()


def failing_once_planted(handler):
    def handle(*arguments):
        if REPORT.with_suffix(".fault").exists():
            REPORT.with_suffix(".fault").unlink()
            raise ZeroDivisionError("planted by a test")
        return handler(*arguments)

    return handle


def apply_or_panic(adapter, update, apply=linux.LinuxAdapter._apply):
    if REPORT.with_suffix(".panic").exists():
        update.focus = 2**40  # There is no such node.
    apply(adapter, update)


if __name__ == "__main__":
    linux.LinuxAdapter._apply = apply_or_panic
    if "NEW_ORCA" in os.environ:
        linux._orca_is_old = lambda: False
    if "SITTING_OUT" in os.environ:
        from lantern.ui.views import play

        play.SITTING_OUT = float(os.environ["SITTING_OUT"])
    GameWindow.pump = pump_and_report
    GameWindow.dispatch_event = dispatch_and_count
    View.on_text_motion = failing_once_planted(View.on_text_motion)
    View.on_update = failing_once_planted(View.on_update)
    sys.exit(main())
