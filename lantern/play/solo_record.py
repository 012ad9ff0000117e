"""The player's personal best and record, worked out from their own solo games in History."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from statistics import mean
from typing import NamedTuple

from lantern.play.ownership import Ownership
from lantern.play.stored_games import StoredGames
from lantern.protocol.snapshot import Game
from lantern.rules.highlights import wins
from lantern.rules.scoring import STARTING_POINTS
from lantern.storage import background, scores
from lantern.storage.history import Entry
from lantern.storage.scores import Score
from lantern.transcript.reader import SIZE_LIMIT
from lantern.transcript.verify import ExitCode, charter_of, check_bytes

_working = threading.Lock()
"""A second look-up waits for the first, and then finds everything in the cache."""


class SoloGame(NamedTuple):
    points: int
    won: frozenset[str]
    """The predictions that it was won with."""


@dataclass(frozen=True)
class SoloRecord:
    by_session: Mapping[str, SoloGame]
    """Each complete game. One that was sat out from start to end doesn't count."""

    @cached_property
    def points(self) -> list[int]:
        return [game.points for game in self.by_session.values()]

    @property
    def games(self) -> int:
        return len(self.by_session)

    @property
    def ahead(self) -> int:
        return sum(points > STARTING_POINTS for points in self.points)

    @property
    def best(self) -> int | None:
        return max(self.points, default=None)

    @property
    def average(self) -> int | None:
        return round(mean(self.points)) if self.by_session else None

    @cached_property
    def collection(self) -> frozenset[str]:
        """Every prediction that the player has won with."""
        return frozenset[str]().union(*(game.won for game in self.by_session.values()))

    def without(self, session: str) -> "SoloRecord":
        return SoloRecord({other: g for other, g in self.by_session.items() if other != session})

    def including(self, game: Game) -> "SoloRecord":
        """With a game that has just ended, whether or not its file could be written."""
        counted = _counted(game)
        return SoloRecord({**self.by_session, game.session: counted}) if counted else self


def _counted(game: Game) -> SoloGame | None:
    if not (game.ranks and any(played.drafts[0] for played in game.rounds)):
        return None
    return SoloGame(game.points[0], frozenset(win.prediction for win in wins(game.rounds)))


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
    with _working:
        found, ownership = _scores(), Ownership()
    return SoloRecord(
        {
            score.result[0]: SoloGame(score.result[1], score.won or frozenset())
            for score in found.values()
            if score.result and ownership.owns_solo(score.result[0], score.key)
        }
    )


def _scores() -> dict[str, Score]:
    # An older cache doesn't say what a game was won with.
    cached = {n: s for n, s in scores.load().items() if not s.result or s.won is not None}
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
    return found


def _score(entry: Entry, state: tuple[int, int, int]) -> Score:
    """Raises OSError if the file can't be opened, so that it isn't cached as worthless."""
    with entry.path.open("rb") as file:
        content = file.read(SIZE_LIMIT + 1)
    charter = charter_of(content)
    if charter and len(charter.seats) == 1:
        verdict = check_bytes(content)
        game = verdict.game if verdict.exit_code is ExitCode.COMPLETE else None
        if game and (counted := _counted(game)):
            return Score(state, (game.session, counted.points), game.players[0].key, counted.won)
    return Score(state, None)
