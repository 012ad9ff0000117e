"""One cell's face: its dice or number, its payout, and a place of their own for its chips."""

from functools import lru_cache
from typing import NamedTuple

from lantern.phrases import figure, tr
from lantern.rules.predictions import Group, Prediction
from lantern.ui import language
from lantern.ui.drawing.emphasis import capitals, emphasised
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Mark
from lantern.ui.drawing.text import SMALLEST, Span, bold, serif, strong
from lantern.ui.drawing.theme import Surface, Theme
from lantern.ui.drawing.viewport import Viewport
from lantern.ui.widgets.pieces import CHIP, faces

RADIUS = 7
_FOOT = 21


class Face(NamedTuple):
    marks: list[Mark]
    misfits: list[str]
    chips: Rect


def cell_face(
    frame: Frame, rect: Rect, prediction: Prediction, surface: Surface, wanted: float
) -> Face:
    """`wanted` is the width that its chips would like. Of the fifty in a frame, few change."""
    return _face(language.current, frame.viewport, frame.theme, rect, prediction, surface, wanted)


@lru_cache(maxsize=512)
def _face(
    _language: language.Language,
    viewport: Viewport,
    theme: Theme,
    rect: Rect,
    prediction: Prediction,
    surface: Surface,
    wanted: float,
) -> Face:
    frame, dim = Frame(viewport, theme, 0), surface == theme.losing_cell
    inside = rect.inset(2, 1 if rect.h < 56 else 3)
    odds = strong(prediction.odds.replace(", ", " · "), surface.soft_ink)
    if prediction.group is Group.SINGLES and inside.w > 124 and inside.h < 72:
        block = inside.centred(min(inside.w - 6, 170), 42)
        die, words = block.cut_left(min(38, block.w - odds.width - 6), 6)
        faces(frame, die, prediction.numbers, dim=dim)
        upper, lower = words.cut_top(23, 2)
        name = frame.text(upper, capitals(bold(prediction.name, surface.ink, 16)))
        frame.text(lower, odds)
        chips = upper._replace(x=name.right + 5, w=inside.right - name.right - 7)
        return Face(frame.marks, frame.misfits, chips)
    if inside.h < 52 and inside.w > 140 and prediction.group is Group.TRIPLES:
        foot, art = inside.cut_right(max(66, inside.w * 0.42), 1)
    else:
        foot, art = inside.at_most(inside.w, 116).cut_bottom(_FOOT, 2)
    _art(frame, art, prediction, surface, dim)
    if odds.width + CHIP * bool(wanted) + 4 > foot.w:
        odds = odds.saying(prediction.odds.replace(",", ""))
    room = min(wanted, max(CHIP, foot.w - odds.width - 6))
    gap = max(0, min(6, (foot.w - odds.width - room) / 2)) if wanted else 0
    x = foot.x + (foot.w - odds.width - gap - room) / 2
    frame.text(foot._replace(x=x, w=foot.w - room), odds)
    return Face(frame.marks, frame.misfits, foot._replace(x=x + odds.width + gap, w=room))


def _art(frame: Frame, rect: Rect, prediction: Prediction, surface: Surface, dim: bool) -> None:
    numbers, ink = prediction.numbers, surface.ink
    if prediction.group is Group.SMALL_BIG:
        title, terms = rect.at_most(rect.w, 68).rows((3, 2))
        names = (serif(prediction.name, ink, min(size, title.h * 0.85)) for size in (34, 28, 22))
        frame.text(title, *names, align=CENTRE)
        totals = f"{numbers[0]}–{numbers[-1]}"
        # Translators: on the cells of Small and Big, as in "4–10, no triple". Keep it very short.
        whole = Span(tr("{totals}, no triple", totals=totals), ink)
        lines = (emphasised(whole, bold(totals, ink, size)) for size in (16, 14))
        frame.text(terms, *lines, bold(totals, ink, 16), align=CENTRE)
    elif prediction.group is Group.TOTALS:
        frame.text(rect, bold(figure(numbers[0]), ink, min(34, rect.h * 0.86)), align=CENTRE)
    elif prediction.group is Group.SINGLES:
        name = capitals(bold(prediction.name, ink, 16))
        side = min(rect.h - 2, 36)
        die, words = rect.centred(side + 6 + name.width, rect.h).cut_left(side, 6)
        faces(frame, die, numbers, dim=dim)
        frame.text(words, name)
    elif numbers:
        faces(frame, rect.inset(2, 1), numbers, most=38, dim=dim)
    else:
        sizes = [size for size in (26, 22, 18) if size <= min(rect.h, rect.w / 2.9)] + [SMALLEST]
        frame.paragraphs(
            rect.inset(6, 0), *([serif(prediction.name, ink, s)] for s in sizes), align=CENTRE
        )
