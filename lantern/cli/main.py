"""The entry point. It imports a command only to run it, since launch time is mostly imports."""

import sys

from lantern.cli import terminal


def main(argv: list[str] | None = None) -> int:
    terminal.prepare()
    if getattr(sys, "frozen", False):
        # In a bundle, the processes that `verify` starts come through here too.
        from multiprocessing import freeze_support

        freeze_support()
    words = sys.argv[1:] if argv is None else argv
    if not words:
        from lantern.cli import window_commands

        return window_commands.run("menu")
    from lantern.cli.commands import run

    return run(words)
