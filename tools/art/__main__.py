"""Paints every picture into assets/art, or into the folder given."""

import argparse
from pathlib import Path

from lantern.ui.render.dice.shape import ASPECT
from tools.art import backdrop, fittings, icon
from tools.art.canvas import Canvas, to_image
from tools.art.paper import Paper

_LANTERN_HEIGHT = 1088


def paint_lantern(folder: Path) -> None:
    for name, lit in (("lantern-lit.jpg", True), ("lantern-dim.jpg", False)):
        canvas = Canvas(round(_LANTERN_HEIGHT * ASPECT), _LANTERN_HEIGHT)
        fittings.paint_behind(canvas, lit)
        Paper(canvas, lit).paint()
        fittings.paint_in_front(canvas, lit)
        # As PNGs these would be several times larger, and slower to open.
        to_image(canvas.colour).save(folder / name, quality=92, subsampling=0, optimize=True)
    to_image(canvas.alpha).save(folder / "lantern-alpha.jpg", quality=95, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.art", description=__doc__)
    assets = Path(__file__).parents[2] / "assets" / "art"
    parser.add_argument("folder", nargs="?", type=Path, default=assets)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    paint_lantern(folder)
    backdrop.paint().save(folder / "backdrop.jpg", quality=95, subsampling=0, optimize=True)
    for size in icon.SIZES:
        icon.paint(size).save(folder / f"icon-{size}.png", optimize=True)


if __name__ == "__main__":
    main()
