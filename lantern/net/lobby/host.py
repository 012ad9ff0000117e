"""The host's lobby: it answers knocks, keeps the roster, and passes offers between guests.

What holds, whatever guests and strangers send:

- Only an admitted guest is sent a roster or a signal, and one key has at most one seat.
- A session starts only when every seat has reported on the present seats, linked and ready.
- Whoever breaks a rule loses their own connection, and nobody else does.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto

from lantern.net.lobby.base import BaseLobby
from lantern.net.lobby.effects import Dismiss, Effect, ToGuest, ToPeer, Trust
from lantern.net.lobby.messages import FROM_GUEST, Reopened, Report, Start, is_safe_name
from lantern.net.lobby.roster import Rosters, Visitor
from lantern.protocol.charter import MAX_SEATS, Limits
from lantern.protocol.endings import OWN_REASONS
from lantern.protocol.keys import is_weak
from lantern.protocol.names import is_blank
from lantern.protocol.snapshot import Game, Player
from signalling.messages import BadMessage, Dismissal, Heard, Knock, Signal, decode

TABLE_SUFFIX = "’s table"
"""Follows the host's name on the wire, in English whatever the host reads."""
KNOCK_LIMIT = 12
"""Knocks waiting at once. One address may hold only a table's worth of them."""
SECOND_COPY_AFTER = Limits().quiet + 1
"""A link seems up for a while after its seat has left. One that outlasts this is another copy's."""
FIRST_REPORT_WITHIN = 15.0
"""Over bad Wi-Fi a guest may be on its way to a new connection just as it is admitted."""


class HostState(Enum):
    SHUT = auto()
    """Not yet open, or closed for good."""
    OPEN = auto()
    PLAYING = auto()
    """From the start of a session until the host reopens."""


