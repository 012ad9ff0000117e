"""One round as it is staged: chips land, dice roll, losers are swept and winners paid.

It only shows a result that is already settled.
"""

from dataclasses import dataclass, field
from itertools import accumulate

from lantern.phrases import tr, trc
from lantern.protocol.snapshot import Game, Round
from lantern.rules.draft import STEP
from lantern.ui.drawing.marks import TUMBLE_SECONDS
from lantern.ui.sound import Cue, Sounds
from lantern.ui.table.state import AT_REST, Mood, Motion, SeatState, TableState
from lantern.ui.wording.game import signed
from lantern.ui.wording.odds import on_the_board
from lantern.ui.wording.rounds import Fortune, fortune, jackpot

FRAME = 1 / 60

# Seconds to land, to tumble, to read the dice, to sweep and to pay. Alone, the chips are down.
_ALONE = (0.05, TUMBLE_SECONDS, 0.35, 0.3, 0.75)
_TOGETHER = (1.1, TUMBLE_SECONDS, 0.4, 0.4, 1.0)

_COUNTS = 10
"""The figures that a total counts through. Each has to be rasterised."""

# Translators: the player allocated nothing in this round. Keep it very short.
_SAT_OUT = trc("beside a player’s name", "sat out")

_CUES = {Fortune.LOSS: Cue.LOSS, Fortune.WIN: Cue.WIN, Fortune.BIG_WIN: Cue.BIG_WIN}


@dataclass
class Staging:
    result: Round
    began: float
    skipped: bool = False
    _sounded: set[Cue] = field(default_factory=set)

    def skip(self) -> None:
        self.skipped = True

    def motion(self, now: float) -> Motion:
        if self.skipped:
            return AT_REST
        lengths = _ALONE if len(self.result.drafts) == 1 else _TOGETHER
        landed, tumbled, _, swept, paid = (
            min(max((now - self.began - start) / length, 0), 1)
            for start, length in zip(accumulate(lengths, initial=0), lengths, strict=False)
        )
        # The dice of a 150:1 win stay large to the end.
        over = paid == 1 if jackpot(self.result) else swept > 0
        return Motion(landed, tumbled, swept, paid, large_dice=landed == 1 and not over)

    def moving(self, now: float) -> bool:
        return self.motion(now) != AT_REST

    def sound(self, sounds: Sounds, seat: int, now: float) -> None:
        """Play what is due, as that seat should hear it."""
        motion = self.motion(now)
        cue: Cue | None = Cue.ROLL if motion.tumbled else None
        if not motion.tumbled and len(self.result.drafts) > 1:
            cue = Cue.CHIPS
        if motion.swept:
            cue = Cue.JACKPOT if jackpot(self.result) else _CUES.get(fortune(self.result, seat))
        if cue and cue not in self._sounded:
            self._sounded.add(cue)
            sounds.play(cue)

    def state(self, game: Game, me: int, now: float) -> TableState:
        result, motion = self.result, self.motion(now)
        before = game.points_after(result.number - 1)
        counted = int(motion.paid * _COUNTS) / _COUNTS
        points = (
            old + STEP * round(net * counted / STEP)
            for old, net in zip(before, result.nets, strict=True)
        )
        states = (_seat_state(result, seat, motion) for seat in range(len(before)))
        return TableState(
            game,
            me,
            result.number,
            result.number - (not motion.swept),
            result.drafts[me],
            tuple(points),
            tuple(states),
            result.dice,
            result,
            motion,
        )


def _seat_state(result: Round, seat: int, motion: Motion) -> SeatState:
    net, draft = result.nets[seat], result.drafts[seat]
    if not motion.swept:
        return SeatState(Mood.LEVEL, on_the_board(draft))
    if not draft:
        return SeatState(Mood.LEVEL, _SAT_OUT, _SAT_OUT)
    mood = Mood.WON if net > 0 else Mood.LOST if net < 0 else Mood.LEVEL
    # Translators: beside a player's name, as in "+30 this round". Keep it short.
    return SeatState(mood, tr("{net} this round", net=signed(net)), signed(net))
