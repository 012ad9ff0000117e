"""The player's personal best and record, worked out from the solo games in History."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from statistics import mean

from lantern.play.own_games import OwnGames
from lantern.protocol.charter import code_prefix
from lantern.rules.scoring import STARTING_POINTS
from lantern.storage import scores
from lantern.storage.history import Entry
from lantern.storage.scores import Score
from lantern.transcript.verify import ExitCode, charter_in, check_file

_SAVE_EVERY = 500


@dataclass(frozen=True, slots=True)
class SoloRecord:
    points: Mapping[str, int]
    """The final points of each complete game, by session."""

    @property
    def games(self) -> int:
        return len(self.points)

    @property
    def ahead(self) -> int:
        return sum(points > STARTING_POINTS for points in self.points.values())

    @property
    def best(self) -> int | None:
        return max(self.points.values(), default=None)

    @property
    def average(self) -> int | None:
        return round(mean(self.points.values())) if self.points else None

    def without(self, session: str) -> "SoloRecord":
        return SoloRecord({other: p for other, p in self.points.items() if other != session})


def look_up(wake: Callable[[], None]) -> Future[SoloRecord]:
    """Returns at once, and calls `wake` from another thread when the answer is there."""
    answer: Future[SoloRecord] = Future()

    def work() -> None:
        answer.set_result(work_out())
        wake()

    # A daemon, since a first look at a long History must not hold up quitting.
    threading.Thread(target=work, name="solo record", daemon=True).start()
    return answer


def work_out() -> SoloRecord:
    """Only a file that is new, or has changed since it was last seen, is checked."""
    cached = scores.load()
    found: dict[str, Score] = {}
    for entry in OwnGames().entries:
        # A file under another name was put here, and may well be somebody else's.
        if entry.seat != 0:
            continue
        with suppress(OSError):
            stat = entry.path.stat()
            state = (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
            score = cached.get(entry.name)
            if score is None or score.state != state:
                score = Score(state, _result(entry))
                if len(found) % _SAVE_EVERY == _SAVE_EVERY - 1:
                    scores.save(cached | found)
            found[entry.name] = score
    if found != cached:
        scores.save(found)
    return SoloRecord(dict(score.result for score in found.values() if score.result))


def _result(entry: Entry) -> tuple[str, int] | None:
    charter = charter_in(entry.path)
    if charter is None or len(charter.seats) > 1:
        return None
    verdict = check_file(entry.path)
    if (game := verdict.game) and verdict.exit_code is ExitCode.COMPLETE:
        return (game.session, game.points[0]) if code_prefix(game.code) == entry.code else None
    return None
