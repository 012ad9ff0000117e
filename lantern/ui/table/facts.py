"""The one fact that each of the keys F2 to F5 gives, of no more than the table shows."""

from collections.abc import Iterator, Sequence

from lantern.phrases import full_stop, listed, sentences, tr, trn
from lantern.protocol.labels import seat_label
from lantern.rules import chances
from lantern.rules.predictions import ROLLS
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.speech import Fact
from lantern.ui.table.cards import spoken_standing
from lantern.ui.table.state import Mood, TableState
from lantern.ui.wording import announcements as words
from lantern.ui.wording import odds
from lantern.ui.wording.game import winner_names
from lantern.ui.wording.rounds import reasons


def fact_lines(fact: Fact, table: TableState) -> Sequence[str]:
    points = table.game.points_after(table.settled)
    match fact:
        case Fact.POINTS:
            seat = table.shown if table.is_replay else table.me
            total = words.total(table.game, points[seat], seat, table.you)
            return [sentences(total, _best(table)), *(_draft(table) if table.choosing else ())]
        case Fact.CLOCK:
            round_ = tr("Round {number} of {rounds}.", number=table.round, rounds=ROUNDS)
            return [_clock(table), round_]
        case Fact.LAST_ROLL:
            return _last_roll(table)
        case Fact.STANDINGS:
            if table.awaits_finale:
                return [tr("The ranks come with the finale.")]
            if table.ranked_points is None:
                return [spoken_standing(table, seat) for seat in range(len(points))]
            return words.standings(table.game, points, table.you)


def _best(table: TableState) -> str | None:
    return tr("Your best is {points}.", points=table.best) if table.best else None


def _draft(table: TableState) -> Iterator[str]:
    yield words.drafted(table.draft)
    if table.draft:
        yield words.prospects(table.draft)
    if table.draft and table.gap:
        ways = chances.ways_to_gain(table.draft, more_than=table.gap)
        yield full_stop(odds.passing(ways, len(ROLLS), alone=len(table.points) == 1)[0])


def _clock(table: TableState) -> str:
    if table.clock is None:
        return tr("No clock is running.")
    seconds, statuses = table.clock.seconds, table.statuses
    awaited = listed(
        seat_label(table.game.players, seat)
        for seat, status in enumerate(statuses)
        if table.choosing and seat != table.me and status.mood is not Mood.READY
    )
    waiting = tr("Waiting for {who}.", who=awaited) if awaited else None
    if statuses[table.me].mood is Mood.READY:
        return sentences(
            trn("The others have {n} second.", "The others have {n} seconds.", seconds), waiting
        )
    is_last = table.choosing and not awaited
    return sentences(
        words.time_to_confirm(seconds), tr("The others have confirmed.") if is_last else None
    )


def _last_roll(table: TableState) -> list[str]:
    if not table.settled:
        return [tr("No dice have been rolled yet.")]
    last, ranked = table.game.rounds[table.settled - 1], table.ranked_points is not None
    outcome = words.outcome(table.game, last, table.shown, table.you, ranked=ranked)
    whys = sentences(*reasons(last.drafts[table.shown], last.dice))
    pays = tr("This roll pays: {winners}.", winners=winner_names(last))
    return [*filter(None, (sentences(words.dice(last.dice), outcome), whys, pays))]
