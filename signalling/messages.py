"""What signalling says, as JSON, and the bytes that its signatures cover."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from signalling.invite import Address

MESSAGE_LIMIT = 8192
"""In bytes."""
TOKEN_BYTES = 16

PublicKey = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Signature = Annotated[str, Meta(pattern=r"\A[0-9a-f]{128}\Z")]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
SignalKind = Literal["offer", "answer"]

T = TypeVar("T")


class BadMessage(ValueError):
    """The other end sent something that is not the message expected."""


@dataclass(frozen=True, slots=True)
class Credentials:
    """A public key, and the means to sign with it and to check others' signatures."""

    key: str
    sign: Callable[[bytes], str]
    verify: Callable[[str, bytes, str], bool]
    """Takes a key, the data and a signature."""


@dataclass(frozen=True, slots=True)
class Advert:
    """What anyone on the network may know of a table. Nothing in a found one is verified."""

    host: str
    """The host's name."""
    badge: str
    seats: int
    playing: bool
    address: Address
    version: int | None
    """The host's wire version, if it says."""
    other_addresses: frozenset[Address] = frozenset()


class Dismissal(StrEnum):
    """Why a host closes a connection. It travels as the reason of the WebSocket's close frame."""

    BUSY = "busy"
    FULL = "full"
    VERSION = "version"
    BAD_NAME = "bad-name"
    KEY_IN_USE = "key-in-use"
    DECLINED = "declined"
    REMOVED = "removed"
    CHEATED = "cheated"
    STARTED = "started"
    CLOSED = "closed"


class Versioned(Struct, frozen=True):
    """The one field that every version's greeting and knock must keep."""

    version: Count


class Message(Struct, frozen=True, forbid_unknown_fields=True, tag=str.lower):
    """A JSON object whose `type` is its class's name in lower case."""


class Greeting(Message, frozen=True):
    """All that a stranger is told."""

    version: Count
    host: Annotated[str, Meta(max_length=64)]
    """The host's name."""
    seats: Count
    challenge: Token


class Knock(Message, frozen=True):
    """A newcomer's request for a seat, signed to prove its key."""

    version: Count
    key: PublicKey
    name: str
    visit_id: Token
    """Random for each stay at a table, which tells a returning guest from a second copy."""
    signature: Signature
    look: Count = 0
    """The number of the look that the newcomer would like, which only the game can read."""


class Heard(Message, frozen=True):
    """The knock is in order, and the host has it."""


class Signal(Message, frozen=True):
    """An offer or an answer. The host passes it on, and cannot alter it."""

    kind: SignalKind
    sender: PublicKey
    receiver: PublicKey
    attempt: Count
    sdp: Annotated[str, Meta(pattern=r"\A[ !#-\[\]-~\r\n]{0,3000}\Z")]
    """Plain and short, so that passing it on can't take the receiver over `MESSAGE_LIMIT`."""
    signature: Signature = "0" * 128

    def signed(self, credentials: Credentials, visit_id: str) -> "Signal":
        """`visit_id` is the receiver's, so that the signal is no good at any other table."""
        return msgspec.structs.replace(self, signature=credentials.sign(self._covered(visit_id)))

    def is_genuine(self, credentials: Credentials, visit_id: str) -> bool:
        return credentials.verify(self.sender, self._covered(visit_id), self.signature)

    def _covered(self, visit_id: str) -> bytes:
        fields = visit_id, self.kind, self.sender, self.receiver, self.attempt, self.sdp
        return b"triad-lantern/1/signal\0" + encode(fields)


def knock_proof(greeting: Greeting, name: str, visit_id: str) -> bytes:
    """The bytes that a knock signs."""
    return b"triad-lantern/1/knock\0" + encode((greeting.challenge, greeting.host, name, visit_id))


def encode(message: object) -> bytes:
    return msgspec.json.encode(message)


def decode(data: bytes | str, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadMessage(str(error)) from None


VERSIONED = msgspec.json.Decoder(Versioned)