class HostLobby(BaseLobby):
    def __init__(self, me: Player, chance: Callable[[int], bytes], now: float) -> None:
        super().__init__(me, chance)
        self.state = HostState.SHUT
        self.table = me.name + TABLE_SUFFIX
        self.guests: dict[str, Visitor] = {}
        self.cheats: dict[str, Game] = {}
        """The keys whose own signatures have proved a fault here, and in which game."""
        self._knocks: dict[str, Visitor] = {}
        self._visits_seated: set[str] = set()
        """Such a visit can't be seated anew, since its links would not begin afresh."""
        self._rosters, self._revision, self._now = Rosters(), 0, now

    @property
    def is_open(self) -> bool:
        return self.state is HostState.OPEN

    @property
    def knocks(self) -> tuple[Player, ...]:
        """A knock with a seated key is held back until that seat is known to have left."""
        return tuple(v.player for key, v in self._knocks.items() if key not in self.guests)

    @property
    def can_start(self) -> bool:
        if not (self.is_open and self.roster and self.guests):
            return False
        seen = all(v.report and v.report.revision == self._revision for v in self.guests.values())
        return seen and all(member.ready and not member.unlinked for member in self.roster.members)

    # What the player and the session do.

    def session_ended(self, game: Game) -> list[Effect]:
        """A guest that is proved to have cheated loses its seat, and would have to knock."""
        ending = game.ending
        if ending and ending.proven and ending.reason not in OWN_REASONS and ending.about:
            key = game.players[ending.about].key
            self.cheats[key] = game
            self.guests.pop(key, None)
        return super().session_ended(game)

    def open(self, port: int) -> list[Effect]:
        """At first, and again after each session."""
        self.state = HostState.OPEN
        self._revision += 1
        self._review()
        self._effects += (ToPeer(key, Reopened(port)) for key in self.guests)
        return self._flush()

    def admit(self, key: str) -> list[Effect]:
        if key in self._knocks and key not in self.guests:
            self._seat(self._knocks.pop(key))
            self._revision += 1
        return self._flush()

    def decline(self, key: str) -> list[Effect]:
        self._dismiss(self._knocks.pop(key, None), Dismissal.DECLINED)
        return self._flush()

    def remove(self, key: str) -> list[Effect]:
        if self.is_open and key in self.guests:
            self._unseat(key, Dismissal.REMOVED)
        return self._flush()

    def start(self) -> list[Effect]:
        if self.roster and self.can_start:
            nonces = tuple(visitor.report.nonce for visitor in self._seated if visitor.report)
            self._shut(HostState.PLAYING, Dismissal.STARTED)
            self._effects += (ToPeer(key, Start(self.roster.session)) for key in self.guests)
            self._begin(self.roster, nonces)
        return self._flush()

    def close(self) -> list[Effect]:
        self._shut(HostState.SHUT, Dismissal.CLOSED)
        return self._flush()

    # What the network does.

    def knocked(self, connection: int, address: str, knock: Knock, now: float) -> list[Effect]:
        if refusal := self._refusal(address, knock):
            return [Dismiss(connection, refusal)]
        visitor = Visitor(
            Player(knock.name, knock.key),
            knock.visit,
            connection,
            None,
            address,
            now + SECOND_COPY_AFTER,
        )
        self._effects.append(ToGuest(connection, Heard()))
        # A key's newest connection replaces its last, whose end may have gone unnoticed.
        if self._is_returning(knock):
            visitor.player = self.guests[knock.key].player
            self._dismiss(self.guests[knock.key], Dismissal.KEY_IN_USE)
            self._seat(visitor)
            self._effects += [ToGuest(connection, self.roster)] if self.roster else []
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
            guest.report, guest.waits_until = message, 0
            self._visits_seated.add(guest.visit)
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
            # One that hasn't reported yet may have given up on a slow connection, to make another.
            if guest.report:
                self._unseat(guest.player.key, Dismissal.REMOVED)
        return self._flush()

    def send_signal(self, signal: Signal) -> list[Effect]:
        guest = self.guests.get(signal.receiver)
        return [] if not guest or guest.connection is None else [ToGuest(guest.connection, signal)]

    def tick(self, now: float) -> list[Effect]:
        self._now = now
        return self._flush()

    # What follows.

    @property
    def _seated(self) -> Sequence[Visitor]:
        host = Visitor(self.me, self.visit, report=self._report(self._revision))
        return [host, *self.guests.values()]

    @property
    def _is_full(self) -> bool:
        return len(self._seated) >= MAX_SEATS

    def _is_returning(self, knock: Knock) -> bool:
        return knock.key in self.guests and self.guests[knock.key].visit == knock.visit

    def _refusal(self, address: str, knock: Knock) -> Dismissal | None:
        if not self.is_open:
            return Dismissal.STARTED
        if not is_safe_name(knock.name) or is_blank(knock.name):
            return Dismissal.BAD_NAME
        if is_weak(knock.key):
            return Dismissal.DECLINED
        if self._is_returning(knock):
            return None
        if knock.visit in self._visits_seated:
            return Dismissal.REMOVED
        if knock.key == self.me.key:
            return Dismissal.KEY_IN_USE
        if self._is_full and knock.key not in self.guests:
            return Dismissal.FULL
        others = Counter(other.address for key, other in self._knocks.items() if key != knock.key)
        if others.total() >= KNOCK_LIMIT or others[address] >= MAX_SEATS:
            return Dismissal.BUSY
        return None

    def _seat(self, visitor: Visitor) -> None:
        assert visitor.connection is not None
        self.guests[visitor.player.key] = visitor
        visitor.waits_until = self._now + FIRST_REPORT_WITHIN
        self._effects.append(Trust(visitor.connection))
        if self.evening.games:
            self._effects.append(ToPeer(visitor.player.key, self.evening.tally))
        for player in self.knocks if self._is_full else ():
            self._dismiss(self._knocks.pop(player.key), Dismissal.FULL)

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
        self.state, self._knocks = state, {}

    def _review(self) -> None:
        if not self.is_open:
            return
        for key, guest in list(self.guests.items()):
            is_awaited = key in self._present or self._now < guest.waits_until
            if guest.connection is None and not is_awaited:
                self._unseat(key, Dismissal.REMOVED)
            elif key in self._knocks and key not in self._linked:
                self._unseat(key, Dismissal.KEY_IN_USE)
            elif key in self._knocks and self._now >= self._knocks[key].waits_until:
                self._dismiss(self._knocks.pop(key), Dismissal.KEY_IN_USE)
        roster = self._rosters.draw_up(self.session + 1, self._revision, self._seated, self._now)
        self.roster = roster
        if self._rosters.take_if_due(roster, self._now):
            connections = (guest.connection for guest in self.guests.values())
            self._effects += (ToGuest(each, roster) for each in connections if each is not None)


def _on(connection: int, visitors: Iterable[Visitor]) -> Visitor | None:
    return next((visitor for visitor in visitors if visitor.connection == connection), None)
