"""Everything that the table shows at one moment, whether of a game in play or of a replay."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from lantern.phrases import Phrase, trc
from lantern.protocol.looks import BY_SEAT, Look
from lantern.protocol.snapshot import Game, Outcome, Round
from lantern.rules.chances import Landed
from lantern.rules.draft import Draft
from lantern.rules.predictions import Roll
from lantern.rules.scoring import ROUNDS

Stake = tuple[int, str]
"""A seat, and the id of a prediction that it has points on."""


class Mood(Enum):
    """Which symbol and colour a seat's status takes."""

    WAITING = auto()
    LATE = auto()
    READY = auto()
    WON = auto()
    LOST = auto()
    LEVEL = auto()
    CHANCE = auto()
    SILENT = auto()


class SeatStatus(NamedTuple):
    """What a seat's card says beside its points."""

    mood: Mood
    wordings: tuple[str, ...] = ()
    """Longest first. If none fits, the mood's symbol stands alone."""
    share: float | None = None
    """How much of the card is filled, to show a chance."""


CONFIRMED = SeatStatus(Mood.READY, (trc("beside a player’s name", "confirmed"),))


class TimeLeft(NamedTuple):
    """What the round's clock reads."""

    label: Phrase
    """Its placeholders are for the time and the round."""
    round: int
    seconds: int
    urgent: bool = False

    @property
    def time(self) -> str:
        return f"{self.seconds // 60}:{self.seconds % 60:02}"

    @property
    def words(self) -> str:
        return self.label.given(time=self.time, round=self.round)


class Progress(NamedTuple):
    """How far each beat of a round's show has come, from 0 to 1. By default all are over."""

    chips: float = 1
    lantern: float = 1
    first_die: float = 1
    second_die: float = 1
    last_die: float = 1
    call: float = 1
    sweep: float = 1
    payout: float = 1
    summary: float = 1
    fanfare: float = 1

    @property
    def tumble(self) -> float:
        return (self.first_die + self.second_die + self.last_die) / 3

    @property
    def dice_landed(self) -> int:
        return (self.first_die, self.second_die, self.last_die).count(1)


AT_REST = Progress()


@dataclass(frozen=True)
class TableState:
    game: Game
    me: int
    """The player's seat. In a replay, the one that it follows unless another is picked."""
    round: int
    rolled: int
    """How many rolls may be shown. It lags the game during a show."""
    draft: Draft
    """The player's own, until it is revealed."""
    points: tuple[int, ...]
    statuses: tuple[SeatStatus, ...]
    dice: Roll | None
    """None before the first roll."""
    revealed: Round | None = None
    """The round whose chips are on the board."""
    progress: Progress = AT_REST
    arriving: Mapping[Stake, float] = field(default_factory=dict)
    """How far each chip that isn't down yet has flown from its owner's card."""
    paying: Mapping[Stake, float] = field(default_factory=dict)
    """How far each win that is on its way has flown to its owner's card."""
    picked: int | None = None
    """A seat whose chips are shown alone."""
    choosing: bool = False
    clock: TimeLeft | None = None
    best: int | None = None
    """In solo, the personal best."""
    is_replay: bool = False
    is_practice: bool = False
    looks: tuple[Look, ...] = BY_SEAT

    @property
    def landed(self) -> Landed:
        """The revealed round's dice that have come to rest."""
        return self.revealed.dice[: self.progress.dice_landed] if self.revealed else ()

    def landed_by(self, lag: float) -> Landed:
        """The same for a part of the table that takes each die in that far into the next beat.

        So the news runs across the table, and no one frame has to draw all of it.
        """
        landed, beats = self.landed, self.progress
        since = (0, beats.second_die, beats.last_die, beats.call)[len(landed)]
        return landed[:-1] if 0 < since < lag else landed

    @property
    def result(self) -> Round | None:
        """The revealed round, once its dice have been seen."""
        return self.revealed if self.progress.last_die == 1 else None

    @property
    def paid_out(self) -> Round | None:
        """The revealed round, once its points have been counted."""
        return self.revealed if self.progress.payout == 1 else None

    @property
    def settled(self) -> int:
        """How many rounds have been paid out."""
        return self.revealed.number - (not self.paid_out) if self.revealed else self.rolled

    @property
    def you(self) -> int | None:
        return None if self.is_replay else self.me

    def is_rival(self, seat: int) -> bool:
        return seat != self.you and len(self.points) > 1

    @property
    def shown(self) -> int:
        """The seat whose wins and losses the board and the breakdown show."""
        return self.me if self.picked is None else self.picked

    @property
    def drafts(self) -> dict[int, Draft]:
        """By seat, those whose chips are on the board. The shown seat's comes first."""
        if self.revealed is None:
            return {self.shown: self.draft}
        others = dict(enumerate(self.revealed.drafts)) if self.picked is None else {}
        return {self.shown: self.revealed.drafts[self.shown]} | others

    @property
    def awaits_finale(self) -> bool:
        """Whether the last dice are down, so that the rivals' totals would give the winner away."""
        is_last = self.result is not None and self.round == ROUNDS
        return is_last and len(self.points) > 1 and not self.is_replay

    @property
    def ranked_points(self) -> tuple[int, ...] | None:
        """The points that ranks go by. A game that had no result has no ranks."""
        no_result = self.game.outcome is Outcome.ABORTED or (self.is_replay and not self.game.ranks)
        return None if no_result or self.awaits_finale else self.points

    @property
    def gap(self) -> int | None:
        """While the last round is open: how far the player is behind the leader, or their best."""
        if not self.choosing or self.round != ROUNDS:
            return None
        behind = max(*self.points, self.best or 0) - self.points[self.me]
        return behind or None
