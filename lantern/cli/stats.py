"""`lantern stats`."""

from pathlib import Path

from lantern.cli import tables
from lantern.cli.survey import survey
from lantern.cli.terminal import counted, tell
from lantern.play.ownership import Ownership
from lantern.protocol.names import harmless
from lantern.transcript.stats import Sample, Tally
from lantern.transcript.verify import ExitCode, Verdict

_BAR = 36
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

    worst = survey(words, jobs, take)
    if others:
        tell(f"Left out {counted(len(others), 'file')} in History that your key didn’t sign.")
    totals = sample.totals
    print(f"{counted(sample.sessions, 'session')}, {counted(totals.size, 'roll')}.")
    if totals.size:
        _show("Face", sample.faces, "dice")
        _show("Total", totals, "rolls")
        print(f"\n{_CAUTION}")
    return 0 if worst is ExitCode.NO_RESULT else worst


def _show(what: str, tally: Tally, unit: str) -> None:
    table = tables.table(numbers=(what, "Seen", "Share", "Expected"))
    table.add_column("# seen, | expected", no_wrap=True, overflow="crop")
    seen = {value: count / tally.size for value, count in tally.counts.items()}
    scale = _BAR / max(*seen.values(), *tally.shares.values())
    for value, share in tally.shares.items():
        bar, mark = ("#" * round(seen[value] * scale)).ljust(_BAR), round(share * scale)
        figures = (f"{tally.counts[value]:,}", f"{seen[value]:.1%}", f"{share:.1%}")
        table.add_row(str(value), *figures, f"{bar[:mark]}|{bar[mark:]}".rstrip())
    print()
    tables.show(f"{what}s", table, _judgement(tally, unit))


def _judgement(tally: Tally, unit: str) -> str:
    chance = tally.chance
    if chance is None:
        needed = f"{tally.size_needed:,} {unit}"
        return f"This sample is too small to judge: a test needs at least {needed}."
    often = "under 0.1%" if chance < 0.001 else f"{chance:.1%}"
    return f"Fair dice stray at least this far in {often} of samples this size (chi-square test)."
