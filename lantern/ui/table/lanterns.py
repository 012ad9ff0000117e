"""The lantern over the table, and the large one in which the dice roll."""

from lantern.phrases import tr
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import LANTERN_ASPECT, Dice
from lantern.ui.drawing.text import serif
from lantern.ui.drawing.theme import faded
from lantern.ui.table.state import TableState
from lantern.ui.widgets.banner import unrolled
from lantern.ui.widgets.celebration import draw_stars
from lantern.ui.wording.rounds import Fortune, fortune, jackpot

STAGE_RADIUS = 18


def _seed(table: TableState) -> int:
    """The same for every seat, and for the roll's whole time in view."""
    return int(table.game.session[:6], 16) + table.round - (table.revealed is None)


def draw_lantern(frame: Frame, rect: Rect, table: TableState) -> None:
    place, result = rect.fitted(LANTERN_ASPECT), table.result
    if table.motion.large_dice:
        frame.marks.append(Dice(place, None, light=0))
    elif table.dice is None or (table.revealed and not result):
        frame.marks.append(unrolled(place))
    elif result and (jackpot(result) or fortune(result, table.shown) is Fortune.BIG_WIN):
        frame.glow(
            place.inset(place.h * 0.2), faded(frame.theme.gold, 0.7), place.h / 3, place.h / 4
        )
        frame.marks.append(Dice(place, table.dice, seed=_seed(table)))
        draw_stars(frame, place, 26 if jackpot(result) else 10, table.motion.paid)
    else:
        frame.marks.append(Dice(place, table.dice, light=float(bool(result)), seed=_seed(table)))


def draw_stage(frame: Frame, rect: Rect, table: TableState) -> None:
    """Over the board. Only a 150:1 win is still here once there is a result."""
    theme, motion = frame.theme, table.motion
    frame.glow(rect, theme.gold if table.result else theme.shadow, 24, 22)
    frame.surface(rect, theme.panel._replace(edge=theme.board.edge), STAGE_RADIUS, 1.5)
    place = rect.inset(8).fitted(LANTERN_ASPECT)
    frame.marks.append(Dice(place, table.dice, motion.tumbled, seed=_seed(table)))
    if table.result:
        draw_stars(frame, rect.inset(8), 40, (motion.swept + 2 * motion.paid) / 3)
        plaque = rect.inset(0, 8).cut_bottom(rect.h * 0.2)[0].at_most(rect.w * 0.56, 64)
        frame.surface(plaque, theme.prize, 12, 2)
        # Translators: the odds of the largest win.
        words = tr("150 to 1!")
        sizes = (serif(words, theme.prize.ink, plaque.h * share) for share in (0.78, 0.62, 0.5))
        frame.text(plaque.inset(6, 0), *sizes, align=CENTRE)
