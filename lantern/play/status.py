"""What the network thread publishes for the window, as immutable values.

Importing this loads no network library. The names of tables in it are already harmless.
"""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from lantern.net.lobby.messages import Member
from lantern.protocol.snapshot import Outcome, Player, Snapshot
from lantern.storage.problems import FileProblem
from signalling.adapters import Adapter
from signalling.invite import Address
from signalling.messages import Advert
from signalling.problems import Problem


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


@dataclass(frozen=True, slots=True)
class Status:
    phase: Phase = Phase.IDLE
    table: str = ""
    """The table's name, once known."""
    tables: tuple[Advert, ...] = ()
    """Those found on the network, while browsing."""
    discovery_blocked: bool = False
    """Whether tables can't be listed, or the host's own can't be announced."""
    problem: Problem | None = None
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
