"""What the lobby says, from the first knock to the start."""

from collections.abc import Sequence

from lantern.net.lobby.guest import NOT_OPEN
from lantern.net.lobby.host import TABLE_SUFFIX
from lantern.phrases import Name, listed, sentences, tr, trc, trn
from lantern.play.status import Lobby, Phase, Status
from lantern.protocol.charter import Limits
from lantern.protocol.keys import badge
from lantern.protocol.labels import seat_label
from lantern.protocol.names import harmless
from lantern.protocol.snapshot import Game, Player
from lantern.ui.wording.endings import ending_text
from lantern.ui.wording.network import explain
from signalling.messages import Dismissal

WARNING = tr(
    "Minimising, leaving or not confirming within {seconds} s ends the game for everyone.",
    seconds=round(Limits().confirm),
)


def table_name(sent: str) -> str:
    """A table's name as it came over the network, for its reader."""
    host = sent.removesuffix(TABLE_SUFFIX)
    return tr("{name}’s table", name=Name(harmless(host))) if host != sent else harmless(sent)


def on_the_way(status: Status, me: Player) -> list[str]:
    """For a guest who has no seat yet: a heading, and then its paragraphs."""
    if status.phase is Phase.KNOCKING:
        return [
            # Translators: To knock is to ask the host for a seat.
            tr("Knocking…"),
            tr("Waiting for the host to admit you."),
            tr("If they ask, your badge is {badge}.", badge=badge(me.key)),
        ]
    if status.problem:
        return [tr("Wait for the next game?"), _not_open(status)]
    if status.delay and status.delay.cause in NOT_OPEN:
        promise = tr("You will knock as soon as the table opens again.")
        return [tr("Waiting for the next game…"), _not_open(status), promise]
    if status.delay:
        return [tr("Still trying…"), explain(status.delay)]
    return [tr("Finding the table…")]


def _not_open(status: Status) -> str:
    problem = status.problem or status.delay
    # Translators: {table} is the whole of "Ana’s table".
    in_a_game = tr("{table} is in a game.")
    if status.advert and status.advert.playing:
        return in_a_game.given(table=table_name(status.advert.name))
    if problem and problem.cause is Dismissal.STARTED:
        if status.table:
            return in_a_game.given(table=table_name(status.table))
        return tr("That table is in a game.")
    return tr(
        "The table at {address} is closed, or in a game. "
        "If that can’t be right, check the code or address.",
        address=str(status.address),
    )


def last_ending(status: Status) -> str | None:
    """Why the game that the player has come back from had no result."""
    last = status.previous
    if last is None or last.game.ending is None:
        return None
    why = ending_text(last.game, last.me, last.finding)
    return sentences(tr("The last game had no result."), why)


def caught_cheating(game: Game) -> str:
    # Translators: "They" is one player, who is knocking again.
    lost = tr("They lost their seat at this table after an earlier game.")
    return sentences(lost, ending_text(game, 0))


def waiting_for(lobby: Lobby) -> list[str]:
    """Ways to say it, from the longest."""
    unready = [number for number, seat in enumerate(lobby.seats) if not seat.ready]
    if len(lobby.seats) == 1:
        return [tr("Waiting for someone to knock.")]
    if any(seat.unlinked for seat in lobby.seats):
        return [tr("Connecting the players…")]
    if unready:
        counted = trn(
            "Waiting for one player to get ready.",
            "Waiting for {n} players to get ready.",
            len(unready),
        )
        return [_unready(lobby, unready), counted]
    if lobby.me:
        return [tr("Everyone is ready. Waiting for the host to start.")]
    return [tr("Everyone is ready.")]


def _unready(lobby: Lobby, seats: Sequence[int]) -> str:
    if [*seats] == [lobby.me]:
        return tr("Waiting for you to get ready.")
    return trn(
        "Waiting for {names} to get ready.",
        "Waiting for {names} to get ready.",
        len(seats),
        names=_names(lobby, seats),
    )


def games_played(games: int) -> str:
    return trn("One game played.", "{n} games played.", games)


def wins(count: int) -> str:
    return trn("{n} win", "{n} wins", count)


def about_seat(lobby: Lobby, number: int) -> str:
    seat = lobby.seats[number]
    if not seat.unlinked:
        links = tr("Linked directly to every other seat.")
    elif [*seat.unlinked] == [lobby.me]:
        links = tr("No direct link to you.")
    else:
        links = tr("No direct link to {names}.", names=_names(lobby, seat.unlinked))
    return sentences(tr("Badge {badge}.", badge=badge(seat.key)), links)


def _names(lobby: Lobby, seats: Sequence[int]) -> str:
    you = trc("in a list of names, as in “Ana and you”", "you")
    return listed(you if seat == lobby.me else seat_label(lobby.players, seat) for seat in seats)
