"""The race: every seat's total, in order of rank. Rows slide as a payout changes that order."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from lantern.phrases import figure, sentences, tr, trc, trn
from lantern.protocol.labels import seat_label
from lantern.rules.scoring import leaders, ranks
from lantern.ui.drawing.controls import Action, Control, Role, State
from lantern.ui.drawing.emphasis import emphasised
from lantern.ui.drawing.frame import CENTRE, RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.layout import STANDINGS_ROW
from lantern.ui.table.state import AT_REST, Mood, SeatState, TableState
from lantern.ui.widgets.buttons import hover_style
from lantern.ui.widgets.pieces import YOU, draw_seat_name, emblem
from lantern.ui.wording.announcements import standing

# Translators: the three steps of a round, each on one short line.
_STEPS = (tr("Choose a prediction"), tr("Allocate points to it"), tr("Confirm and roll"))
_YOUR_POINTS = trc("under a number", "your points")
_SIGNS = {Mood.READY: Symbol.TICK, Mood.WAITING: Symbol.WAITING, Mood.LATE: Symbol.WAITING}


def by_rank(points: Sequence[int]) -> list[int]:
    return sorted(range(len(points)), key=lambda seat: -points[seat])


def draw_standings(
    frame: Frame, rect: Rect, table: TableState, pick: Callable[[int], None], list_seats: Action
) -> None:
    """While a result shows, a seat can be picked: by its row, or from a list if rows are small."""
    theme, wide, count = frame.theme, frame.layout is LayoutKind.WIDE, len(table.points)
    can_pick = count > 1 and not table.choosing and table.motion == AT_REST
    if can_pick and not wide:
        frame.add(Control("seats", Role.BUTTON, tr("Seats"), rect, list_seats, advances=True))
    frame.surface(rect, hover_style(frame, "seats", theme.panel), 12 if wide else 8)
    inside = rect.inset(6, 3) if wide else rect.inset(3)
    if count == 1 and not table.is_replay:
        _draw_alone(frame, inside.inset(8 if wide else 3, 0), table)
        return
    across = ceil(count / int(inside.h / (24 if wide else STANDINGS_ROW) + 0.01))
    down = ceil(count / across)
    columns = inside.at_most(inside.w, down * 34).columns(across, 4)
    places = [place for column in columns for place in column.rows(down)]
    before = after = by_rank(table.ranked_points)
    if table.revealed:
        before = by_rank(table.game.points_after(table.revealed.number - 1))
        after = by_rank(table.revealed.points)
    for seat in after:
        place = places[before.index(seat)].towards(places[after.index(seat)], table.motion.paid)
        if can_pick and wide:
            name, points = seat_label(table.game.players, seat), figure(table.points[seat])
            state = State(chosen=seat == table.picked, value=points)
            frame.add(Control(f"seat-{seat}", Role.BUTTON, name, place, partial(pick, seat), state))
        elif frame.speech.reader_attached:
            words = standing(table.game, table.game.points_after(table.settled), seat, table.you)
            frame.speech.describe(
                f"standing-{seat}", place, sentences(words, table.states[seat].words)
            )
        _draw_row(frame, place, table, seat)


def _draw_row(frame: Frame, rect: Rect, table: TableState, seat: int) -> None:
    theme, points, roomy = frame.theme, table.ranked_points, rect.w > 300
    size = 16 if roomy and rect.h > 20 else 14
    if seat == table.you:
        frame.fill(rect, theme.tile.top, 6)
    singled_out = table.shown if table.is_replay and len(points) > 1 else table.picked
    if seat == singled_out or frame.input.hovered == f"seat-{seat}":
        frame.outline(rect, theme.text if seat == singled_out else theme.button.edge, 6, 1)
    rest = rect.inset(8 if roomy else 2, 0)
    if ahead := leaders(points):
        rank, rest = rest.cut_left(size, 8 if roomy else 1)
        if seat in ahead:
            frame.marks.append(Icon(rank.centred(size - 1, size - 1), Symbol.CROWN, theme.gold))
        else:
            frame.text(rank, bold(figure(ranks(points)[seat]), theme.quiet, size), align=CENTRE)
    sign, rest = rest.cut_left(size - 2, 8 if roomy else 3)
    emblem(frame, sign, seat, sign.w - 1)
    total, rest = rest.cut_right(bold(figure(max(table.points)), 0, size).width + 1, 7)
    colour = theme.gold if seat in ahead else theme.text
    frame.text(total, bold(figure(table.points[seat]), colour, size), align=RIGHT)
    rest = _draw_state(frame, rest, table, seat, roomy)
    if seat == table.you:
        frame.text(rest, bold(YOU, theme.text, size))
    else:
        draw_seat_name(frame, rest, table.game.players, seat, strong("", theme.text, size))


def _draw_state(frame: Frame, rect: Rect, table: TableState, seat: int, roomy: bool) -> Rect:
    """Returns the room that is left for the name."""
    theme, state = frame.theme, table.states[seat]
    colours = {Mood.READY: theme.good, Mood.WON: theme.gold, Mood.WAITING: theme.quiet}
    colour = theme.quiet if state.mood is Mood.LEVEL else colours.get(state.mood, theme.bad)
    words = Span(state.words if roomy else state.brief, colour)
    width = words.width or 12
    if roomy:
        width = max(126, *(_state_width(other) for other in table.states))
    column, rest = rect.cut_right(width, 3)
    if state.mood in _SIGNS:
        sign, column = column.cut_left(12, 4)
        frame.marks.append(Icon(sign.centred(12, 12), _SIGNS[state.mood], colour))
    if words.text:
        frame.text(column, words)
    return rest


def _state_width(state: SeatState) -> float:
    return Span(state.words, 0).width + 16 * (state.mood in _SIGNS)


def _draw_alone(frame: Frame, rect: Rect, table: TableState) -> None:
    """A solo player has no rivals to list, so the panel has room to teach the three steps."""
    theme, wide = frame.theme, frame.layout is LayoutKind.WIDE
    points = figure(table.points[0])
    if wide:
        needed = max(strong(step, 0).width for step in _STEPS) + 31
        rect, score = rect.cut_right(max(needed, (rect.w - 16) * 0.56), 16)
        total, caption = score.centred(score.w, 70).cut_top(48)
        frame.text(total, bold(points, theme.text, 44), align=CENTRE)
        words = (Span(_YOUR_POINTS, theme.quiet, size) for size in (16, 14))
        frame.text(caption, *words, align=CENTRE)
        frame.fill(Rect(score.right, score.y + 8, 1, score.h - 16), theme.panel.edge)
    else:
        score, rect = rect.at_most(rect.w, 120).rows((1.1, 3))
        whole = Span(trn("{n} point", "{n} points", table.points[0]), theme.quiet)
        frame.text(score, emphasised(whole, bold(points, theme.text, 16)))
    size = 16 if wide and all(strong(step, 0, 16).width <= rect.w - 30 for step in _STEPS) else 14
    reached = 0 if not table.choosing else 3 if table.draft else 2
    for number, row in enumerate(rect.at_most(rect.w, 90).rows(3), 1):
        now = table.choosing and (number == reached or (number, reached) == (1, 2))
        disc, rest = row.cut_left(min(22, row.h - 1), 8)
        disc = disc.centred(disc.w, disc.w)
        surface = theme.primary if now else theme.tile
        frame.surface(disc, surface, disc.w)
        frame.text(disc, bold(figure(number), surface.soft_ink), align=CENTRE)
        colour = theme.text if now else theme.quiet
        frame.text(rest, strong(_STEPS[number - 1], colour, size))
