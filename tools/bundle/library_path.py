"""Keeps the bundle's libraries from the programs that the game starts, such as xdg-open."""

import ctypes
import os
import sys


def restore() -> None:
    """Undo what PyInstaller's launcher did to the search path. This process still finds its own."""
    if sys.platform == "win32":
        os.add_dll_directory(vars(sys)["_MEIPASS"])
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        # The loader read it as this process began.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    # So the workers of `verify`, which are this program again, must set up their own.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
