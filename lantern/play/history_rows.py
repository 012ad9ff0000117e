"""History's list: the games newest first, with each evening's together under it."""

from collections.abc import Iterator
from heapq import merge
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lantern.storage import evenings, folders, history
from lantern.storage.evenings import StoredEvening
from lantern.storage.history import Entry, Listing
from lantern.storage.problems import FileError, FileProblem


class EveningRow(NamedTuple):
    path: Path
    evening: StoredEvening | None
    """None if its file can't be read."""


class GameRow(NamedTuple):
    entry: Entry
    evening: StoredEvening | None = None
    number: int = 0
    """Its place in the evening."""


Row = EveningRow | GameRow


class HistoryRows:
    """There may be thousands, so each is worked out only when the list is read that far."""

    def __init__(self) -> None:
        self.problem: FileProblem | None = None
        try:
            listing, evening_names = history.listing(), evenings.names()
        except OSError as error:
            self.problem = FileProblem(FileError.HISTORY_UNLISTABLE, folders.transcripts(), error)
            listing, evening_names = Listing(folders.transcripts(), []), []
        self._count = len(listing) + len(evening_names)
        self._known: list[Row] = []
        self._rest = _rows(listing, evening_names)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> Row:
        self._known += islice(self._rest, max(0, index + 1 - len(self._known)))
        return self._known[index]


def _rows(listing: Listing, evening_names: list[str]) -> Iterator[Row]:
    folder, shown = folders.evenings(), set[str]()
    headings = (history.entry_for(folder, name) for name in evening_names)
    # An evening is saved after its last game began, so it comes before all of its games.
    for entry in merge(headings, listing, key=lambda entry: entry.timestamp, reverse=True):
        rows = [GameRow(entry)]
        if entry.folder == folder:
            evening = evenings.load(entry.path)
            yield EveningRow(entry.path, evening)
            rows = [
                GameRow(history.entry_for(listing.folder, game.transcript), evening, game.number)
                for game in (evening.games[::-1] if evening else ())
                if game.transcript in listing
            ]
        for row in rows:
            if row.entry.name not in shown:
                shown.add(row.entry.name)
                yield row
