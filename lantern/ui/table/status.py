"""The table's top line: the round, the player's rank, what is allocated, and the clock."""

from lantern.rules.draft import ROUND_LIMIT
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.frame import RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Line, Span, bold, serif
from lantern.ui.drawing.viewport import Form
from lantern.ui.table.state import Clock, TableState
from lantern.ui.wording.rounds import leaders, ordinal


def draw_status(frame: Frame, rect: Rect, table: TableState) -> None:
    theme, round_ = frame.theme, f"Round {table.round} of {ROUNDS}"
    if frame.form is Form.PORTRAIT:
        upper, rest = rect.inset(3, 1).rows(2)
        frame.text(upper, bold(round_, theme.text, 15))
    else:
        wide = frame.form is Form.WIDE
        title = serif(round_, theme.text, 22) if wide else bold(round_, theme.text)
        rest = rect.cut_left(frame.text(rect.inset(4 * wide, 0), title).w, 20 if wide else 8)[1]
    frame.text(rest, *_facts(frame, table))


def _facts(frame: Frame, table: TableState) -> list[Line]:
    """From the longest."""
    theme, points, you = frame.theme, table.ranked_points, table.you
    allocated = f"{table.draft.total} of {ROUND_LIMIT} allocated" if table.choosing else ""
    if you is None or not leaders(points):
        return [(Span(allocated, theme.quiet),)]
    rank, colour = ordinal(points, you), theme.gold if you in leaders(points) else theme.text
    after = Span(allocated and f" · {allocated}", theme.quiet)
    ranks = f"You are {rank} of {len(points)}", f"{rank} of {len(points)}", rank
    return [(bold(words, colour), after) for words in ranks]


def draw_clock(frame: Frame, rect: Rect, clock: Clock) -> None:
    theme = frame.theme
    time = bold(clock.time, theme.bad if clock.urgent else theme.text, 17)
    times = [time._replace(size=26), time] if frame.form is Form.WIDE else [time]
    label = Span(f"{clock.label}  ", theme.quiet)
    frame.text(rect, *((label, each) for each in times), time, align=RIGHT)
