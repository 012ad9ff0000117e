"""The honest play that leads to where the search begins, and what a cheat may then send."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from lantern.protocol.canonical import encode
from lantern.protocol.charter import Limits
from lantern.protocol.effects import Effects
from lantern.protocol.keys import SigningKey
from lantern.protocol.messages import Abort, sign
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Player, Reason
from lantern.rules.scoring import ROUNDS
from tools.orders.events import DRAFT, NOW, Event, arrival, closing

_LAST_MOVES = 4
"""The last round's commit, lock and reveal, and the receipt."""


class Played(NamedTuple):
    """One seat, with all that it has recorded and sent."""

    session: Session
    lines: list[bytes]
    sent: list[bytes]


def play(seats: int, rounds: int, salts: dict[int, Callable[[int], bytes]]) -> list[Played]:
    """A seat that is not in `salts` has the same salt each time, so it needs no generator."""
    players = [Player(f"Seat {seat}", _key(seat).public) for seat in range(seats)]
    nonces = [f"{seat:064x}" for seat in range(seats)]
    table: list[Played] = []
    for seat in range(seats):
        salt = salts.get(seat, bytes([seat]).__mul__)
        table.append(
            Played(Session(_key(seat), players, nonces[seat], Limits(), salt, NOW), [], [])
        )

    def spread(first: int, effects: Effects) -> None:
        due = deque([(first, effects)])
        while due:
            seat, effects = due.popleft()
            table[seat].lines.extend(effects.lines)
            for send in effects.sends:
                table[seat].sent.append(send.data)
                due += ((to, table[to].session.receive(seat, send.data, NOW)) for to in send.to)

    spread(0, table[0].session.propose(nonces, NOW))
    for _ in range(rounds):
        for seat, played in enumerate(table):
            spread(seat, played.session.confirm(DRAFT, NOW))
    return table


def tricks(seats: int, cheat: int) -> list[Event]:
    """Its last moves in two games that part at its last salt, an abort, and its link's closing."""
    salts = iter([*[cheat] * (ROUNDS - 1), 255])
    one = play(seats, ROUNDS, {})[cheat]
    other = play(seats, ROUNDS, {cheat: lambda size: bytes([next(salts)]) * size})[cheat]
    abort = Abort(one.session.snapshot.game.session, cheat, Reason.LEFT, cheat, ())
    said = *one.sent[-_LAST_MOVES:], *other.sent[-_LAST_MOVES:], encode(sign(_key(cheat), abort))
    return [*(arrival(cheat, data) for data in said), closing(cheat)]


def _key(seat: int) -> SigningKey:
    return SigningKey(bytes([seat + 1]) * 32)
