"""What the lobby says, from the first knock to the start."""

from collections.abc import Sequence

from lantern.net.lobby.guest import NOT_OPEN
from lantern.phrases import Name, Phrase, Text, listed, sentences, tr, trc, trn
from lantern.play.status import Connecting, Idle, Knocking, Listing, Lobby, Returning, Status
from lantern.protocol.charter import Limits
from lantern.protocol.keys import badge
from lantern.protocol.labels import seat_label
from lantern.protocol.messages import WIRE_VERSION
from lantern.protocol.names import harmless
from lantern.protocol.snapshot import Game, Player
from lantern.ui.wording.endings import ending_text
from lantern.ui.wording.network import explain
from lantern.ui.wording.tally import counted_after_all, games_played, no_result_news
from signalling.messages import Dismissal
from signalling.problems import Problem

WARNING = tr(
    "Minimising, leaving or not confirming within {seconds} s ends the game for everyone.",
    seconds=round(Limits().confirm),
)


def table_name(host: str) -> Phrase:
    return tr("{name}’s table", name=Name(harmless(host)))


def host_name(status: Idle | Connecting, listing: Listing) -> str:
    """As the host gave it, or else as its table is listed. Empty if neither is known."""
    advert = listing.table_at(status.address)
    return status.host or (advert.host if advert and advert.version == WIRE_VERSION else "")


def on_the_way(status: Idle | Connecting | Knocking, listing: Listing, me: Player) -> list[Text]:
    """For a guest who has no seat yet: a heading, and then its paragraphs."""
    match status:
        case Knocking():
            return [
                # Translators: To knock is to ask the host for a seat.
                tr("Knocking…"),
                tr("Waiting for the host to admit you."),
                tr("If they ask, your badge is {badge}.", badge=badge(me.key)),
            ]
        case Connecting(Problem() as delay) if delay.cause in NOT_OPEN:
            promise = tr("You will knock as soon as the table opens again.")
            return [tr("Waiting for the next game…"), _not_open(status, delay, listing), promise]
        case Connecting(Problem() as delay):
            return [tr("Still trying…"), explain(delay)]
    return [tr("Finding the table…")]


def _not_open(status: Idle | Connecting, problem: Problem, listing: Listing) -> Text:
    advert = listing.table_at(status.address)
    if (advert and advert.playing) or problem.cause is Dismissal.STARTED:
        host = host_name(status, listing)
        # Translators: {table} is the whole of "Ana’s table".
        in_a_game = tr("{table} is in a game.", table=table_name(host))
        return in_a_game if host else tr("That table is in a game.")
    return tr(
        "The table at {address} is closed, or in a game. "
        "If that can’t be right, check the code or address.",
        address=str(status.address),
    )


def last_ending(status: Lobby | Returning) -> Text | None:
    """Why the game that the player has come back from had no result."""
    last = status.previous
    if last is None or last.game.ending is None:
        return None
    if late := counted_after_all(status.tally, last):
        return late
    why = ending_text(last.game, last.me, last.finding)
    return sentences(tr("The last game had no result."), why)


def no_results(lobby: Lobby) -> list[Text]:
    """How the last game and others came to have no result, in alternative wordings, longest first.

    There are none if every game has its result.
    """
    tally, last = lobby.tally, last_ending(lobby)
    if not tally.no_result:
        return [last] if last else []
    news = no_result_news(tally, lobby.seats[lobby.me].key)
    # Translators: After "3 games had no result.", on a button which shows the reasons.
    short = sentences(news[-1], tr("See why…"))
    if last is None:
        return [*news[:-1], short] if len(news) > 1 else news
    if tally.no_result == 1 and tally.entries[-1].points is None:
        return [last, *news[:-1], short]
    return [*(sentences(last, each) for each in news), last, *news[:-1], short]


def caught_cheating(game: Game) -> Text:
    # Translators: "They" is one player, who is knocking again.
    lost = tr("They lost their seat at this table after an earlier game.")
    return sentences(lost, ending_text(game, 0))


def how_it_stands(lobby: Lobby) -> list[Text]:
    """Who has left, and what the start is waiting for, in alternative wordings, longest first."""
    played, waiting = games_played(lobby.tally), _waiting_for(lobby)
    if not (gone := lobby.departed):
        return [*(sentences(played, text) for text in waiting), waiting[-1]]
    everyone = lobby.tally.players
    keys = [player.key for player in everyone]
    names = listed(seat_label(everyone, keys.index(player.key)) for player in gone)
    named = trn("{names} has left.", "{names} have left.", len(gone), names=names)
    counted = trn("One player has left.", "{n} players have left.", len(gone))
    return [*(sentences(who, text) for who in (named, counted) for text in waiting), counted]


def practice_news(status: Status) -> Text | None:
    """For a guest at the practice board, whom the table needs."""
    if isinstance(status, Lobby) and not status.seats[status.me].ready:
        return tr("You have a seat. Go back when you are ready to play.")
    return None


def _waiting_for(lobby: Lobby) -> list[Text]:
    """What the start is waiting for, in alternative wordings, longest first."""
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


def _unready(lobby: Lobby, seats: Sequence[int]) -> Text:
    if [*seats] == [lobby.me]:
        return tr("Waiting for you to get ready.")
    return trn(
        "Waiting for {names} to get ready.",
        "Waiting for {names} to get ready.",
        len(seats),
        names=_names(lobby, seats),
    )


def about_seat(lobby: Lobby, number: int) -> Text:
    seat = lobby.seats[number]
    if not seat.unlinked:
        links = tr("Linked directly to every other seat.")
    elif [*seat.unlinked] == [lobby.me]:
        links = tr("No direct link to you.")
    else:
        links = tr("No direct link to {names}.", names=_names(lobby, seat.unlinked))
    return sentences(tr("Badge {badge}.", badge=badge(seat.key)), links)


def _names(lobby: Lobby, seats: Sequence[int]) -> Text:
    you = trc("in a list of names, as in “Ana and you”", "you")
    return listed(you if seat == lobby.me else seat_label(lobby.players, seat) for seat in seats)
