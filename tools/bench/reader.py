"""What a screen reader adds to a key press. Real Orca listens, and shares the machine."""

import tempfile
from collections.abc import Iterator
from statistics import median

from tools.bench.row import Row
from tools.bench.window import key_presses
from tools.orca import OrcaDesktop

_TURNS, _KEY_PRESSES = 2, 50


def rows() -> Iterator[Row]:
    alone: list[float] = []
    heard: list[float] = []
    with tempfile.TemporaryDirectory() as home, OrcaDesktop("1920x1080") as desktop:
        for _ in range(_TURNS):
            desktop.set_accessibility(False)
            alone += key_presses(desktop, home, _KEY_PRESSES)
            desktop.start_orca()
            heard += key_presses(desktop, home, _KEY_PRESSES)
            desktop.hear(" left\\.")
            desktop.kill_orca()
    what = "Key press to the drawn frame and the sent tree, with Orca, median"
    ours, base = median(heard) * 1000, median(alone) * 1000
    yield Row(what, "the same with no reader", ours, base, "ms", 1.3)
