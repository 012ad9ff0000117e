"""What a host and its admitted guests tell each other outside a session.

Rosters and reports travel by signalling, and all else over the links. Links outlast a session, so
each payload on one starts with the number of the session that it is for, or with 0 for the lobby.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.json import Decoder

from lantern.protocol import canonical
from lantern.protocol.canonical import Hex32, Integer
from lantern.protocol.charter import MAX_SEATS, Deadlines, is_name
from lantern.protocol.looks import LOOKS, Look
from lantern.protocol.messages import Abort, SeatNumber, Signed
from lantern.protocol.names import harmless, is_blank
from lantern.protocol.snapshot import Player
from signalling.messages import Count, Message, PublicKey, Signal, Signature, Token, encode

LOBBY = 0
"""The session number of a payload that is for the lobby."""
GAME_LIMIT = 500
"""A table closes after this many games, so that its record is bounded and none is forgotten."""
_NUMBER_BYTES = 4

GameNumber = Annotated[int, Meta(ge=1, le=GAME_LIMIT)]
LookNumber = Annotated[int, Meta(ge=0, lt=len(LOOKS))]
_BY_SEAT = Meta(min_length=1, max_length=MAX_SEATS)


def numbered(number: int, data: bytes) -> bytes:
    return number.to_bytes(_NUMBER_BYTES) + data


def unnumbered(payload: bytes) -> tuple[int, bytes]:
    return int.from_bytes(payload[:_NUMBER_BYTES]), payload[_NUMBER_BYTES:]


def as_payload(message: "LinkMessage") -> bytes:
    return numbered(LOBBY, encode(message))


def is_safe_name(name: str) -> bool:
    """Whether a name is short enough, shows something, and is safe to show as it is."""
    return is_name(name) and harmless(name) == name and not is_blank(name)


class Seated(Struct, frozen=True, forbid_unknown_fields=True, array_like=True):
    """Who holds a seat. As an array, so that a full roster fits in one TCP segment."""

    key: PublicKey
    name: str
    visit_id: Token
    look_number: LookNumber

    def __post_init__(self) -> None:
        if not is_safe_name(self.name):
            raise ValueError("a seat has a name that can't be shown")

    @property
    def player(self) -> Player:
        return Player(self.name, self.key)

    @property
    def look(self) -> Look:
        return LOOKS[self.look_number]


class Member(Seated, frozen=True):
    """One seat of a roster."""

    ready: bool
    unlinked: Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_SEATS)]
    """The seats to which this one has no direct link."""
    is_on_tunnel: bool = False
    """Whether it reached the host by a tunnel."""


def _check_keys(seats: tuple[Seated, ...]) -> None:
    if len({seat.key for seat in seats}) < len(seats):
        raise ValueError("one key holds two seats")


class Seal(Struct, frozen=True, forbid_unknown_fields=True):
    """The host's signed word, to the seats with these visit ids, of how the evening stands."""

    session: GameNumber
    """Which of this table's sessions comes next."""
    head: Hex32
    """The digest of the last game's lineup, or random bytes before the first."""
    visit_ids: Annotated[tuple[Token, ...], _BY_SEAT]
    signature: Signature = "0" * 128

    @property
    def signed_bytes(self) -> bytes:
        return canonical.labelled("seal", encode((self.session, self.head, self.visit_ids)))


# By signalling.


class Roster(Message, frozen=True):
    """The lobby as the host sees it."""

    session: GameNumber
    head: Hex32
    signature: Signature
    """These three, with the members' visit ids, are the seal."""
    revision: Count
    """Changes whenever the seats or their looks do."""
    members: Annotated[tuple[Member, ...], _BY_SEAT]
    stuck: tuple[SeatNumber, SeatNumber] | None
    """Two seats that have been trying to link for too long."""

    def __post_init__(self) -> None:
        _check_keys(self.members)
        named = [*(self.stuck or ()), *(seat for m in self.members for seat in m.unlinked)]
        if any(seat >= len(self.members) for seat in named):
            raise ValueError("there is no such seat")

    @property
    def seal(self) -> Seal:
        visit_ids = tuple(member.visit_id for member in self.members)
        return Seal(self.session, self.head, visit_ids, self.signature)


class Report(Message, frozen=True):
    """A guest's own state. The host starts only when all have seen the latest revision."""

    revision: Count
    ready: bool
    nonce: Hex32
    linked: Annotated[frozenset[PublicKey], Meta(max_length=MAX_SEATS)]
    wish: LookNumber = 0
    """The look that it would like."""


# Over the links.


class Start(Message, frozen=True):
    """The host begins this session."""

    session: GameNumber


class Reopened(Message, frozen=True):
    """The host's port is open again for another session."""

    port: Annotated[int, Meta(ge=1, le=65535)]


class Unseated(Message, frozen=True):
    """The host's word to a guest that has lost its seat, and has no connection to be told by."""

    reason: Literal["cheated", "removed"]


class PlayAgain(Message, frozen=True):
    """Any seat's word that it wants another game after this session."""

    session: GameNumber


class Vouch(Message, frozen=True):
    """What the host told this guest of the evening. It is a guest's first word to each other."""

    seal: Seal
    has_played: bool
    """Whether the guest sat down to the last game, and so knows the head for itself."""


class Lineup(Message, frozen=True):
    """Who sat down to one of a table's games."""

    number: GameNumber
    previous: Hex32
    """The evening's head before this game."""
    seats: Annotated[tuple[Seated, ...], _BY_SEAT]

    def __post_init__(self) -> None:
        _check_keys(self.seats)

    @property
    def digest(self) -> str:
        """The host's nonce in this game's charter, and then the evening's head."""
        return canonical.digest("lineup", canonical.encode(self)).hex()

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(seat.player for seat in self.seats)

    @property
    def looks(self) -> tuple[Look, ...]:
        return tuple(seat.look for seat in self.seats)


class Result(Message, frozen=True):
    """A game's charter and all of its receipts, less what they repeat and what its lineup has."""

    nonces: Annotated[tuple[Hex32, ...], _BY_SEAT]
    limits: Deadlines | None
    chain: Hex32
    points: tuple[Integer, ...]
    signatures: tuple[Signature, ...]

    def __post_init__(self) -> None:
        if not len(self.nonces) == len(self.points) == len(self.signatures):
            raise ValueError("a result needs points and a signature for each seat")


class Stop(Message, frozen=True):
    """A game's charter, less what its lineup has, and an abort that one of its seats signed."""

    nonces: Annotated[tuple[Hex32, ...], _BY_SEAT]
    limits: Deadlines | None
    abort: Signed

    def __post_init__(self) -> None:
        if not isinstance(self.abort.body, Abort):
            raise ValueError("a stop holds an abort")


Proof = Result | Stop
"""How a game ended. Its first nonce is the digest of that game's lineup."""
EveningRecord = Lineup | Proof
"""A part of the evening, which any seat may pass on and each checks."""
LinkMessage = Start | Reopened | Unseated | PlayAgain | Vouch | EveningRecord

FROM_HOST: Decoder[Roster | Signal] = Decoder(Roster | Signal)
FROM_GUEST: Decoder[Report | Signal] = Decoder(Report | Signal)
OVER_LINK: Decoder[LinkMessage] = Decoder(LinkMessage)
