"""A transcript's file, checked, as the window shows it and saves copies of it."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from lantern.play.ownership import Ownership
from lantern.protocol.charter import code_prefix
from lantern.storage import copies, folders
from lantern.storage.problems import FileProblem, Loss
from lantern.transcript import report
from lantern.transcript.checks import FailedRound, failed_round
from lantern.transcript.verify import Verdict, audit_file


class CopyForm(StrEnum):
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
    def load(cls, path: Path) -> "RecordedGame":
        verdict, _ = audited = audit_file(path)
        me = Ownership().seat(path, verdict.game) if verdict.game else None
        return cls(path, verdict, failed_round(audited), me)

    @property
    def forms(self) -> tuple[CopyForm, ...]:
        """A report of a file that doesn't check out would pass for a sound game's."""
        sound = self.verdict.game and not self.verdict.failure
        return tuple(CopyForm) if sound else (CopyForm.TRANSCRIPT,)

    def save_copy(self, form: CopyForm) -> Path | FileProblem:
        game = self.verdict.game
        try:
            if game is None or form is CopyForm.TRANSCRIPT:
                content = self.path.read_bytes()
            elif form is CopyForm.TEXT:
                content = report.as_text(game, self.failed).encode()
            else:
                content = report.as_csv(game).encode()
            # No player's name goes into a file's, where it could mean something to the system.
            name = code_prefix(game.code) if game else "game"
            return copies.save(f"triad-lantern_{name}{form}", content)
        except OSError as error:
            return FileProblem(Loss.COPY_NOT_SAVED, folders.downloads(), error)
