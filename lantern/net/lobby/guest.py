"""A guest's lobby: it knocks, follows the host's roster, and reports its own links.

What holds, whatever the host sends:

- It begins only the session of the last roster, which seats it, and each session once.
- It never shows a link as up that it can't hear itself.
- It counts another guest as linked only once they have compared what the host told each of the
  evening. If that differs, it takes the word of those who played, or else it leaves.
- It stays only while every player keeps their look, and its own changes only as it asked.
- `GONE` is final, and `problem` then says why.
"""

from collections.abc import Callable
from enum import Enum, auto

from msgspec.structs import replace

from lantern.net.lobby import looks
from lantern.net.lobby.base import BaseLobby
from lantern.net.lobby.effects import Connect, Disconnect, Effect, ToHost, ToPeer
from lantern.net.lobby.messages import (
    FROM_HOST,
    LinkMessage,
    Member,
    Reopened,
    Report,
    Roster,
    Start,
    Unseated,
    Vouch,
)
from lantern.net.lobby.roster import as_heard_by
from lantern.protocol.looks import Look
from lantern.protocol.names import harmless
from lantern.protocol.session import Conclusion
from lantern.protocol.snapshot import Game
from signalling.messages import BadMessage, Credentials, Dismissal, Signal, decode
from signalling.problems import Cause, Problem

START_GRACE = 2.0
"""Seconds that a guest who has lost its connection waits to hear of a start over its link."""
RETRY_AFTER = 1.0
RECONNECT_FOR = 10.0
"""Seconds for which a seated guest goes on trying a host that it has no link to either."""
NOT_OPEN = Cause.REFUSED, Dismissal.STARTED
"""How a table in play turns a latecomer away. One that has closed is also `REFUSED`."""

_BAD_NETWORK = Cause.SILENT, Cause.UNREACHABLE, Cause.MUTE, Cause.STALLED, Cause.CONNECTION_LOST


class GuestState(Enum):
    """Where a guest stands. docs/reference/wire.md has what leads to what."""

    CONNECTING = auto()
    DELAYED = auto()
    """A knock didn't get through, for the reason in `delay`, and another will follow."""
    KNOCKING = auto()
    SEATED = auto()
    RECONNECTING = auto()
    """Still seated, and replacing a connection that has stalled."""
    CUT_OFF = auto()
    """The connection closed with no reason, as it may when the host starts."""
    PLAYING = auto()
    FINISHED = auto()
    """The session is over, and the host hasn't reopened."""
    WAITING = auto()
    """The same, and the player has asked for another."""
    RETURNING = auto()
    """The host has reopened. A guest connects again unasked, which keeps its seat."""
    GONE = auto()


_OPEN = GuestState.SEATED, GuestState.RECONNECTING
_IN_LOBBY = *_OPEN, GuestState.CUT_OFF
_CONNECTED = *_OPEN, GuestState.KNOCKING, GuestState.RETURNING


