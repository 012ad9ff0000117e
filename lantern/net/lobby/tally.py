"""A table's games so far, as immutable values for the screens."""

from collections import Counter
from dataclasses import dataclass

from lantern.protocol.endings import OWN_REASONS
from lantern.protocol.keys import is_weak
from lantern.protocol.looks import BY_SEAT, Look
from lantern.protocol.snapshot import Player, Reason
from lantern.rules.scoring import ranks


@dataclass(frozen=True, slots=True)
class Account:
    """What one player signed about why a game has no result. Players go by their keys."""

    reporter: str
    reason: Reason
    about: str | None

    @property
    def is_admission(self) -> bool:
        """Whether its signer owns to having ended the game. Any other account is only a report."""
        is_own = self.about == self.reporter and self.reason in OWN_REASONS
        return is_own and not is_weak(self.reporter)


@dataclass(frozen=True, slots=True)
class TalliedGame:
    """One game that has ended, with a result or without."""

    number: int
    """Its place in the evening, from 1."""
    players: tuple[Player, ...]
    session: str | None = None
    points: tuple[int, ...] | None = None
    """By seat, as every seat signed them. This and `session` are None if it has no result."""
    accounts: tuple[Account, ...] = ()
    """With no result: at most one from each player, in seat order."""
    lineup: str = ""
    """Its lineup's digest."""
    looks: tuple[Look, ...] = BY_SEAT
    """By seat."""

    @property
    def winners(self) -> tuple[Player, ...]:
        """All who share first place."""
        placed = zip(self.players, ranks(self.points), strict=True) if self.points else ()
        return tuple(player for player, rank in placed if rank == 1)


@dataclass(frozen=True, slots=True)
class Tally:
    """The games of an evening, and the counts that follow from them."""

    entries: tuple[TalliedGame, ...] = ()
    """Every game that has ended, oldest first."""

    @property
    def games(self) -> int:
        """How many have a result."""
        return sum(entry.points is not None for entry in self.entries)

    @property
    def no_result(self) -> int:
        return len(self.entries) - self.games

    @property
    def wins(self) -> Counter[str]:
        """By key."""
        return Counter(player.key for entry in self.entries for player in entry.winners)

    @property
    def left(self) -> Counter[str]:
        """By key, the games with no result that the player admits to having ended."""
        accounts = (account for entry in self.entries for account in entry.accounts)
        return Counter(account.reporter for account in accounts if account.is_admission)

    @property
    def reports(self) -> Counter[Account]:
        """Who is said to have ended the games with no result that nobody admits to."""
        unowned = (e for e in self.entries if not any(a.is_admission for a in e.accounts))
        return Counter(account for entry in unowned for account in entry.accounts if account.about)

    @property
    def players(self) -> tuple[Player, ...]:
        """Everyone who has played, each under their latest name."""
        return tuple({p.key: p for entry in self.entries for p in entry.players}.values())

    @property
    def looks(self) -> dict[str, Look]:
        """By key, of everyone who has played."""
        seats = (seat for e in self.entries for seat in zip(e.players, e.looks, strict=False))
        return {player.key: look for player, look in seats}

    def has_result(self, session: str) -> bool:
        return any(entry.session == session for entry in self.entries)
