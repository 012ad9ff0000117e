"""The lobby, from knocking to the start."""

from collections.abc import Callable
from functools import partial

from lantern.net.lobby.guest import NOT_OPEN
from lantern.phrases import sentences, tr, trc
from lantern.play.online import Online
from lantern.play.seat import OnlineSeat, Seat
from lantern.play.status import Invite, Lobby, Phase
from lantern.protocol.labels import shown_name
from lantern.protocol.snapshot import Game, Player
from lantern.storage.settings import RecentTable
from lantern.ui.drawing.controls import Action
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, serif
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.sound import Cue, Sounds
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.banner import draw_banner
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.labels import Labels, height_for, split_row
from lantern.ui.widgets.lobby_invite import InvitePanel
from lantern.ui.widgets.lobby_news import (
    DECLINE,
    KNOCK_HEIGHT,
    draw_ending,
    draw_knock,
    draw_notice,
)
from lantern.ui.widgets.lobby_seats import draw_seats
from lantern.ui.widgets.page import page, spacing
from lantern.ui.widgets.question import BACK, LEAVE, STAY, Choice, Question
from lantern.ui.wording import lobby as words
from lantern.ui.wording.finals import CLOSES_TABLE
from lantern.ui.wording.network import explain, lobby_trouble

_RECENT_TABLES = 5

_REMOVE = trc("button: take a player’s seat away", "Remove")
_WAIT = trc("button: wait for the next game", "Wait")
_READY, _UNREADY = tr("I’m ready"), trc("button: no longer ready", "Cancel ready")
_START = trc("button: begin the game", "Start")
_ACTIONS: tuple[Labels, ...] = (_READY, _UNREADY), _START


