"""What stays in view above the board: round, points, clock, seats and the rolls so far."""

from collections.abc import Callable
from functools import partial
from math import ceil

from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.controls import Control, Role, State
from lantern.ui.drawing.frame import CENTRE, LEFT, RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import Span, bold, serif, strong
from lantern.ui.drawing.theme import faded
from lantern.ui.drawing.viewport import Form
from lantern.ui.table.state import Clock, Mood, TableState
from lantern.ui.widgets.buttons import RADIUS, pad
from lantern.ui.widgets.pieces import draw_seat_name, emblem, faces
from lantern.ui.wording.game import roll_heading, roll_kind

_STEPS = ("Choose a prediction", "Allocate points to it", "Confirm and roll")


def draw_status(frame: Frame, rect: Rect, table: TableState) -> None:
    theme = frame.theme
    round_ = bold(f"Round {table.round} of {ROUNDS}", theme.text, 16)
    if frame.form is Form.WIDE:
        title = frame.text(rect.inset(4, 0), serif("Triad Lantern", theme.gold, 27))
        words = frame.text(rect.cut_left(title.w + 28)[1], round_)
        for number in range(ROUNDS):
            dot = Rect(words.right + 12 + 15 * number, rect.cy - 5, 10, 10)
            if number < table.round:
                frame.fill(dot, theme.gold, 5)
            else:
                frame.outline(dot, faded(theme.quiet, 0.6), 5, 1.5)
        return
    points = bold(f"{table.points[table.me]:,} points", theme.gold)
    left = Span(f" · {table.draft.left} left" if table.choosing else "", theme.quiet)
    if frame.form is Form.PORTRAIT:
        upper, lower = rect.inset(4, 2).rows(2)
        frame.text(upper, round_)
        frame.text(lower, (points, left))
    else:
        lines = [(round_._replace(size=size), Span("   ", 0), points, left) for size in (16, 14)]
        frame.text(rect.inset(2, 0), *lines)


def draw_clock(frame: Frame, rect: Rect, clock: Clock) -> None:
    theme = frame.theme
    colour = theme.bad if clock.urgent else theme.gold
    time = bold(clock.time, colour, 26 if frame.form is Form.WIDE else 17)
    align = LEFT if frame.form is Form.PORTRAIT else RIGHT
    frame.text(rect, (Span(f"{clock.label}  ", theme.quiet), time), time, align=align)


def draw_replay_tag(frame: Frame, rect: Rect, code: str) -> None:
    tag = bold("Replay", frame.theme.gold, 16)
    frame.text(rect, (tag, Span(f"   {code}", frame.theme.quiet)), tag, align=RIGHT)


def draw_seats(frame: Frame, rect: Rect, table: TableState) -> None:
    wide, count = frame.form is Form.WIDE, len(table.points)
    frame.surface(rect, frame.theme.panel, 12 if wide else 8)
    inside = rect.inset(14, 8) if wide else rect.inset(6, 3)
    if count == 1 and not table.is_replay:
        _draw_alone(frame, inside, table)
        return
    across = ceil(count / min(4 if wide else 8, int(inside.h / 17)))
    down = ceil(count / across)
    columns = inside.at_most(inside.w, down * 34).columns(
        across, 18 if wide else 12 if inside.w > 230 else 6
    )
    places = [place for column in columns for place in column.rows(down)]
    for seat, place in enumerate(places[:count]):
        _draw_seat(frame, place, table, seat)


