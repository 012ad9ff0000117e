"""Writes a session's transcript as it is played."""

import os
from collections.abc import Sequence
from pathlib import Path

from lantern.protocol.snapshot import Snapshot
from lantern.storage import history
from lantern.storage.problems import FileProblem, Loss


class Recording:
    """A failing disk costs the recording and sets `warning`. It never stops the game."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self.warning: FileProblem | None = None

    def append(self, lines: Sequence[bytes], snapshot: Snapshot) -> None:
        # After one failure nothing more is written: a file with a hole would read as altered.
        if not lines or self.warning:
            return
        path = self.path or history.new_path(snapshot.game.code, snapshot.me)
        try:
            if self.path is None:
                path.parent.mkdir(parents=True, exist_ok=True)
            # Not "ab", which would begin a headless file if this one were deleted in mid-game.
            with path.open("r+b" if self.path else "xb") as file:
                self.path = path
                file.seek(0, os.SEEK_END)
                file.write(b"".join(lines))
        except OSError as error:
            self.warning = FileProblem(Loss.GAME_NOT_RECORDED, path.parent, error)
