"""Tries the graphics and the audio without showing or playing anything.

Importing this loads neither Arcade nor pyglet, since loading them is one of the things that fail.
"""

from dataclasses import dataclass

from lantern.protocol.names import printable
from lantern.ui.wording.starting import explain

_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")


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
        from lantern.ui.window.quirks import SystemWindow

        window = SystemWindow(64, 64, "")
        try:
            info = window.context.get_info()
            return Graphics(info.get_version(), printable(info.get_renderer()))
        finally:
            window.close()
    except Exception as error:  # Each platform and driver raises errors of its own.
        raise NoGraphics(explain(error)) from error


def audio() -> str | None:
    """The name of the sound system that the game would use, or None if it would run silent."""
    try:
        from lantern.ui.window.quirks.audio import Device

        with Device() as device:
            return device.system
    except Exception:
        return None
