"""A triple, or a win at long odds, takes the whole window for a moment."""

from math import sqrt

from lantern.rules.scoring import long_odds_hit, longest_odds
from lantern.ui.drawing.abridging import abridgements
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Dice
from lantern.ui.drawing.text import serif
from lantern.ui.drawing.theme import Colour
from lantern.ui.table.lantern import dice_seed
from lantern.ui.table.layout import Layout
from lantern.ui.table.state import TableState
from lantern.ui.widgets.celebration import draw_stars
from lantern.ui.widgets.pieces import disc
from lantern.ui.wording.rounds import fanfare_words

_RISES_AT = 0.78
"""The share of the fanfare after which its curtain rises. Its stars and stacks have gone by then,
and it uncovers the table a strip at a time, which keeps each frame cheap."""


def draw_fanfare(frame: Frame, layout: Layout, table: TableState) -> None:
    theme, result, progress = frame.theme, table.result, table.progress.fanfare
    if result is None or not 0 < progress < 1:
        return
    curtain = frame.rect.inset(-4)
    if progress > _RISES_AT:
        curtain = curtain._replace(h=curtain.h * (1 - progress) / (1 - _RISES_AT))
        frame.fill(curtain, theme.curtain)
        frame.fill(curtain.cut_bottom(4)[0], theme.gold, 1)
        return
    frame.fill(curtain, theme.curtain)
    title, lines = fanfare_words(table.game, result, table.you)
    longest = longest_odds(result.drafts, result.dice)
    grown = min(1, progress / 0.55, (_RISES_AT - progress) / 0.12)
    draw_stars(frame, frame.rect.inset(12), 14 + min(longest, 50), grown)
    winners = [
        seat for seat, draft in enumerate(result.drafts) if long_odds_hit(draft, result.dice)
    ]
    _draw_stacks(frame, [theme.seats[seat] for seat in winners], longest, grown)
    large, size = layout.large_lantern, min(130, int(frame.rect.h / 5.5), int(frame.rect.w / 6))
    small, width = max(17, size // 3), frame.rect.w - 100
    line_height = small * (1.3 if width > 400 else 2.5)
    block = frame.rect.centred(width, large.h + size * 1.15 + line_height * len(lines))
    top, rest = block.moved(0, -frame.rect.h * 0.04).cut_top(large.h)
    head, rest = rest.cut_top(size * 1.15)
    # The parts come in turn, so that no one frame has to draw them all.
    if progress > 0.02:
        frame.marks.append(Dice(_moved_to(top, large, frame), result.dice, seed=dice_seed(table)))
    if progress > 0.05:
        sizes = (size, size * 3 // 4, size // 2)
        frame.text(head, *(serif(title, theme.gold, each) for each in sizes), align=CENTRE)
    for number, (line, place) in enumerate(zip(lines, rest.rows(len(lines)), strict=True)):
        if progress > 0.09 + 0.03 * number:
            whole = (serif(line, theme.text, each) for each in (small, max(14, small * 3 // 4)))
            cut = abridgements(line, serif("", theme.text, max(14, small // 2)))
            frame.paragraphs(place, *([each] for each in (*whole, *cut)), align=CENTRE)


def _draw_stacks(frame: Frame, colours: list[Colour], multiple: int, grown: float) -> None:
    """Stacks of the winners' chips rise from the foot of the window, higher for longer odds."""
    rect = frame.rect
    thick, across = rect.h / 60, max(7, int(rect.w / rect.h * 9))
    for column, stack in enumerate(rect.inset(6, 0).columns(across, 4)):
        # Lowest in the middle, under the words.
        outwards = abs(2 * (column + 0.5) / across - 1)
        height = sqrt(multiple) * (0.3 + 0.75 * outwards**2 + 0.12 * (column * 7 % 3))
        for level in range(int(height * grown + column * 0.37 % 1)):
            chip = Rect(
                stack.x + level * 5 % 3, rect.bottom - thick * (level + 1), stack.w - 3, thick
            )
            disc(
                frame,
                chip,
                colours[column % len(colours)] if (level + column) % 4 else frame.theme.gold,
            )


def _moved_to(room: Rect, lantern: Rect, frame: Frame) -> Rect:
    """The lantern moved there by whole pixels, so that it keeps the picture of its size."""
    unit = frame.viewport.unit
    across, down = (round(gap * unit) / unit for gap in (room.cx - lantern.cx, room.y - lantern.y))
    return lantern.moved(across, down)
