"""The lobby's scenes, from the first knock to a rematch."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, repeat
from typing import Any

from msgspec import structs

from lantern.net.lobby.messages import Member
from lantern.net.lobby.reactions import Reacted
from lantern.net.lobby.tally import Tally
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
from lantern.protocol.reactions import Reaction
from lantern.protocol.snapshot import Player, Snapshot
from lantern.ui.navigator import Navigator
from lantern.ui.routes.online import open_join, open_lobby
from lantern.ui.wording.network import explain
from signalling.adapters import NetworkAdapter
from signalling.invite import Address
from signalling.messages import Advert, Dismissal
from signalling.problems import Cause, Problem
from tools.gallery.evenings import long_evening
from tools.gallery.posing import CROWD, FAMILY, Scene, game_of, press, still, then, wait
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
    previous = Snapshot(game, 0, ())
    return replace(room, tally=long_evening(game), previous=previous)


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


def reactions(players: Sequence[Player], now: float) -> tuple[Reacted, ...]:
    """Everyone has just reacted, each in another way as far as there are ways."""
    return tuple(map(Reacted, (player.key for player in players), cycle(Reaction), repeat(now)))


def _reacting(navigator: Navigator) -> None:
    room = seated(CROWD, 8, 2)
    pose(replace(room, reactions=reactions(room.players, still(navigator).time)), navigator)


def _returning_to_reactions(navigator: Navigator) -> None:
    game = game_of(FAMILY)
    said = reactions(game.players[1:], still(navigator).time)
    pose(Returning(FAMILY[0], Snapshot(game, 2, ()), long_evening(game), said), navigator)


def one_has_left(navigator: Navigator, me: int = 0) -> Network:
    """After two games, seat 1 has gone."""
    game, room = game_of(FAMILY), seated(FAMILY, 4, me)
    entries = long_evening(game).entries[:2]
    seats = tuple(structs.replace(seat, ready=True) for seat in (room.seats[0], *room.seats[2:]))
    return pose(replace(room, seats=seats, tally=Tally(entries), can_start=not me), navigator)


def _five_knock(navigator: Navigator) -> None:
    lobby(CROWD[::-1], 3, 0, False, navigator)
    wait(navigator, 2)


def _key_on_two_computers(navigator: Navigator) -> None:
    joining(Idle(Problem(Dismissal.KEY_IN_USE)), navigator)
    wait(navigator, 2)


def too_many_knock(navigator: Navigator) -> Network:
    room = seated(CROWD, 1, 0)
    more = (Player(name, f"{n}" * 64) for n, name in enumerate(FAMILY, 1))
    return pose(replace(room, knocks=(*room.knocks, *more)), navigator)


def _standings(navigator: Navigator) -> None:
    """Only a small window has the button, though it can then be made large."""
    window = still(navigator)
    pixels, density = window.pixels, window.density
    window.resize((360, 640))
    pose(after(CROWD, None, seated(CROWD, 7, 3)), navigator)
    press(navigator, "standings")
    window.resize(pixels, density)


def _practising(scene: Scene, navigator: Navigator) -> None:
    scene(navigator)
    press(navigator, "practise")
    wait(navigator, 2)


SCENES: dict[str, Scene] = {
    "lobby-opening": partial(pose, Connecting()),
    "lobby-slow": partial(joining, Connecting(_SLOW)),
    "lobby-not-open": partial(joining, Connecting(REFUSED, address=ADDRESS)),
    "lobby-waiting": partial(joining, Connecting(REFUSED, address=ADDRESS), listed=PLAYING),
    "knocking": partial(joining, Knocking(PLAYING.host)),
    "lobby-alone": partial(lobby, FAMILY[:1], 1, 0, False),
    "lobby-knock": partial(lobby, FAMILY, 3, 0, False),
    "lobby-knocks": partial(lobby, CROWD[::-1], 5, 0, False),
    "lobby-five-knocks": _five_knock,
    "lobby-too-many": too_many_knock,
    "lobby-door": then(too_many_knock, "knocks"),
    "lobby-look": then(partial(lobby, FAMILY, 4, 1, False), "look"),
    "lobby-look-fixed": then(one_has_left, "look"),
    "lobby-reactions": _reacting,
    "lobby-react": then(partial(lobby, FAMILY, 4, 1, False), "react"),
    "lobby-one-left": one_has_left,
    "lobby-standings": _standings,
    "lobby-returning-reactions": _returning_to_reactions,
    "practice": partial(_practising, partial(joining, Knocking(FAMILY[0]))),
    "practice-seated": partial(_practising, partial(lobby, FAMILY, 4, 2, False)),
    "key-on-two-computers": _key_on_two_computers,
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
