"""An online game's clocks at one moment, in figures and in words."""

from dataclasses import dataclass
from math import ceil

from lantern.phrases import listed, tr, trc, trn
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Snapshot
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.frame import Notice
from lantern.ui.table.state import Mood, SeatStatus, TimeLeft
from lantern.ui.wording.endings import quiet_text

OPENS_ITSELF, WARNING, TICKING = 25, 15, 10
"""With these seconds left a round opens over the result, the warning shows, and the clock ticks."""

# Translators: the clock, once the player has confirmed. {time} is as "0:45". Keep it very short.
_OTHERS_HAVE = tr("Others have {time}")
# Translators: the clock. {time} is as "0:45". Keep it very short.
_CLOSES_IN, _CONFIRM_WITHIN = tr("Round {round} closes in {time}"), tr("Confirm within {time}")


@dataclass(frozen=True)
class Countdown:
    snapshot: Snapshot
    now: float
    sealed: bool = False
    over_result: bool = False

    def _seconds_to(self, moment: float) -> int:
        return max(0, ceil(moment - self.now))

    @property
    def _starts(self) -> float:
        """Over a result the clock stays away until it runs."""
        return (self.snapshot.result_until or 0) if self.over_result else 0

    @property
    def clock(self) -> TimeLeft | None:
        deadline, all_rolled = self.snapshot.deadline, len(self.snapshot.game.rounds) == ROUNDS
        if deadline is None or all_rolled or self.now < self._starts:
            return None
        seconds = self._seconds_to(deadline)
        if self.sealed:
            return TimeLeft(_OTHERS_HAVE, self.snapshot.round, seconds)
        label = _CLOSES_IN if self.over_result else _CONFIRM_WITHIN
        return TimeLeft(label, self.snapshot.round, seconds, urgent=seconds <= WARNING)

    @property
    def opens_round(self) -> bool:
        return self.over_result and self.clock is not None and self.clock.seconds <= OPENS_ITSELF

    @property
    def _is_late(self) -> bool:
        return self.clock is not None and self.clock.seconds <= WARNING

    def seat_status(self, seat: int, usual: SeatStatus) -> SeatStatus:
        for quiet in self.snapshot.quiet:
            if quiet.seat == seat:
                # Translators: "s" is for seconds. Keep it very short.
                left = tr("{seconds} s", seconds=self._seconds_to(quiet.until))
                words = trc("beside a player’s name", "no contact · {time}", time=left)
                return SeatStatus(Mood.SILENT, (words, left))
        if usual.mood is Mood.WAITING and self._is_late:
            return SeatStatus(Mood.LATE, (trc("beside a player’s name", "still choosing"),))
        return usual

    @property
    def notice(self) -> Notice | None:
        """What the table is waiting for, if the player should know."""
        snapshot, clock = self.snapshot, self.clock
        if silence := quiet_text(snapshot, self.now):
            return Notice(silence, urgent=True)
        if clock and clock.urgent:
            text = tr("Confirm within {seconds} s, or the game ends for everyone.")
            return Notice(text.given(seconds=clock.seconds), urgent=True)
        others = [seat for seat in range(len(snapshot.confirmed)) if seat != snapshot.me]
        ready = [seat for seat in others if snapshot.confirmed[seat]]
        if clock and self.over_result and ready:
            # Translators: those players have confirmed the next round, and the reader has not.
            return Notice(tr("Ready and waiting: {who}.", who=self._named(ready)))
        awaited = [seat for seat in others if seat not in ready]
        if not (clock and self.sealed and awaited):
            return None
        who = self._named(awaited)
        if self._is_late:
            text = tr("Waiting for {who}, with {seconds} s left.", who=who, seconds=clock.seconds)
            return Notice(text, urgent=True)
        return Notice(tr("Waiting for {who}.", who=who))

    def _named(self, seats: list[int]) -> str:
        first, *others = (seat_label(self.snapshot.game.players, seat) for seat in seats)
        if len(others) < 2:
            return listed((first, *others))
        return trn("{name} and {n} other", "{name} and {n} others", len(others), name=first)

    @property
    def next_change(self) -> float | None:
        """All the figures change on the main clock's second, which keeps to one frame a second."""
        quiet = (quiet.until for quiet in self.snapshot.quiet)
        ends = (self.snapshot.deadline, *quiet) if self.clock else (*quiet, self._starts)
        end = next((end for end in ends if end is not None and end > self.now), None)
        return None if end is None else end - self._seconds_to(end) + 1.001
