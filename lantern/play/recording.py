"""Writes a session's transcript as it is played."""

import os
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from lantern.protocol.charter import code_prefix
from lantern.protocol.snapshot import Snapshot
from lantern.storage import documents, history
from lantern.storage.problems import FileProblem, Loss

_PATIENCE = 0.25
"""Seconds to wait for a write. With a working disk, the file then holds all that is on screen."""


class Recording:
    """A failing disk costs the recording and sets `warning`. A stalled one only delays it."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self.warning: FileProblem | None = None
        # One thread keeps the lines in order, and Python lets it finish before it exits.
        self._writer = ThreadPoolExecutor(1, "recording")
        self._last: Future[None] | None = None

    def append(self, lines: Sequence[bytes], snapshot: Snapshot) -> None:
        if not lines:
            return
        stalled = self._last is not None and not self._last.done()
        self._last = self._writer.submit(self._write, b"".join(lines), snapshot)
        if not stalled:
            wait([self._last], _PATIENCE)

    def _write(self, data: bytes, snapshot: Snapshot) -> None:
        # After one failure nothing more is written: a file with a hole would read as altered.
        if self.warning:
            return
        path = self.path or history.new_path(code_prefix(snapshot.game.code), snapshot.me)
        try:
            if self.path is None:
                documents.create(path, data)
                self.path = path
                return
            # Not "ab", which would begin a headless file if this one were deleted in mid-game.
            with path.open("r+b") as file:
                file.seek(0, os.SEEK_END)
                file.write(data)
        except OSError as error:
            self.warning = FileProblem(Loss.GAME_NOT_RECORDED, path.parent, error)
