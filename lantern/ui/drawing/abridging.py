"""Shortens a sentence by cutting the players' names in it, and never our own words."""

from collections.abc import Iterator

from lantern.phrases import Phrase
from lantern.ui import language
from lantern.ui.drawing.text import Span, shortened

_NAME_EMS = (10, 8, 6, 4)


def abridgements(text: str, style: Span) -> Iterator[Span]:
    """The text whole, and then with its names ever shorter."""

    def within(width: float) -> str:
        return language.read(text, lambda name: shortened(style.saying(name), width).text)

    yield style.saying(text)
    yield from (style.saying(within(ems * style.size)) for ems in _NAME_EMS)


def abridged(text: str, style: Span, width: float) -> Span:
    """As much as fits, or else the shortest. What is no phrase, as a file's name, is just cut."""
    if not isinstance(text, Phrase):
        return shortened(style.saying(text), width)
    for span in abridgements(text, style):
        if span.width <= width:
            break
    return span
