"""Draws the lobby of a player who has a seat."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from lantern.phrases import tr, trc, trn
from lantern.play.status import Lobby
from lantern.protocol.charter import MAX_SEATS
from lantern.protocol.snapshot import Player
from lantern.ui.drawing.controls import Action
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.reacting import Reacting
from lantern.ui.views.lobby.invite import InvitePanel
from lantern.ui.views.lobby.knocks import Answers, draw_knock, knock_news
from lantern.ui.views.lobby.news import draw_no_results, draw_notice
from lantern.ui.views.lobby.seats import draw_free_seat, draw_seat
from lantern.ui.views.lobby.standings import draw_standings_panel, panel_height
from lantern.ui.views.lobby.tools import Tool, draw_tools
from lantern.ui.widgets.banner import draw_banner
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.labels import height_for, split_row, width_for
from lantern.ui.widgets.page import page, spacing
from lantern.ui.widgets.pieces import use_looks
from lantern.ui.widgets.question import LEAVE, Question
from lantern.ui.wording import lobby as words
from lantern.ui.wording.network import lobby_trouble

PRACTISE = trc("button: try the board while waiting", "Practise")
_READY, _UNREADY = tr("I’m ready"), trc("button: no longer ready", "Cancel ready")
_START = trc("button: begin the game", "Start")
_ADMIT_ALL = trc("button: let in everyone who knocks", "Admit all")
_NO_RESULTS_HEIGHT = 58


class RoomActions(NamedTuple):
    """What the player can do there."""

    leave: Action
    set_ready: Callable[[bool], None]
    start: Action
    practise: Action
    inspect: Callable[[int], None]
    answers: Answers
    admit_all: Callable[[Sequence[Player]], None]
    admit_all_from: float
    """Before this time the host may not have seen the latest knock."""
    list_knocks: Action
    ask: Callable[[Question], None]
    tools: Sequence[Tool]


def draw_room(
    frame: Frame,
    title: str,
    lobby: Lobby,
    invite: InvitePanel,
    reacting: Reacting,
    actions: RoomActions,
) -> None:
    use_looks(frame, lobby.looks)
    gap, room, side = spacing(frame), frame.rect, None
    is_low = frame.layout is LayoutKind.LANDSCAPE
    if frame.layout is LayoutKind.WIDE:
        side, room = room.at_most(1240, 700).columns((39, 61))
    body = page(frame, title, actions.leave, size=(900, 700), back_label=LEAVE, within=room)
    if side:
        _draw_side(frame, side.inset(22, 16), lobby, invite)
    elif lobby.invites:
        row, body = body.cut_top(max(36, frame.viewport.target), 4)
        invite.draw_row(frame, row, lobby.invites)
    tools, body = body.cut_top(26 if is_low else 36 if side else 44, 4 if is_low else gap)
    caution = Span(words.WARNING, frame.theme.quiet)
    if frame.layout is LayoutKind.PORTRAIT:
        buttons, body = body.cut_bottom(48, 4)
        warning, body = body.cut_bottom(height_for(caution, body.w - 4) + 3.8, 2)
    else:
        least = max(52 if side else 40, height_for(caution, body.w / 2 - 16))
        row, body = body.cut_bottom(least, gap)
        buttons, warning = row.cut_right(row.w * 0.5, 12)
    news, seats = body.cut_bottom(72 if is_low else 108 if side else 116, 4 if is_low else gap)
    _draw_buttons(frame, buttons, lobby, actions)
    frame.paragraphs(warning.inset(2, 0), [caution])
    _draw_news(frame, news, lobby, actions)
    _draw_places(frame, seats, lobby, reacting, actions)
    draw_tools(frame, tools, actions.tools)


def _draw_side(frame: Frame, rect: Rect, lobby: Lobby, invite: InvitePanel) -> None:
    """The standings come first, and the lantern has what room they leave."""
    if not lobby.tally.games:
        card, art = rect.inset(6, 34).cut_bottom(220, 10) if lobby.invites else (None, rect)
        draw_banner(frame, art)
        if card:
            invite.draw_card(frame, card, lobby.invites)
        return
    if lobby.invites:
        card, rect = rect.cut_bottom(72, 10)
        frame.surface(card, frame.theme.panel, 14)
        invite.draw_row(frame, card.inset(14), lobby.invites)
    panel, art = rect.cut_bottom(min(rect.h, panel_height(lobby)), 14)
    if art.h >= 120:
        draw_banner(frame, art)
    else:
        panel = rect.centred(panel.w, panel.h)
    draw_standings_panel(frame, panel, lobby)


def _draw_places(
    frame: Frame, rect: Rect, lobby: Lobby, reacting: Reacting, actions: RoomActions
) -> None:
    across = 4 if frame.layout is LayoutKind.LANDSCAPE and rect.h < 170 else 2
    places = rect.grid(MAX_SEATS, across, 8 if frame.layout is LayoutKind.WIDE else 4)
    taken, free = places[: len(lobby.seats)], places[len(lobby.seats) :]
    for number, place in enumerate(free):
        if number < len(lobby.knocks):
            draw_knock(frame, place, lobby, number, actions.answers)
        else:
            draw_free_seat(frame, place)
    for number, place in enumerate(taken):
        draw_seat(frame, place, lobby, number, reacting, partial(actions.inspect, number))


def _draw_buttons(frame: Frame, rect: Rect, lobby: Lobby, actions: RoomActions) -> None:
    theme, ready = frame.theme, lobby.seats[lobby.me].ready
    mine, other = split_row(rect, ((_READY, _UNREADY), PRACTISE if lobby.me else _START), 8)
    label, look = (_UNREADY, None) if ready else (_READY, theme.jade)
    toggle = partial(actions.set_ready, not ready)
    button(frame, "ready", mine, label, toggle, look=look, value=words.WARNING)
    if lobby.me:
        button(frame, "practise", other, PRACTISE, actions.practise)
    else:
        start, enabled = actions.start, lobby.can_start
        button(frame, "start", other, _START, start, look=theme.primary, enabled=enabled)


def _draw_news(frame: Frame, rect: Rect, lobby: Lobby, actions: RoomActions) -> None:
    """The room is always kept, so that a knock moves nothing under the pointer."""
    trouble = lobby_trouble(lobby)
    if trouble and not lobby.knocks:
        draw_notice(frame, rect, [trouble], frame.theme.bad)
        return
    if no_results := words.no_results(lobby):
        is_low = frame.layout is LayoutKind.LANDSCAPE
        strip, rect = rect.cut_left(280, 6) if is_low else rect.cut_top(_NO_RESULTS_HEIGHT, 4)
        show_all = partial(actions.ask, Question(tr("No result"), no_results[0]))
        draw_no_results(frame, strip, no_results, show_all)
    if lobby.knocks:
        _draw_knocks(frame, rect, lobby, actions)
    else:
        draw_notice(frame, rect, words.how_it_stands(lobby), frame.theme.text)


def _draw_knocks(frame: Frame, rect: Rect, lobby: Lobby, actions: RoomActions) -> None:
    """What goes for all of them. One who cheated here is admitted only by name."""
    news = [knock_news(lobby, number) for number in range(len(lobby.knocks))]
    for guest, text in zip(lobby.knocks, news, strict=True):
        frame.speech.announce(text, guest.key)
    welcome = [guest for guest in lobby.knocks if guest.key not in lobby.cheats]
    free, count = MAX_SEATS - len(lobby.seats), len(lobby.knocks)
    knocking = trn("One player is knocking.", "{n} players are knocking.", count)
    if count > free:
        label = trn("See the knock", "See all {n}", count)
        place, rect = rect.cut_right(width_for(label, 120), 8)
        button(frame, "knocks", place.at_most(place.w, 48), label, actions.list_knocks)
    elif len(welcome) > 1:
        place, rect = rect.cut_right(width_for(_ADMIT_ALL, 120), 8)
        button(
            *(frame, "admit-all", place.at_most(place.w, 48), _ADMIT_ALL),
            partial(actions.admit_all, welcome),
            look=frame.theme.jade,
            armed_at=actions.admit_all_from,
        )
    wordings = [*news, knocking] if len(news) == 1 else [knocking]
    draw_notice(frame, rect, wordings, frame.theme.text, is_news=False)