class LobbyView(View):
    default_focus = "ready"

    def __init__(
        self,
        context: ViewContext,
        sounds: Sounds,
        online: Online,
        target: str | None,
        finished: Game | None,
        *,
        start: Callable[[Seat], None],
        leave: Action,
        back: Action,
        failed: Callable[[str], None],
        report: Callable[[str], None],
        complain: Callable[[str], None],
    ) -> None:
        """`target` is what was knocked on, and `finished` a game not to go back to.

        `leave` gives up a seat, and `back` is for a player who hasn't had one.
        """
        super().__init__(context)
        self._sounds, self._online, self._target, self._finished = sounds, online, target, finished
        self._start, self._leave, self._back = start, leave, back
        self._failed, self._report, self._complain = failed, report, complain
        self._status = online.status
        self._invite = InvitePanel(self.window.set_clipboard_text, online.offer)
        self._knocks: set[Player] = set()
        self._announced: Invite | None = None
        self._focus_on_next_step()

    @property
    def title(self) -> str:
        status = self._status
        if status.lobby and not status.lobby.me:
            return tr("Your table")
        if sent := status.table or (status.advert and status.advert.name):
            return words.table_name(sent)
        return trc("where players gather before a game", "Lobby")

    @property
    def leave_warning(self) -> str | None:
        lobby = self._status.lobby
        return CLOSES_TABLE if lobby and not lobby.me and len(lobby.seats) > 1 else None

    def update(self, now: float) -> float | None:
        status, before = self._online.status, self._status
        if snapshot := status.snapshot if status.phase is Phase.SESSION else None:
            game = snapshot.game
            # A guest's session has no id until its charter comes. The lobby stays up meanwhile.
            if (game.session or game.ending) and game != self._finished:
                self._start(OnlineSeat(self._online, status, snapshot))
            return None
        self._status = status
        if status.phase is not before.phase:
            self._focus_on_next_step()
            if self._can_wait or (status.lobby and status.lobby.me):
                self.hold_keys()
            if self._can_wait and status.problem:
                self._complain(explain(status.problem))
        if status.lobby:
            self._notice(status.lobby)
        elif status.phase is Phase.IDLE and not self._can_wait:
            self._failed(explain(status.problem) if status.problem else tr("The table has closed."))
        return None

    def backgrounded(self) -> None:
        self._online.backgrounded()

    @property
    def _can_wait(self) -> bool:
        problem = self._status.problem
        return bool(self._target and problem and problem.cause in NOT_OPEN)

    def _focus_on_next_step(self) -> None:
        self.focus = "wait" if self._can_wait else self.default_focus

    def _notice(self, lobby: Lobby) -> None:
        if set(lobby.knocks) - self._knocks:
            self._sounds.play(Cue.KNOCK)
        self._knocks, self._finished = set(lobby.knocks), None
        if lobby.invites and lobby.invites[0] != self._announced:
            self._announced = invite = lobby.invites[0]
            self._report(f"Invite code: {invite.address.code}\nAddress: {invite.address}")
        if self._target:
            self._online.browse(False)
            table = RecentTable(self._status.table, str(self._status.address))
            same, self._target = (table.address, self._target), None
            others = (other for other in self.settings.recent if other.address not in same)
            self.store.change(recent=(table, *others)[:_RECENT_TABLES])

    # What the player asks for

    def _ask_to_leave(self) -> None:
        lobby = self._status.lobby
        if lobby is None and self._finished is None:
            self._online.leave()
            self._back()
        elif lobby and len(lobby.seats) == 1:
            self._leave()
        else:
            text = self.leave_warning or tr("You would have to knock again.")
            choices = STAY, Choice("leave", LEAVE, self._leave)
            self.navigator.ask(Question(tr("Leave the table?"), text, choices))

    def _set_ready(self, lobby: Lobby, ready: bool) -> None:
        self._online.set_ready(ready)
        if ready and not lobby.me:
            self.focus = "start"

    def _admit(self, lobby: Lobby) -> None:
        key = lobby.knocks[0].key
        admit = partial(self._online.admit, key)
        if key not in lobby.cheats:
            admit()
            return
        decline = Choice("decline", DECLINE, partial(self._online.decline, key))
        text = words.caught_cheating(lobby.cheats[key])
        choices = decline, Choice("admit", tr("Admit anyway"), admit)
        self.navigator.ask(Question(tr("This player cheated"), text, choices))

    def _inspect(self, lobby: Lobby, number: int) -> None:
        choices = [Choice("close", trc("button: close a dialog", "Close"))]
        if number and not lobby.me:
            remove = partial(self._online.remove, lobby.seats[number].key)
            choices.append(Choice("remove", _REMOVE, remove))
        name, text = shown_name(lobby.players, number), words.about_seat(lobby, number)
        self.navigator.ask(Question(name, text, tuple(choices)))

    # Drawing

    def draw(self, frame: Frame) -> None:
        lobby = self._status.lobby
        if lobby is None:
            self._draw_waiting(frame)
            return
        gap, room, side = spacing(frame), frame.rect, None
        if frame.layout is LayoutKind.WIDE:
            side, room = room.at_most(1240, 680).columns((39, 61))
            side = side.inset(28, 40)
        body = page(
            frame, self.title, self._ask_to_leave, size=(900, 700), back_label=LEAVE, within=room
        )
        if side:
            card, art = side.cut_bottom(220, 10) if lobby.invites else (None, side)
            draw_banner(frame, art)
            if card:
                self._invite.draw_card(frame, card, lobby.invites)
        elif lobby.invites:
            row, body = body.cut_top(max(40, frame.viewport.target), gap)
            self._invite.draw_row(frame, row, lobby.invites)
        caution = Span(words.WARNING, frame.theme.quiet)
        if frame.layout is LayoutKind.PORTRAIT:
            actions, body = body.cut_bottom(48, 4)
            warning, body = body.cut_bottom(height_for(caution, body.w - 4) + 3.8, 2)
        else:
            least = max(56 if side else 44, height_for(caution, body.w / 2 - 16))
            row, body = body.cut_bottom(least, gap)
            actions, warning = row.cut_right(row.w * 0.5, 12)
        news, seats = body.cut_bottom(72 if frame.layout is LayoutKind.LANDSCAPE else 124, gap)
        self._draw_actions(frame, actions, lobby)
        frame.paragraphs(warning.inset(2, 0), [caution])
        self._draw_news(frame, news, lobby)
        draw_seats(frame, seats, lobby, self._status.evening, partial(self._inspect, lobby))

    def _draw_waiting(self, frame: Frame) -> None:
        theme, status = frame.theme, self._status
        if self._finished:
            heading: str = tr("Going back to the lobby…")
            waiting = tr("Waiting for the host to reopen the table.")
            texts = [waiting, words.last_ending(status) or ""]
        elif self._target:
            heading, *texts = words.on_the_way(status, self._online.me)
        else:
            heading, texts = tr("Opening your table…"), []
        frame.speech.announce(sentences(heading, *texts))
        label = BACK if self._can_wait else LEAVE if self._finished else tr("Cancel")
        body = page(frame, self.title, self._ask_to_leave, size=(600, 600), back_label=label)
        if self._can_wait and self._target:
            row, body = body.cut_bottom(48, spacing(frame))
            wait = partial(self._online.join, self._target, True)
            button(frame, "wait", row.at_most(280, 48), _WAIT, wait, look=theme.primary)
        if body.h > 400:
            body, art = body.cut_bottom(250 if frame.layout is LayoutKind.PORTRAIT else 190)
            draw_banner(frame, art.inset(12, 0))
        choices = (
            [serif(heading, theme.text, 22), *(Span(t, theme.quiet, size) for t in texts if t)]
            for size in (16, 14)
        )
        frame.paragraphs(body.inset(8, 0), *choices, align=CENTRE, gap=6)

    def _draw_actions(self, frame: Frame, rect: Rect, lobby: Lobby) -> None:
        theme, ready = frame.theme, lobby.seats[lobby.me].ready
        mine, *hosts = [rect] if lobby.me else split_row(rect, _ACTIONS, 8)
        toggle = partial(self._set_ready, lobby, not ready)
        label, look = (_UNREADY, None) if ready else (_READY, theme.jade)
        button(frame, "ready", mine, label, toggle, look=look)
        for place in hosts:
            start, enabled = self._online.start, lobby.can_start
            button(frame, "start", place, _START, start, look=theme.primary, enabled=enabled)

    def _draw_news(self, frame: Frame, rect: Rect, lobby: Lobby) -> None:
        """The room is always kept, so that a knock moves nothing under the pointer."""
        trouble = lobby_trouble(self._status)
        if trouble and not lobby.knocks:
            draw_notice(frame, rect, [trouble], frame.theme.bad)
            return
        if ending := words.last_ending(self._status):
            is_low = frame.layout is LayoutKind.LANDSCAPE
            rect, strip = rect.cut_right(330, 6) if is_low else rect.cut_bottom(KNOCK_HEIGHT, 4)
            show_all = partial(self.navigator.ask, Question(tr("No result"), ending))
            draw_ending(frame, strip, ending, show_all)
        if lobby.knocks:
            decline = partial(self._online.decline, lobby.knocks[0].key)
            draw_knock(frame, rect, lobby, partial(self._admit, lobby), decline)
            return
        wordings = words.waiting_for(lobby)
        if games := self._status.evening.games:
            wordings = [sentences(words.games_played(games), text) for text in wordings]
        draw_notice(frame, rect, wordings, frame.theme.text)
