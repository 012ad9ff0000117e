"""What the lobby says, from the first knock to the start."""

from collections.abc import Sequence

from lantern.net.lobby.guest import NOT_OPEN
from lantern.play.status import Lobby, Phase, Status
from lantern.protocol.charter import Limits
from lantern.protocol.keys import badge
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Game, Player
from lantern.ui.wording.endings import ending_text
from lantern.ui.wording.game import listed
from lantern.ui.wording.network import explain
from signalling.messages import Dismissal

WARNING = (
    f"Minimising, leaving or not confirming within {Limits().confirm:g} s "
    "ends the game for everyone."
)


def on_the_way(status: Status, me: Player) -> list[str]:
    """For a guest who has no seat yet: a heading, and then its paragraphs."""
    if status.phase is Phase.KNOCKING:
        return [
            "Knocking…",
            "Waiting for the host to admit you.",
            f"If they ask, your badge is {badge(me.key)}.",
        ]
    if status.problem:
        return ["Wait for the next game?", _not_open(status)]
    if status.delay and status.delay.cause in NOT_OPEN:
        promise = "You will knock as soon as the table opens again."
        return ["Waiting for the next game…", _not_open(status), promise]
    if status.delay:
        return ["Still trying…", explain(status.delay)]
    return ["Finding the table…"]


def _not_open(status: Status) -> str:
    problem = status.problem or status.delay
    if status.advert and status.advert.playing:
        return f"{status.advert.name} is in a game."
    if problem and problem.cause is Dismissal.STARTED:
        return f"{status.table} is in a game." if status.table else "That table is in a game."
    return (
        f"The table at {status.address} is closed, or in a game. "
        "If that can’t be right, check the code or address."
    )


def last_ending(status: Status) -> str | None:
    """Why the game that the player has come back from had no result."""
    last = status.previous
    if last is None or last.game.ending is None:
        return None
    return f"The last game had no result. {ending_text(last.game, last.me, last.finding)}"


def caught_cheating(game: Game) -> str:
    return f"They lost their seat at this table after an earlier game. {ending_text(game, 0)}"


def waiting_for(lobby: Lobby) -> list[str]:
    """Ways to say it, from the longest."""
    unready = [number for number, seat in enumerate(lobby.seats) if not seat.ready]
    if len(lobby.seats) == 1:
        return ["Waiting for someone to knock."]
    if any(seat.unlinked for seat in lobby.seats):
        return ["Connecting the players…"]
    if unready:
        count = "one player" if len(unready) == 1 else f"{len(unready)} players"
        return [f"Waiting for {who} to get ready." for who in (_names(lobby, unready), count)]
    if lobby.me:
        return ["Everyone is ready. Waiting for the host to start."]
    return ["Everyone is ready."]


def games_played(games: int) -> str:
    return "One game played." if games == 1 else f"{games} games played."


def wins(count: int) -> str:
    return "1 win" if count == 1 else f"{count} wins"


def about_seat(lobby: Lobby, number: int) -> str:
    seat = lobby.seats[number]
    links = "Linked directly to every other seat."
    if seat.unlinked:
        links = f"No direct link to {_names(lobby, seat.unlinked)}."
    return f"Badge {badge(seat.key)}. {links}"


def _names(lobby: Lobby, seats: Sequence[int]) -> str:
    labels = ["you" if seat == lobby.me else seat_label(lobby.players, seat) for seat in seats]
    return listed(labels)
