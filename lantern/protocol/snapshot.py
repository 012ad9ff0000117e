"""A session at one moment, as immutable values. The table and the replay viewer draw from these.

Seats are numbered from 0 in charter order, and rounds from 1. Times are the local monotonic clock.
"""

from dataclasses import dataclass
from enum import StrEnum

from lantern.rules.draft import Draft
from lantern.rules.predictions import Roll
from lantern.rules.scoring import ROUNDS, STARTING_POINTS, ranks


class Outcome(StrEnum):
    """Whether a session has a result, has ended with none, or neither."""

    COMPLETE = "complete"
    ABORTED = "aborted"
    UNFINISHED = "unfinished"


class Reason(StrEnum):
    """Why a session ended with no result."""

    LEFT = "left"
    BACKGROUNDED = "backgrounded"
    CRASHED = "crashed"
    MISSED_DEADLINE = "missed-deadline"
    NO_ANSWER = "no-answer"
    WITHHELD = "withheld"
    INVALID_MESSAGE = "invalid-message"
    FALSE_REVEAL = "false-reveal"
    EQUIVOCATION = "equivocation"
    SESSION_LIMIT = "session-limit"


@dataclass(frozen=True, slots=True)
class Player:
    """A name and a public key."""

    name: str
    """Exactly as signed: pass it through `harmless` before showing it."""
    key: str


@dataclass(frozen=True, slots=True)
class Round:
    """A round whose reveals have all been checked. Tuples other than the dice's go by seat."""

    number: int
    dice: Roll
    winners: tuple[str, ...]
    drafts: tuple[Draft, ...]
    nets: tuple[int, ...]
    points: tuple[int, ...]
    commitments: tuple[str, ...]
    salts: tuple[str, ...]
    digest: str
    drawn: tuple[int, ...]
    """The digest's bytes that were read for the dice, rejected ones included."""


@dataclass(frozen=True, slots=True)
class Ending:
    """Who ended a session with no result, and why."""

    reason: Reason
    reporter: int
    about: int | None
    proven: bool
    """Whether the concerned seat's own signatures show it. Otherwise it is only a report."""
    explanation: str
    """Who and why, in a harmless sentence or two."""


@dataclass(frozen=True, slots=True)
class Game:
    """What the signed messages establish, for a session in play or one read from a transcript."""

    session: str
    code: str
    """The session id's first 120 bits as 24 characters, for people to compare."""
    players: tuple[Player, ...]
    rounds: tuple[Round, ...] = ()
    outcome: Outcome = Outcome.UNFINISHED
    ending: Ending | None = None

    @property
    def points(self) -> tuple[int, ...]:
        return self.points_after(len(self.rounds))

    def points_after(self, rounds: int) -> tuple[int, ...]:
        return self.rounds[rounds - 1].points if rounds else (STARTING_POINTS,) * len(self.players)

    @property
    def is_rolled_out(self) -> bool:
        """Whether every round is rolled, so that only the receipts can be missing."""
        return len(self.rounds) == ROUNDS

    @property
    def ranks(self) -> tuple[int, ...] | None:
        return ranks(self.points) if self.outcome is Outcome.COMPLETE else None


@dataclass(frozen=True, slots=True)
class Quiet:
    """A seat that has been silent, or has held up a step, for long enough to be named.

    A seat that has lost all of its peers lists itself in their place.
    """

    seat: int
    until: float
    """When the session will end, unless the seat is heard from."""


@dataclass(frozen=True, slots=True)
class CutOff:
    """A seat seems to have lost contact with everyone."""

    about: int
    witnesses: tuple[int, ...] = ()
    """For a peer, whom this seat can't reach: the other peers, who all say that they can't."""


@dataclass(frozen=True, slots=True)
class LostContact:
    """One seat says that it cannot reach another. The cause may be at either end."""

    reporter: int
    about: int


@dataclass(frozen=True, slots=True)
class Stuck:
    """A seat that owes a message says that it must first hear from a third seat."""

    reporter: int
    about: int


ContactFinding = CutOff | LostContact | Stuck


@dataclass(frozen=True, slots=True)
class Snapshot:
    """One seat's view of a session in play."""

    game: Game
    me: int
    confirmed: tuple[bool, ...]
    """Which seats have committed in the open round."""
    sealed: Draft | None = None
    """This seat's confirmed draft for the open round."""
    can_confirm: bool = False
    result_until: float | None = None
    """When the last roll must give way to the open round. None in solo and in round 1."""
    deadline: float | None = None
    """When the open round's time to confirm runs out. None in solo."""
    quiet: tuple[Quiet, ...] = ()
    finding: ContactFinding | None = None
    """What this seat knows of the cause: of the most urgent wait, or in the end of the abort."""

    @property
    def round(self) -> int:
        """The open round, or the last one once all have been rolled."""
        return min(len(self.game.rounds) + 1, ROUNDS)
