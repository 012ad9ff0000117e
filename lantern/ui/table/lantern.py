"""The table's lantern: dim while choosing, and grown large for the roll and its call."""

from lantern.phrases import tr
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Dice
from lantern.ui.drawing.text import serif
from lantern.ui.table.board import shows_backed_cells
from lantern.ui.table.layout import Layout
from lantern.ui.table.show import BIG_WIN
from lantern.ui.table.state import TableState
from lantern.ui.widgets.banner import unrolled
from lantern.ui.widgets.celebration import draw_stars
from lantern.ui.wording.game import roll_kind


def dice_seed(table: TableState) -> int:
    """The same for every seat, and for the roll's whole time in view."""
    return int(table.game.session[:6], 16) + table.round - (table.revealed is None)


def draw_lantern(frame: Frame, layout: Layout, table: TableState) -> None:
    small, large, progress = layout.lantern, layout.large_lantern, table.progress
    # With the large picture from the start, no frame of the show has to make it.
    grows_to = None if layout.backed_cells else large
    if table.revealed is None or (grows_to and progress.chips < 1):
        frame.marks.append(_waiting(small, table)._replace(grows_to=grows_to))
    elif layout.backed_cells and not shows_backed_cells(layout, table):
        frame.marks.append(Dice(small, table.dice, seed=dice_seed(table)))
    elif progress.lantern < 1:
        if layout.backed_cells:
            small = large.centred(large.w * 0.7, large.h * 0.7)
        place = small.towards(large, progress.lantern)
        frame.marks.append(unrolled(place)._replace(light=progress.lantern, grows_to=large))
    else:
        frame.marks.append(Dice(large, table.dice, progress.tumble, seed=dice_seed(table)))
        if table.result and table.result.nets[table.shown] >= BIG_WIN:
            draw_stars(frame, large.inset(large.w * 0.05, 6), 14, progress.payout)
        if table.result:
            _draw_call(frame, large, table)


def _waiting(rect: Rect, table: TableState) -> Dice:
    """Dim, with the last roll in it."""
    if table.revealed is None:
        dice, seed = table.dice, dice_seed(table)
    else:
        dice = table.game.rounds[table.round - 2].dice if table.round > 1 else None
        seed = dice_seed(table) - 1
    return Dice(rect, dice, light=0, seed=seed) if dice else unrolled(rect)


def _draw_call(frame: Frame, lantern: Rect, table: TableState) -> None:
    """Stamped on the lantern's foot."""
    assert table.result
    dice, size = table.result.dice, 16 if lantern.h < 150 else 22
    # Translators: the dice's total and Small, Big or Triple, as in "17, Big".
    words = serif(
        tr("{total}, {kind}", total=sum(dice), kind=roll_kind(dice)), frame.theme.prize.ink, size
    )
    plate = lantern.inset(0, 5).cut_bottom(size + 8)[0].centred(words.width + 26, size + 8)
    falling = round(14 * max(0, 1 - table.progress.call * 5))
    frame.surface(plate.inset(-falling, -falling / 2), frame.theme.prize, 7, 1.5)
    frame.text(plate, words, align=CENTRE)
