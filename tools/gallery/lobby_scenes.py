"""The lobby's scenes, from the first knock to a rematch."""

from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import structs

from lantern.net.lobby.messages import Member
from lantern.play.status import (
    Connecting,
    Idle,
    Invite,
    Knocking,
    Listing,
    Lobby,
    Returning,
    Status,
)
from lantern.protocol.looks import BY_SEAT
from lantern.protocol.messages import WIRE_VERSION
from lantern.protocol.snapshot import Snapshot
from lantern.ui.navigator import Navigator
from lantern.ui.routes.online import open_join, open_lobby
from lantern.ui.wording.network import explain
from signalling.adapters import NetworkAdapter
from signalling.invite import Address
from signalling.messages import Advert
from signalling.problems import Cause, Problem
from tools.gallery.evenings import long_evening
from tools.gallery.posing import CROWD, FAMILY, Scene, game_of, press, then
from tools.gallery.stand_ins import Network
from tools.simulation.faults import Kind

ADDRESS = Address("192.168.1.20")
REFUSED = Problem(Cause.REFUSED, ADDRESS)
PLAYING = Advert(CROWD[0], "7KQ4", 8, True, ADDRESS, WIRE_VERSION)

_ADAPTERS = NetworkAdapter("Wi-Fi", ADDRESS.host, 24), NetworkAdapter("wg0", "10.8.0.2", 24)


def seated(names: tuple[str, ...], count: int, me: int, trouble: bool = False) -> Lobby:
    """The first `count` have seats, and the host sees the rest knock."""
    players = game_of(names).players
    unlinked = {1: (2,), 2: (1,)} if trouble else {}
    seats = tuple(
        Member(
            player.key,
            player.name,
            "",
            BY_SEAT[number].number,
            number % 3 != 2,
            unlinked.get(number, ()),
        )
        for number, player in enumerate(players[:count])
    )
    room = Lobby(seats, me, (1, 2) if trouble else None, address=ADDRESS)
    if me == 0:
        invites = tuple(Invite(Address(adapter.address), adapter) for adapter in _ADAPTERS)
        room = replace(room, knocks=players[count:], invites=invites)
    return room


def after(names: tuple[str, ...], fault: Kind | None, room: Lobby) -> Lobby:
    """Late in an evening, whose last game seat 1 may have ended with that fault."""
    game = game_of(names, fault)
    keen = frozenset(player.key for player in game.players[1:3])
    previous = Snapshot(game, 0, ())
    return replace(room, tally=long_evening(game), wanting_another=keen, previous=previous)


def returning(names: tuple[str, ...], fault: Kind) -> Returning:
    game = game_of(names, fault)
    return Returning(names[0], Snapshot(game, 0, ()), long_evening(game))


def pose(
    status: Status, navigator: Navigator, target: str | None = None, listed: Advert | None = None
) -> Network:
    network = Network(status, Listing((listed,) if listed else ()))
    network.me = game_of(FAMILY).players[1]
    finished = status.previous.game if isinstance(status, Returning) else None
    open_lobby(navigator, network.online, target=target, finished=finished)
    return network


def lobby(
    names: tuple[str, ...], count: int, me: int, trouble: bool, navigator: Navigator
) -> Network:
    return pose(seated(names, count, me, trouble), navigator)


def joining(status: Status, navigator: Navigator, listed: Advert | None = None) -> Network:
    return pose(status, navigator, ADDRESS.code, listed)


def cheat_knocks(names: tuple[str, ...], navigator: Navigator) -> Network:
    room = after(names, Kind.FALSE_REVEAL, seated(names, len(names), 0))
    host, cheat, *others = room.seats
    cheats = {cheat.key: game_of(names, Kind.FALSE_REVEAL)}
    room = replace(room, seats=(host, *others), knocks=(cheat.player,), cheats=cheats)
    return pose(room, navigator)


def _admitting_a_cheat(navigator: Navigator) -> None:
    cheat_knocks(CROWD, navigator)
    press(navigator, f"admit-{game_of(CROWD).players[1].key}")


def _returned(names: tuple[str, ...], fault: Kind | None, me: int, navigator: Navigator) -> None:
    pose(after(names, fault, seated(names, len(names), me)), navigator)


def _returning(navigator: Navigator) -> None:
    pose(returning(CROWD, Kind.TWO_COMMITMENTS), navigator)


_SLOW = Problem(Cause.SILENT, Address("192.168.1.9"), adapters=_ADAPTERS)


def refused(navigator: Navigator) -> None:
    open_join(navigator, Network(Idle()).online, problem=explain(_SLOW))


def _with_seats(me: int, navigator: Navigator, **changes: Any) -> None:
    room = seated(FAMILY, 4, me)
    seats = tuple(structs.replace(seat, **changes) for seat in room.seats)
    pose(replace(room, seats=seats), navigator)


def _on_a_tunnel(navigator: Navigator) -> None:
    room = seated(FAMILY, 4, 0)
    pose(replace(room, invites=room.invites[::-1]), navigator)


def _other_version(navigator: Navigator) -> None:
    pose(replace(seated(FAMILY[:1], 1, 0), other_version=WIRE_VERSION - 1), navigator)


def _inspecting(navigator: Navigator) -> None:
    lobby(CROWD, 8, 0, True, navigator)
    press(navigator, f"seat-{game_of(CROWD).players[1].key}")


SCENES: dict[str, Scene] = {
    "lobby-opening": partial(pose, Connecting()),
    "lobby-slow": partial(joining, Connecting(_SLOW)),
    "lobby-not-open": partial(joining, Idle(REFUSED, address=ADDRESS)),
    "lobby-waiting": partial(joining, Connecting(REFUSED, address=ADDRESS), listed=PLAYING),
    "knocking": partial(joining, Knocking(PLAYING.host)),
    "lobby-alone": partial(lobby, FAMILY[:1], 1, 0, False),
    "lobby-knock": partial(lobby, FAMILY, 3, 0, False),
    "lobby-knocks": partial(lobby, CROWD[::-1], 5, 0, False),
    "lobby-trouble": partial(lobby, CROWD, 8, 0, True),
    "lobby-guest": partial(lobby, CROWD, 8, 2, False),
    "lobby-linking": partial(_with_seats, 0, unlinked=(1,)),
    "lobby-all-ready": partial(_with_seats, 1, ready=True),
    "lobby-tunnel": _on_a_tunnel,
    "lobby-seat": _inspecting,
    "lobby-leave": then(partial(lobby, FAMILY, 4, 1, False), "back"),
    "lobby-returning": _returning,
    "lobby-rematch": partial(_returned, FAMILY, None, 3),
    "lobby-no-result": partial(_returned, CROWD, Kind.LEAVE, 0),
    "lobby-no-results": then(partial(_returned, CROWD, Kind.LEAVE, 0), "last-game"),
    "lobby-other-version": _other_version,
    "lobby-cheat": partial(cheat_knocks, CROWD),
    "lobby-cheat-admit": _admitting_a_cheat,
}
