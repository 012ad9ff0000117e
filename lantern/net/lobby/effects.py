"""What a lobby asks its visit to do. A host's connections go by number, and peers by key."""

from dataclasses import dataclass

from lantern.net.lobby.messages import Note
from lantern.protocol.snapshot import Player
from signalling.invite import Address
from signalling.messages import Dismissal, Message, Signal


@dataclass(frozen=True, slots=True)
class Connect:
    """Close any connection to the host, and then knock at the address if there is one."""

    address: Address | None


@dataclass(frozen=True, slots=True)
class ToHost:
    message: Message


@dataclass(frozen=True, slots=True)
class ToGuest:
    connection: int
    message: Message


@dataclass(frozen=True, slots=True)
class Trust:
    """The connection is now a seated guest's, and may carry more."""

    connection: int


@dataclass(frozen=True, slots=True)
class Dismiss:
    connection: int
    reason: Dismissal | None
    """None for one that broke the rules, which is simply cut."""


@dataclass(frozen=True, slots=True)
class ToPeer:
    peer: str
    note: Note


@dataclass(frozen=True, slots=True)
class ToMesh:
    signal: Signal


@dataclass(frozen=True, slots=True)
class Begin:
    """A session starts. A seat that isn't `ready` must withdraw from it."""

    players: tuple[Player, ...]
    ready: bool
    nonce: str
    nonces: tuple[str, ...] | None
    """Every seat's, which only the host knows."""


@dataclass(frozen=True, slots=True)
class ToSession:
    seat: int
    data: bytes


Effect = Connect | ToHost | ToGuest | Trust | Dismiss | ToPeer | ToMesh | Begin | ToSession
