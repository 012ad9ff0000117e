"""A seat before it has a charter: what its lobby showed, and the messages that came early."""

from collections.abc import Sequence
from dataclasses import replace

from lantern.protocol import endings
from lantern.protocol.charter import Charter, Limits, draw_up
from lantern.protocol.messages import Abort, Accept, Signed, Withdrawal
from lantern.protocol.snapshot import Game, Outcome, Player, Reason


class PreCharter:
    """Stands in for the ledger until the charter comes."""

    def __init__(
        self,
        players: Sequence[Player],
        me: int,
        nonce: str,
        host_nonce: str | None,
        limits: Limits | None,
    ) -> None:
        self.game = Game("", "", tuple(players))
        self._me, self._nonce, self._limits = me, nonce, limits
        self._host_nonce = host_nonce
        self._kept: dict[tuple[int, type], Signed] = {}

    @property
    def kept(self) -> list[tuple[int, Signed]]:
        """The messages that can't be checked without the charter, each after its link."""
        return [(link, signed) for (link, _), signed in self._kept.items()]

    def keep(self, link: int, signed: Signed) -> None:
        if isinstance(signed.body, Accept | Abort):
            self._kept[link, type(signed.body)] = signed

    def charter(self, nonces: Sequence[str]) -> Charter | None:
        """The one charter with these nonces that this seat would accept, if there is one."""
        if len(nonces) != len(self.game.players) or nonces[self._me] != self._nonce:
            return None
        if self._host_nonce not in (None, nonces[0]):
            return None
        return draw_up(self.game.players, nonces, self._limits)

    def is_stale(self, charter: Charter) -> bool:
        """Whether it was meant for an earlier session at this table."""
        return all(seat.nonce != self._nonce for seat in charter.seats)

    def withdraw(self, reason: Reason, about: int | None) -> Withdrawal:
        """Ends the game, and gives the message that says so. There is no session to sign for."""
        ending = endings.on_its_word(self.game, self._me, reason, about)
        self.game = replace(self.game, outcome=Outcome.ABORTED, ending=ending)
        return Withdrawal(self._nonce, reason, about)
