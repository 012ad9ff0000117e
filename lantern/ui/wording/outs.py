"""The chances during a show, in words: who would lead, and what the last die must be."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lantern.phrases import Phrase, Text, figure, series, tr, trc
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Game
from lantern.rules import chances
from lantern.rules.draft import Draft
from lantern.rules.predictions import FACES
from lantern.rules.scoring import leaders, long_odds_hit


class Race(NamedTuple):
    """A revealed round, with only some of its dice down."""

    game: Game
    number: int
    landed: chances.Landed
    seat: int
    """The one that the reader follows."""
    you: int | None

    @property
    def drafts(self) -> Sequence[Draft]:
        return self.game.rounds[self.number - 1].drafts

    @property
    def points(self) -> Sequence[int]:
        return self.game.points_after(self.number - 1)

    def about(self, seat: int, yours: Phrase, theirs: Phrase, **values: str | int) -> Phrase:
        if seat == self.you:
            return yours.given(**values)
        return theirs.given(name=seat_label(self.game.players, seat), **values)


@lru_cache(maxsize=4)  # Every frame asks, and it goes through each seat's rolls.
def standing_chance(race: Race) -> Sequence[Text]:
    """Before the last die: on how many rolls the followed seat would lead, or alone would gain."""
    rolls = chances.rolls_left(race.landed)
    if len(race.drafts) == 1:
        ways = chances.ways_to_gain(race.drafts[0], race.landed)
        yours = tr("You gain on {ways} of {rolls} rolls")
        theirs = tr("{name} gains on {ways} of {rolls} rolls")
    else:
        ways = chances.ways_to_lead(race.points, race.drafts, race.landed)[race.seat]
        yours = tr("You would lead on {ways} of {rolls} rolls")
        theirs = tr("{name} would lead on {ways} of {rolls} rolls")
    return [race.about(race.seat, yours, theirs, ways=ways, rolls=rolls)]


@lru_cache(maxsize=4)
def last_die(race: Race) -> Sequence[Text]:
    """What rides on it, most important first: a win at long odds, the lead, and the seat's gain."""
    leading = chances.leading_rolls(race.points, race.drafts, race.landed)
    lines = [*_long_odds(race), *_lead(race, leading), *_gain(race, leading[race.seat])]
    return lines[:2] or [_settled(race)]


def _long_odds(race: Race) -> Iterator[Text]:
    first, second = race.landed
    hits = [
        (seat == race.seat, hit.gain, seat, face)
        for seat, draft in enumerate(race.drafts)
        for face in FACES
        if (hit := long_odds_hit(draft, (first, second, face)))
    ]
    if hits:
        _, gain, seat, face = max(hits)
        # Translators: {face} is what the last die must show, and {gain} is points.
        yours, theirs = tr("A {face} wins you {gain}"), tr("A {face} wins {name} {gain}")
        yield race.about(seat, yours, theirs, face=face, gain=gain)


def _lead(race: Race, leading: list[list[bool]]) -> Iterator[Text]:
    in_doubt = [seat for seat, rolls in enumerate(leading) if any(rolls) and not all(rolls)]
    if in_doubt:
        ahead = leaders(race.points)
        seat = max(in_doubt, key=lambda s: (s == race.seat, s not in ahead, sum(leading[s])))
        # Translators: {faces} is what the last die must show, as "2 or 5".
        yours, theirs = tr("You need a {faces} to lead"), tr("{name} needs a {faces} to lead")
        yield race.about(seat, yours, theirs, faces=_faces(leading[seat]))


def _gain(race: Race, leads: list[bool]) -> Iterator[Text]:
    gains = [net > 0 for net in chances.possible_nets(race.drafts[race.seat], race.landed)]
    # Where the same faces would take the lead, that has been said.
    if any(gains) and not all(gains) and gains != leads:
        yours, theirs = tr("You need a {faces} to gain"), tr("{name} needs a {faces} to gain")
        yield race.about(race.seat, yours, theirs, faces=_faces(gains))


def _settled(race: Race) -> Text:
    draft = race.drafts[race.seat]
    if chances.ways_to_gain(draft, race.landed):
        yours, theirs = (
            tr("You gain, whatever the last die"),
            tr("{name} gains, whatever the last die"),
        )
    elif draft:
        yours, theirs = (
            tr("No last die gains you anything"),
            tr("No last die gains {name} anything"),
        )
    else:
        return tr("The last die…")
    return race.about(race.seat, yours, theirs)


def _faces(wanted: Iterable[bool]) -> Text:
    *others, last = (
        figure(face) for face, is_wanted in zip(FACES, wanted, strict=True) if is_wanted
    )
    either = trc("the end of a list of choices", "{others} or {last}")
    return either.given(others=series(others), last=last) if others else last
