"""Who gets which look, and that it stays theirs."""

import random

import pytest
from msgspec.structs import replace

from lantern.net.lobby.effects import ToGuest
from lantern.net.lobby.guest import GuestState
from lantern.protocol.looks import Emblem, Hue, Look
from signalling.messages import encode
from signalling.problems import Cause
from tests.net.lobby.world import World

KOI, MOON = Look(Emblem.KOI, Hue.ORANGE), Look(Emblem.MOON, Hue.LILAC)


def seat(world, player, wish=None):
    guest = world.arrive(world.player(player) if isinstance(player, str) else player, wish)
    world.run(1)
    world.do(world.host, world.host.admit(guest.me.key))
    world.run(2)
    return guest


def leave(world, guest):
    for number in [n for n, other in world.connections.items() if other is guest]:
        world.cut(number)
    world.vanish(guest)
    world.run(1)


def play(world):
    world.start()
    world.finish()
    world.reopen()


def looks(world):
    """By name. Every seat must have the same."""
    first, *others = ({m.name: m.look for m in each.roster.members} for each in world.lobbies)
    assert others == [first] * len(others)
    return first


def test_the_first_to_come_keeps_a_look_and_the_next_gets_what_is_free_of_it():
    world = World()
    seat(world, "Bo", KOI)
    seat(world, "Cy", Look(Emblem.KOI, Hue.GREEN))
    seat(world, "Di", Look(Emblem.GOURD, Hue.ORANGE))
    assert looks(world) == {
        "Ann": Look(Emblem.FAN, Hue.BLUE),
        "Bo": KOI,
        "Cy": Look(Emblem.MOON, Hue.GREEN),
        "Di": Look(Emblem.GOURD, Hue.LIME),
    }


def test_a_second_best_spares_the_wish_of_someone_who_is_still_knocking():
    world = World()
    cy = world.arrive(world.player("Cy"), KOI)
    seat(world, "Bo")
    world.do(world.host, world.host.admit(cy.me.key))
    world.run(2)
    assert looks(world)["Cy"] == KOI


@pytest.mark.parametrize("games", [0, 1])
def test_a_look_waits_for_its_owner_and_nobody_elses_changes(games):
    world = World()
    bo, _ = seat(world, "Bo", KOI), seat(world, "Cy")
    before = looks(world)
    for _ in range(games):
        play(world)
    leave(world, bo)
    seat(world, "Di", KOI)
    di = looks(world)["Di"]
    assert di.emblem is not KOI.emblem and di.colour is not KOI.colour
    seat(world, bo.me, KOI)
    assert looks(world) == before | {"Di": di}


def test_a_latecomer_learns_the_look_of_a_player_who_has_left():
    world = World()
    bo, _ = seat(world, "Bo", KOI), seat(world, "Cy", MOON)
    play(world)
    leave(world, bo)
    late = seat(world, "Di")
    assert late.evening.tally.looks == world.host.evening.tally.looks
    assert late.evening.tally.looks[bo.me.key] == KOI


def test_a_look_can_be_changed_for_a_free_one_until_its_owners_first_game():
    world = World()
    bo, _ = seat(world, "Bo"), seat(world, "Cy", MOON)
    for wish, got in (KOI, KOI), (MOON, KOI), (Look(Emblem.KNOT, Hue.LILAC), None):
        world.do(bo, bo.wish_for(wish))
        world.run(1)
        assert looks(world)["Bo"] == (got or Look(Emblem.KNOT, Hue.ORANGE))
    play(world)
    world.do(bo, bo.wish_for(KOI))
    world.run(1)
    assert looks(world)["Bo"] == Look(Emblem.KNOT, Hue.ORANGE) and looks(world)["Cy"] == MOON


def test_a_second_best_does_not_jump_when_the_first_choice_comes_free():
    world = World()
    bo = seat(world, "Bo")
    world.do(world.host, world.host.wish_for(MOON))
    world.run(1)
    assert looks(world) == {"Ann": MOON, "Bo": KOI}
    world.do(bo, bo.wish_for(Look()))
    world.run(1)
    assert looks(world)["Bo"] == Look()


def test_a_guest_who_keeps_changing_its_wish_causes_one_roster_a_tick():
    world = World()
    bo = seat(world, "Bo")
    world.log.clear()
    for wish in [KOI, MOON] * 50:
        world.do(bo, bo.wish_for(wish))
    world.run(2)
    assert 1 <= sum(isinstance(effect, ToGuest) for _, effect in world.log) <= 8


@pytest.mark.parametrize(
    ("games", "forged", "leaving"),
    [
        (0, {0: KOI, 1: Look()}, {"Bo"}),
        (0, {0: KOI}, {"Bo", "Cy"}),
        (1, {0: KOI, 1: Look()}, {"Bo", "Cy"}),
        (1, {0: Look(Emblem.KOI, Hue.BLUE)}, {"Bo", "Cy"}),
    ],
)
def test_guests_leave_a_host_who_takes_a_look(games, forged, leaving):
    world = World()
    guests = seat(world, "Bo", KOI), seat(world, "Cy", MOON)
    for _ in range(games):
        play(world)
    roster = world.host.roster
    members = [
        replace(member, look_number=forged.get(number, member.look).number)
        for number, member in enumerate(roster.members)
    ]
    for guest in guests:
        guest.received(encode(replace(roster, members=members)))
    gone = [guest for guest in guests if guest.state is GuestState.GONE]
    assert {guest.me.name for guest in gone} == leaving
    assert {guest.problem.cause for guest in gone} == {Cause.LOOK_TAKEN}


@pytest.mark.parametrize("seed", range(3))
def test_with_more_players_than_emblems_no_look_has_two_owners_or_changes(seed):
    world, rng, first = World(seed), random.Random(seed), {}
    guests = [seat(world, name) for name in "BC"]
    for number in range(14):
        guests.append(seat(world, f"Guest {number}", rng.choice([KOI, MOON, Look()])))
        now = looks(world)
        assert all(first.setdefault(name, look) == look for name, look in now.items())
        assert len({x.emblem for x in now.values()}) == len({x.colour for x in now.values()}) == 4
        if number % 4 == 0:
            play(world)
        leave(world, guests.pop(rng.randrange(3)))
    assert len(set(first.values())) == len(first) == 17
