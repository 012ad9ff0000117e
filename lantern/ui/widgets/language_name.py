"""A language's name, as its own readers write it."""

from lantern.ui.drawing.text import Span, strong
from lantern.ui.drawing.theme import Colour
from lantern.ui.language.typefaces import SCRIPTS
from lantern.ui.wording.languages import name_of


def language_name(code: str, colour: Colour, size: float) -> Span:
    """A Chinese one is in the font for its own script, whatever language the window is in."""
    name = strong(name_of(code), colour, size)
    return name._replace(script=code) if code in SCRIPTS else name
