"""What can go wrong with one seat, and what the others should then conclude."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

from lantern.protocol.snapshot import Reason
from lantern.rules.scoring import ROUNDS


class Kind(StrEnum):
    # Mishaps of a seat whose software is honest.
    LEAVE = "leave"
    BACKGROUND = "background"
    CRASH = "crash"
    KILL = "kill"
    FREEZE = "freeze"
    CLOSE_LINKS = "close-links"
    CUT_LINKS = "cut-links"
    OUTAGE = "outage"
    NEVER_CONFIRM = "never-confirm"
    SESSION_LIMIT = "session-limit"
    # Cheats.
    WITHHOLD_ACCEPT = "withhold-accept"
    WITHHOLD_COMMIT = "withhold-commit"
    WITHHOLD_LOCK = "withhold-lock"
    WITHHOLD_REVEAL = "withhold-reveal"
    WITHHOLD_RECEIPT = "withhold-receipt"
    TWO_COMMITMENTS = "two-commitments"
    FALSE_LOCK = "false-lock"
    FALSE_REVEAL = "false-reveal"
    FALSE_RECEIPT = "false-receipt"
    GARBAGE = "garbage"
    BAD_SIGNATURE = "bad-signature"
    IMPERSONATE = "impersonate"
    OUT_OF_TURN = "out-of-turn"
    REPEAT = "repeat"

    @property
    def cheats(self) -> bool:
        kinds = list(Kind)
        return kinds.index(self) >= kinds.index(Kind.WITHHOLD_ACCEPT)


REASONS: dict[Kind, Reason | None] = {
    Kind.LEAVE: Reason.LEFT,
    Kind.BACKGROUND: Reason.BACKGROUNDED,
    Kind.CRASH: Reason.CRASHED,
    Kind.KILL: Reason.NO_ANSWER,
    Kind.FREEZE: Reason.NO_ANSWER,
    Kind.CLOSE_LINKS: Reason.NO_ANSWER,
    Kind.CUT_LINKS: Reason.NO_ANSWER,
    Kind.OUTAGE: None,
    Kind.NEVER_CONFIRM: Reason.MISSED_DEADLINE,
    Kind.SESSION_LIMIT: Reason.SESSION_LIMIT,
    Kind.WITHHOLD_ACCEPT: Reason.WITHHELD,
    Kind.WITHHOLD_COMMIT: Reason.MISSED_DEADLINE,
    Kind.WITHHOLD_LOCK: Reason.WITHHELD,
    Kind.WITHHOLD_REVEAL: Reason.WITHHELD,
    Kind.WITHHOLD_RECEIPT: Reason.WITHHELD,
    Kind.TWO_COMMITMENTS: Reason.EQUIVOCATION,
    Kind.FALSE_LOCK: Reason.EQUIVOCATION,
    Kind.FALSE_REVEAL: Reason.FALSE_REVEAL,
    Kind.FALSE_RECEIPT: Reason.INVALID_MESSAGE,
    Kind.GARBAGE: Reason.INVALID_MESSAGE,
    Kind.BAD_SIGNATURE: Reason.INVALID_MESSAGE,
    Kind.IMPERSONATE: Reason.INVALID_MESSAGE,
    Kind.OUT_OF_TURN: Reason.INVALID_MESSAGE,
    Kind.REPEAT: None,
}
"""How a session ends when the fault meets every other seat. None if it must be survived."""


@dataclass(frozen=True, slots=True)
class Fault:
    kind: Kind
    seat: int
    round: int = 1
    victims: frozenset[int] | None = None
    """The seats that a cheat or a cut touches. None means all."""
    midway: bool = False
    """A mishap strikes somewhere in the round's exchange, and not as the round opens."""

    def touches(self, seat: int) -> bool:
        return seat != self.seat and (self.victims is None or seat in self.victims)


def random_fault(rng: Random, seat: int, seats: int) -> Fault:
    others = [other for other in range(seats) if other != seat]
    some = frozenset(rng.sample(others, rng.randint(1, len(others))))
    kind, number = rng.choice(list(Kind)), rng.randint(1, ROUNDS)
    return Fault(kind, seat, number, rng.choice([None, some]), rng.random() < 0.5)
