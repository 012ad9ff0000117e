"""Checks many transcripts: finds them in folders, and shares them out among the cores."""

import os
import signal
import stat
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lantern.transcript.verify import ExitCode, Verdict, check_file

_GRAVITY = (ExitCode.COMPLETE, ExitCode.NO_RESULT, ExitCode.UNREADABLE, ExitCode.INVALID)
# Starting a process costs about as much as checking this many transcripts.
_FILES_PER_PROCESS = 24
_CHUNK = 8
_MOST_PROCESSES = 61  # Windows' limit


class Candidate(NamedTuple):
    path: str
    """A string, as a long run holds thousands of these and a Path is several times the size."""
    expected: bool
    """False for a file that was only met in a folder, and whose name doesn't say transcript."""
    problem: str | None = None


def gravest(first: ExitCode, second: ExitCode) -> ExitCode:
    return max(first, second, key=_GRAVITY.index)


def find(paths: Iterable[str]) -> list[Candidate]:
    """The named files, and what is in the named folders and below, in order of name."""
    found: list[Candidate] = []
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, this never raises
            found += _walk(path)
        else:
            found.append(Candidate(path, True))
    return found


def _walk(top: str) -> list[Candidate]:
    found: list[Candidate] = []

    def closed(error: OSError) -> None:
        found.append(Candidate(error.filename, True, f"it cannot be listed ({error.strerror})"))

    for folder, folders, names in os.walk(top, onerror=closed):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = os.path.join(folder, name)  # noqa: PTH118 - see Candidate.path
            if not name.startswith(".") and not _is_special(path):
                found.append(Candidate(path, name.lower().endswith(".jsonl")))
    return found


def _is_special(path: str) -> bool:
    """Reading a pipe or a device could wait for ever."""
    try:
        return not stat.S_ISREG(os.stat(path).st_mode)  # noqa: PTH116 - see Candidate.path
    except OSError:
        return False


def check_all(candidates: Sequence[Candidate], jobs: int | None = None) -> Iterator[Verdict]:
    """Each candidate's verdict, in order, and as soon as it is known."""
    processes = min(jobs or _cores(), len(candidates) // _FILES_PER_PROCESS, _MOST_PROCESSES)
    if processes < 2:
        yield from map(_check, candidates)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Spawned on every platform: a progress bar has a thread, and forking beside one is unsafe.
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(processes, get_context("spawn"), signal.signal, ignore_ctrl_c)
    try:
        yield from pool.map(_check, candidates, chunksize=_CHUNK)
    finally:
        pool.shutdown(cancel_futures=True)


def _check(candidate: Candidate) -> Verdict:
    if candidate.problem:
        return Verdict(ExitCode.UNREADABLE, None, f"Unreadable: {candidate.problem}.")
    return check_file(candidate.path)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
