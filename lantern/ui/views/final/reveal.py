"""The finale's timing: the ranks from last to first, a pause before the last two, then the story.

Like a round's show, it is worked out from the settled game and the time alone.
"""

from collections.abc import Sequence
from typing import NamedTuple

from lantern.ui.sound import Cue, Sounds
from lantern.ui.table.show import FRAME
from lantern.ui.widgets.celebration import BURST
from lantern.ui.widgets.podium import PILLARS
from lantern.ui.widgets.ranking import Place

_OPENING, _ROW, _PILLAR, _SUSPENSE, _CARD = 0.9, 0.8, 1.0, 2.0, 0.5
_RISE, _BASKING = 0.45, 0.5
_DRUMBEATS = (0, 0.5, 0.9, 1.2, 1.45, 1.65, 1.8)


class Moment(NamedTuple):
    """How far the finale has come."""

    places: Sequence[Place]
    contenders: Sequence[int] = ()
    """While the room waits to hear which of them won: their seats, in seat order."""
    burst: float = 1
    """How far the winner's stars have flown. It is 0 until the winner is known."""
    cards: int | None = None
    """How many of the story's cards are out. None once all is."""


class _Move(NamedTuple):
    """In seconds, from the finale's beginning."""

    start: float
    length: float


class Reveal:
    def __init__(
        self, ranks: Sequence[int], me: int, cards: int, began: float, stills: bool
    ) -> None:
        """With `stills`, each step is one picture."""
        self.began, self._stills = began, stills
        self.is_skipped, self._sounded = False, 0
        order = sorted(set(ranks), reverse=True)
        self._last_two = order[-2:]
        self._rises: dict[int, _Move] = {}
        """By rank."""
        self._sounds: list[tuple[float, Cue]] = [(0, Cue.GONG)]
        at = _OPENING
        for rank in order:
            if rank == self._last_two[0]:
                self._suspense = _Move(at, _SUSPENSE)
                self._sounds += ((at + beat, Cue.DIE) for beat in _DRUMBEATS)
                at += _SUSPENSE
            self._rises[rank] = _Move(at, _RISE)
            if rank > 1:
                self._sounds.append((at, Cue.CALL if rank <= PILLARS else Cue.PAYOUT))
                at += _PILLAR if rank <= PILLARS else _ROW
        self._cheer = at, Cue.JACKPOT if ranks[me] == 1 else Cue.BIG_WIN
        self._burst = _Move(at, _RISE + BURST)
        story = at + self._burst.length + _BASKING
        self._cards = [story + _CARD * card for card in range(cards + 1)]
        self._sounds += [self._cheer, *((at, Cue.PAYOUT) for at in self._cards[:-1])]

    @property
    def ends(self) -> float:
        return self.began if self.is_skipped else self.began + self._cards[-1]

    def skip(self) -> None:
        self.is_skipped = True

    def is_running(self, now: float) -> bool:
        return now < self.ends

    def has_named_winner(self, now: float) -> bool:
        return self.is_skipped or now >= self.began + self._burst.start

    def next_frame(self, now: float) -> float:
        moves = self._suspense, self._burst, *self._rises.values()
        is_moving = any(self.began + at <= now < self.began + at + length for at, length in moves)
        if is_moving and not self._stills:
            return now + FRAME
        steps = (self.began + at for at, _ in self._sounds)
        return min((at for at in steps if at > now), default=self.ends)

    def play_sounds(self, sounds: Sounds, now: float) -> None:
        """Play what has come due. A skip leaves only the cheer."""
        due = [each for each in self._sounds if self.began + each[0] <= now or self.is_skipped]
        fresh, self._sounded = due[self._sounded :], len(due)
        for at, cue in fresh:
            if (at, cue) == self._cheer or (not self.is_skipped and now - self.began - at < 0.3):
                sounds.play(cue)

    def moment(self, places: Sequence[Place], now: float) -> Moment:
        if not self.is_running(now):
            return Moment(places)

        def share(start: float, length: float) -> float:
            if now < self.began + start:
                return 0
            return 1 if self._stills else min(1, (now - self.began - start + FRAME) / length)

        suspense = share(*self._suspense)
        last_two = [place for place in places if place.rank in self._last_two]
        shown = [
            place._replace(
                risen=share(*self._rises[place.rank or 1]),
                suspense=suspense * (place in last_two),
            )
            for place in places
        ]
        return Moment(
            shown,
            sorted(place.person.seat for place in last_two) if suspense else (),
            share(*self._burst),
            sum(now >= self.began + at for at in self._cards[:-1]),
        )
