"""How a recorded game stands, in a word."""

from lantern.protocol.snapshot import Game, Outcome
from lantern.transcript.verify import Verdict

_WORDS = {
    Outcome.COMPLETE: "Complete",
    Outcome.ABORTED: "No result",
    Outcome.UNFINISHED: "Unfinished",
}


def standing(game: Game, verdict: Verdict) -> tuple[str, bool]:
    """The verdict in a word, and whether it is a checked result."""
    return "Fails its checks" if verdict.exit_code == 1 else _WORDS[
        game.outcome
    ], not verdict.exit_code