class GuestLobby(BaseLobby):
    """A guest's state machine.

    Begins by connecting. One that `waits` goes on knocking at a table that isn't open.
    """

    def __init__(
        self,
        name: str,
        credentials: Credentials,
        random_bytes: Callable[[int], bytes],
        wish: Look,
        *,
        waits: bool = False,
    ) -> None:
        super().__init__(name, credentials, random_bytes, wish)
        self.state = GuestState.CONNECTING
        self.host_name = ""
        self.delay: Problem | None = None
        self._worth_retrying = (*_BAD_NETWORK, *(NOT_OPEN if waits else ()))
        self._reopened: Reopened | None = None
        self._unseated: Dismissal | None = None
        self._vouches: dict[str, Vouch] = {}
        self._players_heads: set[str] = set()
        """What those who played have vouched for in this lobby, even if they have since gone."""
        self._expected: tuple[int, str] | None = None
        """The session and head that every roster of this lobby must have, once they are known."""
        self._wishes = {wish}
        self._reported: Report | None = None
        self._due = 0.0

    @property
    def is_open(self) -> bool:
        return self.state in _OPEN

    @property
    def host(self) -> str | None:
        return self.roster.members[0].key if self.roster else None

    @property
    def members(self) -> tuple[Member, ...]:
        """The seats to show, or none outside the lobby."""
        if self.roster is None or self.state not in _IN_LOBBY:
            return ()
        return as_heard_by(self.me.key, self._report(self.roster.revision), self.roster.members)

    @property
    def why_no_rematch(self) -> Problem | None:
        has_host = self.is_open or self.host in self._present
        return super().why_no_rematch or (None if has_host else Problem(Cause.HOST_GONE))

    # What the player and the session do.

    def session_ended(self, game: Game, conclusion: Conclusion | None) -> list[Effect]:
        if self.state is GuestState.PLAYING:
            self.state = GuestState.FINISHED
        return super().session_ended(game, conclusion)

    def play_again(self) -> list[Effect]:
        if self.state is GuestState.FINISHED:
            self.state = GuestState.WAITING
        return super().play_again()

    def wish_for(self, look: Look) -> list[Effect]:
        self._wishes.add(look)
        return super().wish_for(look)

    # What the network does.

    def knocked(self, host_name: str) -> list[Effect]:
        self.host_name, self.delay, self._reported = harmless(host_name), None, None
        if self.state is GuestState.CONNECTING:
            self.state = GuestState.KNOCKING
        return self._flush()

    def received(self, data: bytes) -> list[Effect]:
        if self.state in _CONNECTED:
            try:
                message = decode(data, FROM_HOST)
                if isinstance(message, Signal):
                    return [message]
                self._follow(message)
            except BadMessage:
                self._give_up(Problem(Cause.GARBLED))
        return self._flush()

    def disconnected(self, problem: Problem, now: float) -> list[Effect]:
        cause, is_linked = problem.cause, self.host in self._linked
        is_passing = cause in _BAD_NETWORK
        match self.state:
            case GuestState.CONNECTING | GuestState.KNOCKING if cause in self._worth_retrying:
                self.state, self.delay, self._due = GuestState.DELAYED, problem, now + RETRY_AFTER
            case GuestState.SEATED if cause is Dismissal.STARTED:
                self._start()
            case GuestState.SEATED if cause is Cause.STALLED:
                self.state, self._due = GuestState.RECONNECTING, now + RECONNECT_FOR
                self._effects.append(Connect())
            case GuestState.RECONNECTING if is_passing and (is_linked or now < self._due):
                self._effects.append(Connect())
            case GuestState.RETURNING if is_passing and not self.why_no_rematch:
                self._effects.append(Connect())
            case GuestState.SEATED if cause is not Cause.CONNECTION_LOST:
                self._give_up(problem)
            case GuestState.SEATED | GuestState.RECONNECTING:
                self.state, self._due = GuestState.CUT_OFF, now + (START_GRACE if is_linked else 0)
            case GuestState.CONNECTING | GuestState.KNOCKING | GuestState.RETURNING:
                self._give_up(problem)
        return self._flush()

    def send_signal(self, signal: Signal) -> list[Effect]:
        return [ToHost(signal)] if self.is_open else []

    def tick(self, now: float) -> list[Effect]:
        if self.state is GuestState.CUT_OFF and now >= self._due:
            self._give_up(Problem(Cause.CONNECTION_LOST))
        elif self.state is GuestState.DELAYED and now >= self._due:
            self.state = GuestState.CONNECTING
            self._effects.append(Connect())
        return self._flush()

    def _on_link_message(self, peer: str, message: LinkMessage) -> None:
        is_hosts = peer == self.host
        match message:
            case Start(session) if is_hosts and self.state in _IN_LOBBY and self.roster:
                if session == self.roster.session:
                    self._start()
            case Reopened() if is_hosts and self.state not in _IN_LOBBY:
                self._reopened = message
            case Unseated(reason) if is_hosts:
                self._unseated = Dismissal(reason)
            case Vouch() if not is_hosts and peer not in self._vouches:
                self._take_vouch(peer, message)
            case _:
                super()._on_link_message(peer, message)

    # What follows.

    def _follow(self, roster: Roster) -> None:
        if (self.me, self.visit_id) not in [(m.player, m.visit_id) for m in roster.members[1:]]:
            raise BadMessage("the roster leaves this seat out")
        if self.host not in (None, roster.members[0].key):
            raise BadMessage("the roster is another table's")
        told = roster.session, roster.head
        if self._expected is None:
            self._expected = told
            self.evening.follow(roster.head, roster.session - 1)
        if told != self._expected:
            self._give_up(Problem(Cause.TWO_EVENINGS))
        elif not self._keeps_looks(roster):
            self._give_up(Problem(Cause.LOOK_TAKEN))
        else:
            if self.roster is None and len(self._wishes) == 1:
                # It settles for what it got, or its look would jump when another player's changed.
                self.wish = self._own_look(roster)
                self._wishes.add(self.wish)
            self.roster, self.state = roster, GuestState.SEATED

    def _own_look(self, roster: Roster) -> Look:
        return next(member.look for member in roster.members if member.key == self.me.key)

    def _keeps_looks(self, roster: Roster) -> bool:
        before, after = self._own_look(self.roster or roster), self._own_look(roster)
        is_as_asked = looks.follows_wishes(before, after, self._wishes)
        return is_as_asked and looks.are_kept(roster.members, self.evening.tally.looks)

    def _greet(self, peer: str) -> None:
        self._vouches.pop(peer, None)
        if self.roster and peer != self.host:
            self._effects.append(ToPeer(peer, Vouch(self.roster.seal, self.session > 0)))
        super()._greet(peer)

    def _take_vouch(self, peer: str, vouch: Vouch) -> None:
        """Only the host's signature for this very lobby counts, so a guest can change nothing."""
        seal = vouch.seal
        if not (self.host and self._expected) or self.visit_id not in seal.visit_ids:
            return
        # An earlier lobby may have seated this visit, which lost its connection before it heard.
        if seal.session < self._expected[0]:
            return
        if self._credentials.verify(self.host, seal.signed_bytes, seal.signature):
            self._vouches[peer] = vouch

    def _settle_evening(self) -> bool:
        """Takes the word of those who played. False if the guests' words leave no one evening."""
        if self._expected is None:
            return True
        number, guests = self._expected[0], self.peers.keys() - {self.host}
        heard = [
            v for k, v in self._vouches.items() if k in guests and v.seal.session > self.session
        ]
        known = {each.seal.head for each in heard if each.has_played}
        known |= {self.evening.head} if self.session else set()
        self._players_heads |= known
        if len(self._players_heads) > 1 or any(each.seal.session > number for each in heard):
            return False
        if known - {self.evening.head}:
            self.evening.follow(next(iter(known)), number - 1)
        is_alike = all(each.seal.head == self.evening.head for each in heard)
        return bool(known) or is_alike or len(heard) < len(guests)

    def _report(self, revision: int) -> Report:
        linked = frozenset(key for key in self._linked if key == self.host or key in self._vouches)
        return replace(super()._report(revision), linked=linked)

    def _start(self) -> None:
        assert self.roster
        self.state = GuestState.PLAYING
        self._effects.append(Disconnect())
        self._begin(self.roster)
        self._expected, self._players_heads = (self.session + 1, self.evening.head), set()

    def _give_up(self, problem: Problem) -> None:
        self.state, self.problem = GuestState.GONE, problem
        self._effects.append(Disconnect())

    def _review(self) -> None:
        if self.state in (GuestState.PLAYING, GuestState.GONE):
            return
        if self._unseated:
            self._give_up(Problem(self._unseated))
        elif not self._settle_evening():
            self._give_up(Problem(Cause.TWO_EVENINGS))
        elif self._reopened:
            self._effects.append(Connect(self._reopened.port))
            self.state, self._reopened = GuestState.RETURNING, None
        elif self.state is GuestState.WAITING and self.why_no_rematch:
            self._give_up(self.why_no_rematch)
        elif self.roster and self.is_open:
            report = self._report(self.roster.revision)
            if report != self._reported:
                self._reported = report
                self._effects.append(ToHost(report))
