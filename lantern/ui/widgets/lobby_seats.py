"""The lobby's seats, and the sentence that says what they are waiting for."""

from collections.abc import Callable
from functools import partial

from lantern.play.status import Lobby
from lantern.protocol.charter import MAX_SEATS
from lantern.protocol.keys import badge
from lantern.protocol.labels import seat_label, shown_name
from lantern.ui.drawing.controls import Control, Role, State
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.drawing.viewport import Form
from lantern.ui.widgets.buttons import RADIUS, pad
from lantern.ui.widgets.pieces import emblem
from lantern.ui.wording.game import listed


def names(lobby: Lobby, seats: list[int] | tuple[int, ...]) -> str:
    players = [seat.player for seat in lobby.seats]
    return listed(["you" if seat == lobby.me else seat_label(players, seat) for seat in seats])


def waiting_for(lobby: Lobby) -> list[str]:
    """Ways to say it, from the longest."""
    unlinked = [number for number, seat in enumerate(lobby.seats) if seat.unlinked]
    unready = [number for number, seat in enumerate(lobby.seats) if not seat.ready]
    if len(lobby.seats) == 1:
        return ["Waiting for someone to knock."]
    if unlinked:
        return ["Linking the seats to each other…"]
    if unready:
        count = f"{len(unready)} seat{'s' * (len(unready) > 1)}"
        return [f"Waiting for {who} to get ready." for who in (names(lobby, unready), count)]
    return ["Everyone is ready." + " Waiting for the host to start." * bool(lobby.me)]


def draw_seats(frame: Frame, rect: Rect, lobby: Lobby, inspect: Callable[[int], None]) -> None:
    across = 4 if frame.form is Form.LANDSCAPE and rect.h < 190 else 2
    places = rect.grid(MAX_SEATS, across, 8 if frame.form is Form.WIDE else 4)
    for number, place in enumerate(places):
        if number < len(lobby.seats):
            _draw_seat(frame, place, lobby, number, inspect)
        else:
            frame.outline(place, frame.theme.disabled.edge, RADIUS, 1)
            frame.text(place, Span("Free seat", frame.theme.disabled.ink), align=CENTRE)


def _draw_seat(
    frame: Frame, rect: Rect, lobby: Lobby, number: int, inspect: Callable[[int], None]
) -> None:
    theme, seat, roomy = frame.theme, lobby.seats[number], rect.w > 230
    label = seat_label([other.player for other in lobby.seats], number)
    control = Control(f"seat-{seat.player.key}", Role.BUTTON, label, rect, partial(inspect, number))
    control.advances, control.state = True, State(value="Ready" if seat.ready else "Not ready")
    pad(frame, control, theme.tile._replace(edge=theme.jade.edge) if seat.ready else theme.tile)
    inside = rect.inset(12 if roomy else 6, 0)
    if roomy:
        sign, inside = inside.cut_left(22, 10)
        emblem(frame, sign, number, 22)
    upper, lower = inside.centred(inside.w, min(46 if roomy else 40, inside.h - 2)).rows(2)
    if not roomy:
        sign, upper = upper.cut_left(12, 4)
        emblem(frame, sign, number, 12)
    if number and not lobby.me:
        cross, upper = upper.cut_right(12, 2)
        frame.marks.append(Icon(cross.centred(12, 12), Symbol.CROSS, theme.quiet))
    role = "you" if number == lobby.me else "" if number else "host"
    tag = f"  {badge(seat.player.key)}" + f" · {role}" * bool(role and roomy)
    name = bold(
        shown_name([each.player for each in lobby.seats], number), theme.text, 18 if roomy else 14
    )
    frame.name(upper, name, Span(tag, theme.quiet))
    ready = strong("✓ Ready", theme.good) if seat.ready else Span("Not ready", theme.quiet)
    others = len(lobby.seats) - 1
    count = f"{others - len(seat.unlinked)}/{others} links"
    wordings = (f"linking, {count}" if seat.unlinked else "linked to everyone", count)
    colour = theme.gold if seat.unlinked else theme.quiet
    frame.text(lower, *((ready, Span(f" · {w}" if others else "", colour)) for w in wordings))
