"""Standard output and error, as commands need them: any encoding, any pipe, any interruption."""

import io
import os
import sys
from collections.abc import Callable

# As a shell reports SIGINT and SIGPIPE, and sysexits.h an I/O error. None is a verdict's code.
INTERRUPTED = 130
PIPE_CLOSED = 141
CANNOT_WRITE = 74


def prepare() -> None:
    """A file or pipe gets UTF-8 and LF on every machine. A console gets what it can show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if stream.isatty():
                stream.reconfigure(errors="replace")
            else:
                stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def tell(message: str) -> None:
    """A message for the person, kept apart from the results."""
    print(message, file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def guarded(command: Callable[[], int]) -> int:
    try:
        code = command()
        print(end="", flush=True)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Or Python would fail once more, flushing the same output as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        tell(f"lantern could not finish: {error.strerror or error}.")
        return CANNOT_WRITE
    return int(code)
