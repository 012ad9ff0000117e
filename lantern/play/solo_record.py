"""The player's personal best and record, worked out from their own solo games in History."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from statistics import mean

from lantern.play.ownership import Ownership
from lantern.play.stored_games import StoredGames
from lantern.rules.scoring import STARTING_POINTS
from lantern.storage import background, scores
from lantern.storage.history import Entry
from lantern.storage.scores import Score
from lantern.transcript.reader import SIZE_LIMIT
from lantern.transcript.verify import ExitCode, charter_of, check_bytes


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

    background.start("solo record", work)
    return answer


def work_out() -> SoloRecord:
    """Only a file that is new, or has changed since it was last seen, is checked."""
    cached, ownership = scores.load(), Ownership()
    found: dict[str, Score] = {}
    for entry in StoredGames().entries:
        if background.closing.is_set():
            # A first look at a long History must not hold up quitting. The next goes on from here.
            found = cached | found
            break
        with suppress(OSError):
            stat = entry.path.stat()
            state = (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
            score = cached.get(entry.name)
            found[entry.name] = score if score and score.state == state else _score(entry, state)
    if found != cached:
        scores.save(found)
    results = ((score.result, score.key) for score in found.values() if score.result)
    return SoloRecord(
        {session: points for (session, points), key in results if ownership.owns_solo(session, key)}
    )


def _score(entry: Entry, state: tuple[int, int, int]) -> Score:
    """Raises OSError if the file can't be opened, so that it isn't cached as worthless."""
    with entry.path.open("rb") as file:
        content = file.read(SIZE_LIMIT + 1)
    charter = charter_of(content)
    if charter and len(charter.seats) == 1:
        verdict = check_bytes(content)
        if (game := verdict.game) and verdict.exit_code is ExitCode.COMPLETE:
            return Score(state, (game.session, game.points[0]), game.players[0].key)
    return Score(state, None)
