"""What a screen reader adds to a key press: the game's own work, and then Orca's beside it."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from tools.benchmark.row import Row
from tools.benchmark.window import key_presses
from tools.orca import OrcaDesktop

_TURNS, _KEY_PRESSES = 4, 50
_ALONE = "the same with no reader"


def rows() -> Iterator[Row]:
    times = defaultdict[str, list[float]](list)
    with tempfile.TemporaryDirectory() as home, OrcaDesktop("1920x1080") as desktop:
        for _ in range(_TURNS):
            desktop.set_accessibility(False)
            times["alone"] += key_presses(desktop, home, _KEY_PRESSES)
            desktop.set_accessibility(True)
            times["attached"] += key_presses(desktop, home, _KEY_PRESSES)
            desktop.start_orca()
            times["spoken"] += key_presses(desktop, home, _KEY_PRESSES)
            desktop.hear(r" left\.")  # Or the tree went nowhere.
            desktop.kill_orca()
    alone, attached, spoken = (median(each) * 1000 for each in times.values())
    what = "Key press to the drawn frame and the tree on the accessibility bus, median"
    yield Row(what, _ALONE, attached, alone, "ms", 1.3)
    what = "The same while Orca runs on the same cores, with a silent voice"
    yield Row(what, _ALONE, spoken, alone, "ms", None)
