"""The ways in which a scripted seat can cheat."""

from collections.abc import Sequence
from typing import Any

from lantern.protocol.session import Session
from tools.simulation.cheats import Cheat
from tools.simulation.faults import Fault, Kind

CHEATS: Sequence[Kind] = (
    Kind.WITHHOLD_LOCK,
    Kind.WITHHOLD_REVEAL,
    Kind.WITHHOLD_RECEIPT,
    Kind.FALSE_REVEAL,
    Kind.TWO_COMMITMENTS,
    Kind.GARBAGE,
)


def cheating(kind: Kind, number: int) -> type[Session]:
    """Cheats in that round. The second of two commitments goes to the first other seat."""

    class ScriptedCheat(Cheat):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)
            victims = frozenset(self._peers[:1]) if kind is Kind.TWO_COMMITMENTS else None
            self.fault = Fault(kind, self.me, number, victims)

    return ScriptedCheat
