"""What a player is told when a table can't be reached or kept: the likely cause, and the cure."""

import sys

from lantern.play.status import Status
from lantern.protocol.charter import MAX_SEATS, PROTOCOL_VERSION
from lantern.protocol.labels import seat_label
from lantern.ui.wording.joining import NOT_ANNOUNCED, TYPOS, link_advice, no_answer
from signalling.entry import Typo
from signalling.invite import DEFAULT_PORTS
from signalling.messages import Dismissal
from signalling.problems import Cause, Problem

_STARTED = "The game may have started, or the host may have left."
_PROBLEMS: dict[Cause | Dismissal, str] = {
    Cause.NO_SUCH_PORT: "There is no port {number}. Choose one from 1024 to 65535.",
    Cause.PORT_IN_USE: "Port {number} is already in use. Choose another with --port.",
    Cause.PORT_FORBIDDEN: "Port {number} is reserved by the system. Choose another with --port.",
    Cause.NO_FREE_PORT: "Ports {ports[0]} to {ports[1]} are already in use, or reserved. "
    "Choose another with --port.",
    Cause.UNKNOWN_NAME: "No computer called “{name}” was found. If that was meant as a code, it is "
    "mistyped. Check it, or ask the host for the invite code.",
    Cause.NAME_CONFINED: "LANTERN_NETWORK=loopback keeps the game on this computer, so “{name}” is "
    "not looked up. If that was meant as a code, it is mistyped.",
    Cause.CONFINED: "LANTERN_NETWORK=loopback keeps the game on this computer, so not {address}.",
    Cause.NOT_A_MACHINE: "{address} looks mistyped: it can’t be the address of a computer.",
    Cause.REFUSED: "There is nothing at {address}: check the code or address. " + _STARTED,
    Cause.NOT_A_TABLE: "Something answers at {address}, but it is not a table. "
    "Check the code or address.",
    Cause.MUTE: "Something is at {address}, but it gives no answer. It may not be a table, "
    "the host’s game may be frozen, or the Wi-Fi may be too weak.",
    Cause.OTHER_VERSION: "That table uses protocol version {number}, and this game uses {version}.",
    Cause.STALLED: "The host has stopped answering. The Wi-Fi may be too weak.",
    Cause.CONNECTION_LOST: "The connection to the host was lost. "
    "The host may have quit, or left the network.",
    Cause.GARBLED: "The host sent something that this game can’t read, so you have left the table.",
    Cause.HOST_GONE: "The host has left or can’t be reached, so there is no table to go back to.",
    Dismissal.BUSY: "Too many people are knocking at that table. Try again in a moment.",
    Dismissal.FULL: "That table is full: it has {seats} seats, and all are taken.",
    Dismissal.VERSION: "That table uses another version of the game. Both of you should update.",
    Dismissal.BAD_NAME: "That table refused your name. Try a shorter one, in plain letters.",
    Dismissal.KEY_IN_USE: "Your key already has a seat at that table, in another copy of the game.",
    Dismissal.DECLINED: "The host declined your knock.",
    Dismissal.REMOVED: "The host removed you from the table.",
    Dismissal.STARTED: "The game has started without you. Knock again when it is over.",
    Dismissal.CLOSED: "The host closed the table.",
}


def explain(problem: Problem, platform: str = sys.platform) -> str:
    if isinstance(problem.cause, Typo):
        return TYPOS[problem.cause]
    if problem.cause in (Cause.SILENT, Cause.UNREACHABLE):
        return f"{no_answer(problem, platform)} {_STARTED}"
    text = _PROBLEMS[problem.cause].format(
        address=problem.address,
        number=problem.number,
        name=problem.name,
        ports=(DEFAULT_PORTS[0], DEFAULT_PORTS[-1]),
        seats=MAX_SEATS,
        version=PROTOCOL_VERSION,
    )
    if problem.cause is Cause.OTHER_VERSION:
        is_newer = problem.number > PROTOCOL_VERSION
        return f"{text} {'You need to update.' if is_newer else 'The host needs to update.'}"
    return text


def lobby_trouble(status: Status) -> str | None:
    """Which seats can't reach each other, or that the table isn't listed, and what to try."""
    lobby = status.lobby
    if lobby and lobby.stuck:
        first, second = (seat_label(lobby.players, seat) for seat in lobby.stuck)
        return f"{first} and {second} can’t reach each other. {link_advice(lobby.adapter)}"
    obstacle = status.discovery_blocked
    return NOT_ANNOUNCED[obstacle] if obstacle and lobby and lobby.invites else None
