"""A round's show: when each beat comes, how it sounds, and the table at any moment of it.

It only shows a result that is already settled. Until the last die is down, nothing in it, not
even its pace, depends on a die that hasn't landed.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import log
from typing import NamedTuple

from lantern.phrases import tr, trc
from lantern.protocol.snapshot import Game
from lantern.rules import chances
from lantern.rules.draft import STEP
from lantern.rules.scoring import is_rare, lines, longest_odds
from lantern.ui.drawing.marks import DIE_FALLS_AT
from lantern.ui.sound import Cue, Sounds
from lantern.ui.table.state import AT_REST, CONFIRMED, Mood, Progress, SeatStatus, TableState
from lantern.ui.wording.game import signed
from lantern.ui.wording.odds import chance_on_card

FRAME = 1 / 60
BIG_WIN = 300
"""The net from which a win looks and sounds large."""

_COUNTS = 4
"""The figures that a total counts through for each win. Each has to be rasterised."""

# Translators: the player allocated nothing in this round. Keep it very short.
_SAT_OUT = trc("beside a player’s name", "sat out")


class _Pace(NamedTuple):
    """Each beat's seconds, at their longest."""

    usual: Progress
    rare: Progress
    """The beats after the dice hurry, to leave time for the fanfare."""
    least_hang: float


# In the order of `Progress`. Solo must be over in 5 s, and online in the charter's 8 s.
_ALONE = _Pace(
    Progress(0, 0.25, 0.8, 0.55, 1.4, 0.4, 0.35, 0.9, 0.2, 0),
    Progress(0, 0.25, 0.8, 0.55, 1.4, 0.1, 0.3, 0.3, 0, 1.25),
    0.7,
)
_TOGETHER = _Pace(
    Progress(0.9, 0.3, 0.85, 0.9, 1.8, 0.6, 0.45, 1.6, 0.25, 0),
    Progress(0.9, 0.3, 0.85, 0.9, 1.8, 0.25, 0.35, 0.7, 0, 1.9),
    1.0,
)


class _Sound(NamedTuple):
    at: float
    cue: Cue
    loudness: float = 1


def _loudness(points: int) -> float:
    """From 0 for a single chip to 1 for 2,000 points. Each doubling adds as much."""
    return min(1, log(max(points, STEP) / STEP) / log(200))


def _staggered(count: int, progress: float) -> list[float]:
    """Each flight's progress. They leave in turn, and only a few are in the air at once."""
    length = max(0.16, min(0.7, 4 / (count + 3))) if count > 1 else 1
    starts = (index * (1 - length) / max(1, count - 1) for index in range(count))
    return [1 if progress == 1 else min(max((progress - at) / length, 0), 1) for at in starts]


