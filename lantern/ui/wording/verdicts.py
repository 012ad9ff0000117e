"""How a recorded game stands."""

from datetime import datetime

from lantern.phrases import (
    Phrase,
    Text,
    full_stop,
    listed,
    sentences,
    tr,
    trc,
    trn,
)
from lantern.play.recorded_game import RecordedGame
from lantern.protocol.labels import seat_label
from lantern.protocol.names import harmless
from lantern.protocol.snapshot import Game, Outcome
from lantern.rules.scoring import ROUNDS
from lantern.transcript.verify import ExitCode, Verdict, cautions
from lantern.ui.wording.endings import ending_text
from lantern.ui.wording.rulings import who_won

_OUTCOMES = {
    Outcome.COMPLETE: trc("a recorded game", "Complete"),
    Outcome.ABORTED: tr("No result"),
    Outcome.UNFINISHED: trc("a recorded game", "Unfinished"),
}
_MONTHS = (
    trc("a month in a date", "Jan"),
    trc("a month in a date", "Feb"),
    trc("a month in a date", "Mar"),
    trc("a month in a date", "Apr"),
    trc("a month in a date", "May"),
    trc("a month in a date", "Jun"),
    trc("a month in a date", "Jul"),
    trc("a month in a date", "Aug"),
    trc("a month in a date", "Sep"),
    trc("a month in a date", "Oct"),
    trc("a month in a date", "Nov"),
    trc("a month in a date", "Dec"),
)


def verdict_word(verdict: Verdict) -> Text:
    """The verdict in a word."""
    if verdict.game is None or verdict.failure:
        return trc("of a file", "Damaged") if verdict.failure else trc("of a file", "Unreadable")
    return _OUTCOMES[verdict.game.outcome]


def rank_or_verdict(recorded: RecordedGame) -> Text:
    """The player's rank, or that the game isn't theirs, and otherwise the verdict in a word."""
    game, me = recorded.verdict.game, recorded.me
    if game and me is None and not recorded.verdict.failure:
        # Translators: Keep it short. It is a tag on a friend's file, in a list of games.
        return trc("a recorded game", "Not your game")
    if game is None or game.ranks is None or me is None:
        return verdict_word(recorded.verdict)
    if len(game.ranks) == 1:
        return trc("a recorded game", "Solo")
    return tr("Rank {rank} of {seats}", rank=game.ranks[me], seats=len(game.ranks))


def headline(recorded: RecordedGame) -> Text:
    """Who won, or why nobody did."""
    verdict, me = recorded.verdict, recorded.me
    if verdict.failure:
        return tr("This file is damaged or altered at line {line}.", line=str(verdict.failure.line))
    if (game := verdict.game) is None:
        return tr("This file can’t be read as a game.")
    if game.ending:
        return ending_text(game, me)
    if game.ranks is None:
        return tr(
            "The file stops after {played} of {rounds} rounds.",
            played=len(game.rounds),
            rounds=ROUNDS,
        )
    if me is None or game.ranks[me] > 1 or game.ranks.count(1) > 1:
        return full_stop(who_won(game))
    if len(game.ranks) == 1:
        return trn("You finished with {n} point.", "You finished with {n} points.", game.points[me])
    return trn("You won with {n} point.", "You won with {n} points.", game.points[me])


def verdict_details(recorded: RecordedGame) -> str:
    """What the verdict adds to the headline. For an ending it would only say the same again."""
    verdict = recorded.verdict
    if verdict.exit_code is ExitCode.NO_RESULT:
        return sentences(tr("The file checks out, but the game has no result."), *cautions(verdict))
    return verdict.message


def who_played(game: Game) -> Text:
    return listed([seat_label(game.players, seat) for seat in range(len(game.players))])


def copy_name(recorded: RecordedGame) -> str:
    """What to call the file, among other copies of its game."""
    if recorded.is_own_copy and (when := recorded.date):
        return tr("Your copy, {date}", date=date(when))
    return harmless(recorded.path.name)


def code_label(game: Game) -> Phrase:
    return trc("a game’s session code", "Code {code}", code=game.code)


def date(when: datetime) -> Phrase:
    # Translators: As in "5 Mar 2026, 19:30". Follow Unicode's CLDR, here and for the months.
    pattern = trc("a date and time", "{day} {month} {year}, {time}")
    month = _MONTHS[when.month - 1]
    return pattern.given(day=when.day, month=month, year=str(when.year), time=f"{when:%H:%M}")
