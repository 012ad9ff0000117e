"""What there is to say when a game is over: who won, and how the evening stands."""

from collections.abc import Sequence

from lantern.phrases import listed
from lantern.play.seat import Seat
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Game, Outcome
from lantern.rules.scoring import STARTING_POINTS

CASUAL = "A casual game: nobody referees it."
CLOSES_TABLE = "That closes the table for everyone."


def parting(seat: Seat) -> str | None:
    """What leaving would cost the others at the table."""
    if seat.is_online and seat.snapshot.game.outcome is Outcome.UNFINISHED:
        return "That ends the game for everyone, with no result."
    return CLOSES_TABLE if seat.closes_table else None


def winners(game: Game) -> list[int]:
    """Nobody wins a game with no result, or a game alone."""
    ranks = game.ranks if len(game.players) > 1 else None
    return [seat for seat, rank in enumerate(ranks or ()) if rank == 1]


def headlines(game: Game, me: int) -> list[str]:
    """From the longest."""
    if game.outcome is Outcome.UNFINISHED:
        return ["Signing the final points…"]
    if game.ranks is None:
        return ["No result"]
    if not (seats := winners(game)):
        change = game.points[0] - STARTING_POINTS
        if not change:
            return ["You finish level"]
        return [f"You finish {change:,} up" if change > 0 else f"You finish {-change:,} down"]
    if me in seats:
        return ["You win!" if len(seats) == 1 else "You share the win!"]
    who = listed([seat_label(game.players, seat) for seat in seats])
    return [f"{who} wins!" if len(seats) == 1 else f"{who} win!", "Final ranks"]


def evening_news(game: Game, games: int, keen: Sequence[int]) -> list[str]:
    """The table's count of games, and the seats that want another. From the longest."""
    count = ("", "1 game at this table.", f"{games} games at this table.")[min(games, 2)]
    if not keen:
        return [count]
    names = listed([seat_label(game.players, seat) for seat in keen])
    named = f"{names} wants another." if len(keen) == 1 else f"{names} want another."
    counted = "1 player wants another." if len(keen) == 1 else f"{len(keen)} players want another."
    return [f"{count} {named}".strip(), named, f"{count} {counted}".strip()]
