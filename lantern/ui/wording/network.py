"""What a player is told when a table can't be reached or kept: the likely cause, and the cure."""

import sys

from lantern.play.status import Status
from lantern.protocol.charter import MAX_SEATS, PROTOCOL_VERSION
from lantern.protocol.labels import seat_label
from lantern.protocol.names import harmless
from signalling.adapters import Adapter, AdapterKind
from signalling.invite import DEFAULT_PORTS, Typo
from signalling.messages import Dismissal
from signalling.problems import Cause, Problem

NOT_BROWSING = (
    "Tables can’t be listed: UDP port 5353 is held by another program, or is blocked. "
    "Ask the host for the invite code."
)
_NOT_ANNOUNCED = (
    "Your table isn’t listed on the network: UDP port 5353 is held by another program, or is "
    "blocked. Guests can still use the code."
)
_STARTED = "The game may have started, or the host may have left."
_PROBLEMS: dict[Cause | Dismissal | Typo, str] = {
    Typo.ADDRESS: "That address looks mistyped. An address looks like 192.168.1.20, "
    "or 192.168.1.20:24217 with a port.",
    Typo.PORT: "That address looks mistyped: a port is a number from 1 to 65535.",
    Typo.CODE_LENGTH: "That code looks mistyped: a code has 7 or 11 letters and digits. "
    "An address such as 192.168.1.20 works too.",
    Typo.CODE: "That code looks mistyped. Check each character with the host.",
    Cause.NO_SUCH_PORT: "There is no port {number}. Choose one from 1024 to 65535.",
    Cause.PORT_IN_USE: "Port {number} is already in use. Choose another with --port.",
    Cause.PORT_FORBIDDEN: "Port {number} is reserved by the system. Choose another with --port.",
    Cause.NO_FREE_PORT: "Ports {ports[0]} to {ports[1]} are already in use, or reserved. "
    "Choose another with --port.",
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
    if problem.cause in (Cause.SILENT, Cause.UNREACHABLE):
        return " ".join(
            [f"No answer from {problem.address}.", *_causes(problem, platform), _STARTED]
        )
    text = _PROBLEMS[problem.cause].format(
        address=problem.address,
        number=problem.number,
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
        return (
            f"{first} and {second} can’t reach each other. Put both on the same Wi-Fi (not a guest "
            "network), turn off any VPN, and allow the game through their firewalls."
        )
    return _NOT_ANNOUNCED if lobby and lobby.invites and status.discovery_blocked else None


def adapter_name(adapter: Adapter) -> str:
    return "This computer only" if adapter.kind is AdapterKind.LOOPBACK else harmless(adapter.name)


def _causes(problem: Problem, platform: str) -> list[str]:
    adapters, address = problem.adapters, problem.address
    same_network = address and any(adapter.reaches(address.host) for adapter in adapters)
    if not same_network and all(adapter.kind is AdapterKind.LOOPBACK for adapter in adapters):
        return ["This computer is not on any network: connect to the host’s Wi-Fi."]
    causes = []
    if platform == "darwin" and problem.cause is Cause.UNREACHABLE:
        causes.append("Allow the game under System Settings, Privacy & Security, Local Network.")
    if not same_network:
        causes.append("That address is on another network: join the host’s Wi-Fi, not a guest one.")
    elif problem.cause is Cause.UNREACHABLE:
        causes.append("There may be nothing at that address, or guest Wi-Fi may isolate devices.")
    else:
        causes.append(
            "A firewall on the host (on Windows, the Public network profile) can cause this, "
            "and so can guest Wi-Fi that isolates devices."
        )
    if any(adapter.kind is AdapterKind.VPN for adapter in adapters):
        causes.append("Your VPN may be hiding the home network: try turning it off.")
    return causes
