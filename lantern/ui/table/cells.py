"""One cell's face: its dice or number, its payout, and a place of their own for its chips."""

from typing import NamedTuple

from lantern.phrases import figure, tr
from lantern.rules.predictions import Group, Prediction
from lantern.ui.drawing.emphasis import capitals, emphasised
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.remembering import remembered
from lantern.ui.drawing.text import SMALLEST, Span, bold, serif, strong, too_wide, wrap
from lantern.ui.drawing.theme import Surface
from lantern.ui.widgets.pieces import CHIP, faces

RADIUS = 7
_LINE = 15
"""The height of the odds."""


@remembered(512)  # Of the fifty in a frame few change, and drawing them all takes 2 ms.
def draw_face(
    frame: Frame, rect: Rect, prediction: Prediction, surface: Surface, has_chips: bool
) -> Rect:
    """The symbol and the odds fill an empty cell, and draw aside for chips. Gives their room."""
    frame.speech.reader_attached = False  # The cell's control says it better.
    cell = _Cell(frame, prediction, surface)
    inside = rect.inset(2, 1 if rect.h < 56 else 3)
    return cell.draw_aside(inside) if has_chips else cell.draw_alone(inside)


class _Cell(NamedTuple):
    frame: Frame
    prediction: Prediction
    surface: Surface

    def _odds(self, room: float) -> Span:
        odds = strong(self.prediction.odds.replace(", ", " · "), self.surface.soft_ink)
        return odds if odds.width <= room else odds.saying(self.prediction.odds.replace(",", ""))

    def draw_alone(self, inside: Rect) -> Rect:
        frame, group, odds = self.frame, self.prediction.group, self._odds(inside.w)
        if group is Group.SINGLES and inside.w > 124 and inside.h < 72:
            self._draw_single(inside.centred(min(inside.w - 6, odds.width + 48), 40), odds)
            return inside
        if inside.h < 52 and inside.w > 140 and group is Group.TRIPLES:
            foot, art = inside.at_most(170, inside.h).cut_right(50, 1)
        else:
            height = 62 if group in (Group.TOTALS, Group.PAIRS, Group.SINGLES) else 112
            foot, art = inside.at_most(inside.w, height).cut_bottom(18, 1)
        if group is Group.SMALL_BIG:
            art, terms = art.at_most(art.w, 68).rows((3, 2))
            self._draw_terms(terms)
        self._draw_symbol(art)
        frame.text(foot, odds, align=CENTRE)
        return inside

    def draw_aside(self, inside: Rect) -> Rect:
        """Returns the room that is left for the chips."""
        odds = self._odds(0)
        if inside.w > 2.2 * inside.h and inside.w > 90:
            return self._draw_at_left(inside, odds)
        share = 0.35 if self._numbers else 0.42  # Any triple's name takes two lines.
        strip, chips = inside.cut_top(max(_LINE, min(inside.h * share, 44)), 1)
        foot = None
        if inside.h < 100 and (strip.w - odds.width - 5) / self._aspect >= max(13, strip.h * 0.7):
            width = min(strip.w - 2, self._aspect * strip.h + odds.width + 3)
            foot, strip = strip.centred(width, strip.h).cut_right(odds.width, 3)
        elif chips.h >= _LINE + CHIP and odds.width <= chips.w:
            foot, chips = chips.cut_top(_LINE, 1)
        elif chips.w >= odds.width + CHIP + 1 and chips.h >= _LINE:
            foot, chips = chips.cut_left(odds.width, 1)
        self._draw_symbol(strip)
        if foot:
            self.frame.text(foot, odds, align=CENTRE)
        return chips

    def _draw_at_left(self, inside: Rect, odds: Span) -> Rect:
        if self.prediction.group is Group.SINGLES and inside.h >= 36 and inside.w > 150:
            art, chips = inside.inset(6, 0).cut_left(odds.width + min(44, inside.w * 0.2), 4)
            self._draw_single(art.centred(art.w, 40), odds)
            return chips
        if inside.h >= 40:
            width = max(odds.width, min(self._aspect * (inside.h - _LINE), inside.w * 0.5))
            art, chips = inside.inset(5, 0).cut_left(width, 4)
            foot, art = art.cut_bottom(_LINE, 1)
        else:
            width = min(self._aspect * inside.h + odds.width + 3, inside.w * 0.64)
            art, chips = inside.cut_left(width, 2)
            foot, art = art.cut_right(odds.width, 2)
        self._draw_symbol(art)
        self.frame.text(foot, odds, align=CENTRE)
        return chips

    @property
    def _numbers(self) -> tuple[int, ...]:
        return self.prediction.numbers

    @property
    def _aspect(self) -> float:
        """About how much wider than tall its symbol is."""
        is_word = self.prediction.group is Group.SMALL_BIG or not self._numbers
        return 3 if is_word else 1.1 * len(self._numbers)

    def _draw_dice(self, rect: Rect) -> None:
        is_dim = self.surface == self.frame.theme.losing_cell
        faces(self.frame, rect, self._numbers, most=38, dim=is_dim)

    def _draw_single(self, rect: Rect, odds: Span) -> None:
        die, words = rect.cut_left(rect.w - odds.width - 7, 7)
        self._draw_dice(die)
        upper, lower = words.cut_top(22, 2)
        self.frame.text(upper, capitals(bold(self.prediction.name, self.surface.ink, 16)))
        self.frame.text(lower, odds)

    def _draw_terms(self, rect: Rect) -> None:
        totals, ink = self._totals, self.surface.ink
        # Translators: on the cells of Small and Big, as in "4–10, no triple". Keep it very short.
        whole = Span(tr("{totals}, no triple", totals=totals), ink)
        lines = (emphasised(whole, bold(totals, ink, size)) for size in (16, 14))
        self.frame.text(rect, *lines, bold(totals, ink, 16), align=CENTRE)

    @property
    def _totals(self) -> str:
        return f"{self._numbers[0]}–{self._numbers[-1]}"

    def _draw_symbol(self, rect: Rect) -> None:
        frame, prediction, surface = self
        sizes = [size for size in (34, 28, 22, 18) if size <= rect.h * 0.9] + [SMALLEST]
        if prediction.group is Group.SMALL_BIG:
            names = (serif(prediction.name, surface.ink, size) for size in sizes)
            frame.text(rect, *names, Span(self._totals, surface.ink), align=CENTRE)
        elif prediction.group is Group.TOTALS:
            totals = (bold(figure(self._numbers[0]), surface.ink, size) for size in sizes)
            frame.text(rect, *totals, align=CENTRE)
        elif not self._numbers:
            self._draw_any_triple(rect)
        elif prediction.group is Group.SINGLES:
            name, side = capitals(bold(prediction.name, surface.ink, 16)), min(rect.h - 1, 36)
            if side + 6 + name.width <= rect.w:
                rect, words = rect.centred(side + 6 + name.width, rect.h).cut_left(side, 6)
                frame.text(words, name)
            self._draw_dice(rect)
        else:
            self._draw_dice(rect.inset(1, 0.5))

    def _draw_any_triple(self, rect: Rect) -> None:
        """Its name, or where that won't go, three blank dice."""
        for size in (26, 22, 18, SMALLEST):
            name = (serif(self.prediction.name, self.surface.ink, size),)
            if not too_wide(name, rect.w - 2) and len(wrap(name, rect.w)) * size * 1.22 <= rect.h:
                self.frame.paragraphs(rect, [name], align=CENTRE)
                return
        side = min(rect.h, rect.w / 3.3)
        for die in rect.centred(3.2 * side, side).columns(3, side * 0.1):
            self.frame.surface(die, self.frame.theme.die, side * 0.2)
