"""The one fact that each of the keys F2 to F5 gives, of no more than the table shows."""

from collections.abc import Sequence

from lantern.phrases import listed, sentences, tr, trn
from lantern.protocol.labels import seat_label
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.speech import Fact
from lantern.ui.table.cards import spoken_standing
from lantern.ui.table.state import Mood, TableState
from lantern.ui.wording import announcements as words
from lantern.ui.wording.game import winner_names


def fact_lines(fact: Fact, table: TableState) -> Sequence[str]:
    points = table.game.points_after(table.settled)
    match fact:
        case Fact.POINTS:
            seat = table.shown if table.is_replay else table.me
            total = words.total(table.game, points[seat], seat, table.you)
            return [total, words.drafted(table.draft)] if table.choosing else [total]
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


def _clock(table: TableState) -> str:
    if table.clock is None:
        return tr("No clock is running.")
    if table.statuses[table.me].mood is not Mood.READY:
        return words.time_to_confirm(table.clock.seconds)
    left = trn("The others have {n} second.", "The others have {n} seconds.", table.clock.seconds)
    awaited = listed(
        seat_label(table.game.players, seat)
        for seat, state in enumerate(table.statuses)
        if state.mood is not Mood.READY
    )
    return sentences(left, awaited and tr("Waiting for {who}.", who=awaited))


def _last_roll(table: TableState) -> list[str]:
    if not table.settled:
        return [tr("No dice have been rolled yet.")]
    last = table.game.rounds[table.settled - 1]
    net = words.net(table.game, last, table.shown, table.you)
    pays = tr("This roll pays: {winners}.", winners=winner_names(last))
    return [sentences(words.dice(last.dice), net), pays]
