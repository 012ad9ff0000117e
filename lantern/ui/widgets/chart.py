"""Every seat's points, round by round."""

from itertools import pairwise

from lantern.phrases import figure, tr, trc
from lantern.protocol.snapshot import Game
from lantern.rules.scoring import ROUNDS, STARTING_POINTS
from lantern.ui.drawing.frame import RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Stroke
from lantern.ui.drawing.text import Span
from lantern.ui.drawing.theme import faded
from lantern.ui.widgets.pieces import emblem

# Translators: keep it very short.
_START = trc("on a chart’s axis, before round 1", "Start")
_STEPS = (50, 100, 200, 250, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000)


def draw_chart(frame: Frame, rect: Rect, game: Game, foremost: int) -> None:
    theme = frame.theme
    frame.speech.describe("chart", rect, tr("A chart of the points, round by round."))
    history = [game.points_after(rounds) for rounds in range(len(game.rounds) + 1)]
    low = min(min(map(min, history)), STARTING_POINTS - 50)
    high = max(max(map(max, history)), STARTING_POINTS + 50)
    axis, plot = rect.cut_left(Span(figure(high * 2), 0).width + 4, 14)
    numbers, plot = plot.cut_right(10)[1].cut_top(8)[1].cut_bottom(18, 8)
    room = max(2, min(5, int(plot.h / 24)))
    step = next(step for step in _STEPS if -(-high // step) - low // step <= room)
    low, high = low // step * step, -(-high // step) * step

    def at(number: int, points: int) -> tuple[float, float]:
        return plot.x + plot.w * number / ROUNDS, plot.bottom - plot.h * (points - low) / (
            high - low
        )

    for level in range(low, high + 1, step):
        y = at(0, level)[1]
        frame.fill(Rect(plot.x, y, plot.w, 1), faded(theme.quiet, 0.18))
        frame.text(Rect(axis.x, y - 8, axis.w, 16), Span(figure(level), theme.quiet), align=RIGHT)
    for number in range(ROUNDS + 1):
        label = Span(figure(number) if number else _START, theme.quiet)
        place = Rect(at(number, low)[0], numbers.cy, 0, 0).centred(label.width, numbers.h)
        frame.text(place, label)
    for seat in sorted(range(len(game.players)), key=lambda seat: seat == foremost):
        path = [at(number, points[seat]) for number, points in enumerate(history)]
        width = 3 if seat == foremost else 1.75
        frame.marks += [Stroke(a, b, theme.seats[seat], width) for a, b in pairwise(path)]
        for x, y in path[1:]:
            emblem(frame, Rect(x, y, 0, 0), seat, 12)
