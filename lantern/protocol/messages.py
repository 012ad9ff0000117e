"""A session's messages. docs/reference/transcript.md fixes the bytes of the signed ones."""

from typing import Annotated

import msgspec
from msgspec import Meta

from lantern.phrases import Phrase, trc
from lantern.protocol import canonical
from lantern.protocol.canonical import Hex32, Hex64, Integer, Malformed, Shape
from lantern.protocol.charter import MAX_SEATS, Charter
from lantern.protocol.keys import SigningKey
from lantern.protocol.snapshot import Reason
from lantern.rules.scoring import ROUNDS

WIRE_VERSION = 2
"""Raised for any change to what copies send each other. Only equal versions share a table."""
MESSAGE_LIMIT = 16 * 1024
SALT_BYTES = 32

# Steps are numbered: accept, then commit, lock and reveal for each round, then receipt.
ACCEPT_STEP = 0
RECEIPT_STEP = 3 * ROUNDS + 1

SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
RoundNumber = Annotated[int, Meta(ge=1, le=ROUNDS)]
# Wider than a legal draft, so that an illegal one can be quoted as evidence against its signer.
Choices = Annotated[
    dict[Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,16}\Z")], Integer], Meta(max_length=50)
]


class Statement(Shape, frozen=True):
    """The body of a signed message."""

    session: Hex32
    seat: SeatNumber


class Accept(Statement, frozen=True, tag="accept"):
    """The seat agrees to the charter."""


class Commit(Statement, frozen=True, tag="commit"):
    """A hash that binds the seat to its choices and salt, without showing them."""

    round: RoundNumber
    commitment: Hex32


class Lock(Statement, frozen=True, tag="lock"):
    """Every seat's commitment, as this seat received it."""

    round: RoundNumber
    commitments: Annotated[tuple[Hex32, ...], Meta(max_length=MAX_SEATS)]


class Reveal(Statement, frozen=True, tag="reveal"):
    """The choices and salt behind the seat's commitment."""

    round: RoundNumber
    choices: Choices
    salt: Hex32


class Receipt(Statement, frozen=True, tag="receipt"):
    """The seat's signature on all five rounds and the final points."""

    chain: Hex32
    points: Annotated[tuple[Integer, ...], Meta(max_length=MAX_SEATS)]


class Abort(Statement, frozen=True, tag="abort"):
    """The seat ends the session with no result, and says why."""

    reason: Reason
    about: SeatNumber | None
    evidence: "Annotated[tuple[Signed, ...], Meta(max_length=MAX_SEATS + 1)]"

    def __post_init__(self) -> None:
        if any(isinstance(quoted.body, Abort) for quoted in self.evidence):
            raise ValueError("an abort cannot be evidence")


Move = Accept | Commit | Lock | Reveal | Receipt
"""A statement that belongs to one step."""


class Signed(Shape, frozen=True, tag="signed"):
    """A statement with its seat's signature."""

    body: Move | Abort
    signature: Hex64


class Proposal(Shape, frozen=True, tag="proposal"):
    """The charter, from the host."""

    charter: Charter


class Heartbeat(Shape, frozen=True, tag="heartbeat"):
    """A sign of life, with where its sender stands."""

    session: Hex32 | None
    step: Annotated[int, Meta(ge=ACCEPT_STEP, le=RECEIPT_STEP)]
    awaiting: Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_SEATS)]
    unreached: Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_SEATS)]
    """The seats that its sender can't reach."""


class Withdrawal(Shape, frozen=True, tag="withdrawal"):
    """Stands in for the abort of a seat that has no charter, and so no session to sign for."""

    nonce: Hex32
    reason: Reason
    about: SeatNumber | None


SessionMessage = Signed | Proposal | Heartbeat | Withdrawal

KIND_NAMES: dict[type[Statement], Phrase] = {
    # Translators: A seat agrees to the game's players and rules.
    Accept: trc("a kind of signed message", "accept"),
    # Translators: A seat seals its choices, without showing them.
    Commit: trc("a kind of signed message", "commit"),
    # Translators: A seat lists everyone's sealed choices, so that none can be changed.
    Lock: trc("a kind of signed message", "lock"),
    # Translators: A seat shows the choices that it sealed.
    Reveal: trc("a kind of signed message", "reveal"),
    # Translators: A seat signs the final points. It has nothing to do with payment.
    Receipt: trc("a kind of signed message", "receipt"),
    # Translators: A seat ends the game early.
    Abort: trc("a kind of signed message", "abort"),
}
_ROUND_STEPS: dict[type[Statement], Phrase] = {
    Commit: trc("a step's name", "round {round} commit"),
    Lock: trc("a step's name", "round {round} lock"),
    Reveal: trc("a step's name", "round {round} reveal"),
}

_DECODER: "msgspec.json.Decoder[SessionMessage]" = msgspec.json.Decoder(SessionMessage)


def parse(data: bytes) -> SessionMessage:
    if len(data) > MESSAGE_LIMIT:
        raise Malformed(f"the message is over {MESSAGE_LIMIT} bytes")
    return canonical.decode(_DECODER, data)


def kind(body: Statement) -> str:
    return str(body.__struct_config__.tag)


def sign(key: SigningKey, body: Move | Abort) -> Signed:
    return Signed(body, key.sign(canonical.labelled(kind(body), canonical.encode(body))))


def step_of(move: Move) -> int:
    if isinstance(move, Commit):
        return 3 * move.round - 2
    if isinstance(move, Lock):
        return 3 * move.round - 1
    if isinstance(move, Reveal):
        return 3 * move.round
    return ACCEPT_STEP if isinstance(move, Accept) else RECEIPT_STEP


def due_at(step: int) -> type[Move]:
    """The kind of message that a step takes."""
    if step == ACCEPT_STEP:
        return Accept
    return Receipt if step >= RECEIPT_STEP else (Reveal, Commit, Lock)[step % 3]


def round_at(step: int) -> int | None:
    return (step + 2) // 3 if ACCEPT_STEP < step < RECEIPT_STEP else None


def step_name(step: int) -> str:
    due, number = due_at(step), round_at(step)
    return _ROUND_STEPS[due].given(round=number) if number else KIND_NAMES[due]
