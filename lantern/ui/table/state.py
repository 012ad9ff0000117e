"""Everything that the table shows at one moment, whether of a game in play or of a replay."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from lantern.protocol.snapshot import Game, Round
from lantern.rules.draft import Draft
from lantern.rules.predictions import Roll
from lantern.ui.wording.game import signed


class Mood(Enum):
    WAITING = auto()
    READY = auto()
    WON = auto()
    LOST = auto()
    LEVEL = auto()
    SILENT = auto()


class SeatState(NamedTuple):
    mood: Mood
    words: str
    brief: str = ""
    """For a narrow place. If empty, the mood's symbol stands there."""


class Clock(NamedTuple):
    label: str
    seconds: int
    urgent: bool = False

    @property
    def time(self) -> str:
        return f"{self.seconds // 60}:{self.seconds % 60:02}"


@dataclass(frozen=True)
class TableState:
    game: Game
    me: int
    """Whose tokens and points are shown."""
    round: int
    rolled: int
    """How many rolls may be shown. It lags the game while the dice tumble."""
    draft: Draft
    points: tuple[int, ...]
    states: tuple[SeatState, ...]
    dice: Roll
    tumble: float = 1
    bright: bool = False
    result: Round | None = None
    lit: float = 1
    """How far the result's winners have lit up and its points counted up, from 0 to 1."""
    choosing: bool = False
    clock: Clock | None = None
    is_replay: bool = False


def result_state(result: Round, seat: int) -> SeatState:
    net = result.nets[seat]
    if not result.drafts[seat]:
        return SeatState(Mood.LEVEL, "sat out", "out")
    mood = Mood.WON if net > 0 else Mood.LOST if net < 0 else Mood.LEVEL
    return SeatState(mood, f"{signed(net)} this round", signed(net))
