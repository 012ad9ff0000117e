"""A session that plays honestly and then alters what it sends."""

from collections.abc import Sequence

from lantern.protocol.effects import Effects
from lantern.protocol.keys import SigningKey
from lantern.protocol.ledger import Ledger
from lantern.protocol.messages import Move, Receipt
from lantern.protocol.session import Session
from tools.simulation.cheats import tamper
from tools.simulation.faults import Fault, Kind

CHEATS: Sequence[Kind] = (
    Kind.WITHHOLD_LOCK,
    Kind.WITHHOLD_REVEAL,
    Kind.WITHHOLD_RECEIPT,
    Kind.FALSE_REVEAL,
    Kind.TWO_COMMITMENTS,
    Kind.GARBAGE,
)


def cheating(key: SigningKey, kind: Kind, number: int) -> type[Session]:
    """Cheats in that round. The second of two commitments goes to the first other seat."""

    class Cheat(Session):
        def _say(self, ledger: Ledger, move: Move) -> None:
            # With its own receipt its honest core would finish, and fall silent instead.
            if not (kind is Kind.WITHHOLD_RECEIPT and isinstance(move, Receipt)):
                super()._say(ledger, move)

        def _flush(self) -> Effects:
            honest = super()._flush()
            victims = frozenset(self._peers[:1] if kind is Kind.TWO_COMMITMENTS else self._peers)
            fault = Fault(kind, self.me, number, victims=victims)
            sends = [sent for send in honest.sends for sent in tamper(fault, key, send)]
            return Effects(sends, honest.lines)

    return Cheat
