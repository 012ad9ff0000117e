"""What a table remembers from one game to the next. It changes only what the screens say."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Self

from lantern.net.lobby.messages import WINNERS_LIMIT, Tally
from lantern.protocol.snapshot import Game


@dataclass(frozen=True, slots=True)
class Evening:
    tally: Tally = field(default_factory=lambda: Tally(0, 0, {}))
    again: frozenset[str] = frozenset()
    """The keys that have asked for another game since the last one began."""

    @property
    def games(self) -> int:
        """Those that had a result."""
        return self.tally.games

    def wins(self, key: str) -> int:
        """A shared first place is a win for each who shares it."""
        return self.tally.wins.get(key, 0)

    def after(self, session: int, game: Game) -> Self:
        if game.ranks is None or session <= self.tally.session:
            return self
        wins = Counter(self.tally.wins)
        wins.update(p.key for p, rank in zip(game.players, game.ranks, strict=True) if rank == 1)
        kept = dict(wins.most_common(WINNERS_LIMIT))
        return replace(self, tally=Tally(session, self.games + 1, kept))

    def told(self, tally: Tally) -> Self:
        """Each seat counts the games that it plays, and hears of earlier ones from the host."""
        return replace(self, tally=tally) if tally.session >= self.tally.session else self
