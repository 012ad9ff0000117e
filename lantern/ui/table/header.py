"""The table's top line: the round, and the clock."""

from lantern.phrases import tr
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.emphasis import emphasised
from lantern.ui.drawing.frame import LEFT, RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, bold, serif
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.state import TableState, TimeLeft


def draw_round(frame: Frame, rect: Rect, table: TableState) -> None:
    words, colour = (
        tr("Round {round} of {rounds}", round=table.round, rounds=ROUNDS),
        frame.theme.text,
    )
    if table.round == ROUNDS:
        # Translators: the fifth and final one.
        words, colour = tr("Last round"), frame.theme.gold
    sizes = (22, 19, 16) if frame.layout is LayoutKind.WIDE else (18, 16)
    frame.text(
        rect.inset(2, 0), *(serif(words, colour, size) for size in sizes), bold(words, colour)
    )


def clock_align(frame: Frame) -> float:
    return LEFT if frame.layout is LayoutKind.PORTRAIT else RIGHT


def draw_clock(frame: Frame, rect: Rect, clock: TimeLeft) -> None:
    theme = frame.theme
    time = bold(clock.time, theme.bad if clock.urgent else theme.text, 17)
    times = [time._replace(size=26), time] if frame.layout is LayoutKind.WIDE else [time]
    whole = Span(clock.words, theme.quiet)
    choices = (emphasised(whole, each) for each in times)
    frame.text(rect.inset(2, 0), *choices, *times, align=clock_align(frame))
