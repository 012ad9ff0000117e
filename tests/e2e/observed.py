"""The `lantern` command, unchanged, with what its window shows written to a file for tests to read.

Input still comes only from the X server.
"""

import json
import os
import sys
import time
from pathlib import Path

from lantern.cli.main import main
from lantern.ui.desktop.window import GameWindow
from lantern.ui.table.play import Play
from tests.ui.user import words

REPORT = Path(os.environ["OBSERVED"])
pump = GameWindow.pump
pumps = 0


def pump_and_report(window):
    global pumps
    pump(window)
    pumps += 1
    app, frame = window.app, window.app.frame
    table = next((screen for screen in app.stack if isinstance(screen, Play)), None)
    unit = frame.viewport.unit
    state = {
        "screen": type(app.top).__name__,
        "focus": app.top.focus,
        "pressed": app.input.pressed,
        "words": words(frame),
        "controls": {
            c.id: (c.rect.cx * unit, c.rect.cy * unit) for c in frame.controls.values() if c.enabled
        },
        "size": frame.viewport.pixels,
        "unit": unit,
        "frames": window.frames_drawn,
        "pumps": pumps,
        "moving": bool(frame.skip),
        "draft": table and dict(table.drafting.draft.choices),
        "selection": table and table.selection.id,
        "rolls": table and len(table.seat.snapshot.game.rounds),
    }
    REPORT.with_suffix(".new").write_text(json.dumps(state))
    REPORT.with_suffix(".new").replace(REPORT)
    if REPORT.with_suffix(".stall").exists():
        time.sleep(15)
        REPORT.with_suffix(".stall").unlink()
    if REPORT.with_suffix(".fault").exists():
        REPORT.with_suffix(".fault").unlink()
        raise ZeroDivisionError("planted by a test")


if __name__ == "__main__":
    GameWindow.pump = pump_and_report
    sys.exit(main())
