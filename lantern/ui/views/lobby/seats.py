"""The lobby's seats. Badges and links show only where names clash or a link is missing."""

from collections.abc import Callable, Sequence

from lantern.phrases import series, tr, trc, trn
from lantern.play.status import Lobby
from lantern.protocol.keys import badge
from lantern.protocol.labels import seat_label, shown_name
from lantern.protocol.snapshot import Player
from lantern.ui import language
from lantern.ui.drawing.controls import Control, Role, State
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.drawing.theme import Theme
from lantern.ui.table.reacting import Reacting
from lantern.ui.widgets.buttons import RADIUS, button_face
from lantern.ui.widgets.pieces import emblem
from lantern.ui.wording.game import games_won
from lantern.ui.wording.looks import look_name

_FREE = trc("an empty seat", "Free seat")
_YOU, _HOST = trc("after a player’s name", "you"), trc("after a player’s name", "host")


def draw_free_seat(frame: Frame, rect: Rect) -> None:
    frame.outline(rect, frame.theme.disabled.edge, RADIUS, 1)
    frame.text(rect, Span(_FREE, frame.theme.disabled.ink), align=CENTRE)


def badge_if_needed(players: Sequence[Player], number: int) -> str:
    """What follows a name that could be taken for another's."""
    is_clear = seat_label(players, number) == shown_name(players, number)
    return "" if is_clear else f"  {badge(players[number].key)}"


def draw_seat(
    frame: Frame,
    rect: Rect,
    lobby: Lobby,
    number: int,
    reacting: Reacting,
    inspect: Callable[[], None],
) -> None:
    theme, seat, roomy = frame.theme, lobby.seats[number], rect.w > 230
    states = _states(theme, lobby, number)
    won = lobby.tally.wins[seat.key]
    score = (strong(" · ", theme.gold), strong(games_won(won), theme.gold)) if won else ()
    whose = [_YOU if number == lobby.me else _HOST] * (number in (0, lobby.me))
    value = series(
        [*whose, states[0].text, *(span.text for span in score[1:]), look_name(seat.look)]
    )
    label = seat_label(lobby.players, number)
    control = Control(
        f"seat-{seat.key}", Role.BUTTON, label, rect, inspect, State(value=value), True
    )
    button_face(
        frame, control, theme.tile._replace(edge=theme.jade.edge) if seat.ready else theme.tile
    )
    inside = rect.inset(12 if roomy else 6, 0)
    if roomy:
        sign, inside = inside.cut_left(32, 10)
        emblem(frame, sign, number, 32)
    upper, lower = inside.centred(inside.w, min(46 if roomy else 40, inside.h - 2)).rows(2)
    if not roomy:
        sign, upper = upper.cut_left(16, 4)
        emblem(frame, sign, number, 16)
    if number and not lobby.me:
        cross, upper = upper.cut_right(12, 2)
        frame.marks.append(Icon(cross.centred(12, 12), Symbol.CROSS, theme.quiet))
    role = "".join(f"  {language.read(word)}" for word in whose)
    tag = badge_if_needed(lobby.players, number)
    name = bold(shown_name(lobby.players, number), theme.text, 18 if roomy else 14)
    frame.name(upper, name, Span(tag + role if roomy else tag or role, theme.quiet))
    # A reaction takes the state's room for a moment. The seat's edge still shows that it is ready.
    rest = reacting.draw_bubble(frame, lower, seat.key)
    if rest == lower or states[-1].width <= rest.w:
        frame.text(rest, *((state, *score) for state in states), *states)


def _states(theme: Theme, lobby: Lobby, number: int) -> list[Span]:
    """How the seat stands, in alternative wordings, longest first."""
    seat = lobby.seats[number]
    if number in (lobby.stuck or ()):
        others = len(lobby.seats) - 1
        linked = others - len(seat.unlinked)
        # Translators: network links to the other players. Keep it very short.
        links = trn("{linked} of {n} link", "{linked} of {n} links", others, linked=linked)
        return [strong(links, theme.bad)]
    # A newcomer lacks every link, and each other seat only the one to it.
    if 0 < len(seat.unlinked) == max(len(other.unlinked) for other in lobby.seats):
        return [Span(tr("Connecting…"), theme.text)]
    if seat.ready:
        return [strong(tr("✓ Ready"), theme.good)]
    return [Span(tr("Not ready"), theme.quiet)]
