"""Checks many transcripts: finds them in folders, and shares them out among the cores."""

import glob
import os
import signal
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from lantern.transcript.verify import Audited, ExitCode, Verdict, audit_file

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_GRAVITY = (ExitCode.COMPLETE, ExitCode.NO_RESULT, ExitCode.UNREADABLE, ExitCode.INVALID)
# Starting a process costs about as much as checking this many transcripts.
_FILES_PER_PROCESS = 24


class Candidate(NamedTuple):
    """A file to check."""

    path: str
    """A string, as a long run holds thousands of these and a Path is several times the size."""
    expected: bool
    """False for a file that was only met in a folder, and whose name doesn't say transcript."""
    problem: str | None = None
    """Why there is nothing to read, as a sentence."""


def gravest(first: ExitCode, second: ExitCode) -> ExitCode:
    return max(first, second, key=_GRAVITY.index)


def find(paths: Iterable[str]) -> list[Candidate]:
    """The named files, and what is in the named folders and below, in order of name."""
    found: list[Candidate] = []
    for path in chain.from_iterable(map(_expand, paths)):
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, this never raises
            found += _walk(path)
        else:
            found.append(Candidate(path, True))
    return found


def _expand(path: str) -> list[str]:
    """Windows' shells pass `*` and `?` on, and leave them to the program."""
    if os.path.lexists(path):
        return [path]
    return sorted(glob.glob(path.replace("[", "[[]"))) or [path]  # noqa: PTH207


def _walk(top: str) -> list[Candidate]:
    found: list[Candidate] = []

    def closed(error: OSError) -> None:
        problem = f"Unreadable: it cannot be listed ({error.strerror})."
        found.append(Candidate(error.filename, True, problem))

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
    processes = min(jobs or _cores(), len(candidates) // _FILES_PER_PROCESS)
    if processes < 2:
        yield from map(_check, candidates)
        return
    from multiprocessing import get_context

    # A pipe for each process, and no pool: when either end is killed, the other sees its pipe
    # close. A pool's shared queue would leave the survivor waiting for ever.
    # Spawned on every platform: a progress bar has a thread, and forking beside one is unsafe.
    context, pipes = get_context("spawn"), []
    try:
        for _ in range(processes):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            with theirs:
                context.Process(target=_work, args=(theirs,), daemon=True).start()
        for number, pipe in enumerate(pipes):
            pipe.send(candidates[number::processes])
        for number in range(len(candidates)):
            yield pipes[number % processes].recv()
    except (EOFError, OSError) as error:
        raise ChildProcessError("a process that checks files was stopped") from error
    finally:
        for pipe in pipes:
            pipe.close()


def _work(pipe: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        for candidate in pipe.recv():
            pipe.send(_check(candidate))


def audit(candidate: Candidate) -> Audited:
    if candidate.problem:
        return Verdict(ExitCode.UNREADABLE, None, candidate.problem), None
    return audit_file(candidate.path)


def _check(candidate: Candidate) -> Verdict:
    return audit(candidate)[0]


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
