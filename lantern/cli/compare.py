"""`lantern compare`."""

from lantern.cli import targets
from lantern.cli.terminal import tell
from lantern.cli.verify import describe
from lantern.protocol.canonical import encode
from lantern.protocol.labels import full_label
from lantern.protocol.messages import step_name
from lantern.transcript import batch
from lantern.transcript.compare import LABELS, Comparison, Conflict
from lantern.transcript.verify import ExitCode, charter_in
from lantern.ui.wording.rulings import ruling, what_changed

SAME, FAULT, UNREADABLE, END_APART = range(4)


def run(words: list[str]) -> int:
    found = [each for each in targets.find(words) if each.expected or charter_in(each.path)]
    if not 2 <= len(found) <= len(LABELS):
        problems = "".join(f"{each.problem} " for each in found[:1] if each.problem)
        tell(f"{problems}Compare takes 2 to {len(LABELS)} files, and found {len(found)}.")
        return UNREADABLE
    files = dict(zip(LABELS, found, strict=False))
    comparison = Comparison({label: batch.audit(each) for label, each in files.items()})
    for label, verdict in comparison.verdicts.items():
        print(f"{label}: {describe(files[label].path, verdict)}")
        if change := what_changed(comparison, label):
            print(f"   {change}")
    for conflict in comparison.conflicts:
        _show(comparison, conflict)
    code = _exit_code(comparison)
    if code == END_APART and (step := comparison.first_differing_step) is not None:
        print(f"They agree up to the {step_name(step)}, and no signatures conflict.")
    print(f"\n{ruling(comparison)}")
    return code


def _exit_code(comparison: Comparison) -> int:
    if comparison.proves_cheating or comparison.conflicts:
        return FAULT
    if comparison.having(ExitCode.INVALID) or len(comparison.sessions) > 1:
        return FAULT
    if comparison.having(ExitCode.UNREADABLE):
        return UNREADABLE
    return SAME if comparison.first_differing_step is None else END_APART


def _show(comparison: Comparison, conflict: Conflict) -> None:
    players, step = comparison.games[min(conflict.versions)].players, step_name(conflict.step)
    if conflict.proven:
        print(f"\n{full_label(players, conflict.seat)} signed two versions of its {step}.")
    else:
        print(f"\nThere are two versions of a {step}, under a key that anyone can sign with.")
    print(f"  key          {players[conflict.seat].key}")
    for label, signed in conflict.versions.items():
        print(f"  {label} body       {encode(signed.body).decode()}")
        print(f"  {label} signature  {signed.signature}")
