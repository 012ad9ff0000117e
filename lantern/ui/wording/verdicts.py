"""How a recorded game stands."""

from datetime import datetime

from lantern.phrases import listed
from lantern.play.recorded_game import RecordedGame
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Game, Outcome
from lantern.rules.scoring import ROUNDS
from lantern.transcript.verify import ExitCode, Verdict, cautions
from lantern.ui.wording.endings import ending_text
from lantern.ui.wording.rulings import who_won

_OUTCOMES = {
    Outcome.COMPLETE: "Complete",
    Outcome.ABORTED: "No result",
    Outcome.UNFINISHED: "Unfinished",
}


def standing(verdict: Verdict) -> str:
    """The verdict in a word."""
    if verdict.game is None or verdict.failure:
        return "Damaged" if verdict.failure else "Unreadable"
    return _OUTCOMES[verdict.game.outcome]


def own_standing(recorded: RecordedGame) -> str:
    """The player's rank, where there is one, and otherwise the verdict in a word."""
    game, me = recorded.verdict.game, recorded.me
    if game is None or game.ranks is None or me is None:
        return standing(recorded.verdict)
    return f"Rank {game.ranks[me]} of {len(game.ranks)}" if game.ranks[1:] else "Solo"


def headline(recorded: RecordedGame) -> str:
    """Who won, or why nobody did."""
    verdict, me = recorded.verdict, recorded.me
    if verdict.failure:
        return f"This file is damaged or altered at line {verdict.failure.line}."
    if (game := verdict.game) is None:
        return "This file can’t be read as a game."
    if game.ending:
        return ending_text(game, me)
    if game.ranks is None:
        return f"The file stops after {len(game.rounds)} of {ROUNDS} rounds."
    if me is None or game.ranks[me] > 1 or game.ranks.count(1) > 1:
        return f"{who_won(game)}."
    won = "You won with {:,} points." if game.ranks[1:] else "You finished with {:,} points."
    return won.format(game.points[me])


def particulars(recorded: RecordedGame) -> str:
    """What the verdict adds to the headline. For an ending it would only say the same again."""
    verdict = recorded.verdict
    if verdict.exit_code is ExitCode.NO_RESULT:
        return " ".join(["The file checks out, but the game has no result.", *cautions(verdict)])
    return verdict.message


def who_played(game: Game) -> str:
    return listed([seat_label(game.players, seat) for seat in range(len(game.players))])


def date(when: datetime) -> str:
    return f"{when.day} {when:%b %Y, %H:%M}"
