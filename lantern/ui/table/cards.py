"""A card for each seat: its rank, name, points and status. A card never changes place."""

from collections.abc import Callable
from functools import partial

from lantern.phrases import figure, sentences, tr
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Player
from lantern.rules.scoring import leaders, ranks
from lantern.ui.drawing.controls import Action, Control, Role, State
from lantern.ui.drawing.frame import CENTRE, LEFT, RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.remembering import remembered
from lantern.ui.drawing.text import SMALLEST, Span, bold, strong
from lantern.ui.drawing.theme import Colour, mixed
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.layout import Layout
from lantern.ui.table.reacting import Reacting
from lantern.ui.table.state import AT_REST, Mood, SeatStatus, TableState
from lantern.ui.widgets.buttons import hover_style
from lantern.ui.widgets.pieces import YOU, draw_seat_name, emblem
from lantern.ui.wording.announcements import standing, total
from lantern.ui.wording.rounds import ordinal

_STATUS = 20
"""The height of a tall card's last line."""
_SIGN = 16
_SIGNS = {Mood.READY: Symbol.TICK, Mood.WAITING: Symbol.WAITING, Mood.LATE: Symbol.WAITING}


def draw_cards(
    frame: Frame,
    layout: Layout,
    table: TableState,
    pick: Callable[[int], None],
    list_seats: Action,
    reacting: Reacting | None,
) -> None:
    """Beside a result a seat can be picked: by its card, or from a list if cards are small."""
    can_pick = len(table.points) > 1 and not table.choosing and table.progress == AT_REST
    wide = frame.layout is LayoutKind.WIDE
    if can_pick and not wide:
        frame.add(
            Control("seats", Role.BUTTON, tr("Seats"), layout.seats, list_seats, advances=True)
        )
    for seat, place in zip(range(len(table.points)), layout.cards, strict=False):
        if can_pick and wide:
            name = seat_label(table.game.players, seat)
            state = State(chosen=seat == table.picked, value=shown_points(table, seat))
            frame.add(Control(f"seat-{seat}", Role.BUTTON, name, place, partial(pick, seat), state))
        elif frame.speech.reader_attached:
            words = sentences(spoken_standing(table, seat), *table.statuses[seat].wordings[:1])
            frame.speech.describe(f"standing-{seat}", place, words)
        _draw_card(frame, place, table, seat, f"seat-{seat}" if wide else "seats", reacting)


def shown_points(table: TableState, seat: int) -> str:
    return "?" if table.awaits_finale and seat != table.you else figure(table.points[seat])


def spoken_standing(table: TableState, seat: int) -> str:
    """No more than the card shows."""
    if table.awaits_finale and seat != table.you:
        return seat_label(table.game.players, seat)
    if (ranked := table.ranked_points) and ranked[1:]:
        return standing(table.game, ranked, seat, table.you)
    return total(table.game, table.points[seat], seat, table.you)


def _draw_card(
    frame: Frame, rect: Rect, table: TableState, seat: int, id_: str, reacting: Reacting | None
) -> None:
    theme, status = frame.theme, table.statuses[seat]
    ahead = leaders(table.ranked_points or ())
    surface, edge = theme.panel, 1.0
    if len(table.points) > 1 and seat == (table.shown if table.is_replay else table.picked):
        surface, edge = surface._replace(edge=theme.text), 2
    elif status.mood is Mood.WON:
        surface, edge = surface._replace(edge=theme.gold), 2
    elif seat == table.you:
        surface, edge = surface._replace(edge=theme.seats[seat]), 1.5
    frame.surface(rect, hover_style(frame, id_, surface), min(10, rect.h / 5), edge)
    is_tall, is_small = rect.h >= 70 and rect.w < 300, rect.h < 44
    inside = rect.inset(4, 1.5) if is_small else rect.inset(10, 6 if is_tall else 3)
    if status.share:
        _draw_share(frame, rect.inset(3), status.share, theme.seats[seat])
    size = 18 if rect.h >= 70 else SMALLEST if is_small else 16
    key = table.game.players[seat].key
    if reacting and is_small and rect.w < 130:  # There is room for a picture, but for no words.
        side = min(inside.h - 4, rect.w / 4)
        square = inside.cut_right(side)[0].centred(side, side)
        if reacting.draw_bubble(frame, square, key) != square:
            inside = inside.cut_right(square.w, 2)[1]
        reacting = None
    head, body = inside.cut_top(max(size, inside.h * 0.3) if rect.h >= 70 else inside.h * 0.47)
    _draw_name(frame, head, table.game.players, table.ranked_points, seat, seat == table.you, size)
    room = min(body.h * 0.62, body.h - _STATUS) if is_tall else body.h * 0.85
    largest = int(min(room, rect.w / 5, 48))
    colour = theme.gold if seat in ahead else theme.text
    points = bold(shown_points(table, seat), colour, max(SMALLEST, largest))
    if is_tall:
        place, body = body.cut_bottom(_STATUS)
        frame.text(body, points)
    else:
        place = body.cut_left(frame.text(body, points).w, 7)[1]
    if reacting:
        # Room is kept for the status's sign, which says whom the table is waiting for.
        sign, spare = place.cut_left(_SIGN * (status.mood in _SIGNS))
        rest = reacting.draw_bubble(frame, spare.inset(0, -3 * is_tall), key)
        place = place._replace(w=sign.w + rest.w)
    size, align = (16, LEFT) if is_tall else (size, RIGHT)
    _draw_status(frame, place, status._replace(share=None), size, align)


