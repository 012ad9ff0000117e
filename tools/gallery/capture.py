"""Paints a scene into a picture, with no window on screen."""

import os
import tempfile

import arcade
from PIL import Image

from lantern.storage import background
from lantern.storage.settings import Settings
from lantern.ui.render.painter import Painter
from tools.gallery.scenes import SCENES
from tools.gallery.stand_ins import StillWindow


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
        background.finish()
    painter.paint(window.painted.marks, window.painted.viewport)
    return painter.canvas.picture()
