"""The one set of checks. It holds no key and no clock: signed messages in, dice and points out.

A seat in play and a verifier reading a file both feed a ledger, so they cannot disagree on a rule.
"""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from lantern.phrases import Explained, tr, trc
from lantern.protocol import dice
from lantern.protocol.canonical import digest, encode, labelled
from lantern.protocol.charter import Charter, session_code
from lantern.protocol.keys import is_signed
from lantern.protocol.messages import (
    KIND_NAMES,
    RECEIPT_STEP,
    Abort,
    Commit,
    Lock,
    Move,
    Receipt,
    Reveal,
    Signed,
    due_at,
    kind,
    step_name,
    step_of,
)
from lantern.protocol.records import Record, Rolled
from lantern.protocol.snapshot import Ending, Game, Outcome, Round
from lantern.rules.draft import Draft, IllegalDraft
from lantern.rules.predictions import winners
from lantern.rules.scoring import net


class Check(StrEnum):
    """What a message or a transcript can fail. The values appear in `lantern verify`."""

    SYNTAX = "syntax"
    SHAPE = "shape"
    SESSION = "session"
    SEAT = "seat"
    SIGNATURE = "signature"
    ORDER = "order"
    LOCK = "lock"
    REVEAL = "reveal"
    DRAFT = "draft"
    RECEIPT = "receipt"
    ROLL = "roll"
    END = "end"

    @property
    def label(self) -> str:
        return _CHECK_LABELS[self]


_CHECK_LABELS = {
    Check.SYNTAX: trc("a check's name", "syntax"),
    # Translators: That a record has the right fields.
    Check.SHAPE: trc("a check's name", "shape"),
    # Translators: That a message belongs to this game.
    Check.SESSION: trc("a check's name", "session"),
    Check.SEAT: trc("a check's name", "seat"),
    Check.SIGNATURE: trc("a check's name", "signature"),
    # Translators: That the records come in the right sequence.
    Check.ORDER: trc("a check's name", "order"),
    Check.LOCK: trc("a check's name", "lock"),
    Check.REVEAL: trc("a check's name", "reveal"),
    # Translators: That a player's choices for a round are legal.
    Check.DRAFT: trc("a check's name", "draft"),
    Check.RECEIPT: trc("a check's name", "receipt"),
    # Translators: Of the dice.
    Check.ROLL: trc("a check's name", "roll"),
    Check.END: trc("a check's name", "end"),
}


class Violation(Explained):
    """A message has failed a check."""

    def __init__(self, check: Check, why: str) -> None:
        super().__init__(why)
        self.check = check


class Authentic(NamedTuple):
    """A message that its seat really signed for this session."""

    signed: Signed
    data: bytes
    """The body's canonical form."""


