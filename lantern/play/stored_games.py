"""The games in History, looked up by their session codes."""

from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from lantern.protocol.charter import code_prefix, session_code
from lantern.storage import folders, history
from lantern.storage.history import Entry
from lantern.storage.problems import FileError, FileProblem
from lantern.transcript.compare import Comparison
from lantern.transcript.verify import Verdict, charter_in


class StoredGames:
    """The files in History when this was made, the player's own and any others."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.problem: FileProblem | None = None
        try:
            self.entries = history.entries()
        except OSError as error:
            self.problem = FileProblem(FileError.HISTORY_UNLISTABLE, folders.transcripts(), error)

    def with_code(self, code: str) -> list[Entry]:
        """The files with a code of 12 or 24 characters, those that the game named first."""
        found = self._by_code.get(short := code_prefix(code), [])
        return found if code == short else [entry for entry in found if _signed_code(entry) == code]

    def compare(self, path: Path, verdict: Verdict) -> Comparison | None:
        """The file, as A, against the other games here whose codes begin as its own does."""
        entries = self.with_code(code_prefix(verdict.game.code)) if verdict.game else []
        others = [entry.path for entry in entries if _is_another_file(path, entry.path)]
        return Comparison.of_files([path, *others]) if others else None

    @cached_property
    def _by_code(self) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        for entry in sorted(self.entries, key=lambda entry: entry.code is None):
            found[entry.code or code_prefix(_signed_code(entry))].append(entry)
        return found


def _signed_code(entry: Entry) -> str:
    charter = charter_in(entry.path)
    return session_code(charter.session) if charter else ""


def _is_another_file(path: Path, other: Path) -> bool:
    # What came through a pipe can't be read again.
    with suppress(OSError):
        return path.is_file() and not path.samefile(other)
    return False
