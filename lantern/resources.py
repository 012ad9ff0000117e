"""Finds `assets/`: inside the package once installed, and beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"
ART, SHADERS, SOUNDS = ASSETS / "art", ASSETS / "shaders", ASSETS / "sounds"
TRANSLATIONS = ASSETS / "translations"
