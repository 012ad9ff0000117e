"""An online session's clocks at one moment, in figures and in words."""

from dataclasses import dataclass
from math import ceil

from lantern.protocol.charter import Limits
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Snapshot
from lantern.rules.scoring import ROUNDS
from lantern.ui.table.roll import Showing
from lantern.ui.table.state import Clock

RESULT_SECONDS = Limits().result
HURRY = 10


@dataclass(frozen=True)
class Countdown:
    snapshot: Snapshot
    showing: Showing | None
    sealed: bool
    now: float

    def _seconds_to(self, moment: float) -> int:
        return max(0, ceil(moment - self.now))

    @property
    def result_ends(self) -> float | None:
        if self.showing is None:
            return None
        latest, until = self.showing.began + RESULT_SECONDS, self.snapshot.result_until
        return latest if until is None or self._is_last_result else min(until, latest)

    @property
    def result_is_over(self) -> bool:
        return self.result_ends is not None and self.now >= self.result_ends

    @property
    def _is_last_result(self) -> bool:
        return self.showing is not None and self.showing.result.number == ROUNDS

    @property
    def clock(self) -> Clock | None:
        if self.result_ends is not None:
            label = "Ranks in" if self._is_last_result else "Next round in"
            return Clock(label, self._seconds_to(self.result_ends))
        if self.snapshot.deadline is None:
            return None
        seconds = self._seconds_to(self.snapshot.deadline)
        if self.sealed:
            return Clock("Others have", seconds)
        return Clock("Confirm within", seconds, urgent=0 < seconds <= HURRY)

    @property
    def silent(self) -> dict[int, int]:
        """The seconds that each quiet seat has left."""
        return {quiet.seat: self._seconds_to(quiet.until) for quiet in self.snapshot.quiet}

    @property
    def silence(self) -> str | None:
        if not (silent := self.silent):
            return None
        first = min(silent, key=silent.__getitem__)
        others = f" and {len(silent) - 1} more" * (len(silent) > 1)
        who = seat_label(self.snapshot.game.players, first) + others
        return f"No answer from {who}. The game ends in {silent[first]} s."

    @property
    def note(self) -> str:
        time = f" {self.clock.label} {self.clock.time}." if self.clock else ""
        return self.silence or f"The game and its clock go on.{time}"

    @property
    def next_change(self) -> float | None:
        """All the figures change on the main clock's second, which keeps to one frame a second."""
        ends = self.result_ends, self.snapshot.deadline, *(q.until for q in self.snapshot.quiet)
        end = next((end for end in ends if end is not None and end > self.now), None)
        return None if end is None else end - self._seconds_to(end) + 1.001
