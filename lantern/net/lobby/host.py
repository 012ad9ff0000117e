"""The host's lobby: it answers knocks, keeps the roster, and passes offers between guests.

What holds, whatever guests and strangers send:

- Only an admitted guest is sent a roster or a signal, and one key has at most one seat.
- A session starts only when every seat has reported on the present seats, linked and ready.
- Whoever breaks a rule loses their own connection, and nobody else does.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto

from msgspec.structs import replace

from lantern.net.lobby import looks
from lantern.net.lobby.base import BaseLobby
from lantern.net.lobby.effects import Dismiss, Effect, ToGuest, ToPeer, Trust
from lantern.net.lobby.messages import (
    FROM_GUEST,
    Reopened,
    Report,
    Seal,
    Start,
    Unseated,
    is_safe_name,
)
from lantern.net.lobby.roster import Rosters, Visitor
from lantern.protocol.charter import MAX_SEATS, Limits
from lantern.protocol.endings import OWN_REASONS
from lantern.protocol.keys import is_weak
from lantern.protocol.looks import LOOKS, Look
from lantern.protocol.session import Conclusion
from lantern.protocol.snapshot import Game, Player
from signalling.messages import BadMessage, Credentials, Dismissal, Heard, Knock, Signal, decode

KNOCK_LIMIT = 12
"""Knocks waiting at once. One address may hold only a table's worth of them."""
SECOND_COPY_AFTER = Limits().quiet + 1
"""A link seems up for a while after its seat has left. One that outlasts this is another copy's."""


class HostState(Enum):
    """Whether the host's table takes knocks."""

    SHUT = auto()
    """Not yet open, or closed for good."""
    OPEN = auto()
    PLAYING = auto()
    FINISHED = auto()
    """The session is over, and the host hasn't reopened. A latecomer's knock is kept for then."""


