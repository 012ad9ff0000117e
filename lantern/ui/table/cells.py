"""One cell's face: its dice or number, its payout, and a place of its own for the token."""

from enum import Enum, auto
from functools import lru_cache

from lantern.rules.predictions import Group, Prediction
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Mark
from lantern.ui.drawing.text import SMALLEST, Span, bold, serif, strong
from lantern.ui.drawing.theme import Surface, Theme
from lantern.ui.drawing.viewport import Viewport
from lantern.ui.widgets.pieces import faces, token, token_width

RADIUS = 7
_FOOT = 19


class Light(Enum):
    PLAIN = auto()
    ACTIVE = auto()
    LOSING = auto()
    WINNING = auto()

    def surface(self, theme: Theme) -> Surface:
        surfaces = theme.cell, theme.active_cell, theme.losing_cell, theme.winning_cell
        return surfaces[self.value - 1]


@lru_cache(maxsize=512)
def cell_face(
    viewport: Viewport, theme: Theme, rect: Rect, prediction: Prediction, light: Light, points: int
) -> tuple[list[Mark], list[str]]:
    """The face's marks and misfits. Fifty are drawn in every frame, and few of them change."""
    frame, surface = Frame(viewport, theme, 0), light.surface(theme)
    inside = rect.inset(2, 2 if rect.h < 56 else 4)
    if inside.h < 52 and inside.w > 150 and prediction.group is Group.TRIPLES:
        foot, art = inside.inset(4, 0).cut_right(72, 2)
    elif inside.h < 64 and inside.w > 165 and prediction.group is Group.SINGLES:
        die, words = inside.centred(162, inside.h).cut_left(40, 8)
        faces(frame, die, prediction.numbers, most=36, dim=light is Light.LOSING)
        name, foot = words.centred(words.w, 40).cut_top(20, 1)
        frame.text(name, bold(prediction.name.upper(), surface.ink, 17))
        _foot(frame, foot, prediction, surface, points, align=0)
        return frame.marks, frame.misfits
    else:
        foot, art = inside.at_most(inside.w, 112).cut_bottom(_FOOT, 1)
    _art(frame, art, prediction, surface, dim=light is Light.LOSING)
    _foot(frame, foot, prediction, surface, points, align=CENTRE)
    return frame.marks, frame.misfits


def _art(frame: Frame, rect: Rect, prediction: Prediction, surface: Surface, dim: bool) -> None:
    numbers, ink = prediction.numbers, surface.ink
    if prediction.group is Group.SMALL_BIG:
        title, terms = rect.at_most(rect.w, 68).rows((3, 2))
        frame.text(title, serif(prediction.name, ink, min(34, title.h * 0.85)), align=CENTRE)
        span = bold(f"{numbers[0]}–{numbers[-1]}", ink, 16)
        frame.text(terms, (span, Span(", no triple", ink)), align=CENTRE)
    elif prediction.group is Group.TOTALS:
        frame.text(rect, bold(str(numbers[0]), ink, min(34, rect.h * 0.86)), align=CENTRE)
    elif prediction.group is Group.SINGLES:
        name = bold(prediction.name.upper(), ink, 16)
        side = min(rect.h - 2, 36)
        die, words = rect.centred(side + 6 + name.width, rect.h).cut_left(side, 6)
        faces(frame, die, numbers, dim=dim)
        frame.text(words, name)
    elif numbers:
        faces(frame, rect.inset(2, 1), numbers, most=38, dim=dim)
    else:
        sizes = [size for size in (26, 22, 18) if size <= rect.h] + [SMALLEST]
        frame.paragraphs(
            rect.inset(6, 0), *([serif(prediction.name, ink, s)] for s in sizes), align=CENTRE
        )


def _foot(
    frame: Frame, rect: Rect, prediction: Prediction, surface: Surface, points: int, align: float
) -> None:
    room = token_width(points) if points else 0
    odds = strong(prediction.odds, surface.soft_ink)
    if prediction.group is Group.SINGLES:
        odds = odds.saying(prediction.odds.replace(", ", " · "))
        if odds.width + room + 4 > rect.w:
            odds = odds.saying(prediction.odds.replace(",", ""))
    gap = max(0, min(6, (rect.w - odds.width - room) / 2)) if points else 0
    x = rect.x + max(0, rect.w - odds.width - gap - room) * align
    frame.text(Rect(x, rect.y, rect.w - room, rect.h), odds)
    if points:
        token(frame, Rect(x + odds.width + gap, rect.y, room, rect.h), points)
