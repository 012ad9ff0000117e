"""`lantern stats`."""

from pathlib import Path

from lantern.cli import tables
from lantern.cli.checking import check_files
from lantern.cli.terminal import counted, tell
from lantern.play.ownership import Ownership
from lantern.protocol.names import harmless
from lantern.transcript.stats import Distribution, Sample
from lantern.transcript.verify import ExitCode, Verdict

_SHORTEST_BAR, _LONGEST_BAR = 6, 36
_GAP = 3
"""Between two columns of a table."""
_LEGEND = "# seen, | expected"
_CAUTION = (
    "Counts can show a large bias, but never prove that dice are fair. Whoever\n"
    "chose these files, or quit a game on seeing its roll, also shaped the sample."
)


def run(words: list[str], jobs: int | None) -> int:
    sample, others = Sample(), []
    ownership = None if words else Ownership()

    def take(path: str, verdict: Verdict) -> None:
        if verdict.game is None or verdict.failure:
            tell(f"{harmless(path)} is left out. {verdict.message}")
        elif ownership and ownership.seat(Path(path), verdict.game) is None:
            others.append(path)
        else:
            sample.add(verdict.game)

    worst = check_files(words, jobs, take)
    if others:
        tell(f"Left out {counted(len(others), 'file')} in History that your key didn’t sign.")
    totals = sample.totals
    print(f"{counted(sample.sessions, 'session')}, {counted(totals.size, 'roll')}.")
    if totals.size:
        _show("Face", sample.faces, "dice")
        _show("Total", totals, "rolls")
        print(f"\n{_CAUTION}")
    return 0 if worst is ExitCode.NO_RESULT else worst


def _show(what: str, found: Distribution, unit: str) -> None:
    seen = {value: count / found.size for value, count in found.counts.items()}
    headings = (what, "Seen", "Share", "Expected")
    rows = {
        value: (str(value), f"{found.counts[value]:,}", f"{seen[value]:.1%}", f"{share:.1%}")
        for value, share in found.shares.items()
    }
    # The bars take what the figures leave, less a column for the mark of what is expected.
    columns = zip(headings, *rows.values(), strict=True)
    room = tables.width() - sum(max(map(len, column)) + _GAP for column in columns) - 1
    length = min(room, _LONGEST_BAR)
    table = tables.table(numbers=headings)
    if length >= _SHORTEST_BAR:
        table.add_column(_LEGEND if length >= len(_LEGEND) else "", no_wrap=True)
    scale = length / max(*seen.values(), *found.shares.values())
    for value, share in found.shares.items():
        bar, mark = ("#" * round(seen[value] * scale)).ljust(length), round(share * scale)
        bars = [f"{bar[:mark]}|{bar[mark:]}".rstrip()] if length >= _SHORTEST_BAR else []
        table.add_row(*rows[value], *bars)
    print()
    tables.show(f"{what}s", table, _judgement(found, unit))


def _judgement(found: Distribution, unit: str) -> str:
    chance = found.chance
    if chance is None:
        needed = f"{found.size_needed:,} {unit}"
        return f"This sample is too small to judge: a test needs at least {needed}."
    often = "under 0.1%" if chance < 0.001 else f"{chance:.1%}"
    return f"Fair dice stray at least this far in {often} of samples this size (chi-square test)."
