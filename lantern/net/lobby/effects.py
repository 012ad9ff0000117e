"""What a lobby asks its visit to do. A host's connections go by number, and peers by key."""

from msgspec import Struct

from lantern.net.lobby.messages import Note, Unreached
from lantern.protocol.snapshot import Player
from signalling.messages import Dismissal, Message, Signal


class Connect(Struct, frozen=True):
    """Knock on a new connection, in place of any other."""

    port: int | None = None
    """Where the host has reopened. Otherwise the table is where it was."""


class Disconnect(Struct, frozen=True):
    pass


class ToHost(Struct, frozen=True):
    message: Message


class ToGuest(Struct, frozen=True):
    connection: int
    message: Message


class Trust(Struct, frozen=True):
    """The connection is now a seated guest's, and may carry more."""

    connection: int


class Dismiss(Struct, frozen=True):
    connection: int
    reason: Dismissal | None
    """None for one that broke the rules, which is simply cut."""


class ToPeer(Struct, frozen=True):
    peer: str
    note: Note


class Begin(Struct, frozen=True):
    """A session starts. A seat that isn't `ready` must withdraw from it."""

    players: tuple[Player, ...]
    ready: bool
    nonce: str
    nonces: tuple[str, ...] | None
    """Every seat's, which only the host knows."""


class ToSession(Struct, frozen=True):
    seat: int
    data: bytes | Unreached


Signalling = Connect | Disconnect | ToHost | ToGuest | Trust | Dismiss
Effect = Signalling | ToPeer | Begin | ToSession | Signal
"""A bare signal is for this seat's own mesh."""
