"""The `lantern` command, unchanged, with what its window shows written to a file for tests to read.

Input still comes only from the X server.
"""

import json
import os
import sys
import time
from pathlib import Path

import lantern.ui.window.quirks  # noqa: F401  As the command does, before anything loads Arcade.
from lantern.cli.main import main
from lantern.ui.access import linux
from lantern.ui.views import play
from lantern.ui.views.base import View
from lantern.ui.views.play import PlayView
from lantern.ui.window.game_window import GameWindow
from tests.ui.user import words

REPORT = Path(os.environ["OBSERVED"])
pump = GameWindow.pump
pumps = 0


def pump_and_report(window):
    global pumps
    pump(window)
    pumps += 1
    view = window.current_view
    frame, table = view.frame, view.navigator.find(PlayView)
    unit = frame.viewport.unit
    state = {
        "screen": type(view).__name__.removesuffix("View"),
        "focus": view.focus,
        "pressed": frame.input.pressed,
        "words": words(frame),
        "controls": {
            c.id: (c.rect.cx * unit, c.rect.cy * unit)
            for c in frame.input.controls.values()
            if c.state.enabled
        },
        "size": frame.viewport.pixels,
        "unit": unit,
        "frames": window.frames_drawn,
        "pumps": pumps,
        "heard": window.reader.attached,
        "resting": frame.now < frame.input.armed_at,
        "moving": bool(frame.input.skip),
        "draft": table and dict(table.drafting.draft.choices),
        "selection": table and table.table.selection.id,
        "rolls": table and table.rolls_begun,
    }
    REPORT.with_suffix(".new").write_text(json.dumps(state))
    REPORT.with_suffix(".new").replace(REPORT)
    if REPORT.with_suffix(".stall").exists():
        time.sleep(15)
        REPORT.with_suffix(".stall").unlink()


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
    play.SITTING_OUT = float(os.environ.get("SITTING_OUT", play.SITTING_OUT))
    GameWindow.pump = pump_and_report
    View.on_text_motion = failing_once_planted(View.on_text_motion)
    View.on_update = failing_once_planted(View.on_update)
    sys.exit(main())
