"""A table's tally, late in an evening."""

from lantern.net.lobby.tally import Account, TalliedGame, Tally
from lantern.protocol.snapshot import Game, Reason


def long_evening(last: Game) -> Tally:
    """Seat 0 has won one game and seat 2 eleven. Seat 1 has left two, and was lost in a third."""
    players = last.players
    keys = [player.key for player in players]

    def won_by(winner: int) -> tuple[int, ...]:
        return tuple(1100 if seat == winner else 900 for seat in range(len(players)))

    left = Account(keys[1], Reason.LEFT, keys[1])
    accounts = [left, left, Account(keys[0], Reason.NO_ANSWER, keys[1])]
    entries = [TalliedGame(n, players, "", won_by(2 if n > 1 else 0)) for n in range(1, 13)]
    entries += [TalliedGame(n, players, accounts=(a,)) for n, a in enumerate(accounts, 13)]
    if ending := last.ending:
        about = None if ending.about is None else keys[ending.about]
        account = Account(keys[ending.reporter], ending.reason, about)
        return Tally((*entries, TalliedGame(16, players, accounts=(account,))))
    return Tally((*entries, TalliedGame(16, players, last.session, last.points)))
