"""What a player is told when a table can't be reached or kept: the likely cause, and the cure."""

import sys
from collections.abc import Sequence

from lantern.protocol.charter import MAX_SEATS, PROTOCOL_VERSION
from lantern.protocol.endings import seat_label
from lantern.protocol.snapshot import Player
from signalling.adapters import Adapter, Kind, confined
from signalling.dialler import Failure
from signalling.invite import Address
from signalling.messages import Farewell

GARBLED = "The host sent something that this game can’t read, so you have left the table."
HOST_GONE = "The host has left or can’t be reached, so there is no table to go back to."

_STARTED = "The game may have started, or the host may have left."
_BLOCKED = (
    "A firewall on the host (on Windows, the Public network profile) can cause this, "
    "and so can guest Wi-Fi that isolates devices."
)
_FAREWELLS = {
    None: "The connection to the host was lost. The host may have quit, or left the network.",
    Farewell.BUSY: "Too many people are knocking at that table. Try again in a moment.",
    Farewell.FULL: f"That table is full: it has {MAX_SEATS} seats, and all are taken.",
    Farewell.VERSION: "That table uses another version of the game. Both of you should update.",
    Farewell.BAD_NAME: "That table refused your name. Try a shorter one, in plain letters.",
    Farewell.KEY_IN_USE: "Your key already has a seat at that table, in another copy of the game.",
    Farewell.DECLINED: "The host declined your knock.",
    Farewell.REMOVED: "The host removed you from the table.",
    Farewell.STARTED: "The game has started without you. Knock again when it is over.",
    Farewell.CLOSED: "The host closed the table.",
}


def farewell(reason: Farewell | None) -> str:
    return _FAREWELLS[reason]


def other_version(theirs: int) -> str:
    who = "You need" if theirs > PROTOCOL_VERSION else "The host needs"
    return (
        f"That table uses protocol version {theirs}, and this game uses {PROTOCOL_VERSION}. "
        f"{who} to update."
    )


def no_table(
    failure: Failure, address: Address, adapters: Sequence[Adapter], platform: str = sys.platform
) -> str:
    if failure is Failure.FORBIDDEN:
        if confined():
            return f"LANTERN_NETWORK=loopback keeps the game on this computer, so not {address}."
        return f"{address} looks mistyped: it can’t be the address of a computer."
    if failure is Failure.REFUSED:
        return f"There is nothing at {address}: check the code or address. {_STARTED}"
    if failure is Failure.NOT_A_TABLE:
        return f"Something answers at {address}, but it is not a table. Check the code or address."
    if failure is Failure.MUTE:
        return (
            f"Something is at {address}, but it gives no answer. It may not be a table, "
            "the host’s game may be frozen, or the Wi-Fi may be too weak."
        )
    return " ".join(
        [f"No answer from {address}.", *_causes(failure, address, adapters, platform), _STARTED]
    )


def stuck(players: Sequence[Player], seats: tuple[int, int]) -> str:
    first, second = (seat_label(players, seat) for seat in seats)
    return (
        f"{first} and {second} can’t reach each other. Put both on the same Wi-Fi (not a guest "
        "network), turn off any VPN, and allow the game through their firewalls."
    )


def not_announced(cause: str) -> str:
    return f"Your table isn’t listed on the network: {cause}. Guests can still use the code."


def not_browsing(cause: str) -> str:
    return f"Tables can’t be listed: {cause}. Ask the host for the invite code."


def _causes(
    failure: Failure, address: Address, adapters: Sequence[Adapter], platform: str
) -> list[str]:
    same_network = any(adapter.reaches(address.host) for adapter in adapters)
    if not same_network and all(adapter.kind is Kind.LOOPBACK for adapter in adapters):
        return ["This computer is not on any network: connect to the host’s Wi-Fi."]
    causes = []
    if platform == "darwin" and failure is Failure.UNREACHABLE:
        causes.append("Allow the game under System Settings, Privacy & Security, Local Network.")
    if not same_network:
        causes.append("That address is on another network: join the host’s Wi-Fi, not a guest one.")
    elif failure is Failure.UNREACHABLE:
        causes.append("There may be nothing at that address, or guest Wi-Fi may isolate devices.")
    else:
        causes.append(_BLOCKED)
    if any(adapter.kind is Kind.VPN for adapter in adapters):
        causes.append("Your VPN may be hiding the home network: try turning it off.")
    return causes
