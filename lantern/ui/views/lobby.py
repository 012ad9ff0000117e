"""The lobby, from knocking to the start."""

from collections.abc import Callable
from functools import partial

from lantern.play.online import Online
from lantern.play.seat import OnlineSeat, Seat
from lantern.play.status import Invite, Lobby, Phase
from lantern.protocol.charter import Limits
from lantern.protocol.keys import badge
from lantern.protocol.names import harmless
from lantern.protocol.snapshot import Game, Player
from lantern.storage.settings import RecentTable
from lantern.ui.drawing.controls import Action
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, bold, serif, strong
from lantern.ui.drawing.viewport import Form
from lantern.ui.sound import Cue, Sounds
from lantern.ui.views.base import View
from lantern.ui.views.shell import Shell
from lantern.ui.widgets.banner import draw_banner
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.lobby_seats import draw_seats, names, waiting_for
from lantern.ui.widgets.page import page, spacing
from lantern.ui.widgets.question import Choice, Question
from lantern.ui.wording.network import adapter_name, explain, lobby_trouble

WARNING = (
    f"Minimising, leaving or not confirming within {Limits().confirm:g} s "
    "ends the game for everyone."
)
_RECENT_TABLES = 5


class LobbyView(View):
    home = "ready"

    def __init__(
        self,
        shell: Shell,
        sounds: Sounds,
        online: Online,
        target: str | None,
        finished: Game | None,
        *,
        start: Callable[[Seat], None],
        leave: Action,
        failed: Callable[[str], None],
        report: Callable[[str], None],
    ) -> None:
        """`target` is what was knocked on, and `finished` a game not to go back to."""
        super().__init__(shell)
        self._sounds, self._online, self._target, self._finished = sounds, online, target, finished
        self._start, self._leave, self._failed, self._report = start, leave, failed, report
        self._status = online.status
        self._knocks: set[Player] = set()
        self._announced: Invite | None = None
        self._copied: Invite | None = None

    @property
    def title(self) -> str:
        lobby = self._status.lobby
        return "Your table" if lobby and not lobby.me else self._status.table or "Lobby"

    def follow(self, now: float) -> float | None:
        status = self._online.status
        if snapshot := status.snapshot if status.phase is Phase.SESSION else None:
            game = snapshot.game
            # A guest's session has no id until its charter comes. The lobby stays up meanwhile.
            if (game.session or game.ending) and game != self._finished:
                self._start(OnlineSeat(self._online, status, snapshot))
            return None
        if status.lobby and not self._status.lobby:
            self.focus = self.home
        self._status = status
        if status.phase is Phase.IDLE:
            self._failed(explain(status.problem) if status.problem else "The table has closed.")
        elif status.lobby:
            self._finished = None
            self._notice(status.lobby)
        return None

    def _notice(self, lobby: Lobby) -> None:
        if set(lobby.knocks) - self._knocks:
            self._sounds.play(Cue.KNOCK)
        self._knocks = set(lobby.knocks)
        if lobby.invites and lobby.invites[0] != self._announced:
            self._announced = invite = lobby.invites[0]
            self._report(f"Invite code: {invite.address.code}\nAddress: {invite.address}")
        if self._target:
            table, self._target = RecentTable(self._status.table, self._target), None
            others = (t for t in self.settings.recent if t.address != table.address)
            self.store.change(recent=(table, *others)[:_RECENT_TABLES])

    def backgrounded(self) -> None:
        self._online.backgrounded()

    def _ask_to_leave(self) -> None:
        lobby = self._status.lobby
        if lobby is None or len(lobby.seats) == 1:
            self._leave()
            return
        text = "You would have to knock again." if lobby.me else "That closes it for everyone."
        leave = Choice("leave", "Leave", self._leave)
        self.navigation.ask(Question("Leave the table?", text, (Choice("stay", "Stay"), leave)))

    def _inspect(self, lobby: Lobby, number: int) -> None:
        seat = lobby.seats[number]
        links = f"No direct link yet to {names(lobby, seat.unlinked)}." if seat.unlinked else ""
        text = f"Badge {badge(seat.player.key)}. {links or 'Linked directly to every other seat.'}"
        choices = [Choice("close", "Close")]
        if number and not lobby.me:
            choices.append(
                Choice("remove", "Remove", partial(self._online.remove, seat.player.key))
            )
        self.navigation.ask(Question(harmless(seat.player.name), text, tuple(choices)))

    def _copy(self, invite: Invite) -> None:
        self.window.set_clipboard_text(invite.address.code)
        self._copied = invite

    def draw(self, frame: Frame) -> None:
        lobby = self._status.lobby
        if lobby is None:
            self._draw_waiting(frame)
            return
        gap, room, side = spacing(frame), frame.rect, None
        if frame.form is Form.WIDE:
            side, room = room.at_most(1240, 680).columns((39, 61))
            side = side.inset(28, 40)
        body = page(
            frame, self.title, self._ask_to_leave, size=(900, 700), back_label="Leave", within=room
        )
        if side:
            card, art = side.cut_bottom(220, 10) if lobby.invites else (None, side)
            draw_banner(frame, art)
            if card:
                self._draw_invite_card(frame, card, lobby)
        elif lobby.invites:
            row, body = body.cut_top(max(40, frame.viewport.target), gap)
            self._draw_invite_row(frame, row, lobby)
        if frame.form is Form.PORTRAIT:
            actions, body = body.cut_bottom(48, 4)
            warning, body = body.cut_bottom(38, 2)
        else:
            row, body = body.cut_bottom(56 if side else 44, gap)
            actions, warning = row.cut_right(row.w * 0.5, 12)
        news, seats = body.cut_bottom({Form.WIDE: 84, Form.LANDSCAPE: 72}.get(frame.form, 124), gap)
        self._draw_actions(frame, actions, lobby)
        frame.paragraphs(warning.inset(2, 0), [Span(WARNING, frame.theme.quiet)])
        self._draw_news(frame, news, lobby)
        draw_seats(frame, seats, lobby, partial(self._inspect, lobby))

    def _draw_waiting(self, frame: Frame) -> None:
        theme = frame.theme
        knocking = self._status.phase is Phase.KNOCKING
        body = page(
            frame, self._status.table, self._ask_to_leave, size=(560, 460), back_label="Cancel"
        )
        words, art = body.cut_bottom(74)
        draw_banner(frame, art.inset(12, 0))
        title, text = "Connecting…", "This takes a few seconds at most."
        if knocking:
            title, text = "Knocking…", "Waiting for the host to admit you."
        elif self._finished:
            title, text = "Going back to the lobby…", "Waiting for the host to reopen the table."
        lines = [serif(title, theme.text, 22), Span(text, theme.quiet, 16)]
        frame.paragraphs(words, lines, align=CENTRE, gap=4)

    def _draw_actions(self, frame: Frame, rect: Rect, lobby: Lobby) -> None:
        theme, ready = frame.theme, lobby.seats[lobby.me].ready
        mine, *hosts = rect.columns(1 if lobby.me else 2, 8)
        button(
            frame,
            "ready",
            mine,
            "Cancel ready" if ready else "I’m ready",
            partial(self._online.set_ready, not ready),
            look=None if ready else theme.jade,
        )
        for place in hosts:
            start = self._online.start
            button(
                frame, "start", place, "Start", start, look=theme.primary, enabled=lobby.can_start
            )

    def _draw_news(self, frame: Frame, rect: Rect, lobby: Lobby) -> None:
        """A knock, else any trouble, else what the table is waiting for. The room is kept for it,
        so that a knock moves nothing under the pointer."""
        theme = frame.theme
        if not lobby.knocks:
            trouble = lobby_trouble(self._status)
            texts, colour = ([trouble], theme.bad) if trouble else (waiting_for(lobby), theme.text)
            choices = ([strong(text, colour, size)] for text in texts for size in (16, 14))
            frame.paragraphs(rect.inset(2, 0), *choices, align=CENTRE)
            return
        guest, more = lobby.knocks[0], len(lobby.knocks) - 1
        rect = rect.at_most(rect.w, 62)
        frame.surface(rect, theme.tile._replace(edge=theme.gold), 10, 1.5)
        answers, words = rect.inset(9, 8).cut_right(min(210, rect.w * 0.44), 6)
        upper, lower = words.inset(3, 2).rows(2)
        tag = Span(f" {badge(guest.key)}", theme.quiet)
        frame.name(upper, bold(harmless(guest.name), theme.text, 16), tag)
        frame.text(lower, strong("is knocking" + f", and {more} more" * bool(more), theme.gold))
        admit, decline = answers.columns(2, 6)
        key, online = guest.key, self._online
        button(frame, f"admit-{key}", admit, "Admit", partial(online.admit, key), look=theme.jade)
        button(frame, f"decline-{key}", decline, "Decline", partial(online.decline, key))

    def _draw_invite_buttons(self, frame: Frame, rect: Rect, lobby: Lobby) -> None:
        invite = lobby.invites[0]
        copy, *others = rect.columns(min(2, len(lobby.invites)), 5)
        label = ("Copied",) if self._copied == invite else ("Copy code", "Copy")
        button(frame, "copy", copy, label, partial(self._copy, invite), advances=False)
        for place in others:
            # The offered one always comes first, so a fixed order is needed to visit them all.
            cycle = sorted(lobby.invites, key=lambda other: other.address.host)
            offer = partial(self._online.offer, lobby.invites.index(cycle[cycle.index(invite) - 1]))
            button(frame, "network", place, ("Other network", "Other"), offer, advances=False)

    def _draw_invite_card(self, frame: Frame, rect: Rect, lobby: Lobby) -> None:
        theme, invite = frame.theme, lobby.invites[0]
        frame.surface(rect, theme.panel, 14)
        advice, code, address, buttons = rect.inset(16).rows((44, 54, 26, 46), 6)
        words = (
            "Friends on this network see your table under Join. If they don’t, give them this code:"
        )
        frame.paragraphs(advice, [Span(words, theme.quiet, 16)], align=CENTRE)
        frame.text(
            code, *(bold(invite.address.code, theme.text, size) for size in (44, 34)), align=CENTRE
        )
        where = Span(
            f"or the address {invite.address} ({adapter_name(invite.adapter)})", theme.quiet
        )
        frame.name(address, where, align=CENTRE)
        self._draw_invite_buttons(
            frame, buttons.at_most(150 * min(2, len(lobby.invites)), 46), lobby
        )

    def _draw_invite_row(self, frame: Frame, rect: Rect, lobby: Lobby) -> None:
        theme, invite = frame.theme, lobby.invites[0]
        buttons, words = rect.cut_right(rect.w * 0.36, 6)
        code, address = words.inset(2, 0).rows((4, 3))
        big = bold(invite.address.code, theme.gold, 20)
        frame.text(code, (Span("Code  ", theme.quiet), big), big)
        frame.name(address, Span(f"{invite.address} ({adapter_name(invite.adapter)})", theme.quiet))
        self._draw_invite_buttons(frame, buttons, lobby)
