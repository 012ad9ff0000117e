"""The table's top line: the round, the player's rank, what is allocated, and the clock."""

from lantern.phrases import tr
from lantern.rules.draft import ROUND_LIMIT
from lantern.rules.scoring import ROUNDS, leaders
from lantern.ui import language
from lantern.ui.drawing.emphasis import emphasised
from lantern.ui.drawing.frame import RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Line, Span, bold, serif
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.state import Clock, TableState
from lantern.ui.wording.rounds import ordinal


def draw_status(frame: Frame, rect: Rect, table: TableState) -> Rect:
    """Returns the room that the round took."""
    theme, round_ = frame.theme, tr("Round {round} of {rounds}", round=table.round, rounds=ROUNDS)
    if frame.layout is LayoutKind.PORTRAIT:
        upper, rest = rect.inset(3, 1).rows(2)
        taken = frame.text(upper, bold(round_, theme.text, 15))
    else:
        wide = frame.layout is LayoutKind.WIDE
        title = serif(round_, theme.text, 22) if wide else bold(round_, theme.text)
        taken = frame.text(rect.inset(4 * wide, 0), title)
        rest = rect.cut_left(taken.w, 20 if wide else 8)[1]
    frame.text(rest, *_facts(frame, table))
    return taken


def _facts(frame: Frame, table: TableState) -> list[Line]:
    """From the longest."""
    theme, points, you = frame.theme, table.ranked_points, table.you
    # Translators: points, as in "30 of 100 allocated". Keep it short.
    words = tr("{points} of {limit} allocated", points=table.draft.total, limit=ROUND_LIMIT)
    brief = f"{table.draft.total}/{ROUND_LIMIT}"
    counts = [language.read(words), brief] if table.choosing else [""]
    if you is None or not leaders(points):
        return [(Span(count, theme.quiet),) for count in counts]
    rank, colour = ordinal(points, you), theme.gold if you in leaders(points) else theme.text
    afters = [Span(count and f" · {count}", theme.quiet) for count in counts]
    # Translators: {rank} is as "2nd", and {seats} is the number of players.
    ranks = tr("You are {rank} of {seats}"), tr("{rank} of {seats}")
    wordings = *(each.given(rank=rank, seats=len(points)) for each in ranks), rank
    return [(bold(each, colour), after) for after in afters for each in wordings]


def draw_clock(frame: Frame, rect: Rect, clock: Clock) -> None:
    theme = frame.theme
    time = bold(clock.time, theme.bad if clock.urgent else theme.text, 17)
    times = [time._replace(size=26), time] if frame.layout is LayoutKind.WIDE else [time]
    whole = Span(clock.words, theme.quiet)
    frame.text(rect, *(emphasised(whole, each) for each in times), time, align=RIGHT)
