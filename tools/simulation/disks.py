"""A folder for each computer, with writes that can fail. Its writing threads run in turn."""

import errno
import os
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random

from lantern.storage.files import create, extend
from tools.simulation.clock import Process, running


class _Later(BaseException):
    """A writer wants to wait. Its wait ends its loop, so starting it again is the same."""


class Disks:
    """The methods stand in for `storage`'s, and act for whichever process is running."""

    def __init__(self, root: Path, rng: Random) -> None:
        self._root, self._rng = root, rng
        self._homes: dict[str, Path] = {}
        self.full_until: defaultdict[str, float] = defaultdict(float)
        """By address."""
        self._waiting: dict[Callable[[], None], Process] = {}
        self._is_closing = False

    def home(self) -> Path:
        address = running().address
        return self._homes.get(address) or self._homes.setdefault(address, self._root / address)

    def is_full(self, process: Process) -> bool:
        return process.time() < self.full_until[process.address]

    def create(self, path: Path, content: bytes) -> None:
        self._need_room()
        create(path, content)

    def extend(self, path: Path, whole: bytes) -> None:
        """A full disk takes a part of the write."""
        if self.is_full(running()) and path.exists():
            extend(path, whole[: self._rng.randint(path.stat().st_size, len(whole))])
        self._need_room()
        extend(path, whole)

    def start(self, name: str, work: Callable[[], None]) -> None:
        try:
            work()
        except _Later as later:
            process = self._waiting[work] = running()
            process.call_later(later.args[0], self._resume, work)

    def is_set(self) -> bool:
        return self._is_closing

    def wait(self, seconds: float) -> None:
        raise _Later(seconds)

    def finish(self) -> None:
        """The running process exits, so each of its writers has a last try."""
        self._is_closing = True
        for work in [work for work, process in self._waiting.items() if process is running()]:
            self._resume(work)
        self._is_closing = False

    def _resume(self, work: Callable[[], None]) -> None:
        if self._waiting.pop(work, None):
            self.start("again", work)

    def _need_room(self) -> None:
        if self.is_full(running()):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
