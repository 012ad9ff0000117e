"""What can go wrong with one seat, and what the others should then conclude."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import NamedTuple

from lantern.protocol.messages import RECEIPT_STEP
from lantern.protocol.snapshot import Reason
from lantern.rules.scoring import ROUNDS
from tools.simulation.network import Link

START = -1
"""In place of a step: before the charter is sent."""


class Kind(StrEnum):
    """Each thing that can be made to go wrong."""

    # Mishaps of a seat whose software is honest.
    LEAVE = "leave"
    BACKGROUND = "background"
    CRASH = "crash"
    KILL = "kill"
    FREEZE = "freeze"
    CLOSE_LINKS = "close-links"
    NEVER_CONFIRM = "never-confirm"
    SESSION_LIMIT = "session-limit"
    # Mishaps of its links, for which neither end is to blame.
    CUT_LINKS = "cut-links"
    CUT_INWARD = "cut-inward"
    CUT_OUTWARD = "cut-outward"
    PARTITION = "partition"
    OUTAGE = "outage"
    DROP_OUT = "drop-out"
    SLOW_LINKS = "slow-links"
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
    FALSE_ABORT = "false-abort"
    FALSE_EXCUSE = "false-excuse"

    @property
    def cheats(self) -> bool:
        kinds = list(Kind)
        return kinds.index(self) >= kinds.index(Kind.WITHHOLD_ACCEPT)

    @property
    def is_sudden(self) -> bool:
        """Whether it is a mishap that strikes at one moment."""
        return not self.cheats and self not in (Kind.NEVER_CONFIRM, Kind.SESSION_LIMIT)

    @property
    def strikes_links(self) -> bool:
        return self in DISTURBANCES


class Disturbance(NamedTuple):
    """What a fault does to each link that it strikes. A pair is the least and the most seconds."""

    lasts: tuple[float, float] | None = None
    """None for ever."""
    delay: tuple[float, float] | None = None
    """None if nothing gets through while it lasts."""
    ragged: float = 0.0


DISTURBANCES = {
    Kind.CUT_LINKS: Disturbance(),
    Kind.CUT_INWARD: Disturbance(),
    Kind.CUT_OUTWARD: Disturbance(),
    Kind.PARTITION: Disturbance(),
    Kind.OUTAGE: Disturbance(lasts=(5, 5)),
    Kind.DROP_OUT: Disturbance(lasts=(3, 15), ragged=3),
    Kind.SLOW_LINKS: Disturbance(lasts=(15, 60), delay=(2, 9)),
}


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
"""How a session ends when the fault meets every other seat. None if it must be survived.

The faults that are not listed can end it in several ways, or not at all.
"""


@dataclass(frozen=True, slots=True)
class Fault:
    """One thing that goes wrong, with its seat and moment."""

    kind: Kind
    seat: int
    round: int = 1
    victims: frozenset[int] | None = None
    """The seats that a cheat or a cut touches. None means all."""
    midway: bool = False
    """A mishap strikes somewhere in the round's exchange, and not as the round opens."""
    step: int | None = None
    """If given, a mishap strikes just as the seat sends its message of this step, or at `START`."""

    def touches(self, seat: int) -> bool:
        return seat != self.seat and (self.victims is None or seat in self.victims)

    def links(self, seats: int) -> list[Link]:
        """Those that it strikes. In a partition, the victims are the far side."""
        if not self.kind.strikes_links:
            return []
        far = list(filter(self.touches, range(seats)))
        near = set(range(seats)) - set(far) if self.kind is Kind.PARTITION else {self.seat}
        outward = [(sender, to) for sender in sorted(near) for to in far]
        inward = [(to, sender) for sender, to in outward]
        return {Kind.CUT_INWARD: inward, Kind.CUT_OUTWARD: outward}.get(self.kind, outward + inward)


def random_fault(rng: Random, seat: int, seats: int) -> Fault:
    others = [other for other in range(seats) if other != seat]
    some = frozenset(rng.sample(others, rng.randint(1, len(others))))
    # Half of all faults are of the links, since there the timing decides who is named.
    kind = rng.choice(rng.choice([list(DISTURBANCES), [k for k in Kind if not k.strikes_links]]))
    victims = rng.choice([None, None, some, frozenset({rng.choice(others)})])
    step = rng.randint(START, RECEIPT_STEP) if rng.random() < 0.7 else None
    return Fault(kind, seat, rng.randint(1, ROUNDS), victims, rng.random() < 0.5, step)
