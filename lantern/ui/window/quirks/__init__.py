"""Arcade's window, with the faults of Arcade 3.3 and pyglet 2.1 that touch us worked around.

Each system has a file of its own, and nothing outside this package asks which one it is on.
"""

import sys

if sys.platform == "win32":
    from lantern.ui.window.quirks.windows import WindowsWindow as SystemWindow
elif sys.platform == "darwin":
    from lantern.ui.window.quirks.macos import MacWindow as SystemWindow
else:
    from lantern.ui.window.quirks.x11 import X11Window as SystemWindow

__all__ = ["SystemWindow"]
