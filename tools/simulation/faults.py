"""What can go wrong with one seat, and what the others should then conclude."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import dropwhile
from random import Random
from typing import NamedTuple

from lantern.protocol.messages import RECEIPT_STEP
from lantern.protocol.snapshot import Reason
from lantern.rules.scoring import ROUNDS

START = -1
"""In place of a step: before the charter is sent."""

Link = tuple[int, int]
"""One direction: the sender's seat, and then the receiver's."""


class Kind(StrEnum):
    """Each thing that can be made to go wrong."""

    # Mishaps of a seat whose software is honest.
    LEAVE = "leave"
    BACKGROUND = "background"
    CRASH = "crash"
    KILL = "kill"
    POWER_CUT = "power-cut"
    FREEZE = "freeze"
    SLEEP = "sleep"
    CLOSE_LINKS = "close-links"
    NEVER_CONFIRM = "never-confirm"
    SESSION_LIMIT = "session-limit"
    FULL_DISK = "full-disk"
    # Mishaps of its links, for which neither end is to blame.
    CUT_LINKS = "cut-links"
    CUT_INWARD = "cut-inward"
    CUT_OUTWARD = "cut-outward"
    PARTITION = "partition"
    OUTAGE = "outage"
    OUTAGE_OUTWARD = "outage-outward"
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
        return self in _CHEATS

    @property
    def is_sudden(self) -> bool:
        """Whether it is a mishap that strikes at one moment."""
        return not self.cheats and self not in (Kind.NEVER_CONFIRM, Kind.SESSION_LIMIT)

    @property
    def strikes_links(self) -> bool:
        return self in DISTURBANCES


_CHEATS = frozenset(dropwhile(lambda kind: kind is not Kind.WITHHOLD_ACCEPT, Kind))


class Disturbance(NamedTuple):
    """What a fault does to each link that it strikes. A pair is the least and the most seconds."""

    lasts: tuple[float, float] = 12, 15
    """By default, for longer than any seat waits."""
    delay: tuple[float, float] | None = None
    """None if nothing gets through while it lasts."""
    ragged: float = 0.0


DISTURBANCES = {
    Kind.CUT_LINKS: Disturbance(),
    Kind.CUT_INWARD: Disturbance(),
    Kind.CUT_OUTWARD: Disturbance(),
    Kind.PARTITION: Disturbance(),
    Kind.OUTAGE: Disturbance(lasts=(5, 5)),
    Kind.OUTAGE_OUTWARD: Disturbance(lasts=(3, 5)),
    Kind.DROP_OUT: Disturbance(lasts=(3, 15), ragged=3),
    Kind.SLOW_LINKS: Disturbance(lasts=(8, 25), delay=(2, 9)),
}


REASONS: dict[Kind, Reason | None] = {
    Kind.LEAVE: Reason.LEFT,
    Kind.BACKGROUND: Reason.BACKGROUNDED,
    Kind.CRASH: Reason.CRASHED,
    Kind.KILL: Reason.NO_ANSWER,
    Kind.POWER_CUT: Reason.NO_ANSWER,
    Kind.FREEZE: Reason.NO_ANSWER,
    Kind.SLEEP: Reason.NO_ANSWER,
    Kind.CLOSE_LINKS: Reason.NO_ANSWER,
    Kind.CUT_LINKS: Reason.NO_ANSWER,
    Kind.OUTAGE: None,
    Kind.OUTAGE_OUTWARD: None,
    Kind.FULL_DISK: None,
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


LEAVING = Kind.LEAVE, Kind.BACKGROUND, Kind.CRASH
"""The mishaps that a seat admits to as it goes."""
SURVIVABLE = {kind for kind, reason in REASONS.items() if reason is None}


@dataclass(frozen=True, slots=True)
class Fault:
    """One thing that goes wrong, with its seat and moment."""

    kind: Kind
    seat: int
    round: int = 1
    victims: frozenset[int] | None = None
    """The seats that a cheat or a cut touches. None means all."""
    step: int | None = None
    """A mishap strikes as this step begins, or at `START`. By default, as the round opens."""
    delay: float = 0.0
    """Seconds after that."""

    @property
    def strikes_at(self) -> int:
        return 3 * self.round - 2 if self.step is None else self.step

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
        if self.kind in (Kind.CUT_OUTWARD, Kind.OUTAGE_OUTWARD):
            return outward
        return inward if self.kind is Kind.CUT_INWARD else outward + inward


def random_fault(rng: Random, seat: int, seats: int) -> Fault:
    others = [other for other in range(seats) if other != seat]
    some = frozenset(rng.sample(others, rng.randint(1, len(others))))
    # Half of all faults are of the links, since there the timing decides who is named.
    kind = rng.choice(rng.choice([list(DISTURBANCES), [k for k in Kind if not k.strikes_links]]))
    victims = rng.choice([None, None, some, frozenset({rng.choice(others)})])
    # The two ends of a game are where it meets the lobby and the tally.
    step = rng.choices([START, rng.randint(0, RECEIPT_STEP), RECEIPT_STEP], [1, 5, 3])[0]
    delay = rng.choice([0, 0, rng.random() * 0.3])
    return Fault(kind, seat, rng.randint(1, ROUNDS), victims, step, delay)
