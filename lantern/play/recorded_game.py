"""A transcript's file, checked, as the window shows it and saves copies of it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from lantern.play.ownership import Ownership
from lantern.protocol.charter import code_prefix
from lantern.storage import copies, folders, history
from lantern.storage.problems import FileError, FileProblem
from lantern.transcript import report
from lantern.transcript.checks import FailedRound, failed_round
from lantern.transcript.verify import Verdict, audit_file


class CopyFormat(StrEnum):
    """The values are the files' suffixes."""

    TRANSCRIPT = ".jsonl"
    TEXT = ".txt"
    CSV = ".csv"


@dataclass(frozen=True, slots=True)
class RecordedGame:
    path: Path
    verdict: Verdict
    failed: FailedRound | None
    me: int | None
    """The player's own seat, if one of their keys signed the game."""

    @classmethod
    def load(cls, path: Path, ownership: Ownership | None = None) -> "RecordedGame":
        """A list of games shares one `ownership`, which reads several files."""
        verdict, _ = audited = audit_file(path)
        me = (ownership or Ownership()).seat(path, verdict.game) if verdict.game else None
        return cls(path, verdict, failed_round(audited), me)

    @property
    def date(self) -> datetime | None:
        """When it began, if the file's name tells."""
        return history.date_of(self.path)

    @property
    def is_own_copy(self) -> bool:
        """Whether this is the file that the player's own seat recorded."""
        in_history = self.path.absolute().parent == folders.transcripts()
        return in_history and self.me is not None and self.me == history.seat_in(self.path.name)

    @property
    def formats(self) -> tuple[CopyFormat, ...]:
        """A report of a file that doesn't check out would pass for a sound game's."""
        sound = self.verdict.game and not self.verdict.failure
        return tuple(CopyFormat) if sound else (CopyFormat.TRANSCRIPT,)

    def save_copy(self, form: CopyFormat, delimiter: str) -> Path | FileProblem:
        """`delimiter` is for CSV: the one that the player's spreadsheet expects."""
        game = self.verdict.game
        try:
            if game is None or form is CopyFormat.TRANSCRIPT:
                content = self.path.read_bytes()
            elif form is CopyFormat.TEXT:
                content = report.as_text(game, self.failed).encode()
            else:
                # Without a BOM, Excel reads the names in the system's old code page.
                content = report.as_csv(game, delimiter).encode("utf-8-sig")
            # No player's name goes into a file's, where it could mean something to the system.
            name = code_prefix(game.code) if game else "game"
            return copies.save(f"triad-lantern_{name}{form}", content)
        except OSError as error:
            return FileProblem(FileError.COPY_NOT_SAVED, folders.downloads(), error)
