"""Arcade's window, with the faults of Arcade 3.3 and pyglet 2.1 that touch us worked around.

Each system has a module of its own. The rest of the window's code uses only `SystemWindow`.
Import this before Arcade: some workarounds must be in place while pyglet loads.
"""

import os
import sys

import pyglet

# Or pyglet opens the sound device as it loads, and keeps it for good. See audio.py.
pyglet.options.audio = ("silent",)
# Our sounds are WAV. To find these two decoders, pyglet would run a compiler three times at each
# launch, or else load dozens of libraries. None makes an import fail.
for _decoder in ("ffmpeg_lib", "gstreamer"):
    sys.modules[f"pyglet.media.codecs.{_decoder}"] = None  # type: ignore[assignment]

# Arcade adds a folder of its own as it loads, which every program that the game starts would get.
# On Windows it forgets the separator, and so spoils the PATH's last entry.
_VARIABLE = "PATH" if sys.platform == "win32" else "LD_LIBRARY_PATH"
_search_path = os.environ.get(_VARIABLE)

if sys.platform == "win32":
    from lantern.ui.window.quirks.windows import WindowsWindow as SystemWindow
elif sys.platform == "darwin":
    from lantern.ui.window.quirks.macos import MacWindow as SystemWindow
else:
    from lantern.ui.window.quirks.x11.window import X11Window as SystemWindow

os.environ.pop(_VARIABLE, None)
if _search_path is not None:
    os.environ[_VARIABLE] = _search_path

__all__ = ["SystemWindow"]
