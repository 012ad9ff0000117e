"""What a lobby asks its visit to do. A host's connections go by number, and peers by key."""

from msgspec import Struct

from lantern.net.lobby.messages import Lineup, LinkMessage
from lantern.protocol.messages import Signed
from signalling.messages import Dismissal, Message, Signal


class Connect(Struct, frozen=True):
    """Knock on a new connection, in place of any other."""

    port: int | None = None
    """Where the host has reopened. Otherwise the table is where it was."""


class Disconnect(Struct, frozen=True):
    """Close the connection to the host."""


class ToHost(Struct, frozen=True):
    """Send this on the guest's connection."""

    message: Message


class ToGuest(Struct, frozen=True):
    """Send this on one of the host's connections."""

    connection: int
    message: Message


class Trust(Struct, frozen=True):
    """The connection is now a seated guest's, and may carry more."""

    connection: int


class Dismiss(Struct, frozen=True):
    """Close one of the host's connections."""

    connection: int
    reason: Dismissal | None
    """None for one that broke the rules, which is simply cut."""


class ToPeer(Struct, frozen=True):
    """Send this over the link to the seat with that key."""

    peer: str
    message: LinkMessage


class DropLink(Struct, frozen=True):
    """The peer sent what no copy of this version would."""

    peer: str


class Begin(Struct, frozen=True):
    """A session starts. A seat that isn't `ready` must withdraw from it."""

    lineup: Lineup
    ready: bool
    nonce: str
    """This seat's."""
    guests_nonces: tuple[str, ...] | None
    """In seat order. Only the host knows them."""


class Receipts(Struct, frozen=True):
    """Every seat's receipt for the last session begun, which may still be waiting for some."""

    receipts: tuple[Signed, ...]


Signalling = Connect | Disconnect | ToHost | ToGuest | Trust | Dismiss
Effect = Signalling | ToPeer | DropLink | Begin | Receipts | Signal
"""A bare signal is for this seat's own mesh."""
