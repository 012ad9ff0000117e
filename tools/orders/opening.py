"""The honest play that leads to where the search begins, and what a cheat may then send."""

from collections.abc import Callable

from lantern.protocol.canonical import encode
from lantern.protocol.messages import Abort, sign
from lantern.protocol.snapshot import Reason
from lantern.rules.scoring import ROUNDS
from tools.orders.events import Event, arrival, closing
from tools.simulation.table import Table

_LAST_MOVES = 4
"""The last round's commit, lock and reveal, and the receipt."""


def play(seats: int, rounds: int, salts: dict[int, Callable[[int], bytes]]) -> Table:
    """A seat that is not in `salts` has the same salt each time, so it needs no generator."""
    return Table(seats, salts=lambda seat: salts.get(seat, bytes([seat]).__mul__)).play(rounds)


def tricks(seats: int, cheat: int) -> list[Event]:
    """Its last moves in two games that part at its last salt, an abort, and its link's closing."""
    salts = iter([*[cheat] * (ROUNDS - 1), 255])
    one = play(seats, ROUNDS, {})
    other = play(seats, ROUNDS, {cheat: lambda size: bytes([next(salts)]) * size})
    abort = sign(one.keys[cheat], Abort(one.id, cheat, Reason.LEFT, cheat, ()))
    said = *one.sent(cheat)[-_LAST_MOVES:], *other.sent(cheat)[-_LAST_MOVES:], abort
    return [*(arrival(cheat, encode(message)) for message in said), closing(cheat)]