class Show:
    def __init__(
        self, game: Game, number: int, me: int | None, began: float, *, stills: bool = False
    ) -> None:
        """The chips of `me` are down already. With `stills`, each beat is one picture."""
        self.result, self.began = game.rounds[number - 1], began
        self._before, self._stills = game.points_after(number - 1), stills
        self._skipped, self._sounded = False, 0
        drafts, dice = self.result.drafts, self.result.dice
        self._nets = {
            (seat, id_): net
            for seat, draft in enumerate(drafts)
            for id_, net in lines(draft, dice).items()
        }
        self._arrivals = [stake for stake in self._nets if stake[0] != me]
        self._wins = sorted(
            (s for s, net in self._nets.items() if net > 0), key=self._nets.__getitem__
        )
        self._ways = [self._count_ways(dice[:landed]) for landed in range(3)]
        self._lengths = self._timed()
        self._starts = Progress(*list(accumulate(self._lengths, initial=0.0))[:-1])

    def _count_ways(self, landed: chances.Landed) -> Sequence[int]:
        """By seat, the rolls on which it would lead, or alone would gain."""
        drafts = self.result.drafts
        if len(drafts) == 1:
            return [chances.ways_to_gain(drafts[0], landed)]
        return chances.ways_to_lead(self._before, drafts, landed)

    # Time

    def _timed(self) -> Progress:
        result = self.result
        pace = _ALONE if len(result.drafts) == 1 else _TOGETHER
        most = pace.rare if is_rare(result.drafts, result.dice) else pace.usual
        outcomes = [chances.possible_nets(draft, result.dice[:2]) for draft in result.drafts]
        riding = _loudness(max(max(nets) - min(nets) for nets in outcomes))
        in_doubt = any(0 < ways < 6 for ways in self._ways[2])
        hang = pace.least_hang + (most.last_die - pace.least_hang) * min(1, riding + in_doubt / 4)
        paid = sum(self._nets[stake] for stake in self._wins)
        payout = most.payout * (0.55 + 0.45 * _loudness(paid)) if paid else 0
        return most._replace(chips=most.chips * bool(self._arrivals), last_die=hang, payout=payout)

    @property
    def ends(self) -> float:
        return self.began if self._skipped else self.began + sum(self._lengths)

    def skip(self) -> None:
        self._skipped = True

    def is_running(self, now: float) -> bool:
        return now < self.ends

    def next_frame(self, now: float) -> float:
        if not self._stills:
            return now + FRAME
        changes = (self.began + at for at in (*self._starts, *(s.at for s in self._sounds(0))))
        return min((at for at in changes if at > now), default=self.ends)

    def progress(self, now: float) -> Progress:
        if not self.is_running(now):
            return AT_REST
        shares = Progress(
            *(
                min(max((now - self.began - start) / length, 0), 1)
                if length
                else float(now >= self.began + start)
                for start, length in zip(self._starts, self._lengths, strict=True)
            )
        )
        if self._stills:
            return _as_still(shares)
        if self._lengths.fanfare:
            # Behind the curtain, and not in the frame that has to draw the curtain.
            return shares._replace(summary=min(max(4 * shares.fanfare - 1, 0), 1))
        return shares

    # Sound

    def play_sounds(self, sounds: Sounds, seat: int, now: float) -> None:
        """Play what has come due, as that seat should hear it. A skip leaves only the verdict."""
        all_, elapsed = self._sounds(seat), now - self.began
        due = [each for each in all_ if each.at <= elapsed or self._skipped]
        fresh, self._sounded = due[self._sounded :], len(due)
        for at, cue, loudness in fresh:
            if at >= self._starts.summary or (not self._skipped and elapsed - at < 0.3):
                sounds.play(cue, loudness)

    def _sounds(self, seat: int) -> list[_Sound]:
        at, length = self._starts, self._lengths
        sounds = [_Sound(at.chips, Cue.CHIPS)] * bool(length.chips)
        sounds.append(_Sound(at.first_die, Cue.ROLL))
        for start, seconds in (at.second_die, length.second_die), (at.last_die, length.last_die):
            falls = start + seconds * (1 if self._stills else DIE_FALLS_AT)
            sounds += [_Sound(start, Cue.SPIN), _Sound(falls, Cue.DIE)]
        sounds.append(_Sound(at.call, Cue.CALL))
        if len(self._wins) < len(self._nets):
            sounds.append(_Sound(at.sweep, Cue.SWEEP))
        # More than a few in a second would only be a rattle.
        heard = self._wins[::-1][:: len(self._wins) // 6 + 1][::-1]
        for index, stake in enumerate(heard):
            lands = at.payout + length.payout * (0.5 + 0.45 * (index + 1) / len(heard))
            sounds.append(_Sound(lands, Cue.PAYOUT, 0.4 + 0.6 * _loudness(self._nets[stake])))
        return sounds + [_Sound(at.summary, cue) for cue in self._verdict(seat)]

    def _verdict(self, seat: int) -> Iterator[Cue]:
        result, net = self.result, self.result.nets[seat]
        if longest_odds(result.drafts, result.dice):
            yield Cue.JACKPOT
        elif is_rare(result.drafts, result.dice):
            yield Cue.GONG
        elif net:
            yield Cue.BIG_WIN if net >= BIG_WIN else Cue.WIN if net > 0 else Cue.LOSS

    # The picture

    def state(self, game: Game, me: int, now: float) -> TableState:
        result, progress = self.result, self.progress(now)
        arriving = dict(
            zip(self._arrivals, _staggered(len(self._arrivals), progress.chips), strict=True)
        )
        paying = dict(zip(self._wins, _staggered(len(self._wins), progress.payout), strict=True))
        counted = [0] * len(result.drafts)
        for stake, net in self._nets.items():
            # A loss is taken as it is swept. A win counts up as it nears the card.
            share = max(0, 2 * paying[stake] - 1) if net > 0 else progress.sweep == 1
            counted[stake[0]] += STEP * round(net / STEP * int(share * _COUNTS) / _COUNTS)
        return TableState(
            game,
            me,
            result.number,
            result.number - (progress.payout < 1),
            result.drafts[me],
            tuple(old + net for old, net in zip(self._before, counted, strict=True)),
            tuple(self._status(seat, net, progress) for seat, net in enumerate(counted)),
            result.dice,
            result,
            progress,
            {stake: flown for stake, flown in arriving.items() if flown < 1},
            {stake: flown for stake, flown in paying.items() if 0 < flown < 1},
        )

    def _status(self, seat: int, counted: int, progress: Progress) -> SeatStatus:
        landed = progress.dice_landed
        if progress.chips < (seat + 1) / 20:  # The cards light up in turn.
            return CONFIRMED
        if landed < 3:
            return self._chance(seat, landed, progress)
        if not self.result.drafts[seat]:
            return SeatStatus(Mood.LEVEL, (_SAT_OUT,))
        if not counted and progress.payout < 1:
            return SeatStatus(Mood.LEVEL)
        mood = Mood.WON if counted > 0 else Mood.LOST if counted < 0 else Mood.LEVEL
        if progress.summary < 0.3:  # It is only the count so far.
            return SeatStatus(mood, (signed(counted),))
        # Translators: beside a player's name, as in "+30 this round". Keep it short.
        return SeatStatus(mood, (tr("{net} this round", net=signed(counted)), signed(counted)))

    def _chance(self, seat: int, landed: int, progress: Progress) -> SeatStatus:
        def share(dice: int) -> float:
            return self._ways[dice][seat] / chances.rolls_left(self.result.dice[:dice])

        # The bar swings from where it was, early in the beat.
        began = (progress.chips, progress.second_die, progress.last_die)[landed]
        swung = 1 if self._stills else min(1, 4 * began)
        was = share(landed - 1) if landed else 0
        ways, rolls = self._ways[landed][seat], chances.rolls_left(self.result.dice[:landed])
        wordings = chance_on_card(ways, rolls, alone=len(self.result.drafts) == 1)
        return SeatStatus(Mood.CHANCE, wordings, was + (share(landed) - was) * swung)


def _as_still(shares: Progress) -> Progress:
    """A die's picture comes as its beat ends, and any other's as it begins."""
    first, second, last = (float(share == 1) for share in shares[2:5])
    fanfare = 0.6 if 0 < shares.fanfare < 1 else shares.fanfare
    stepped = Progress(1, 1, first, second, last, *(float(share > 0) for share in shares[5:]))
    return stepped._replace(fanfare=fanfare)
