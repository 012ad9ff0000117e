"""What a host and its admitted guests tell each other about the lobby.

Rosters and reports travel by signalling, and notes over the links. Links outlast a session, so each
payload on one starts with the number of the session that it is for, or with 0 if it is a note.

The first release leaves a table on any signalling message or field that it doesn't know, but it
ignores a note of an unknown type. So whatever is new must be a note.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.json import Decoder

from lantern.protocol.charter import MAX_SEATS, is_name
from lantern.protocol.names import harmless
from lantern.protocol.snapshot import Player
from signalling.messages import Count, Message, PublicKey, Signal, Token, encode

NOTE = 0
WINNERS_LIMIT = 100
"""So that a tally always fits in one message."""
_NUMBER_BYTES = 4

Nonce = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]


def numbered(number: int, data: bytes) -> bytes:
    return number.to_bytes(_NUMBER_BYTES) + data


def unnumbered(payload: bytes) -> tuple[int, bytes]:
    return int.from_bytes(payload[:_NUMBER_BYTES]), payload[_NUMBER_BYTES:]


def as_payload(note: "Note") -> bytes:
    return numbered(NOTE, encode(note))


def is_safe_name(name: str) -> bool:
    """Whether a name is short enough, and safe to show as it is. It may yet look blank."""
    return is_name(name) and harmless(name) == name and bool(name.strip())


class Member(Struct, frozen=True, forbid_unknown_fields=True):
    """One seat of a roster."""

    key: PublicKey
    name: str
    visit: Token
    ready: bool
    unlinked: Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_SEATS)]
    """The seats to which this one has no direct link."""

    def __post_init__(self) -> None:
        if not is_safe_name(self.name):
            raise ValueError("a seat has a name that can't be shown")

    @property
    def player(self) -> Player:
        return Player(self.name, self.key)


class Roster(Message, frozen=True):
    """The lobby as the host sees it."""

    session: Count
    """Which of this table's sessions comes next, from 1."""
    revision: Count
    """Changes whenever the seats do."""
    members: Annotated[tuple[Member, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    stuck: tuple[SeatNumber, SeatNumber] | None
    """Two seats that have been trying to link for too long."""

    def __post_init__(self) -> None:
        if len({member.key for member in self.members}) < len(self.members):
            raise ValueError("one key holds two seats")
        named = [*(self.stuck or ()), *(seat for m in self.members for seat in m.unlinked)]
        if any(seat >= len(self.members) for seat in named):
            raise ValueError("there is no such seat")


class Report(Message, frozen=True):
    """A guest's own state. The host starts only when all have seen the latest revision."""

    revision: Count
    ready: bool
    nonce: Nonce
    linked: Annotated[frozenset[PublicKey], Meta(max_length=MAX_SEATS)]


class Start(Message, frozen=True):
    session: Count


class Reopened(Message, frozen=True):
    """Signalling is open again for another session."""

    port: Annotated[int, Meta(ge=1, le=65535)]


class Tally(Message, frozen=True):
    """The games that a table has finished, and who won how many."""

    session: Count
    """The last one counted."""
    games: Count
    wins: Annotated[dict[PublicKey, Count], Meta(max_length=WINNERS_LIMIT)]


class Again(Message, frozen=True):
    """Any seat's word that it wants another game after this session."""

    session: Count


class Unreached(Message, frozen=True):
    """Any seat's word, during a session, of the seats that it can't reach."""

    session: Count
    seats: Annotated[frozenset[SeatNumber], Meta(max_length=MAX_SEATS)]


Note = Start | Reopened | Tally | Again | Unreached

FROM_HOST: Decoder[Roster | Signal] = Decoder(Roster | Signal)
FROM_GUEST: Decoder[Report | Signal] = Decoder(Report | Signal)
OVER_LINK: Decoder[Note] = Decoder(Note)
