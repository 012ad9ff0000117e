"""Reading the properties through which a window manager and a window talk."""

import ctypes
from typing import Any

from pyglet.libs.x11 import xlib


def atom(display: Any, name: str) -> int:
    return int(xlib.XInternAtom(display, name.encode(), False))


def numbers(display: Any, window: int, name: str) -> list[int] | None:
    """A property of the window, or None if it has none of that name."""
    kind, bits, count, rest = xlib.Atom(), ctypes.c_int(), ctypes.c_ulong(), ctypes.c_ulong()
    data = ctypes.POINTER(ctypes.c_ubyte)()
    wanted = window, atom(display, name), 0, 256, False, xlib.AnyPropertyType
    xlib.XGetWindowProperty(display, *wanted, kind, bits, count, rest, data)
    numbers = ctypes.cast(data, ctypes.POINTER(ctypes.c_long))
    found = numbers[: count.value] if bits.value == 32 else None
    xlib.XFree(data)
    return found
