"""Arcade's window, with the faults of Arcade 3.3 and pyglet 2.1 that touch us worked around.

Each system has a module of its own. The rest of the window's code uses only `SystemWindow`.
Import this before Arcade: some workarounds must be in place while pyglet loads.
"""

import sys

import pyglet

# Or pyglet opens the sound device as it loads, and keeps it for good. See audio.py.
pyglet.options.audio = ("silent",)

if sys.platform == "win32":
    from lantern.ui.window.quirks.windows import WindowsWindow as SystemWindow
elif sys.platform == "darwin":
    from lantern.ui.window.quirks.macos import MacWindow as SystemWindow
else:
    from lantern.ui.window.quirks.x11.window import X11Window as SystemWindow

__all__ = ["SystemWindow"]
