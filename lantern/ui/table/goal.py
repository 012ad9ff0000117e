"""What solo has in place of rivals: the best to beat, or in a first game the three steps."""

from lantern.phrases import figure, tr, trc
from lantern.ui.drawing.frame import CENTRE, RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.remembering import remembered
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.table.state import TableState

# Translators: the three steps of a round, each on one short line.
_STEPS = (tr("Choose a prediction"), tr("Allocate points to it"), tr("Confirm and roll"))


def draw_goal(frame: Frame, rect: Rect, table: TableState, has_picked: bool) -> None:
    frame.surface(rect, frame.theme.panel, min(10, rect.h / 5))
    inside = rect.inset(14, 6) if rect.w > 300 else rect.inset(6, 3)
    if table.best is not None:
        _draw_best(frame, inside, table.points[0], table.best)
    else:
        step = 0 if not table.choosing else 3 if table.draft else 1 + has_picked
        _draw_steps(frame, inside, step)


@remembered(4)
def _draw_best(frame: Frame, rect: Rect, points: int, best: int) -> None:
    theme, size = frame.theme, 18 if rect.h > 60 else 14
    head, track, foot = rect.at_most(rect.w, 76).rows((5, 2, 4), 2)
    taken = frame.text(head, bold(figure(best), theme.text, min(26, int(head.h))), align=RIGHT)
    label = trc("the highest final points in solo", "Your best")
    frame.text(head.cut_right(taken.w, 4)[1], *(strong(label, theme.quiet, s) for s in (size, 14)))
    track, top = track.centred(track.w, 6), max(points, best)
    frame.fill(track, theme.tile.edge, 3)
    frame.fill(
        track._replace(w=track.w * points / top), theme.gold if points > best else theme.seats[0], 3
    )
    frame.fill(Rect(track.x + track.w * best / top - 2, track.cy - 6, 2, 12), theme.text)
    if points > best:
        words = Span(tr("{points} above it", points=points - best), theme.gold)
    elif points == best:
        # Translators: the player has as many points as their best. Keep it very short.
        words = Span(trc("under the best in solo", "Level"), theme.quiet)
    else:
        # Translators: the points that would still equal the player's best.
        words = Span(tr("{points} to go", points=best - points), theme.quiet)
    frame.text(foot, words)


@remembered(4)
def _draw_steps(frame: Frame, rect: Rect, lit: int) -> None:
    theme = frame.theme
    size = 16 if rect.w > 300 else 14
    for number, row in enumerate(rect.at_most(rect.w, 90).rows(3), 1):
        disc, rest = row.cut_left(min(22, row.h - 1), 6)
        disc = disc.centred(disc.w, disc.w)
        surface = theme.primary if number == lit else theme.tile
        frame.surface(disc, surface, disc.w)
        frame.text(disc, bold(figure(number), surface.soft_ink), align=CENTRE)
        colour = theme.text if number == lit else theme.quiet
        frame.text(rest, strong(_STEPS[number - 1], colour, size))
