"""The showing of one roll, in time. It only shows a result that is already settled."""

from dataclasses import dataclass

from lantern.protocol.snapshot import Game, Round
from lantern.ui.table.state import Mood, SeatState, TableState, result_state

TUMBLE = 1.1
LIGHTING = 0.4
FRAME = 1 / 60


@dataclass
class Showing:
    result: Round
    began: float
    skipped: bool = False

    def skip(self) -> None:
        self.skipped = True

    def landed(self, now: float) -> bool:
        return self.skipped or now >= self.began + TUMBLE

    def moving(self, now: float) -> bool:
        return not self.skipped and now < self.began + TUMBLE + LIGHTING

    def state(self, game: Game, me: int, now: float) -> TableState:
        result, seats = self.result, range(len(game.players))
        before, number = game.points_after(result.number - 1), result.number
        draft = result.drafts[me]
        if not self.landed(now):
            states = tuple(SeatState(Mood.READY, "revealed") for _ in seats)
            tumble = (now - self.began) / TUMBLE
            return TableState(
                game, me, number, number - 1, draft, before, states, result.dice, tumble, True
            )
        lit = (now - self.began - TUMBLE) / LIGHTING if self.moving(now) else 1
        points = tuple(before[seat] + round(result.nets[seat] * lit) for seat in seats)
        states = tuple(result_state(result, seat) for seat in seats)
        return TableState(
            game, me, number, number, draft, points, states, result.dice, 1, True, result, lit
        )
