"""What there is to say when a game is over: who won, and how the evening stands."""

from collections.abc import Sequence

from lantern.net.lobby.tally import Tally
from lantern.phrases import Phrase, Text, listed, sentences, tr, trc, trn
from lantern.play.seat import Seat
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Game, Outcome, Player
from lantern.rules.scoring import STARTING_POINTS
from lantern.ui.wording.tally import games_played
from signalling.messages import Dismissal
from signalling.problems import Cause, Problem

CASUAL = tr("A casual game: nobody referees it.")
FINAL_RANKS = tr("Final ranks")
MENU = trc("button: to the first screen", "Menu")
CLOSES_TABLE = tr("That closes the table for everyone.")


def parting(seat: Seat) -> Text | None:
    """What leaving would cost the others at the table."""
    table = seat.table
    if table is None:
        return None
    if not table.has_ended:
        return tr("That ends the game for everyone, with no result.")
    return CLOSES_TABLE if table.snapshot.me == 0 and not table.why_no_rematch else None


def no_rematch(problem: Problem) -> Phrase:
    """In one line, why there can be no other game at this table."""
    match problem.cause:
        case Dismissal.CHEATED:
            return tr("You lost your seat: the host says that your game cheated.")
        case Dismissal.REMOVED:
            return tr("The host removed you from the table.")
        case Cause.GAME_LIMIT:
            return tr("This table has played all the games that it can count.")
        case Cause.HOST_GONE | Dismissal.CLOSED:
            return tr("The host has gone, so this table is closed.")
    return tr("You lost your seat.")


def winners(game: Game) -> list[int]:
    """Nobody wins a game with no result, or a game alone."""
    ranks = game.ranks if len(game.players) > 1 else None
    return [seat for seat, rank in enumerate(ranks or ()) if rank == 1]


def headlines(game: Game, me: int) -> list[Text]:
    """Alternative wordings, longest first."""
    if game.outcome is Outcome.UNFINISHED:
        return [tr("Signing the final points…")]
    if game.ranks is None:
        return [tr("No result")]
    if not (seats := winners(game)):
        change = game.points[0] - STARTING_POINTS
        if change > 0:
            return [tr("You finish {points} up", points=change)]
        if change < 0:
            return [tr("You finish {points} down", points=-change)]
        # Translators: With as many points as at the start.
        return [tr("You finish level")]
    if me in seats:
        return [tr("You win!") if len(seats) == 1 else tr("You share the win!")]
    names = listed(seat_label(game.players, seat) for seat in seats)
    named = trn("{names} wins!", "{names} win!", len(seats), names=names)
    return [named, tr("The win is shared!")] if seats[1:] else [named]


def suspense(game: Game, contenders: Sequence[int]) -> list[Text]:
    """The headline until the winner is named, in alternative wordings, longest first."""
    if not contenders:
        return [FINAL_RANKS]
    who = tr("Who wins?")
    if len(contenders) != 2:
        return [who]
    one, other = (seat_label(game.players, seat) for seat in contenders)
    return [tr("{one} or {other}?", one=one, other=other), who]


def waiting_to_join(players: Sequence[Player]) -> list[Text]:
    """Alternative wordings, longest first."""
    names, count = listed(seat_label(players, each) for each in range(len(players))), len(players)
    return [
        trn("{names} is waiting to join.", "{names} are waiting to join.", count, names=names),
        trn("{n} player is waiting to join.", "{n} players are waiting to join.", count),
    ]


def evening_news(game: Game, tally: Tally, keen: Sequence[int]) -> list[Text]:
    """The count of games, and who wants another, in alternative wordings, longest first."""
    count = games_played(tally)
    if not keen:
        return [count]
    names = listed(seat_label(game.players, seat) for seat in keen)
    # Translators: Another game.
    named = trn("{names} wants another.", "{names} want another.", len(keen), names=names)
    counted = trn("{n} player wants another.", "{n} players want another.", len(keen))
    return [sentences(count, named), named, sentences(count, counted)]
