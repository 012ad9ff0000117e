"""Makes the README's pictures, in docs/pictures. It needs a display, as screenshots.py does."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from PIL import Image

from lantern.rules.predictions import BY_ID
from lantern.ui.render.painter import Painter
from tools.gallery.at_table import DRAFT, sit, snapshot_after, table
from tools.gallery.posing import FAMILY, press
from tools.gallery.stand_ins import StillWindow
from tools.screenshots import capture, hidden_painter

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
_FRAME_MS = 40


def film_a_round(painter: Painter) -> list[tuple[Image.Image, int]]:
    """Each frame, with the milliseconds that it lasts."""
    window, frames = StillWindow(), []
    go = window.navigator
    rolled = snapshot_after(window.time, FAMILY, 3)
    before = replace(rolled.game, rounds=rolled.game.rounds[:2])
    network = sit(go, replace(rolled, game=before, result_until=window.time))

    def hold(milliseconds: int) -> None:
        window.pump()
        painter.paint(window.painted.marks, window.painted.viewport)
        frames.append((painter.canvas.picture(), milliseconds))
        window.time += milliseconds / 1000

    for id_, points in DRAFT.choices:
        table(go).table.select(BY_ID[id_])
        hold(500)
        for _ in range(points // 10):
            press(go, "allocate")
            hold(260)
    press(go, "confirm")
    hold(600)
    network.status = replace(network.status, snapshot=replace(rolled, result_until=window.time + 6))
    hold(_FRAME_MS)
    while window.painted.skip:
        hold(_FRAME_MS)
    hold(3500)
    return frames


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    painter = hidden_painter()
    FOLDER.mkdir(exist_ok=True)
    (first, *rest), durations = zip(*film_a_round(painter), strict=True)
    first.save(
        FOLDER / "round.webp", save_all=True, append_images=rest, duration=durations, quality=85
    )
    for scene, size in (
        ("lobby-knock", "1280x720"),
        ("result", "360x640@2"),
        ("final", "1280x720"),
    ):
        capture(painter, scene, size).save(FOLDER / f"{scene}.webp", quality=88)


if __name__ == "__main__":
    main()
