"""The lobby, from knocking to the start: it follows the table, and does what the player asks."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf

from lantern.net.lobby.guest import NOT_OPEN
from lantern.phrases import Text, tr, trc
from lantern.play.online import Online
from lantern.play.seat import OnlineSeat, Seat
from lantern.play.status import Connecting, Idle, InSession, Invite, Knocking, Lobby, Returning
from lantern.protocol.labels import shown_name
from lantern.protocol.snapshot import Game, Player
from lantern.storage.settings import RecentTable
from lantern.ui.drawing.controls import Action
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.marks import Symbol
from lantern.ui.drawing.shortcuts import Binding
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.sound import Cue, Sounds
from lantern.ui.table.reacting import Reacting
from lantern.ui.views.base import View, ViewContext
from lantern.ui.views.lobby.invite import InvitePanel
from lantern.ui.views.lobby.knocks import DECLINE, Answers, KnocksView
from lantern.ui.views.lobby.look import LookView
from lantern.ui.views.lobby.room import PRACTISE, RoomActions, draw_room
from lantern.ui.views.lobby.standings import STANDINGS, StandingsView
from lantern.ui.views.lobby.tools import Tool
from lantern.ui.views.lobby.waiting import draw_returning, draw_waiting
from lantern.ui.widgets.presses import ARMING
from lantern.ui.widgets.question import LEAVE, STAY, Choice, Question
from lantern.ui.wording import lobby as words
from lantern.ui.wording.finals import CLOSES_TABLE
from lantern.ui.wording.looks import YOUR_LOOK
from lantern.ui.wording.network import explain
from lantern.ui.wording.reactions import REACT
from signalling.problems import Problem

_REMOVE = trc("button: take a player’s seat away", "Remove")


class LobbyView(View):
    default_focus = "ready"

    def __init__(
        self,
        context: ViewContext,
        sounds: Sounds,
        online: Online,
        reacting: Reacting,
        target: str | None,
        finished: Game | None,
        *,
        start: Callable[[Seat], None],
        leave: Action,
        back: Action,
        failed: Callable[[Problem | None], None],
        practise: Action,
        settings: Action,
        open_view: Callable[[View], None],
        report: Callable[[str], None],
        complain: Callable[[str], None],
    ) -> None:
        """`target` is what was knocked on, and `finished` a game not to go back to.

        `leave` gives up a seat, and `back` is for a player who hasn't had one.
        """
        super().__init__(context)
        self._context, self._sounds, self._reacting = context, sounds, reacting
        self._online, self._target, self._finished = online, target, finished
        self._start, self._leave, self._back, self._failed = start, leave, back, failed
        self._practise, self._open_settings, self._open_view = practise, settings, open_view
        self._report, self._complain = report, complain
        self._status: Idle | Connecting | Knocking | Lobby | Returning = Connecting()
        """The last one outside a session."""
        match online.status:
            case InSession(snapshot, tally=tally):
                self._status = Returning(snapshot.game.players[0].name, snapshot, tally)
            case status:
                self._status = status
        self._invite = InvitePanel(self.window.set_clipboard_text, online.offer)
        self._knocks: set[Player] = set()
        self._knocked_at = -inf
        self._announced: Invite | None = None
        self._has_complained = False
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

    @property
    def shortcuts(self) -> Sequence[Binding]:
        return self._reacting.shortcuts

    def update(self, now: float) -> float | None:
        status = self._online.status
        if self._online.wish != self.settings.look:
            self._online.wish_for(self.settings.look)
        if isinstance(status, InSession):
            game = status.snapshot.game
            # A guest's session has no id until its charter comes. The lobby stays up meanwhile.
            if (game.session or game.ending) and game != self._finished:
                self._start(OnlineSeat(self._online, status))
            return None
        is_new_phase, self._status = type(status) is not type(self._status), status
        if is_new_phase:
            self._focus_on_next_step()
        self._reacting.update()
        match status:
            case Lobby():
                if is_new_phase and status.me and not self.is_covered:
                    self.hold_keys()
                self._notice(status, now)
            case Connecting(Problem() as delay) if delay.cause in NOT_OPEN:
                if not self._has_complained:
                    self._has_complained = True
                    self._complain(explain(delay))
            case Idle(why):
                self._failed(why)
        return None

    def backgrounded(self) -> None:
        self._online.backgrounded()

    def _focus_on_next_step(self) -> None:
        match self._status:
            case Lobby(seats, me=0) if seats[0].ready and self._finished:
                self.focus = "start"
            case Lobby():
                self.focus = self.default_focus
            case _:
                self.focus = "practise"

    def _notice(self, lobby: Lobby, now: float) -> None:
        """Sounds a new knock, prints a new invite, and remembers a table just joined."""
        if set(lobby.knocks) - self._knocks:
            self._knocked_at = now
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

    def _admit(self, guest: Player) -> None:
        admit = partial(self._online.admit, guest.key)
        if not (isinstance(self._status, Lobby) and guest.key in self._status.cheats):
            admit()
            return
        decline = Choice("decline", DECLINE, partial(self._decline, guest))
        text = words.caught_cheating(self._status.cheats[guest.key])
        choices = decline, Choice("admit", tr("Admit anyway"), admit)
        self.navigator.ask(Question(tr("This player cheated"), text, choices))

    def _admit_all(self, guests: Sequence[Player]) -> None:
        for guest in guests:
            self._online.admit(guest.key)

    def _decline(self, guest: Player) -> None:
        self._online.decline(guest.key)

    def _inspect(self, lobby: Lobby, number: int) -> None:
        choices = [Choice("close", trc("button: close a dialog", "Close"))]
        if number and not lobby.me:
            remove = partial(self._online.remove, lobby.seats[number].key)
            choices.append(Choice("remove", _REMOVE, remove))
        name, text = shown_name(lobby.players, number), words.about_seat(lobby, number)
        self.navigator.ask(Question(name, text, tuple(choices)))

    def _open(self, kind: Callable[[ViewContext, Callable[[], Lobby]], View], lobby: Lobby) -> None:
        """Opens a view that follows the lobby as it goes on."""

        def latest() -> Lobby:
            status = self._online.status
            return status if isinstance(status, Lobby) else lobby

        self._open_view(kind(self._context, latest))

    # Drawing

    def draw(self, frame: Frame) -> None:
        tools = [Tool("practise", PRACTISE, self._practise), *self._tools_anywhere]
        match self._status:
            case Lobby() as lobby:
                actions = self._room_actions(frame, lobby)
                draw_room(frame, self.title, lobby, self._invite, self._reacting, actions)
            case Returning() as status:
                draw_returning(frame, self.title, self._ask_to_leave, tools, status, self._reacting)
            case status if self._target:
                news = words.on_the_way(status, self._online.listing, self._online.me)
                draw_waiting(frame, self.title, self._ask_to_leave, tools, news)
            case _:
                draw_waiting(frame, self.title, self._ask_to_leave, (), [tr("Opening your table…")])
        self._reacting.mention(frame)

    @property
    def _tools_anywhere(self) -> list[Tool]:
        tools = [
            Tool("help", tr("Help"), self.navigator.toggle_help),
            Tool("settings", tr("Settings"), self._open_settings, Symbol.SLIDERS),
        ]
        if self._reacting.is_on:
            tools.append(Tool("react", REACT, self._reacting.choose, Symbol.SMILE))
        return tools

    def _room_actions(self, frame: Frame, lobby: Lobby) -> RoomActions:
        tools, look = self._tools_anywhere, lobby.looks[lobby.me]
        change_look = partial(self._open, partial(LookView, wish_for=self._online.wish_for), lobby)
        tools.insert(2, Tool("look", YOUR_LOOK, change_look, look.emblem, frame.theme.hue(look)))
        if lobby.tally.games and frame.layout is not LayoutKind.WIDE:
            tools.insert(0, Tool("standings", STANDINGS, partial(self._open, StandingsView, lobby)))
        answers = Answers(self._admit, self._decline)
        return RoomActions(
            leave=self._ask_to_leave,
            set_ready=partial(self._set_ready, lobby),
            start=self._online.start,
            practise=self._practise,
            inspect=partial(self._inspect, lobby),
            answers=answers,
            admit_all=self._admit_all,
            admit_all_from=self._knocked_at + ARMING,
            list_knocks=partial(self._open, partial(KnocksView, answers=answers), lobby),
            ask=self.navigator.ask,
            tools=tools,
        )
