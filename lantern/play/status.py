"""What the network thread publishes for the window, as immutable values.

Importing this loads no network library. The names of tables in it are already harmless.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from lantern.net.lobby.evening import Evening
from lantern.net.lobby.messages import Member
from lantern.protocol.snapshot import Game, Outcome, Player, Snapshot
from lantern.storage.problems import FileProblem
from signalling.adapters import Adapter
from signalling.invite import Address
from signalling.messages import Advert
from signalling.problems import Obstacle, Problem


class Phase(Enum):
    IDLE = auto()
    """At no table. `Status.problem` says why, if the last one failed or closed."""
    CONNECTING = auto()
    """Opening a table, reaching one, or waiting for its host to reopen it."""
    KNOCKING = auto()
    LOBBY = auto()
    SESSION = auto()
    """`Status.snapshot` holds the session, in play or ended."""


@dataclass(frozen=True, slots=True)
class Invite:
    """One way for guests to reach the host."""

    address: Address
    adapter: Adapter


@dataclass(frozen=True, slots=True)
class Lobby:
    seats: tuple[Member, ...]
    """The host is seat 0."""
    me: int
    stuck: tuple[int, int] | None = None
    """Two seats that can't reach each other."""
    can_start: bool = False
    knocks: tuple[Player, ...] = ()
    """Only the host sees these."""
    invites: tuple[Invite, ...] = ()
    """The host's addresses, the offered one first."""
    cheats: Mapping[str, Game] = field(default_factory=dict)
    """For the host: the keys that were proved to have cheated at this table, and in which game."""
    adapter: Adapter | None = None
    """The one that the host offers, or by which a guest reached it."""

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(seat.player for seat in self.seats)


@dataclass(frozen=True, slots=True)
class Status:
    phase: Phase = Phase.IDLE
    table: str = ""
    """The table's name, once known."""
    tables: tuple[Advert, ...] = ()
    """Those found on the network, while browsing."""
    discovery_blocked: Obstacle | None = None
    """Why tables can't be listed, or the host's own can't be announced."""
    address: Address | None = None
    """Where a guest knocks, or last knocked."""
    advert: Advert | None = None
    """The table found at that address, while browsing."""
    problem: Problem | None = None
    delay: Problem | None = None
    """Why a guest that is still trying hasn't reached the table yet."""
    evening: Evening = field(default_factory=Evening)
    previous: Snapshot | None = None
    """The session that the player last came back from, at this table."""
    lobby: Lobby | None = None
    snapshot: Snapshot | None = None
    transcript: Path | None = None
    warning: FileProblem | None = None
    """Why the session isn't being recorded."""
    can_play_again: bool = False
    """After a session: false once the host is known to have gone."""

    @property
    def has_ended(self) -> bool:
        return self.snapshot is not None and self.snapshot.game.outcome is not Outcome.UNFINISHED
