"""Tables for a terminal or a pipe."""

import sys

from rich import box
from rich.console import Console
from rich.table import Table

_PIPE_WIDTH = 100


def table(*words: str, numbers: tuple[str, ...]) -> Table:
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in words:
        made.add_column(heading, overflow="fold")
    for heading in numbers:
        made.add_column(heading, justify="right", no_wrap=True)
    return made


def width() -> int:
    return Console().width if sys.stdout.isatty() else _PIPE_WIDTH


def show(title: str, made: Table, note: str) -> None:
    console = Console(width=width(), markup=False, highlight=False, emoji=False)
    # Captured, because rich answers a closed pipe by exiting with 1, which here means "altered".
    with console.capture() as capture:
        console.print(title, style="bold")
        console.print(made)
        console.print()
        console.print(note)
    print(capture.get(), end="")
