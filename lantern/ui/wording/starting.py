"""Why no window could open, and what to do about it."""

import sys
from pathlib import Path

from lantern.protocol.names import printable

_ON_DEBIAN = (
    "On Debian or Ubuntu: sudo apt-get install libgl1 libgl1-mesa-dri libfontconfig1 libxrender1"
)
# By name, since pyglet and Arcade may be what failed to load.
_OPENGL_ERRORS = {
    *("NoOpenGLException", "NoSuchConfigException", "ConfigException", "ContextException"),
    *("GLException", "GLXInfoException", "MissingFunctionException", "ShaderException"),
}


def explain(error: Exception, log: Path | None = None) -> str:
    kind, on_linux = type(error).__name__, sys.platform == "linux"
    detail = printable(str(error)).rstrip(".") or kind
    if kind == "NoSuchDisplayException":
        return (
            "There is no display to open a window on. Start the game from a desktop session, "
            "with DISPLAY set; Wayland needs XWayland."
        )
    if isinstance(error, ImportError | FileNotFoundError):
        advice = "Install Triad Lantern again."
        # pyglet reports a system library that won't load with a plain ImportError.
        if on_linux and type(error) is ImportError:
            advice = f"Install OpenGL, X11 and fontconfig. {_ON_DEBIAN}"
        return f"Something that the window needs is missing ({detail}). {advice}"
    if kind in _OPENGL_ERRORS or "OpenGL" in detail:
        advice = "Update the graphics driver. A virtual machine needs 3D acceleration switched on."
        if on_linux:
            advice += f" {_ON_DEBIAN}"
        return f"The game needs OpenGL 3.3, which couldn't be started ({detail}). {advice}"
    unexpected = f"An unexpected error kept the window from opening ({kind}: {detail})."
    return f"{unexpected} A log is in {log}" if log else unexpected
