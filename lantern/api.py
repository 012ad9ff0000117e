"""Read, verify and replay a transcript. The only public module: see docs/reference/api.md."""

import os
from dataclasses import replace
from typing import Any

from lantern.protocol.ledger import Check
from lantern.protocol.names import harmless
from lantern.protocol.snapshot import Ending, Game, Outcome, Player, Reason, Round
from lantern.transcript import report
from lantern.transcript.verify import ExitCode, Failure, Verdict, check_bytes, check_file

__all__ = [
    "Check",
    "Ending",
    "ExitCode",
    "Failure",
    "Game",
    "Outcome",
    "Player",
    "Reason",
    "Round",
    "TranscriptError",
    "Verdict",
    "harmless",
    "read",
    "replay",
    "verify",
]

_Source = str | os.PathLike[str] | bytes


class TranscriptError(ValueError):
    """The transcript is altered, invalid or unreadable."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict)
        self.verdict = verdict

    def __str__(self) -> str:
        return self.verdict.message


def verify(source: _Source) -> Verdict:
    """The verdict on the file at a path, or on a file's bytes. Bad input never raises."""
    return _plain(check_bytes(source) if isinstance(source, bytes) else check_file(source))


def read(source: _Source) -> Game:
    """The verified game, which may have no result. Raises TranscriptError if there is none."""
    verdict = verify(source)
    if verdict.game is None or verdict.exit_code is ExitCode.INVALID:
        raise TranscriptError(verdict)
    return verdict.game


def replay(source: _Source) -> dict[str, Any]:
    """The verified game as `lantern replay --json` gives it. Raises as `read` does."""
    return report.as_dict(read(source))


def _plain(verdict: Verdict) -> Verdict:
    """With each phrase as a `str` and no more, since msgspec and YAML refuse a subclass."""
    game, failure = verdict.game, verdict.failure
    if game and game.ending:
        game = replace(game, ending=replace(game.ending, explanation=str(game.ending.explanation)))
    failure = failure and replace(failure, detail=str(failure.detail))
    return replace(verdict, game=game, message=str(verdict.message), failure=failure)
