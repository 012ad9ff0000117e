"""What is said about the languages themselves."""

import sys

from lantern.phrases import sentences, tr
from lantern.ui import language
from lantern.ui.language.choice import NAMES

UNCHECKED = tr("The translations are model-translated, and no native speaker has checked them.")
# Translators: In the list of languages: use whichever one the computer is set to.
SYSTEM = tr("Same as the system")

_WITHOUT_FONT = {"zh_CN": tr("Simplified Chinese"), "zh_TW": tr("Traditional Chinese")}
_FONTS = {
    ("win32", "zh_CN"): "Microsoft YaHei",
    ("win32", "zh_TW"): "Microsoft JhengHei",
    ("darwin", "zh_CN"): "Hiragino Sans GB",
    ("darwin", "zh_TW"): "Heiti TC",
}


def name_of(code: str) -> str:
    """Its own name, unless that can't be drawn."""
    return _WITHOUT_FONT[code] if language.lacks_font(code) else NAMES[code]


def font_advice(code: str) -> str:
    return tr("Install the font {font}.", font=_FONTS.get((sys.platform, code), "Noto Sans CJK"))


def missing_font(code: str) -> tuple[str, str]:
    """A title, and the text beneath it."""
    return tr("No Chinese font"), sentences(
        tr("This computer has no Chinese font, so the game is in English."),
        font_advice(code),
        tr("Then start the game again, or choose another language in Settings."),
    )
