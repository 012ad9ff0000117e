"""Seeded evenings in the lobby, with messages lost, late and reordered.

Set LANTERN_LOBBY_SEEDS to try more than the quick share.
"""

import os
from collections import Counter, defaultdict

import pytest

from lantern.net.lobby.effects import Begin, ToGuest, Trust
from lantern.net.lobby.guest import GuestState
from lantern.net.lobby.host import HostState
from lantern.protocol.charter import MAX_SEATS
from signalling.messages import Heard
from tests.net.lobby.world import NO_RESULT, PORT, World

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("LANTERN_LOBBY_SEEDS", "18")))


def meddle(world, people):
    """One thing that a player or the network does, whether or not it fits the moment."""
    rng, host = world.rng, world.host
    anyone, key = rng.choice(world.lobbies), rng.choice(people).key
    guest = None if anyone is host else anyone
    match rng.choices(range(11), [4, 8, 1, 14, 2, 12, 2, 1, 2, 6, 3])[0]:
        case 0:
            world.arrive(rng.choice(people), waits=rng.random() < 0.5)
        case 1 if host.knocks:
            world.do(host, host.admit(rng.choice(host.knocks).key))
        case 2:
            world.do(host, rng.choice([host.decline, host.remove])(key))
        case 3:
            for lobby in world.lobbies:
                world.do(lobby, lobby.set_ready(True))
        case 4:
            world.do(anyone, anyone.set_ready(False))
        case 5:
            world.do(host, host.start())
        case 6 if world.connections:
            rng.choice([world.cut, world.stall])(rng.choice(list(world.connections)))
        case 7 if guest:
            world.vanish(guest)
            # The host's pings would find the connection dead.
            for number in [n for n, other in world.connections.items() if other is guest]:
                world.cut(number)
        case 8:
            world.silent = set() if world.silent else {anyone}
        case 9:
            play_again(world, rng.sample(world.lobbies, (len(world.lobbies) + 1) // 2))
        case 10 if guest:
            world.do(guest, guest.session_ended(NO_RESULT, None))


def play_again(world, lobbies):
    for lobby in lobbies:
        if lobby is not world.host:
            world.do(lobby, lobby.session_ended(NO_RESULT, None) + lobby.play_again())
        elif lobby.state is HostState.PLAYING:
            world.do(lobby, lobby.session_ended(NO_RESULT, None) + lobby.open(PORT))


def check_log(world):
    trusted, charters, nonces = set(), {}, Counter()
    for lobby, effect in world.log:
        match effect:
            case Trust(connection):
                trusted.add(connection)
            case ToGuest(connection, message):
                assert connection in trusted or isinstance(message, Heard)
            case Begin(lineup, _, nonce, guests_nonces):
                players = lineup.players
                assert 2 <= len({player.key for player in players}) == len(players) <= MAX_SEATS
                nonces[nonce] += 1
                if lobby is world.host:
                    assert effect.ready
                    charters |= {
                        n: (lineup, seat) for seat, n in enumerate((nonce, *guests_nonces))
                    }
                assert charters[nonce] == (lineup, players.index(lobby.me))
    assert set(nonces.values()) <= {1}


def settle(world):
    """Once the network is sound, whoever is still at the table must be able to play."""
    world.silent = set()
    world.run(24)
    for _ in range(2):
        play_again(world, world.lobbies)
        world.run(12)
    host, *guests = world.lobbies
    world.lag = 0.01
    world.run(8)
    for player in host.knocks:
        world.do(host, host.decline(player.key))
    if not host.guests:
        guests += world.seat("Newcomer")
    world.run(4)
    assert {guest.state for guest in guests} <= {GuestState.SEATED, GuestState.GONE}
    seated = [guest for guest in guests if guest.state is GuestState.SEATED]
    assert {guest.visit_id for guest in seated} == {each.visit_id for each in host.guests.values()}
    assert {guest.evening.tally for guest in seated} == {host.evening.tally}
    world.get_ready()
    world.do(host, host.start())
    world.run(1)
    assert {(guest.state, guest.session) for guest in seated} == {
        (GuestState.PLAYING, host.session)
    }


def test_every_seat_begins_the_session_that_the_host_began_and_no_table_stays_stuck():
    seen = defaultdict(set)
    for seed in SEEDS:
        world = World(seed, lag=(0.02, 0.2, 0.6)[seed % 3])
        people = [world.player(f"Guest {number}") for number in range(2 + seed % 9)]
        try:
            for _ in range(150):
                meddle(world, people)
                world.run(world.rng.choice([0, 0, 0.25, 1]))
                for guest in world.lobbies[1:]:
                    seen[guest.state].add(seed)
            settle(world)
            check_log(world)
        except AssertionError as error:
            error.add_note(f"seed {seed}")
            raise
    assert set(seen) == set(GuestState)
