"""The lobby, from knocking to the start."""

from collections.abc import Callable
from functools import partial

from lantern.net.lobby.guest import NOT_OPEN
from lantern.phrases import Text, sentences, tr, trc
from lantern.play.online import Online
from lantern.play.seat import OnlineSeat, Seat
from lantern.play.status import Connecting, Idle, InSession, Invite, Knocking, Lobby, Returning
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
from lantern.ui.views.lobby.invite import InvitePanel
from lantern.ui.views.lobby.news import (
    DECLINE,
    KNOCK_HEIGHT,
    draw_knock,
    draw_no_results,
    draw_notice,
)
from lantern.ui.views.lobby.seats import draw_seats
from lantern.ui.widgets.banner import draw_banner
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.labels import Labels, height_for, split_row
from lantern.ui.widgets.page import page, spacing
from lantern.ui.widgets.pieces import use_looks
from lantern.ui.widgets.question import BACK, LEAVE, STAY, Choice, Question
from lantern.ui.wording import lobby as words
from lantern.ui.wording.finals import CLOSES_TABLE
from lantern.ui.wording.network import explain, lobby_trouble
from lantern.ui.wording.tally import games_played
from signalling.problems import Problem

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
        failed: Callable[[Text], None],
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
        self._status: Idle | Connecting | Knocking | Lobby | Returning = Connecting()
        """The last one outside a session."""
        match online.status:
            case InSession(snapshot, tally=tally):
                self._status = Returning(snapshot.game.players[0].name, snapshot, tally)
            case status:
                self._status = status
        self._invite = InvitePanel(self.window.set_clipboard_text, online.offer)
        self._knocks: set[Player] = set()
        self._announced: Invite | None = None
        self._focus_on_next_step()

    @property
    def title(self) -> str:
        match self._status:
            case Lobby(me=0):
                return tr("Your table")
            case Idle() | Connecting() as status:
                host = words.host_name(status, self._online.listing)
            case status:
                host = status.host
        if host:
            return words.table_name(host)
        return trc("where players gather before a game", "Lobby")

    @property
    def leave_warning(self) -> Text | None:
        match self._status:
            case Lobby(seats, me=0) if len(seats) > 1:
                return CLOSES_TABLE
        return None

    def update(self, now: float) -> float | None:
        status = self._online.status
        if isinstance(status, InSession):
            game = status.snapshot.game
            # A guest's session has no id until its charter comes. The lobby stays up meanwhile.
            if (game.session or game.ending) and game != self._finished:
                self._start(OnlineSeat(self._online, status))
            return None
        is_new_phase, self._status = type(status) is not type(self._status), status
        if is_new_phase:
            self._focus_on_next_step()
        match status:
            case Lobby():
                if is_new_phase and status.me:
                    self.hold_keys()
                self._notice(status)
            case Idle(Problem() as problem) if self._can_wait:
                if is_new_phase:
                    self.hold_keys()
                    self._complain(explain(problem))
            case Idle(why):
                self._failed(explain(why) if why else tr("The table has closed."))
        return None

    def backgrounded(self) -> None:
        self._online.backgrounded()

    @property
    def _can_wait(self) -> bool:
        """Whether the table that was knocked on may yet open."""
        problem = self._status.problem if isinstance(self._status, Idle) else None
        return bool(self._target and problem and problem.cause in NOT_OPEN)

    def _focus_on_next_step(self) -> None:
        self.focus = "wait" if self._can_wait else self.default_focus

    def _notice(self, lobby: Lobby) -> None:
        """Sounds a new knock, prints a new invite, and remembers a table just joined."""
        if set(lobby.knocks) - self._knocks:
            self._sounds.play(Cue.KNOCK)
        self._knocks, self._finished = set(lobby.knocks), None
        if lobby.invites and lobby.invites[0] != self._announced:
            self._announced = invite = lobby.invites[0]
            self._report(f"Invite code: {invite.address.code}\nAddress: {invite.address}")
        if self._target:
            self._online.browse(False)
            self.store.remember_table(RecentTable(lobby.host, str(lobby.address)), self._target)
            self._target = None

    # What the player asks for

    def _ask_to_leave(self) -> None:
        match self._status:
            case Idle() | Connecting() | Knocking():
                self._online.leave()
                self._back()
            case Lobby(seats=[_]):
                self._leave()
            case _:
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
        match self._status:
            case Lobby() as lobby:
                self._draw_lobby(frame, lobby)
            case Returning() as status:
                waiting = tr("Waiting for the host to reopen the table.")
                texts = [tr("Going back to the lobby…"), waiting, words.last_ending(status) or ""]
                self._draw_waiting(frame, LEAVE, *texts)
            case status if self._target:
                news = words.on_the_way(status, self._online.listing, self._online.me)
                self._draw_waiting(frame, BACK if self._can_wait else tr("Cancel"), *news)
            case _:
                self._draw_waiting(frame, tr("Cancel"), tr("Opening your table…"))

    def _draw_lobby(self, frame: Frame, lobby: Lobby) -> None:
        use_looks(frame, lobby.looks)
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
        draw_seats(frame, seats, lobby, partial(self._inspect, lobby))

    def _draw_waiting(self, frame: Frame, label: str, heading: str, *texts: str) -> None:
        """`label` is that of the way back."""
        theme = frame.theme
        frame.speech.announce(sentences(heading, *texts))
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
        trouble = lobby_trouble(lobby)
        if trouble and not lobby.knocks:
            draw_notice(frame, rect, [trouble], frame.theme.bad)
            return
        if no_results := words.no_results(lobby):
            is_low = frame.layout is LayoutKind.LANDSCAPE
            rect, strip = rect.cut_right(330, 6) if is_low else rect.cut_bottom(KNOCK_HEIGHT, 4)
            show_all = partial(self.navigator.ask, Question(tr("No result"), no_results[0]))
            draw_no_results(frame, strip, no_results, show_all)
        if lobby.knocks:
            decline = partial(self._online.decline, lobby.knocks[0].key)
            draw_knock(frame, rect, lobby, partial(self._admit, lobby), decline)
            return
        wordings = [sentences(games_played(lobby.tally), text) for text in words.waiting_for(lobby)]
        draw_notice(frame, rect, wordings, frame.theme.text)
