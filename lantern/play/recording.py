"""Writes a session's transcript as it is played."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from lantern.protocol.charter import code_prefix
from lantern.protocol.snapshot import Snapshot
from lantern.storage import background, files, history, own_games
from lantern.storage.problems import FileError, FileProblem

_WAIT_SECONDS = 0.25
"""How long to wait for a write. With a working disk, the file then holds all that is on screen."""
_RETRY_SECONDS = 1


class Recording:
    """A transcript that is kept in memory, and a thread that keeps its file up with it.

    A disk that stalls or fails only delays the file: a failed write sets `warning`, and is tried
    again until it works or the game closes.
    """

    def __init__(self, changed: Callable[[], None] = lambda: None) -> None:
        """`changed` is called on the writing thread, when `path` or `warning` has changed."""
        self.path: Path | None = None
        self.warning: FileProblem | None = None
        self._changed = changed
        self._destination: Path | None = None
        self._content = b""
        self._writing = False
        self._lock = threading.Lock()

    def append(self, lines: Sequence[bytes], snapshot: Snapshot) -> None:
        if not lines:
            return
        game, me = snapshot.game, snapshot.me
        path = self._destination = self._destination or history.new_path(code_prefix(game.code), me)
        with self._lock:
            self._content += b"".join(lines)
            if self._writing:
                return
            self._writing = True
        tried = threading.Event()
        background.start("recording", lambda: self._catch_up(path, game.players[me].key, tried))
        tried.wait(_WAIT_SECONDS)

    def _catch_up(self, path: Path, key: str, tried: threading.Event) -> None:
        while True:
            content, last_try = self._content, background.closing.is_set()
            self._write(path, key, content)
            with self._lock:
                done = last_try if self.warning else content is self._content
                self._writing = not done
            tried.set()
            if done:
                return
            if self.warning:
                background.closing.wait(_RETRY_SECONDS)

    def _write(self, path: Path, key: str, content: bytes) -> None:
        before = self.path, bool(self.warning)
        try:
            files.extend(path, content)
            if self.path is None:
                own_games.remember_key(key)
            self.path, self.warning = path, None
        except OSError as error:
            self.warning = FileProblem(FileError.GAME_NOT_RECORDED, path.parent, error)
        if (self.path, bool(self.warning)) != before:
            self._changed()
