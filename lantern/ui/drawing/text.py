"""Styled text: measuring, shortening and wrapping."""

from functools import lru_cache
from typing import NamedTuple

from lantern.ui import language
from lantern.ui.drawing.fonts import Font, measure
from lantern.ui.drawing.theme import Colour
from lantern.ui.language import breaks

SMALLEST = 14
LEADING = 1.22
DOT = "\u00a0\u00a0·\u00a0 "
"""Separates items. A line may break there, and the dot then goes."""


class _Styled(NamedTuple):
    text: str
    colour: Colour
    size: float
    font: Font
    script: str
    """Traditional and Simplified Chinese share many characters, and draw them differently."""


class Span(_Styled):
    """Text in one style. This is where a phrase turns into the window's language."""

    __slots__ = ()

    def __new__(
        cls, text: str, colour: Colour, size: float = SMALLEST, font: Font = Font.REGULAR
    ) -> "Span":
        script = language.current.script
        return tuple.__new__(cls, (language.read(text), colour, size, font, script))

    @property
    def width(self) -> float:
        return measure(self.text, self.font, self.size, self.script)

    def saying(self, text: str) -> "Span":
        return tuple.__new__(Span, (language.read(text), *self[1:]))


Line = tuple[Span, ...]


def strong(text: str, colour: Colour, size: float = SMALLEST) -> Span:
    return Span(text, colour, size, Font.SEMIBOLD)


def bold(text: str, colour: Colour, size: float = SMALLEST) -> Span:
    return Span(text, colour, size, Font.BOLD)


def serif(text: str, colour: Colour, size: float) -> Span:
    return Span(text, colour, size, Font.SERIF)


def words_of(line: Line) -> str:
    return "".join(span.text for span in line)


def width_of(line: Line) -> float:
    return line[0].width if len(line) == 1 else sum(span.width for span in line)


def size_of(line: Line) -> float:
    """Of its largest text."""
    return line[0].size if len(line) == 1 else max((span.size for span in line), default=SMALLEST)


def height_of(line: Line) -> float:
    return size_of(line) * LEADING


@lru_cache(maxsize=1024)
def shortened(span: Span, width: float) -> Span:
    """The span, cut with an ellipsis if it is wider than this."""
    if span.width <= width:
        return span
    cut = _longest_start(span, width - span.saying("…").width)
    return span.saying(span.text[:cut].rstrip() + "…")


def _longest_start(span: Span, width: float) -> int:
    low, high = 0, len(span.text)
    while low < high:
        middle = (low + high + 1) // 2
        if span.saying(span.text[:middle]).width <= width:
            low = middle
        else:
            high = middle - 1
    return low


@lru_cache(maxsize=1024)
def wrap(spans: Line, width: float) -> tuple[Line, ...]:
    """Lines no wider than this. They break inside a word only if they must."""
    lines: list[Line] = []
    line: list[Span] = []
    used = 0.0

    def end_line() -> None:
        nonlocal line, used
        lines.append(_trimmed(tuple(line)))
        line, used = [], 0.0

    for word, ink in _words(spans):
        if line and used + ink > width - 1:
            end_line()
        for piece in word:
            while ink > width and used + piece.saying(piece.text.rstrip(" ")).width > width:
                cut = max(1, _longest_start(piece, width - used))
                line.append(piece.saying(piece.text[:cut]))
                end_line()
                piece = piece.saying(piece.text[cut:])
            if line and line[-1][1:] == piece[1:]:
                line[-1] = piece.saying(line[-1].text + piece.text)
            else:
                line.append(piece)
            used += piece.width
    if line:
        end_line()
    return tuple(lines)


@lru_cache(maxsize=1024)
def too_wide(spans: Line, width: float) -> tuple[str, ...]:
    """The words that wrapping to this width would have to break."""
    return tuple(words_of(_trimmed(word)) for word, ink in _words(spans) if ink > width)


def _trimmed(line: Line) -> Line:
    """Without the space, or the separating dot, that it ends in."""
    text = line[-1].text.removesuffix(DOT).rstrip(" ")
    return (*line[:-1], line[-1].saying(text))


@lru_cache(maxsize=1024)
def _words(spans: Line) -> list[tuple[Line, float]]:
    """What stays together on a line, with any space after it, and its width without that space.

    It may change style part-way.
    """
    words = []
    rest = [span for span in spans if span.text]
    for text in breaks.pieces("".join(span.text for span in rest)):
        word: Line = ()
        while text:
            span = rest.pop(0)
            word += (span.saying(span.text[: len(text)]),)
            if left := span.text[len(text) :]:
                rest.insert(0, span.saying(left))
            text = text[len(span.text) :]
        words.append((word, width_of(_trimmed(word))))
    return words
