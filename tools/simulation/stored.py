"""Whether History, once the evening is over, holds what each screen showed."""

from collections.abc import Iterator
from functools import lru_cache, partial

from lantern.play.history_rows import EveningRow, GameRow, HistoryRows
from lantern.play.ownership import Ownership
from lantern.protocol.charter import code_prefix
from lantern.protocol.snapshot import Game, Outcome
from lantern.storage.evenings import StoredEvening
from lantern.transcript.verify import Verdict, check_bytes
from tools.simulation.referee import Breach, Referee, Shown
from tools.simulation.world import Copy, World


class Stored:
    """Reads each honest player's History as the game does."""

    def __init__(self, world: World, referee: Referee) -> None:
        self._world, self._referee = world, referee
        self._check = lru_cache(maxsize=None)(check_bytes)
        self._results: dict[str, bytes] = {}
        self.transcripts: dict[str, bytes] = {}
        """By a name that tells whose it is."""

    def check(self) -> None:
        for copy, shown in self._referee.shown.items():
            if fault := copy.process.within(partial(self._first_fault, copy, shown)):
                raise Breach(f"{copy.person.name}'s History {fault}")

    def _first_fault(self, copy: Copy, shown: Shown) -> str | None:
        return next(self._faults(copy, shown), None)

    def _faults(self, copy: Copy, shown: Shown) -> Iterator[str]:
        if copy.person.is_liar or not (shown.games or shown.tally.games):
            return
        history = HistoryRows()
        rows = [history[index] for index in range(len(history))]
        files = {row.entry.code: row.entry.path for row in rows if isinstance(row, GameRow)}
        evenings = [row.evening for row in rows if isinstance(row, EveningRow)]
        # A failed write is tried again each second, and once more at the exit.
        full_until = self._world.system.disks.full_until[copy.person.address]
        had_room = full_until + (1 if copy.was_killed else 0) <= copy.left_at or not full_until
        ownership = Ownership()
        for played, game in shown.games.items():
            seat, path = played.copies.index(copy), files.get(code_prefix(game.code))
            if seat in played.cheats or not game.session:
                continue
            if path is None:
                yield from ["lacks a game that it showed"] if had_room else []
                continue
            data = self.transcripts[f"{copy.person.name}_{path.name}"] = path.read_bytes()
            verdict = self._check(data)
            yield from _faults_of_transcript(verdict, game, had_room)
            if verdict.game and verdict.game.outcome is Outcome.COMPLETE:
                if self._results.setdefault(game.session, data) != data:
                    yield "holds another transcript of a result than another player's"
                if had_room and ownership.seat(path, verdict.game) != seat:
                    yield "does not know the player's seat in their own game"
        if None in evenings:
            yield "holds an evening that can't be read"
        elif had_room:
            yield from self._faults_of_evening([each for each in evenings if each], copy, shown)

    def _faults_of_evening(
        self, evenings: list[StoredEvening], copy: Copy, shown: Shown
    ) -> Iterator[str]:
        entries = shown.tally.entries
        if not shown.tally.games or entries[0].number != 1:
            return
        found = [evening for evening in evenings if evening.table == entries[0].lineup]
        if len(found) != 1:
            yield f"holds the evening {len(found)} times"
            return
        [evening] = found
        games = {game.number: game for game in evening.games}
        if self._world.host.person.is_liar:
            # It can tell one who knocks again of other games, but their own results stay.
            entries = tuple(e for e in entries if e.points and copy.online.me in e.players)
        for entry in entries:
            game = games.get(entry.number)
            if game is None or (entry.points and game.points != entry.points):
                yield f"lacks the result of game {entry.number} that the tally showed"
            elif [evening.people[place].key for place in game.seats] != [
                p.key for p in entry.players
            ]:
                yield f"has other players in game {entry.number}"


def _faults_of_transcript(verdict: Verdict, shown: Game, is_whole: bool) -> Iterator[str]:
    stored = verdict.game
    if verdict.failure or stored is None:
        yield f"holds a transcript that fails: {verdict.message}"
    elif is_whole and shown.outcome is not Outcome.UNFINISHED and stored != shown:
        yield f"holds another game than was shown: {verdict.message}"
    elif any(a != b for a, b in zip(stored.rounds, shown.rounds, strict=False)):
        yield "holds other rounds than were shown"
    elif is_whole and len(stored.rounds) < len(shown.rounds):
        yield "lacks a round that was shown"