class HostLobby(BaseLobby):
    """The host's state machine."""

    def __init__(
        self,
        name: str,
        credentials: Credentials,
        random_bytes: Callable[[int], bytes],
        wish: Look,
        now: float,
    ) -> None:
        super().__init__(name, credentials, random_bytes, wish)
        self.state = HostState.SHUT
        self.guests: dict[str, Visitor] = {}
        self.cheats: dict[str, Game] = {}
        """The keys whose own signatures have proved a fault here, and in which game."""
        self._looks = {self.me.key: wish}
        """By key, of everyone who has had a seat."""
        self._knocks: dict[str, Visitor] = {}
        self._visits_seated: set[str] = set()
        """Such a visit can't be seated anew, since its links would not begin afresh."""
        self._dropped: set[tuple[str, str]] = set()
        """The keys and visit ids that were admitted, and lost their connection before a word."""
        self._rosters, self._revision, self._now = Rosters(), 0, now

    @property
    def is_open(self) -> bool:
        return self.state is HostState.OPEN

    @property
    def knocks(self) -> tuple[Player, ...]:
        """A knock with a seated key is held back until that seat is known to have left."""
        return tuple(v.player for key, v in self._knocks.items() if key not in self.guests)

    @property
    def waiting(self) -> tuple[Player, ...]:
        """Those who knock, with any who has left the last game and come back."""
        return tuple(v.player for key, v in self._knocks.items() if key not in self._linked)

    @property
    def can_start(self) -> bool:
        if not (self.is_open and self.roster and self.guests):
            return False
        seen = all(v.report and v.report.revision == self._revision for v in self.guests.values())
        return seen and all(member.ready and not member.unlinked for member in self.roster.members)

    # What the player and the session do.

    def session_ended(self, game: Game, conclusion: Conclusion | None) -> list[Effect]:
        """A guest that is proved to have cheated loses its seat, and would have to knock."""
        ending = game.ending
        if ending and ending.proven and ending.reason not in OWN_REASONS and ending.about:
            key = game.players[ending.about].key
            self.cheats[key] = game
            self.guests.pop(key, None)
            self._effects.append(ToPeer(key, Unseated("cheated")))
        if self.state is HostState.PLAYING:
            self.state = HostState.FINISHED
        return super().session_ended(game, conclusion)

    def play_again(self) -> list[Effect]:
        self.problem = self.why_no_rematch
        return super().play_again()

    def open(self, port: int) -> list[Effect]:
        """At first, and again after each session."""
        self.state = HostState.OPEN
        self._revision += 1
        self._review()
        self._effects += (ToPeer(key, Reopened(port)) for key in self.guests)
        return self._flush()

    def admit(self, key: str) -> list[Effect]:
        if self.is_open and not self._is_full and key in self._knocks and key not in self.guests:
            self._seat(self._knocks.pop(key))
            self._revision += 1
        return self._flush()

    def decline(self, key: str) -> list[Effect]:
        self._dismiss(self._knocks.pop(key, None), Dismissal.DECLINED)
        return self._flush()

    def remove(self, key: str) -> list[Effect]:
        if self.is_open and key in self.guests:
            if self.guests[key].connection is None:
                self._effects.append(ToPeer(key, Unseated("removed")))
            self._unseat(key, Dismissal.REMOVED)
        return self._flush()

    def start(self) -> list[Effect]:
        if self.roster and self.can_start:
            nonces = tuple(guest.report.nonce for guest in self.guests.values() if guest.report)
            self._shut(HostState.PLAYING, Dismissal.STARTED)
            self._effects += (ToPeer(key, Start(self.roster.session)) for key in self.guests)
            self._begin(self.roster, nonces)
        return self._flush()

    def close(self) -> list[Effect]:
        self._shut(HostState.SHUT, Dismissal.CLOSED)
        return self._flush()

    # What the network does.

    def knocked(
        self,
        connection: int,
        address: str,
        knock: Knock,
        now: float,
        tunnels: frozenset[str] = frozenset(),
    ) -> list[Effect]:
        if refusal := self._refusal(address, knock):
            return [Dismiss(connection, refusal)]
        visitor = Visitor(
            Player(knock.name, knock.key),
            knock.visit_id,
            connection,
            None,
            address,
            tunnels,
            now + SECOND_COPY_AFTER,
            LOOKS[knock.look % len(LOOKS)],
        )
        self._effects.append(ToGuest(connection, Heard()))
        # A key's newest connection replaces its last, whose end may have gone unnoticed.
        if self._is_returning(knock):
            visitor.player = self.guests[knock.key].player
            self._dismiss(self.guests[knock.key], Dismissal.KEY_IN_USE)
            self._seat(visitor)
            self._effects += [ToGuest(connection, self.roster)] if self.roster else []
        elif (knock.key, knock.visit_id) in self._dropped and knock.key not in self.guests:
            self._dropped.remove((knock.key, knock.visit_id))
            self._seat(visitor)
            self._revision += 1
        else:
            self._dismiss(self._knocks.get(knock.key), Dismissal.KEY_IN_USE)
            self._knocks[knock.key] = visitor
        return self._flush()

    def received(self, connection: int, data: bytes) -> list[Effect]:
        guest = _on(connection, self.guests.values())
        try:
            message = decode(data, FROM_GUEST)
        except BadMessage:
            message = None
        if guest and isinstance(message, Report):
            guest.report, guest.wish = message, LOOKS[message.wish]
            self._visits_seated.add(guest.visit_id)
            return self._flush()
        if guest and isinstance(message, Signal) and message.sender == guest.player.key:
            return [message] if message.receiver == self.me.key else self.send_signal(message)
        # One that was dismissed may still have had a message on its way.
        if guest or _on(connection, self._knocks.values()):
            return [Dismiss(connection, None), *self.disconnected(connection)]
        return []

    def disconnected(self, connection: int) -> list[Effect]:
        if knock := _on(connection, self._knocks.values()):
            del self._knocks[knock.player.key]
        elif guest := _on(connection, self.guests.values()):
            guest.connection = None
            # Over bad Wi-Fi it may be on its way to a new connection. One that is back from a game
            # has a link to show that. A newcomer hasn't, so it goes, but needn't be admitted again.
            is_new = guest.visit_id not in self._visits_seated
            if is_new:
                self._dropped.add((guest.player.key, guest.visit_id))
            if is_new or guest.report:
                self._unseat(guest.player.key, Dismissal.REMOVED)
        return self._flush()

    def send_signal(self, signal: Signal) -> list[Effect]:
        guest = self.guests.get(signal.receiver)
        return [] if not guest or guest.connection is None else [ToGuest(guest.connection, signal)]

    def tick(self, now: float) -> list[Effect]:
        self._now = now
        # Only here, so that a guest who keeps changing its wish can't flood the rest with rosters.
        if self.is_open:
            self._grant_wishes()
        return self._flush()

    # What follows.

    @property
    def _seated(self) -> Sequence[Visitor]:
        host = Visitor(self.me, self.visit_id, report=self._report(self._revision), wish=self.wish)
        return [host, *self.guests.values()]

    @property
    def _is_full(self) -> bool:
        return len(self._seated) >= MAX_SEATS

    def _is_returning(self, knock: Knock) -> bool:
        return knock.key in self.guests and self.guests[knock.key].visit_id == knock.visit_id

    def _refusal(self, address: str, knock: Knock) -> Dismissal | None:
        is_latecomer = self.state is HostState.FINISHED and not self._is_returning(knock)
        if not (self.is_open or is_latecomer):
            return Dismissal.STARTED
        if not is_safe_name(knock.name):
            return Dismissal.BAD_NAME
        if is_weak(knock.key):
            return Dismissal.DECLINED
        if self._is_returning(knock):
            return None
        if knock.visit_id in self._visits_seated:
            return Dismissal.REMOVED
        if knock.key == self.me.key:
            return Dismissal.KEY_IN_USE
        # Until the host reopens, a seat may be that of someone who has left.
        if self.is_open and self._is_full and knock.key not in self.guests:
            return Dismissal.FULL
        if knock.key not in self._looks and len(self._looks) + len(self._knocks) >= len(LOOKS):
            return Dismissal.FULL
        others = Counter(other.address for key, other in self._knocks.items() if key != knock.key)
        if others.total() >= KNOCK_LIMIT or others[address] >= MAX_SEATS:
            return Dismissal.BUSY
        return None

    def _seat(self, visitor: Visitor) -> None:
        assert visitor.connection is not None
        if (key := visitor.player.key) not in self._looks:
            seated = [self._looks[other.player.key] for other in self._seated]
            wished = [knock.wish for knock in self._knocks.values()]
            self._looks[key] = looks.for_newcomer(
                visitor.wish, seated, self._looks.values(), wished
            )
        self.guests[key] = visitor
        self._effects.append(Trust(visitor.connection))

    def _grant_wishes(self) -> None:
        played = self.evening.tally.looks
        for visitor in self._seated:
            key = visitor.player.key
            others = [look for owner, look in self._looks.items() if owner != key]
            look = looks.changed(self._looks[key], visitor.wish, others)
            if key not in played and look != self._looks[key]:
                self._looks[key] = look
                self._revision += 1

    def _unseat(self, key: str, reason: Dismissal) -> None:
        self._dismiss(self.guests.pop(key), reason)
        self._revision += 1

    def _dismiss(self, visitor: Visitor | None, reason: Dismissal) -> None:
        if visitor and visitor.connection is not None:
            self._effects.append(Dismiss(visitor.connection, reason))
            visitor.connection = visitor.report = None

    def _shut(self, state: HostState, reason: Dismissal) -> None:
        for visitor in (*self._knocks.values(), *self.guests.values()):
            self._dismiss(visitor, reason)
        self.state, self._knocks, self._dropped = state, {}, set()

    def _seal(self) -> Seal:
        visit_ids = tuple(visitor.visit_id for visitor in self._seated)
        seal = Seal(self.session + 1, self.evening.head, visit_ids)
        if self.roster and self.roster.seal.signed_bytes == seal.signed_bytes:
            return self.roster.seal
        return replace(seal, signature=self._credentials.sign(seal.signed_bytes))

    def _review(self) -> None:
        if not self.is_open:
            return
        for key, guest in list(self.guests.items()):
            if guest.connection is None and key not in self._present:
                self._unseat(key, Dismissal.REMOVED)
            elif key in self._knocks and key not in self._linked:
                self._unseat(key, Dismissal.KEY_IN_USE)
            elif key in self._knocks and self._now >= self._knocks[key].waits_until:
                self._dismiss(self._knocks.pop(key), Dismissal.KEY_IN_USE)
        if self._is_full and all(guest.connection is not None for guest in self.guests.values()):
            for player in self.knocks:
                self._dismiss(self._knocks.pop(player.key), Dismissal.FULL)
        roster = self._rosters.draw_up(
            self._seal(), self._revision, self._seated, self._looks, self._now
        )
        self.roster = roster
        if self._rosters.take_if_due(roster, self._now):
            connections = (guest.connection for guest in self.guests.values())
            self._effects += (ToGuest(each, roster) for each in connections if each is not None)


def _on(connection: int, visitors: Iterable[Visitor]) -> Visitor | None:
    return next((visitor for visitor in visitors if visitor.connection == connection), None)
