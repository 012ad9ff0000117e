"""`lantern verify`. Results are printed as they come, so a long run takes no more memory."""

import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from lantern.cli.checking import check_files
from lantern.cli.terminal import counted, tell
from lantern.play.ownership import Ownership
from lantern.play.stored_games import StoredGames
from lantern.protocol.names import harmless
from lantern.transcript.verify import ExitCode, Verdict
from lantern.ui.wording.rulings import against_history

_WORDS = {
    ExitCode.COMPLETE: "complete",
    ExitCode.NO_RESULT: "with no result",
    ExitCode.INVALID: "damaged or altered",
    ExitCode.UNREADABLE: "unreadable",
}


def run(words: list[str], jobs: int | None, *, as_json: bool) -> int:
    seen: Counter[ExitCode] = Counter()
    stored = StoredGames()
    ownership = None if words else Ownership()

    def take(path: str, verdict: Verdict) -> None:
        if as_json:
            print(f"{',' if seen else '['} {json.dumps(_as_dict(path, verdict))}")
        else:
            print(describe(path, verdict))
            game = None if verdict.failure else verdict.game
            if ownership and game and ownership.seat(Path(path), game) is None:
                print("  This is somebody else’s game: your key didn’t sign it.")
            if comparison := stored.compare(Path(path), verdict):
                print(f"  {against_history(comparison)}")
        seen[verdict.exit_code] += 1

    worst = check_files(words, jobs, take)
    if as_json:
        print("]" if seen else "[]")
    if seen.total() > 1:
        parts = ", ".join(f"{seen[code]:,} {words}" for code, words in _WORDS.items() if seen[code])
        tell(f"{counted(seen.total(), 'file')}: {parts}.")
    return worst


def describe(path: str, verdict: Verdict) -> str:
    code = f"session {verdict.game.code}: " if verdict.game else ""
    return f"{harmless(path)}: {code}{verdict.message}"


def _as_dict(path: str, verdict: Verdict) -> dict[str, object]:
    game = verdict.game
    ending = game.ending if game else None
    return {
        "path": path,
        "exit_code": verdict.exit_code,
        "session": game.session if game else None,
        "code": game.code if game else None,
        "outcome": game.outcome if game and not verdict.failure else None,
        "rounds": len(game.rounds) if game else 0,
        "ending": asdict(ending) if ending else None,
        "failure": asdict(verdict.failure) if verdict.failure else None,
        "message": verdict.message,
        "skipped_lines": verdict.skipped_lines,
    }
