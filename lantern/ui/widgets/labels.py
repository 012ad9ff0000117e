"""Short labels, which take two lines if they must, and rows that make room for them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, bold, height_of, wrap
from lantern.ui.language import breaks

Labels = str | tuple[str, ...]
"""All that one place may come to say, so that nothing moves when its label changes."""

_LEAST = 44
"""A finger's width."""
_EASY, _TIGHT = 16, 6
"""What a button adds to its label's width."""


def draw_label(frame: Frame, rect: Rect, *choices: Span, align: float = CENTRE) -> None:
    """The first choice that fits on one line, or failing that on two."""
    if all(span.width > rect.w for span in choices):
        for span in choices:
            if (width := _narrowest(span, rect.h)) <= rect.w:
                place = rect._replace(x=rect.x + (rect.w - width) * align, w=width)
                frame.paragraphs(place, [span], align=align)
                return
    frame.text(rect, *choices, align=align)


def height_for(text: Span, width: float) -> float:
    """On as many lines as it takes."""
    return sum(map(height_of, wrap((text,), width))) + 0.01


def width_for(labels: Labels, least: float) -> float:
    """A button's width, on one line."""
    return max(least, *(span.width + _EASY for span in _spans(labels)))


def least_width(labels: Sequence[Labels], gap: float) -> float:
    """A row's width, with each of its buttons only just wide enough."""
    return sum(_needs(map(_spans, labels), 0, _TIGHT)) + gap * (len(labels) - 1) + 0.01


def split_row(
    rect: Rect, labels: Sequence[Labels], gap: float, weights: Sequence[float] | None = None
) -> list[Rect]:
    """A column for each label: by weight, but wider for a label that needs it."""
    return [*_columns(rect, tuple(map(_spans, labels)), gap, tuple(weights or [1] * len(labels)))]


@lru_cache(maxsize=32)
def _columns(
    rect: Rect, spans: tuple[tuple[Span, ...], ...], gap: float, weights: tuple[float, ...]
) -> list[Rect]:
    room = rect.w - gap * (len(spans) - 1)
    for height, margin in ((0, _EASY), (0, _TIGHT), (rect.h, _EASY), (rect.h, _TIGHT)):
        needs = _needs(spans, height, margin)
        if sum(needs) <= room:
            return rect.columns(_at_least(needs, weights, room), gap)
    return rect.columns(needs, gap)


def _spans(labels: Labels) -> tuple[Span, ...]:
    return tuple(bold(text, 0) for text in ((labels,) if isinstance(labels, str) else labels))


def _needs(labels: Iterable[Sequence[Span]], height: float, margin: float) -> list[float]:
    return [max(_LEAST, *(_narrowest(s, height) + margin for s in spans)) for spans in labels]


def _at_least(needs: Sequence[float], weights: Sequence[float], room: float) -> list[float]:
    """The room by weight, once those that this would leave short have had what they need."""
    pairs, total = list(zip(needs, weights, strict=True)), sum(weights)
    for need, weight in sorted(pairs, key=lambda pair: -pair[0] / pair[1])[:-1]:
        if need > room * weight / total:
            room, total = room - need, total - weight
    return [max(need, room * weight / total) for need, weight in pairs]


@lru_cache(maxsize=256)
def _narrowest(span: Span, height: float) -> float:
    """Its width on the one or two lines that this height allows."""
    words = breaks.pieces(span.text) if height >= 2 * height_of((span,)) else []
    halves = (("".join(words[:at]).rstrip(), "".join(words[at:])) for at in range(1, len(words)))
    # Wrapping keeps a pixel in hand.
    widths = (max(span.saying(half).width for half in pair) + 1.5 for pair in halves)
    return min(widths, default=span.width)