def _draw_share(frame: Frame, rect: Rect, share: float, colour: Colour) -> None:
    """The card fills with its seat's colour, as far as its chance goes."""
    filled = rect._replace(w=max(4, round(rect.w * share)))
    frame.fill(filled, mixed(colour, frame.theme.panel.top, 0.8), min(7, rect.h / 6))
    frame.fill(filled.cut_bottom(2)[0].moved(0, 1), colour, 1)


@remembered(32)
def _draw_name(
    frame: Frame,
    rect: Rect,
    players: tuple[Player, ...],
    ranked: tuple[int, ...] | None,
    seat: int,
    is_you: bool,
    size: float,
) -> None:
    theme, ahead = frame.theme, leaders(ranked or ())
    sign, rect = rect.cut_left(size - 2, size / 4)
    emblem(frame, sign, seat, sign.w)
    if ranked and ahead:
        rank = bold(figure(ranks(ranked)[seat]), theme.quiet, size)
        worded = rank.saying(ordinal(ranked, seat))
        spare = rect.w - bold(YOU, theme.text, size).width - (size + 3) * (seat in ahead) - 3
        if rect.w > 130 or (is_you and worded.width <= spare):
            rank = worded
        if seat in ahead:
            crown, rect = rect.cut_right(size, 3)
            frame.marks.append(Icon(crown.centred(size - 1, size - 1), Symbol.CROWN, theme.gold))
        if seat not in ahead or is_you:
            place, rect = rect.cut_right(rank.width, 3)
            frame.text(
                place, rank._replace(colour=theme.gold) if seat in ahead else rank, align=CENTRE
            )
    if is_you:
        frame.text(rect, bold(YOU, theme.text, size))
    else:
        draw_seat_name(frame, rect, players, seat, strong("", theme.text, size))


@remembered(32)
def _draw_status(frame: Frame, rect: Rect, status: SeatStatus, size: float, align: float) -> None:
    theme, mood = frame.theme, status.mood
    colours = {Mood.READY: theme.good, Mood.WON: theme.gold, Mood.CHANCE: theme.text}
    colour = theme.quiet if mood in (Mood.LEVEL, Mood.WAITING) else colours.get(mood, theme.bad)
    write = bold if mood in (Mood.WON, Mood.LOST, Mood.CHANCE) else Span
    sign = _SIGN * (mood in _SIGNS)
    sizes = (size, SMALLEST) if write is bold else (SMALLEST,)
    spans = (write(text, colour, each) for text in status.wordings for each in sizes)
    words = next((span for span in spans if span.width + sign <= rect.w), Span("", colour))
    used = words.width + sign
    icon, place = rect._replace(x=rect.x + (rect.w - used) * align, w=used).cut_left(sign)
    if sign:
        frame.marks.append(Icon(icon._replace(w=12).centred(12, 12), _SIGNS[mood], colour))
    if words.text:
        frame.text(place, words)
