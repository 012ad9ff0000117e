"""Goes through files and folders for `verify` and `stats`, with a progress bar on long runs."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lantern.cli import targets
from lantern.cli.terminal import counted, tell
from lantern.transcript import batch
from lantern.transcript.verify import ExitCode, Verdict

_LONG_RUN = 100


def check_files(
    words: list[str], jobs: int | None, take: Callable[[str, Verdict], None]
) -> ExitCode:
    """Hands over each file's verdict as it comes, and gives the gravest exit code."""
    candidates = targets.find(words)
    worst, skipped = ExitCode.COMPLETE, 0
    with _progress(len(candidates)) as advance:
        for candidate, verdict in zip(candidates, batch.check_all(candidates, jobs), strict=True):
            if candidate.expected or verdict.exit_code is not ExitCode.UNREADABLE:
                take(candidate.path, verdict)
                worst = batch.gravest(worst, verdict.exit_code)
            else:
                skipped += 1
            advance()
    if skipped:
        tell(f"Skipped {counted(skipped, 'file')}: not named .jsonl, and no readable transcript.")
    if skipped == len(candidates):
        tell("No transcripts were found." if words else "There are no games in History yet.")
        return ExitCode.UNREADABLE
    return worst


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    if total < _LONG_RUN or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Results that share the terminal are printed above the bar. Redirected ones are left alone.
    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("Checking", total=total)
        yield lambda: bar.advance(task)