def _draw_seat(frame: Frame, rect: Rect, table: TableState, seat: int) -> None:
    theme, state = frame.theme, table.states[seat]
    roomy, size = rect.w > 340, 16 if rect.w > 340 and rect.h > 20 else 14
    moods = {Mood.READY: theme.good, Mood.WON: theme.gold, Mood.LOST: theme.bad}
    colour = theme.bad if state.mood is Mood.SILENT else moods.get(state.mood, theme.quiet)
    if table.is_replay and seat == table.me and len(table.points) > 1:
        frame.outline(rect.inset(-3, 0), theme.gold, 5, 1)
    sign, rest = rect.cut_left(16 if rect.w > 150 else 11, 8 if roomy else 3)
    emblem(frame, sign, seat, sign.w - 1)
    if rect.w > 150:
        column, rest = rest.cut_right(bold(f"{max(table.points):,}", 0, size).width + 1, 8)
        frame.text(column, bold(f"{table.points[seat]:,}", theme.text, size), align=RIGHT)
    tick = Symbol.TICK if state.mood is Mood.READY else Symbol.WAITING
    if roomy:
        column, rest = rest.cut_right(136, 8)
        if state.mood is Mood.READY:
            sign, column = column.cut_left(13, 4)
            frame.marks.append(Icon(sign.centred(13, 13), tick, colour))
        frame.text(column, Span(state.words, colour))
    elif state.brief.strip() and rect.w < 70:
        frame.text(
            rest, *(strong(text, colour) for text in (state.brief, state.brief.replace(",", "")))
        )
        return
    elif state.brief:
        brief = strong(state.brief, colour)
        column, rest = rest.cut_right(brief.width, 3)
        frame.text(column, brief)
    else:
        column, rest = rest.cut_right(12, 2)
        frame.marks.append(Icon(column.centred(12, 12), tick, colour))
    if rest.w >= 26 and seat == table.me and not table.is_replay:
        frame.text(rest, bold("You", theme.text, size))
    elif rest.w >= 26:
        draw_seat_name(frame, rest, table.game.players, seat, strong("", theme.text, size))


def _draw_alone(frame: Frame, rect: Rect, table: TableState) -> None:
    """A solo player has no rivals to list, so the panel teaches the three steps."""
    theme, wide = frame.theme, frame.form is Form.WIDE
    if wide:
        score, rect = rect.columns((46, 54), 16)
        total, caption = score.centred(score.w, 70).cut_top(48)
        frame.text(total, bold(f"{table.points[0]:,}", theme.gold, 44), align=CENTRE)
        frame.text(caption, Span("your points", theme.quiet, 16), align=CENTRE)
        frame.fill(Rect(score.right, score.y + 8, 1, score.h - 16), theme.panel.edge)
    reached = 0 if not table.choosing else 3 if table.draft else 2
    for number, row in enumerate(rect.at_most(rect.w, 90).rows(3), 1):
        now = table.choosing and (number == reached or (number, reached) == (1, 2))
        disc, words = row.cut_left(min(22, row.h - 1), 8)
        disc = disc.centred(disc.w, disc.w)
        frame.surface(disc, theme.primary if now else theme.tile, disc.w)
        frame.text(disc, bold(str(number), theme.primary.ink if now else theme.quiet), align=CENTRE)
        colour = theme.text if now else theme.quiet
        frame.text(words, strong(_STEPS[number - 1], colour, 16 if wide else 14))


def draw_rolls(frame: Frame, rect: Rect, table: TableState, select: Callable[[int], None]) -> None:
    theme, rolls = frame.theme, [result.dice for result in table.game.rounds[: table.rolled]]
    if frame.form is not Form.WIDE:
        state = State(bool(rolls), value=" · ".join(str(sum(roll)) for roll in rolls))
        latest = partial(select, len(rolls))
        surface = pad(frame, Control("rolls", Role.BUTTON, "Rolls", rect, latest, state, True))
        totals = strong(state.value, surface.ink)
        caption = Span("Rolls  " if rolls else "No rolls yet", surface.soft_ink)
        frame.text(rect.inset(4, 0), (caption, totals), totals, align=CENTRE)
        return
    frame.surface(rect, theme.panel, 12)
    caption_row, slots = rect.inset(8, 7).cut_top(20, 3)
    frame.text(caption_row.inset(6, 0), Span("Rolls so far", theme.quiet))
    for number, slot in enumerate(slots.columns(ROUNDS, 5), 1):
        if number > len(rolls):
            frame.outline(slot, theme.disabled.edge, RADIUS, 1)
            frame.text(slot, Span(str(number), theme.disabled.ink), align=CENTRE)
            continue
        roll = rolls[number - 1]
        shown = table.result is not None and table.result.number == number
        look = theme.tile._replace(edge=theme.gold) if shown else theme.tile
        control = Control(f"roll-{number}", Role.BUTTON, f"Round {number}", slot, advances=True)
        control.action, control.state = (
            partial(select, number),
            State(True, shown, roll_heading(roll)),
        )
        pad(frame, control, look)
        dice, total, kind = slot.inset(5, 4).at_most(slot.w, 80).rows((26, 26, 18))
        faces(frame, dice, roll)
        frame.text(total, bold(str(sum(roll)), theme.text, 20), align=CENTRE)
        frame.text(kind, Span(roll_kind(roll), theme.quiet), align=CENTRE)
