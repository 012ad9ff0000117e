"""The one fact that each of the keys F2 to F5 gives, of no more than the table shows."""

from lantern.phrases import listed, sentences, tr, trn
from lantern.protocol.labels import seat_label
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.controls import Key
from lantern.ui.table.state import Mood, TableState
from lantern.ui.wording import announcements as words
from lantern.ui.wording.game import winner_names


def fact(key: Key, table: TableState) -> str:
    points = table.game.points_after(table.settled)
    match key:
        case Key.SAY_POINTS:
            seat = table.shown if table.is_replay else table.me
            draft = words.drafted(table.draft) if table.choosing else None
            return sentences(words.total(table.game, points[seat], seat, table.you), draft)
        case Key.SAY_CLOCK:
            return _clock(table)
        case Key.SAY_ROLL:
            return _last_roll(table)
        case _:
            return words.standings(table.game, points, table.you)


def _clock(table: TableState) -> str:
    round_ = tr("Round {number} of {rounds}.", number=table.round, rounds=ROUNDS)
    if table.clock is None:
        return sentences(tr("No clock is running."), round_)
    if table.states[table.me].mood is not Mood.READY:
        return sentences(words.time_to_confirm(table.clock.seconds), round_)
    left = trn("The others have {n} second.", "The others have {n} seconds.", table.clock.seconds)
    awaited = listed(
        seat_label(table.game.players, seat)
        for seat, state in enumerate(table.states)
        if state.mood is not Mood.READY
    )
    return sentences(left, awaited and tr("Waiting for {who}.", who=awaited), round_)


def _last_roll(table: TableState) -> str:
    if not table.settled:
        return tr("No dice have been rolled yet.")
    last = table.game.rounds[table.settled - 1]
    pays = tr("This roll pays: {winners}.", winners=winner_names(last))
    return sentences(
        words.dice(last.dice), words.net(table.game, last, table.shown, table.you), pays
    )
