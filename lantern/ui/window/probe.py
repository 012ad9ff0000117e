"""Tries the graphics and the audio without showing or playing anything, and explains failures.

Importing this loads neither Arcade nor pyglet, since loading them is one of the things that fail.
"""

import sys
from dataclasses import dataclass

from lantern.protocol.names import printable

_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
_DEBIAN_GRAPHICS = "sudo apt-get install libgl1 libgl1-mesa-dri libfontconfig1 libxrender1"


class NoGraphics(Exception):
    """No window can open. The message says why, and what to fix."""


@dataclass(frozen=True, slots=True)
class Graphics:
    version: tuple[int, int]
    renderer: str

    @property
    def in_software(self) -> bool:
        return any(name in self.renderer.lower() for name in _SOFTWARE_RENDERERS)


def graphics() -> Graphics:
    """What a hidden window of the game's kind gets. Raises NoGraphics."""
    try:
        import arcade
        from pyglet.gl import gl_info

        window = arcade.Window(64, 64, visible=False, antialiasing=False)
        try:
            return Graphics(gl_info.get_version(), printable(gl_info.get_renderer()))
        finally:
            window.close()
    except Exception as error:  # Each platform and driver raises errors of its own.
        raise NoGraphics(explain(error)) from error


def explain(error: Exception) -> str:
    """Why importing Arcade or opening a window failed, and what to do about it."""
    detail = printable(str(error)).rstrip(".") or type(error).__name__
    if type(error).__name__ == "NoSuchDisplayException":
        return (
            "There is no display to open a window on. Start the game from a desktop session, "
            "with DISPLAY set; Wayland needs XWayland."
        )
    if isinstance(error, ImportError | FileNotFoundError):
        advice = "Install Triad Lantern again."
        # pyglet reports a system library that won't load with a plain ImportError.
        if sys.platform == "linux" and type(error) is ImportError:
            advice = f"Install OpenGL, X11 and fontconfig. On Debian or Ubuntu: {_DEBIAN_GRAPHICS}"
        return f"Something that the window needs is missing ({detail}). {advice}"
    advice = "Update the graphics driver. A virtual machine needs 3D acceleration switched on."
    if sys.platform == "linux":
        advice += f" On Debian or Ubuntu: {_DEBIAN_GRAPHICS}"
    return f"The game needs OpenGL 3.3, which couldn't be started ({detail}). {advice}"


def audio() -> str | None:
    """The name of the sound system that the game would use, or None if it would run silent."""
    try:
        from pyglet.media import get_audio_driver

        driver = get_audio_driver()  # type: ignore[no-untyped-call]
    except Exception:
        return None
    name = type(driver).__name__.removesuffix("Driver")
    return None if name in ("Silent", "NoneType") else name
