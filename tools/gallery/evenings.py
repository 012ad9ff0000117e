"""A table's tally late in an evening, and evenings as History keeps them."""

from dataclasses import replace
from datetime import UTC, datetime

from lantern.net.lobby.tally import Account, TalliedGame, Tally
from lantern.protocol.looks import BY_SEAT
from lantern.protocol.snapshot import Game, Reason
from lantern.rules.highlights import Win
from lantern.storage.evenings import EveningGame, EveningPlayer, StoredEvening
from tools.gallery.posing import CROWD, FAMILY, game_of


def long_evening(last: Game) -> Tally:
    """Seat 0 has won one game and seat 2 eleven. Seat 1 has left two, and was lost in a third."""
    players = last.players
    keys = [player.key for player in players]

    def won_by(winner: int) -> tuple[int, ...]:
        return tuple(1100 if seat == winner else 900 for seat in range(len(players)))

    left = Account(keys[1], Reason.LEFT, keys[1])
    lost = tuple(Account(key, Reason.NO_ANSWER, keys[1]) for key in (keys[0], *keys[2:]))
    accounts = [(left,), (left,), lost]
    entries = [TalliedGame(n, players, "", won_by(2 if n > 1 else 0)) for n in range(1, 13)]
    entries[0] = replace(entries[0], lineup="ab" * 32)
    entries += [TalliedGame(n, players, accounts=a) for n, a in enumerate(accounts, 13)]
    if ending := last.ending:
        about = None if ending.about is None else keys[ending.about]
        account = Account(keys[ending.reporter], ending.reason, about)
        return Tally((*entries, TalliedGame(16, players, accounts=(account,))))
    return Tally((*entries, TalliedGame(16, players, last.session, last.points)))


def _stored(names: tuple[str, ...], games: list[EveningGame]) -> StoredEvening:
    players = game_of(names).players
    people = (EveningPlayer(p.key, p.name, look) for p, look in zip(players, BY_SEAT, strict=False))
    began = datetime(2026, 3, 8, 19, 30, tzinfo=UTC)
    return StoredEvening("ab" * 32, players[0].key, began, tuple(people), tuple(games))


def family_evening() -> StoredEvening:
    """Sofía wins three games of five, one of them with Grandpa. A sixth has no result."""
    everyone = 0, 1, 2, 3
    hit = Win(600, 3, 4, "total-14", (6, 6, 2))
    games = [
        EveningGame(1, everyone, (1150, 1000, 800, 1490), best_win=hit),
        EveningGame(2, everyone),
        EveningGame(3, everyone, (1320, 900, 1010, 640)),
        EveningGame(4, everyone, (700, 1200, 950, 1200)),
        EveningGame(5, everyone, (980, 1340, 870, 1060)),
        EveningGame(6, (0, 1, 3), (1040, 620, 1180)),
    ]
    return _stored(FAMILY, games)


def crowded_evening() -> StoredEvening:
    """Of twelve games, the first four seats win three each."""
    seats = tuple(range(len(CROWD)))
    hit = Win(15_000, 1, 2, "triple-6", (6, 6, 6))
    games = [
        EveningGame(n + 1, seats, tuple(15_600 if s == n % 4 else 900 for s in seats), best_win=hit)
        for n in range(12)
    ]
    return _stored(CROWD, games)
