"""What the network thread publishes for the window: one immutable type for each phase.

Importing this loads no network library. The hosts' names in it are already harmless.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lantern.net.lobby.messages import Member
from lantern.net.lobby.reactions import Reacted
from lantern.net.lobby.tally import Tally
from lantern.protocol.looks import BY_SEAT, Look
from lantern.protocol.snapshot import Game, Outcome, Player, Snapshot
from lantern.storage.problems import FileProblem
from signalling.adapters import NetworkAdapter
from signalling.invite import Address
from signalling.messages import Advert
from signalling.problems import Obstacle, Problem


@dataclass(frozen=True, slots=True)
class Idle:
    """At no table. The fields tell of the last one, if it failed or closed."""

    problem: Problem | None = None
    host: str = ""
    """The host's name, if it was heard."""
    address: Address | None = None
    tally: Tally = field(default_factory=Tally)


@dataclass(frozen=True, slots=True)
class Connecting:
    """Opening a table, or reaching one."""

    delay: Problem | None = None
    """Why a guest that is still trying hasn't reached the table yet."""
    host: str = ""
    address: Address | None = None


@dataclass(frozen=True, slots=True)
class Knocking:
    """Waiting for the host to answer."""

    host: str


@dataclass(frozen=True, slots=True)
class Invite:
    """One way for guests to reach the host."""

    address: Address
    adapter: NetworkAdapter


@dataclass(frozen=True, slots=True)
class Lobby:
    """Seated, before a game."""

    seats: tuple[Member, ...]
    """The host is seat 0."""
    me: int
    stuck: tuple[int, int] | None = None
    """Two seats that can't reach each other."""
    adapter: NetworkAdapter | None = None
    """The one that the host offers, or by which a guest reached it."""
    address: Address | None = None
    """Where a guest reached the host."""
    tally: Tally = field(default_factory=Tally)
    previous: Snapshot | None = None
    """The session that the player has come back from."""
    reactions: tuple[Reacted, ...] = ()

    # Only the host has these.
    can_start: bool = False
    knocks: tuple[Player, ...] = ()
    invites: tuple[Invite, ...] = ()
    """The host's addresses, the offered one first."""
    cheats: Mapping[str, Game] = field(default_factory=dict)
    """The keys that were proved to have cheated at this table, and in which game."""
    unlisted: Obstacle | None = None
    """Why the table can't be announced."""
    other_version: int | None = None
    """The wire version of a copy that has just been turned away for it."""

    @property
    def host(self) -> str:
        return self.seats[0].name

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(seat.player for seat in self.seats)

    @property
    def looks(self) -> tuple[Look, ...]:
        return tuple(seat.look for seat in self.seats)

    @property
    def departed(self) -> tuple[Player, ...]:
        """Those of the last game who no longer have a seat."""
        keys, last = {seat.key for seat in self.seats}, self.tally.entries[-1:]
        return tuple(player for game in last for player in game.players if player.key not in keys)

    @property
    def awaited(self) -> frozenset[str]:
        """The keys that aren't ready, or else the host's."""
        unready = frozenset(seat.key for seat in self.seats if not seat.ready)
        return unready or frozenset([self.seats[0].key])


@dataclass(frozen=True, slots=True)
class InSession:
    """In a game, or looking at how it ended."""

    snapshot: Snapshot
    number: int = 1
    """Which of the table's games it is."""
    transcript: Path | None = None
    warning: FileProblem | None = None
    """Why the session isn't being recorded."""
    tally: Tally = field(default_factory=Tally)
    wanting_another: frozenset[str] = frozenset()
    """The keys that have asked for another game."""
    why_no_rematch: Problem | None = None
    """Once the game has ended, why this seat can't play another at this table."""
    looks: tuple[Look, ...] = BY_SEAT
    reactions: tuple[Reacted, ...] = ()
    waiting: tuple[Player, ...] = ()
    """For the host, once the game has ended: the latecomers who are knocking."""

    @property
    def players(self) -> tuple[Player, ...]:
        return self.snapshot.game.players

    @property
    def me(self) -> int:
        return self.snapshot.me

    @property
    def awaited(self) -> frozenset[str]:
        """The keys that haven't confirmed, or at the end haven't asked for another game."""
        if self.has_ended:
            return frozenset(player.key for player in self.players) - self.wanting_another
        seats = zip(self.players, self.snapshot.confirmed, strict=False)
        return frozenset(player.key for player, has_confirmed in seats if not has_confirmed)

    @property
    def has_ended(self) -> bool:
        return self.snapshot.game.outcome is not Outcome.UNFINISHED


@dataclass(frozen=True, slots=True)
class Returning:
    """A guest who wants another game, and is waiting for the host to reopen the table."""

    host: str
    previous: Snapshot
    tally: Tally = field(default_factory=Tally)
    reactions: tuple[Reacted, ...] = ()

    @property
    def players(self) -> tuple[Player, ...]:
        return self.previous.game.players

    @property
    def me(self) -> int:
        return self.previous.me

    @property
    def looks(self) -> tuple[Look, ...]:
        known = self.tally.looks
        return tuple(known.get(p.key, BY_SEAT[seat]) for seat, p in enumerate(self.players))

    @property
    def awaited(self) -> frozenset[str]:
        return frozenset([self.players[0].key])


AtTable = Lobby | InSession | Returning
"""The phases in which the player has a seat."""
Status = Idle | Connecting | Knocking | AtTable


def may_nudge(status: AtTable, key: str) -> bool:
    """Whether that player is waiting for someone else."""
    return bool(status.awaited) and key not in status.awaited


def problem_of(status: Status) -> Problem | None:
    """Why the player has no table, or hasn't reached it yet."""
    match status:
        case Idle(problem) | Connecting(problem):
            return problem
    return None


@dataclass(frozen=True, slots=True)
class Listing:
    """The tables found on the network, while browsing."""

    tables: tuple[Advert, ...] = ()
    obstacle: Obstacle | None = None
    """Why none can be found."""

    def table_at(self, address: Address | None) -> Advert | None:
        """A code may spell another of the host's addresses than the one that is listed."""
        return next((t for t in self.tables if address in (t.address, *t.other_addresses)), None)
