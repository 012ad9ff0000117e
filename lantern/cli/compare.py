"""`lantern compare`."""

from lantern.cli.terminal import tell
from lantern.protocol.canonical import encode
from lantern.protocol.labels import seat_label
from lantern.protocol.messages import step_name
from lantern.protocol.names import harmless
from lantern.protocol.snapshot import Game
from lantern.transcript import batch, compare
from lantern.transcript.verify import audit_file

SAME, DIFFERENT, END_APART = 0, 1, 3


def run(first_path: str, second_path: str) -> int:
    (first, a), (second, b) = audit_file(first_path), audit_file(second_path)
    files = (("A", harmless(first_path), first), ("B", harmless(second_path), second))
    if a is None or b is None or first.failure or second.failure:
        for _, path, verdict in files:
            if verdict.game is None or verdict.failure:
                tell(f"{path}: {verdict.message}")
        return batch.gravest(first.exit_code, second.exit_code)
    for label, path, verdict in files:
        print(f"{label}: {path}: {verdict.message}")
    game, other = a.ledger.game, b.ledger.game
    if game.session != other.session:
        print(f"These are different sessions: A is {game.code}, and B is {other.code}.")
        return DIFFERENT
    if conflicts := compare.conflicts(a, b):
        print(f"They part at the {step_name(conflicts[0].step)} of session {game.code}.")
        for conflict in conflicts:
            _show(game, conflict)
        return DIFFERENT
    if (step := compare.parting_step(a, b)) is not None:
        print(f"They agree up to the {step_name(step)} of session {game.code}, and then end apart.")
        print("No signatures conflict.")
        return END_APART
    print(f"Both tell the same story of session {game.code}.")
    return SAME


def _show(game: Game, conflict: compare.Conflict) -> None:
    name = seat_label(game.players, conflict.seat)
    print(f"\nSeat {conflict.seat} ({name}) signed two versions of its {step_name(conflict.step)}.")
    print(f"  key          {game.players[conflict.seat].key}")
    for label, signed in (("A", conflict.first), ("B", conflict.second)):
        print(f"  {label} body       {encode(signed.body).decode()}")
        print(f"  {label} signature  {signed.signature}")
