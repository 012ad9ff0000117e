"""Standard output and error, as commands need them: any encoding, any pipe, any interruption."""

import errno
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TextIO

# As a shell reports SIGINT and SIGPIPE, and sysexits.h an I/O error. None is a verdict's code.
INTERRUPTED = 130
PIPE_CLOSED = 141
CANNOT_FINISH = 74


def prepare() -> None:
    """A file or pipe gets UTF-8 and LF on every machine. A console gets what it can show."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # A program that Windows starts without a console has no streams at all.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            if stream.isatty():
                stream.reconfigure(errors="replace")
            else:
                stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def tell(message: str) -> None:
    """A message for the person, kept apart from the results. It is lost if nobody can read it."""
    _write_or_drop(sys.stderr, f"{message}\n")


def announce(news: str) -> None:
    """A line on standard output from a game, which must go on if its terminal has been closed."""
    _write_or_drop(sys.stdout, f"{news}\n")


def _write_or_drop(stream: TextIO, text: str) -> None:
    try:
        print(text, end="", file=stream, flush=True)
    except OSError:
        # Or Python would fail once more, flushing the same text as it exits.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        # Its C library reports it so. An invalid argument to Windows itself has a `winerror`.
        return getattr(error, "winerror", None) is None
    return error.errno == errno.EPIPE


def guarded(command: Callable[[], int]) -> int:
    try:
        code = command()
        print(end="", flush=True)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        _write_or_drop(sys.stdout, "")
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        tell(f"lantern could not finish: {error.strerror or error}.")
        return CANNOT_FINISH
    return int(code)
