"""Captures every screen and state at every size: python -m tools.gallery [SCENE...]

It needs a display; without one, put `xvfb-run` in front.
"""

import argparse
from fnmatch import fnmatch
from math import ceil
from pathlib import Path

from PIL import Image

from lantern.ui.language.choice import NAMES
from tools.gallery.capture import capture, hidden_painter
from tools.gallery.scenes import SCENES

SIZES = (
    *("360x640", "640x360", "768x1024", "1280x720", "1920x1080", "3840x2160"),
    *("1280x720@1.5", "1280x720@2", "360x640@2"),
)
_SHEET = (1960, 1480)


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
