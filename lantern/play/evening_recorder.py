"""Follows a table's signed tally, and keeps the evening in History as its games are played."""

import threading
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from lantern.net.lobby.tally import Tally
from lantern.play.status import Connecting, InSession, Knocking, Status
from lantern.protocol.looks import Look
from lantern.protocol.snapshot import Player
from lantern.rules.highlights import best_win
from lantern.storage import background, evenings, folders
from lantern.storage.evenings import EveningGame, EveningPlayer, StoredEvening
from lantern.storage.problems import FileError, FileProblem

_RETRY_SECONDS = 1


class EveningRecorder:
    """One player's stay at a table. It begins afresh if they knock at another."""

    def __init__(self, me: str) -> None:
        self._me = me
        self._start_over()

    def _start_over(self) -> None:
        self.evening: StoredEvening | None = None
        """None until a game has a result."""
        self._file: _File | None = None
        self._began = datetime.now(UTC).replace(microsecond=0)
        self._sat: dict[int, InSession] = {}
        """By number, the last that was seen of each game in which the player had a seat."""
        self._followed: object = None

    @property
    def warning(self) -> FileProblem | None:
        return self._file.warning if self._file else None

    def follow(self, status: Status) -> None:
        """Cheap enough for every frame, as it does nothing until a game begins or ends."""
        if isinstance(status, Connecting | Knocking):
            self._start_over()
            return
        tally, playing = status.tally, None
        if isinstance(status, InSession) and status.snapshot.game.session:
            self._sat[status.number] = status
            playing = status.number, status.transcript, status.snapshot.game.outcome
        if (tally, playing) == self._followed:
            return
        self._followed = tally, playing
        # A latecomer is sent the games last to first, and it is the first that names the table.
        if tally.games and tally.entries[0].number == 1:
            self._record(tally)

    def _record(self, tally: Tally) -> None:
        told = self._as_told(tally)
        if not (self._file and self.evening and self.evening.table == told.table):
            self._file = _File()
            _, self.evening = evenings.find(told.table, self._me)
        earlier, self.evening = self.evening, evenings.merged(self.evening, told)
        if self.evening != earlier:
            self._file.save(self.evening)

    def _as_told(self, tally: Tally) -> StoredEvening:
        """What this stay knows of the evening."""
        people: dict[str, EveningPlayer] = {}
        places: dict[str, int] = {}
        games: dict[int, EveningGame] = {}

        def game_of(number: int, players: Sequence[Player], looks: Iterable[Look]) -> EveningGame:
            for player, look in zip(players, looks, strict=False):
                people[player.key] = EveningPlayer(player.key, player.name, look)
            seats = tuple(places.setdefault(player.key, len(places)) for player in players)
            known = games.get(number)
            return known if known and known.seats == seats else EveningGame(number, seats)

        for entry in tally.entries:
            game = game_of(entry.number, entry.players, entry.looks)
            games[game.number] = replace(game, points=entry.points)
        # The game in play is among them, so that it has no result if the player goes now.
        for number, status in self._sat.items():
            played = status.snapshot.game
            game = game_of(number, played.players, status.looks)
            transcript = status.transcript.name if status.transcript else ""
            best = best_win(played.rounds) if game.points else None
            games[number] = replace(game, transcript=transcript, best_win=best)
        in_order = tuple(game for _, game in sorted(games.items()))
        table = tally.entries[0].lineup
        return StoredEvening(table, self._me, self._began, tuple(people.values()), in_order)


class _File:
    """A thread writes it. A failed write is tried again until it works or the game closes."""

    def __init__(self) -> None:
        self.warning: FileProblem | None = None
        self._unsaved: StoredEvening | None = None
        self._lock = threading.Lock()

    def save(self, evening: StoredEvening) -> None:
        with self._lock:
            is_writing, self._unsaved = self._unsaved is not None, evening
        if not is_writing:
            background.start("evening", self._catch_up)

    def _catch_up(self) -> None:
        while evening := self._unsaved:
            last_try = background.closing.is_set()
            try:
                evenings.save(evening)
                self.warning = None
            except OSError as error:
                self.warning = FileProblem(
                    FileError.EVENING_NOT_RECORDED, folders.evenings(), error
                )
            with self._lock:
                if last_try if self.warning else evening is self._unsaved:
                    self._unsaved = None
                    return
            if self.warning:
                background.closing.wait(_RETRY_SECONDS)
