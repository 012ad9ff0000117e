"""Everything that the table shows at one moment, whether of a game in play or of a replay."""

from dataclasses import dataclass
from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from lantern.phrases import Phrase
from lantern.protocol.snapshot import Game, Round
from lantern.rules.draft import Draft
from lantern.rules.predictions import Roll


class Mood(Enum):
    WAITING = auto()
    LATE = auto()
    READY = auto()
    WON = auto()
    LOST = auto()
    LEVEL = auto()
    SILENT = auto()


class SeatState(NamedTuple):
    mood: Mood
    words: str
    brief: str = ""
    """For a narrow place. If empty, the mood's symbol stands there, if it has one."""


class Clock(NamedTuple):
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


class Motion(NamedTuple):
    """How far each part of a staged round has come, from 0 to 1. By default all is over."""

    landed: float = 1
    tumbled: float = 1
    swept: float = 1
    paid: float = 1
    large_dice: bool = False


AT_REST = Motion()


@dataclass(frozen=True)
class TableState:
    game: Game
    me: int
    """The player's seat. In a replay, the one that it follows unless another is picked."""
    round: int
    rolled: int
    """How many rolls may be shown. It lags the game while the dice tumble."""
    draft: Draft
    """The player's own, until it is revealed."""
    points: tuple[int, ...]
    states: tuple[SeatState, ...]
    dice: Roll | None
    """None before the first roll."""
    revealed: Round | None = None
    """The round whose chips are on the board."""
    motion: Motion = AT_REST
    picked: int | None = None
    """A seat whose chips are shown alone."""
    choosing: bool = False
    clock: Clock | None = None
    is_replay: bool = False

    @property
    def result(self) -> Round | None:
        """The revealed round, once its dice have been seen."""
        return self.revealed if self.motion.swept > 0 else None

    @property
    def paid_out(self) -> Round | None:
        """The revealed round, once all of it has been shown."""
        return self.revealed if self.motion == AT_REST else None

    @property
    def settled(self) -> int:
        """How many rounds have been shown to their end."""
        return self.revealed.number - (not self.paid_out) if self.revealed else self.rolled

    @property
    def lit_winners(self) -> tuple[str, ...]:
        """They light up one by one, as the losers are swept away."""
        winners = self.result.winners if self.result else ()
        return winners[: ceil(len(winners) * self.motion.swept)]

    @property
    def you(self) -> int | None:
        return None if self.is_replay else self.me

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
    def ranked_points(self) -> tuple[int, ...]:
        """The points that ranks go by. They change once, half way through the payout."""
        if self.revealed and self.motion.paid < 0.5:
            return self.game.points_after(self.revealed.number - 1)
        return self.revealed.points if self.revealed else self.points
