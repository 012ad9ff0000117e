"""Makes the README's pictures, in docs/pictures. It needs a display."""

import argparse
from dataclasses import replace
from pathlib import Path

from PIL import Image

from lantern.rules.draft import Draft
from lantern.ui.render.painter import Painter
from tools.gallery.at_table import sit, snapshot_after
from tools.gallery.capture import capture, hidden_painter
from tools.gallery.posing import FAMILY, press
from tools.gallery.stand_ins import StillWindow

FOLDER = Path(__file__).resolve().parents[2] / "docs" / "pictures"
_FRAME_MS = 50
_DRAFT = Draft.of({"big": 50, "double-4": 20, "total-14": 20, "pair-2-5": 10})


def film_a_round(painter: Painter) -> list[tuple[Image.Image, int]]:
    """Each frame, with the milliseconds that it lasts."""
    window, frames = StillWindow(), []
    navigator = window.navigator
    rolled = snapshot_after(window.time, FAMILY, 3, _DRAFT)
    before = replace(rolled.game, rounds=rolled.game.rounds[:2])
    network = sit(
        navigator, replace(rolled, game=before, result_until=0, deadline=window.time + 25)
    )

    def hold(milliseconds: int) -> None:
        window.pump()
        painter.paint(window.painted.marks, window.painted.viewport)
        frames.append((painter.canvas.picture(), milliseconds))
        window.time += milliseconds / 1000

    for id_, points in _DRAFT.choices:
        press(navigator, f"chip-{points}", f"cell-{id_}")
        hold(550)
        press(navigator, f"cell-{id_}")
        hold(450)
    press(navigator, "confirm")
    hold(600)
    rolled = snapshot_after(window.time, FAMILY, 3, _DRAFT)
    network.status = replace(network.status, snapshot=rolled)
    hold(_FRAME_MS)
    while window.painted.input.skip:
        hold(_FRAME_MS)
    hold(3500)
    return frames


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    painter = hidden_painter()
    FOLDER.mkdir(exist_ok=True)
    (first, *rest), durations = zip(*film_a_round(painter), strict=True)
    first.save(
        FOLDER / "round.webp",
        save_all=True,
        append_images=rest,
        duration=durations,
        quality=80,
        minimize_size=True,
    )
    for name, scene, size in (
        ("lobby-knock", "lobby-knock", "1280x720"),
        ("result", "result", "360x640@2"),
        ("final", "final-story", "1280x720"),
    ):
        capture(painter, scene, size).save(FOLDER / f"{name}.webp", quality=88)


if __name__ == "__main__":
    main()
