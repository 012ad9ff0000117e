"""What a player is told when a table can't be reached or kept: the likely cause, and the cure."""

import sys

from lantern.net.lobby.messages import GAME_LIMIT
from lantern.phrases import Phrase, Text, sentences, tr
from lantern.play.status import Lobby
from lantern.protocol.charter import MAX_SEATS
from lantern.protocol.labels import seat_label
from lantern.protocol.messages import WIRE_VERSION
from lantern.ui.wording.joining import NOT_ANNOUNCED, TYPOS, link_advice, no_answer
from signalling.entry import Typo
from signalling.invite import DEFAULT_PORTS
from signalling.messages import Dismissal
from signalling.problems import Cause, Problem

_STARTED = tr("The game may have started, or the host may have left.")
_PROBLEMS: dict[Cause | Dismissal, Phrase] = {
    Cause.NO_SUCH_PORT: tr("There is no port {port}. Choose one from 1024 to 65535."),
    Cause.PORT_IN_USE: tr("Port {port} is already in use. Choose another with --port."),
    Cause.PORT_FORBIDDEN: tr("Port {port} is reserved by the system. Choose another with --port."),
    Cause.NO_FREE_PORT: tr(
        "Ports {first} to {last} are already in use, or reserved. Choose another with --port."
    ),
    Cause.UNKNOWN_NAME: tr(
        "No computer called “{computer}” was found. If that was meant as a code, it is "
        "mistyped. Check it, or ask the host for the invite code."
    ),
    Cause.NAME_CONFINED: tr(
        "LANTERN_NETWORK=loopback keeps the game on this computer, so “{computer}” is "
        "not looked up. If that was meant as a code, it is mistyped."
    ),
    Cause.CONFINED: tr(
        "LANTERN_NETWORK=loopback keeps the game on this computer, so not {address}."
    ),
    Cause.NOT_A_MACHINE: tr("{address} looks mistyped: it can’t be the address of a computer."),
    Cause.REFUSED: tr("There is nothing at {address}: check the code or address."),
    Cause.NOT_A_TABLE: tr(
        "Something answers at {address}, but it is not a table. Check the code or address."
    ),
    Cause.MUTE: tr(
        "Something is at {address}, but it gives no answer. It may not be a table, "
        "the host’s game may be frozen, or the Wi-Fi may be too weak."
    ),
    Cause.OTHER_VERSION: tr(
        "That table uses protocol version {theirs}, and this game uses {ours}."
    ),
    Cause.STALLED: tr("The host has stopped answering. The Wi-Fi may be too weak."),
    Cause.CONNECTION_LOST: tr(
        "The connection to the host was lost. The host may have quit, or left the network."
    ),
    Cause.GARBLED: tr(
        "The host sent something that this game can’t read, so you have left the table."
    ),
    Cause.HOST_GONE: tr(
        "The host has left or can’t be reached, so there is no table to go back to."
    ),
    Cause.TWO_EVENINGS: tr(
        "The host’s game gave different accounts of this table’s earlier games, so you have left."
    ),
    Cause.LOOK_TAKEN: tr(
        "The host’s game took a player’s emblem or colour away, so you have left."
    ),
    Cause.GAME_LIMIT: tr("A table counts up to {games} games. Open a new one to play on."),
    Dismissal.CHEATED: tr(
        "You lost your seat: the host says that your game cheated, as its signature proves."
    ),
    Dismissal.BUSY: tr("Too many people are knocking at that table. Try again in a moment."),
    Dismissal.FULL: tr("That table is full: it has {seats} seats, and all are taken."),
    Dismissal.VERSION: tr(
        "That table uses another version of the game. Both of you should update."
    ),
    Dismissal.BAD_NAME: tr("That table refused your name. Try a shorter one, in plain letters."),
    Dismissal.KEY_IN_USE: tr(
        "Someone at that table has the same key as you, and one key takes one seat. That happens "
        "when the game’s files were copied from one computer to another."
    ),
    Dismissal.DECLINED: tr("The host declined your knock."),
    Dismissal.REMOVED: tr("The host removed you from the table."),
    Dismissal.STARTED: tr("The game has started without you. Knock again when it is over."),
    Dismissal.CLOSED: tr("The host closed the table."),
}


def explain(problem: Problem, platform: str = sys.platform) -> Text:
    if isinstance(problem.cause, Typo):
        return TYPOS[problem.cause]
    if problem.cause in (Cause.SILENT, Cause.UNREACHABLE):
        return sentences(no_answer(problem, platform), _STARTED)
    text = _PROBLEMS[problem.cause].given(
        address=str(problem.address),
        port=str(problem.number),
        computer=problem.name,
        first=str(DEFAULT_PORTS[0]),
        last=str(DEFAULT_PORTS[-1]),
        seats=MAX_SEATS,
        games=GAME_LIMIT,
        theirs=str(problem.number),
        ours=str(WIRE_VERSION),
    )
    if problem.cause is Cause.OTHER_VERSION:
        is_newer = problem.number > WIRE_VERSION
        cure = tr("You need to update.") if is_newer else tr("The host needs to update.")
        return sentences(text, cure)
    return sentences(text, _STARTED) if problem.cause is Cause.REFUSED else text


def lobby_trouble(lobby: Lobby) -> Text | None:
    """What keeps players from the table or from each other, and what to try."""
    if lobby.stuck:
        first, second = (seat_label(lobby.players, seat) for seat in lobby.stuck)
        apart = tr("{first} and {second} can’t reach each other.", first=first, second=second)
        return sentences(apart, link_advice(lobby.adapter))
    if lobby.other_version and lobby.other_version > WIRE_VERSION:
        return tr("Someone tried to join with a newer version of the game. You need to update.")
    if lobby.other_version:
        return tr("Someone tried to join with an older version of the game. They need to update.")
    return NOT_ANNOUNCED[lobby.unlisted] if lobby.unlisted else None