class Ledger:
    """The checked messages of one session, and the `game` that they establish."""

    def __init__(self, charter: Charter) -> None:
        self.charter = charter
        self.session = charter.session
        self.game = Game(self.session, session_code(self.session), charter.players)
        self.step = 0
        self._seats = range(len(charter.seats))
        self._held: list[dict[int, Authentic]] = [{} for _ in range(RECEIPT_STEP + 2)]
        self._chains = [self.session]
        self._commitments: tuple[str, ...] = ()
        self._drafts: dict[int, Draft] = {}

    @property
    def open_round(self) -> int:
        return len(self.game.rounds) + 1

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats whose message for this step is missing."""
        return tuple(seat for seat in self._seats if seat not in self._held[self.step])

    def held(self, step: int, seat: int) -> Signed | None:
        message = self._held[step].get(seat)
        return message.signed if message else None

    def messages(self, step: int) -> tuple[Signed, ...]:
        """What is held for a step, in seat order."""
        held = self._held[step]
        return tuple(held[seat].signed for seat in self._seats if seat in held)

    def commitment(self, seat: int, number: int, choices: Mapping[str, int], salt: str) -> str:
        sealed = {
            "session": self.session,
            "round": number,
            "seat": seat,
            "chain": self._chains[number - 1],
            "choices": choices,
            "salt": salt,
        }
        return digest("commitment", encode(sealed)).hex()

    def lock(self, seat: int) -> Lock:
        """What the seat must say in this lock step."""
        return Lock(self.session, seat, self.open_round, self._commitments)

    def receipt(self, seat: int) -> Receipt:
        """What the seat must say once all rounds are rolled."""
        return Receipt(self.session, seat, self._chains[-1], self.game.points)

    def authenticate(self, signed: Signed) -> Authentic:
        body = signed.body
        if body.session != self.session:
            detail = tr("the message and the header's charter are not of the same session")
            raise Violation(Check.SESSION, detail)
        about = body.about if isinstance(body, Abort) else None
        if body.seat not in self._seats or (about is not None and about not in self._seats):
            raise Violation(Check.SEAT, tr("the message names a seat that is not in the charter"))
        data = encode(body)
        key = self.charter.seats[body.seat].key
        if not is_signed(key, labelled(kind(body), data), signed.signature):
            # Translators: So that {kind} needs no article, say: this “{kind}” message.
            detail = tr("the signature does not fit this {kind}", kind=KIND_NAMES[type(body)])
            raise Violation(Check.SIGNATURE, detail)
        return Authentic(signed, data)

    def open(self, reveal: Reveal) -> Draft:
        """The draft behind a held commit."""
        commit = self._held[step_of(reveal) - 2][reveal.seat].signed.body
        assert isinstance(commit, Commit)
        sealed = self.commitment(reveal.seat, reveal.round, reveal.choices, reveal.salt)
        if sealed != commit.commitment:
            raise Violation(Check.REVEAL, tr("the choices and salt do not match the commitment"))
        try:
            return Draft.of(reveal.choices)
        except IllegalDraft as error:
            raise Violation(Check.DRAFT, error.why) from None

    def add(self, message: Authentic) -> tuple[Record, ...]:
        """Takes a message of the current step. If that finishes the step, gives its records."""
        body, held = message.signed.body, self._held[self.step]
        if isinstance(body, Abort) or step_of(body) != self.step or body.seat in held:
            # Translators: So that {step} needs no article, say: a “{step}” message.
            detail = tr("this is not a missing {step}", step=step_name(self.step))
            raise Violation(Check.ORDER, detail)
        self._check(body)
        held[body.seat] = message
        return self._finish_step() if len(held) == len(self._seats) else ()

    def close(self, ending: Ending) -> None:
        self.game = replace(self.game, outcome=Outcome.ABORTED, ending=ending)

    def _check(self, move: Move) -> None:
        if isinstance(move, Lock) and move.commitments != self._commitments:
            raise Violation(Check.LOCK, tr("the lock does not list this round's commitments"))
        if isinstance(move, Reveal):
            self._drafts[move.seat] = self.open(move)
        if isinstance(move, Receipt) and move != self.receipt(move.seat):
            raise Violation(Check.RECEIPT, tr("the receipt does not match the five rounds"))

    def _finish_step(self) -> tuple[Record, ...]:
        messages, due = self.messages(self.step), due_at(self.step)
        self.step += 1
        if due is Commit:
            commits = (m.body for m in messages if isinstance(m.body, Commit))
            self._commitments = tuple(commit.commitment for commit in commits)
        elif due is Reveal:
            salts = tuple(m.body.salt for m in messages if isinstance(m.body, Reveal))
            return (*messages, self._roll(salts))
        elif due is Receipt:
            self.game = replace(self.game, outcome=Outcome.COMPLETE)
        return messages

    def _roll(self, salts: tuple[str, ...]) -> Rolled:
        number = self.open_round
        block = dice.round_digest(self.session, number, salts)
        roll, drawn = dice.roll(block)
        drafts = tuple(self._drafts[seat] for seat in self._seats)
        nets = tuple(net(draft, roll) for draft in drafts)
        points = tuple(map(sum, zip(self.game.points, nets, strict=True)))
        won = winners(roll)
        rolled = Round(
            number, roll, won, drafts, nets, points, self._commitments, salts, block.hex(), drawn
        )
        self.game = replace(self.game, rounds=(*self.game.rounds, rolled))
        # Bodies only: a cheat can sign one body in two ways, and so would split the chain.
        steps = self._held[self.step - 3 : self.step]
        bodies = b"".join(held[seat].data for held in steps for seat in self._seats)
        self._chains.append(digest("chain", bytes.fromhex(self._chains[-1]) + bodies).hex())
        return Rolled(number, roll, won, points)
