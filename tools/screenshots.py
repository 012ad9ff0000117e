"""Captures every screen and state at every size: python tools/screenshots.py [SCENE...]

It needs a display; without one, put `xvfb-run` in front.
"""

import argparse
import os
import sys
import tempfile
from fnmatch import fnmatch
from math import ceil
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import arcade
from PIL import Image

from lantern.storage.settings import Settings
from lantern.ui.language.choice import NAMES
from lantern.ui.render.painter import Painter
from tools.gallery.scenes import SCENES
from tools.gallery.stand_ins import StillWindow

SIZES = (
    *("360x640", "640x360", "768x1024", "1280x720", "1920x1080", "3840x2160"),
    *("1280x720@1.5", "1280x720@2", "360x640@2"),
)
_SHEET = (1960, 1480)


def hidden_painter() -> Painter:
    return Painter(arcade.Window(64, 64, visible=False, antialiasing=False, gc_mode="auto").ctx)


def capture(painter: Painter, scene: str, size: str, language: str = "en") -> Image.Image:
    """`size` is in logical pixels, with an optional density: 1280x720@1.5."""
    logical, _, density = size.partition("@")
    width, height = (round(int(length) * float(density or 1)) for length in logical.split("x"))
    with tempfile.TemporaryDirectory() as home:
        os.environ["LANTERN_HOME"] = home
        window = StillWindow((width, height), float(density or 1), Settings(language=language))
        SCENES[scene](window.navigator)
        window.pump()
    painter.paint(window.painted.marks, window.painted.viewport)
    return painter.canvas.picture()


def contact_sheets(pictures: list[Image.Image]) -> list[Image.Image]:
    width, height = pictures[0].width + 8, pictures[0].height + 8
    across, down = _SHEET[0] // width, _SHEET[1] // height
    sheets = []
    for start in range(0, len(pictures), across * down):
        batch = pictures[start : start + across * down]
        sheet = Image.new("RGB", (across * width, ceil(len(batch) / across) * height), "grey")
        for number, picture in enumerate(batch):
            sheet.paste(picture, (number % across * width + 4, number // across * height + 4))
        sheets.append(sheet)
    return sheets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "scenes", nargs="*", default=["*"], help="names, or patterns such as lobby*"
    )
    parser.add_argument("--sizes", nargs="+", default=SIZES, metavar="WxH[@DENSITY]")
    parser.add_argument("--language", choices=NAMES, default="en")
    parser.add_argument("--out", type=Path, default=Path("screenshots"))
    options = parser.parse_args()
    scenes = [name for name in SCENES if any(fnmatch(name, wanted) for wanted in options.scenes)]
    if not scenes:
        parser.error(f"no such scene; there are: {', '.join(SCENES)}")
    painter = hidden_painter()
    for size in options.sizes:
        folder, small = options.out / size, []
        folder.mkdir(parents=True, exist_ok=True)
        for scene in scenes:
            picture = capture(painter, scene, size, options.language)
            picture.save(folder / f"{scene}.png", compress_level=1)
            picture.thumbnail((968, 728), Image.Resampling.LANCZOS)
            small.append(picture)
        for number, sheet in enumerate(contact_sheets(small), 1):
            sheet.save(folder / f"sheet-{number}.png", compress_level=1)
        print(f"{folder}: {len(scenes)} pictures, and contact sheets of them")


if __name__ == "__main__":
    main()
