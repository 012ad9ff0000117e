"""The evenings in History: a file for each table that the player sat at, with its games.

A file is named for when it last changed, so History can put it in order without reading it.
"""

import os
from collections import Counter
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from lantern.protocol.canonical import Hex32
from lantern.protocol.charter import MAX_SEATS, is_name
from lantern.protocol.looks import Look
from lantern.protocol.snapshot import Player
from lantern.rules.highlights import Win
from lantern.rules.predictions import BY_ID, ROLLS
from lantern.rules.scoring import ranks
from lantern.storage import documents, files, folders, history
from lantern.storage.problems import Damaged

VERSION = 1
_SIZE_LIMIT = 4 << 20


class EveningPlayer(Struct, frozen=True):
    key: Hex32
    name: str
    look: Look

    def __post_init__(self) -> None:
        if not is_name(self.name):
            raise ValueError("a player has no name")


class EveningGame(Struct, frozen=True):
    number: int
    seats: Annotated[tuple[int, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    """Each seat's place among the evening's players."""
    points: tuple[int, ...] | None = None
    """By seat, as every seat signed them. None if the game has no result."""
    transcript: str = ""
    """Its file in History, if the player had a seat in it."""
    best_win: Win | None = None
    """Known only if the player had a seat in it."""

    def __post_init__(self) -> None:
        if self.points is not None and len(self.points) != len(self.seats):
            raise ValueError("a result needs points for each seat")
        if (win := self.best_win) and not (
            win.seat in range(len(self.seats)) and win.prediction in BY_ID and win.dice in ROLLS
        ):
            raise ValueError("the best win is impossible")

    @property
    def winners(self) -> list[int]:
        """As places among the evening's players."""
        placed = zip(self.seats, ranks(self.points), strict=True) if self.points else ()
        return [player for player, rank in placed if rank == 1]


class StoredEvening(Struct, frozen=True):
    table: Hex32
    """The digest of the first game's lineup, to which every later game is tied by signature."""
    me: Hex32
    began: Annotated[datetime, Meta(tz=True)]
    people: tuple[EveningPlayer, ...]
    games: tuple[EveningGame, ...]

    def __post_init__(self) -> None:
        if not {seat for game in self.games for seat in game.seats} <= set(range(len(self.people))):
            raise ValueError("a game has an unknown player")
        if not self.results:
            raise ValueError("an evening needs a game with a result")
        if not 1971 < self.began.year < 3000:  # Windows has no local time for others.
            raise ValueError("the date is impossible")

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(Player(person.name, person.key) for person in self.people)

    @property
    def looks(self) -> dict[str, Look]:
        return {person.key: person.look for person in self.people}

    @property
    def results(self) -> int:
        """How many games have one."""
        return sum(game.points is not None for game in self.games)

    @property
    def wins(self) -> list[int]:
        """By player. A shared win counts for each."""
        won = Counter(player for game in self.games for player in game.winners)
        return [won[player] for player in range(len(self.people))]

    @property
    def champions(self) -> list[int]:
        wins = self.wins
        most = max(wins)
        return [player for player, won in enumerate(wins) if won == most]

    @property
    def best_moment(self) -> tuple[EveningGame, Win] | None:
        """The largest win on one prediction in a game with a result. Of equals, the first."""
        moments = ((game, game.best_win) for game in self.games if game.points and game.best_win)
        return max(moments, key=lambda moment: moment[1].gain, default=None)


def names() -> list[str]:
    """The files, newest first. If they can't be listed, History has its games ungrouped."""
    with suppress(OSError):
        listed = os.listdir(folders.evenings())  # noqa: PTH208
        return sorted((n for n in listed if n.endswith(".json") and n[0] != "."), reverse=True)
    return []


def load(path: Path) -> StoredEvening | None:
    """None if the file is unreadable, damaged or a newer version's. It is left as it is."""
    with suppress(OSError, Damaged, documents.Newer, msgspec.ValidationError):
        return msgspec.convert(documents.read(path, VERSION, _SIZE_LIMIT), StoredEvening)
    return None


def find(table: str, me: str) -> tuple[Path, StoredEvening] | tuple[None, None]:
    """The file of an earlier stay at this table, and what it holds."""
    for name in names():
        if name.endswith(_ending(table, me)) and (evening := load(folders.evenings() / name)):
            return folders.evenings() / name, evening
    return None, None


def merged(earlier: StoredEvening | None, later: StoredEvening) -> StoredEvening:
    """What two stays at one table know of it."""
    if earlier is None:
        return later
    people = {person.key: person for person in (*earlier.people, *later.people)}
    places = {key: place for place, key in enumerate(people)}
    games = {game.number: game for game in earlier.games}
    for told in later.games:
        game = replace(told, seats=tuple(places[later.people[seat].key] for seat in told.seats))
        known = games.get(game.number, game)
        if known.seats == game.seats:
            game = replace(
                game,
                points=game.points or known.points,
                transcript=game.transcript or known.transcript,
                best_win=game.best_win or known.best_win,
            )
        # A player who knocks again is told the evening afresh, by a host who may have rewritten it.
        is_own_result = known.points and places.get(later.me) in known.seats
        if not is_own_result or (game.seats, game.points) == (known.seats, known.points):
            games[game.number] = game
    in_order = tuple(game for _, game in sorted(games.items()))
    began = min(earlier.began, later.began)
    return replace(later, began=began, people=tuple(people.values()), games=in_order)


def save(evening: StoredEvening) -> Path:
    """Adds it to the table's file, and a crash leaves that whole. May raise OSError.

    The file is looked for each time, since another stay's write may have come late.
    """
    path = folders.evenings() / f"{history.stamp()}{_ending(evening.table, evening.me)}"
    old_path, earlier = find(evening.table, evening.me)
    documents.write(old_path or path, VERSION, msgspec.to_builtins(merged(earlier, evening)))
    if old_path:
        files.retrying(lambda: old_path.replace(path))
    return path


def _ending(table: str, me: str) -> str:
    return f"_{table[:16]}_{me[:8]}.json"
