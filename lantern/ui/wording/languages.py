"""What is said about the languages themselves."""

from lantern.phrases import Phrase, Text, sentences, tr
from lantern.ui import language
from lantern.ui.language import typefaces
from lantern.ui.language.choice import NAMES

UNCHECKED = tr("The translations are model-translated, and no native speaker has checked them.")
# Translators: In the list of languages: use whichever one the computer is set to.
SYSTEM = tr("Same as the system")

_WITHOUT_FONT = {"zh_CN": tr("Simplified Chinese"), "zh_TW": tr("Traditional Chinese")}


def name_of(code: str) -> str:
    """Its own name, unless that can't be drawn."""
    return _WITHOUT_FONT[code] if language.lacks_font(code) else NAMES[code]


def font_advice(code: str) -> Phrase:
    return tr("Install the font {font}.", font=typefaces.name_to_install(code))


def missing_font(code: str) -> tuple[Text, Text]:
    """A title, and the text beneath it."""
    return tr("No Chinese font"), sentences(
        tr("This computer has no Chinese font, so the game is in English."),
        font_advice(code),
        tr("Then start the game again, or choose another language in Settings."),
    )
