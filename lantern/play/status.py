"""What the network thread publishes for the window, as immutable values.

Importing this loads no network library. All names and sentences in it are already harmless.
"""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from lantern.protocol.snapshot import Player, Snapshot
from lantern.storage.problems import FileProblem


class Stage(Enum):
    IDLE = auto()
    """At no table. `Status.problem` says why, if the last one failed or closed."""
    CONNECTING = auto()
    """Opening a table, reaching one, or waiting for its host to reopen it."""
    KNOCKING = auto()
    LOBBY = auto()
    SESSION = auto()
    """`Status.snapshot` holds the session, in play or ended."""


@dataclass(frozen=True, slots=True)
class Listing:
    """A table found on the network."""

    name: str
    badge: str
    address: str
    seats: int
    playing: bool


@dataclass(frozen=True, slots=True)
class LobbySeat:
    player: Player
    ready: bool
    unlinked: tuple[int, ...]
    """The seats to which this one has no direct link yet."""


@dataclass(frozen=True, slots=True)
class Invite:
    """One way for guests to reach the host."""

    code: str
    address: str
    network: str
    """The adapter's name, to choose by."""


@dataclass(frozen=True, slots=True)
class Lobby:
    seats: tuple[LobbySeat, ...]
    """The host is seat 0."""
    me: int
    can_start: bool = False
    trouble: str | None = None
    """Which seats can't reach each other, or why discovery is off, and what to try."""
    knocks: tuple[Player, ...] = ()
    """Only the host sees these."""
    invites: tuple[Invite, ...] = ()
    """The host's addresses, the offered one first."""


@dataclass(frozen=True, slots=True)
class Status:
    stage: Stage = Stage.IDLE
    table: str = ""
    """The table's name, once known."""
    listings: tuple[Listing, ...] = ()
    discovery_problem: str | None = None
    problem: str | None = None
    lobby: Lobby | None = None
    snapshot: Snapshot | None = None
    transcript: Path | None = None
    warning: FileProblem | None = None
    """Why the session isn't being recorded."""
    can_play_again: bool = False
    """After a session: false once the host is known to have gone."""
