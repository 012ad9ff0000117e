"""Who gets which look, and that it stays theirs."""

import random

import pytest
from msgspec.structs import replace

from lantern.net.lobby.looks import follows_wishes
from lantern.protocol.looks import BY_SEAT, Emblem, Hue, Look
from signalling.messages import encode
from signalling.problems import Cause
from tests.net.lobby.by_hand import by_hand
from tools.simulation.lies import alter_rosters

KOI, MOON = Look(Emblem.KOI, Hue.ORANGE), Look(Emblem.MOON, Hue.LILAC)


def seat(table, who, wish=None):
    return table.admit(table.arrive(who, wish))[0]


def leave(table, guest):
    guest.close()
    table.run(0.25)


def play(table):
    table.start()
    table.stop(table.host)
    table.reopen()


def looks(table):
    """By name. Every seat must have the same."""
    first, *others = ({m.name: m.look for m in each.status.seats} for each in table.present)
    assert others == [first] * len(others)
    return first


@pytest.fixture
def table(empty):
    return empty


def test_the_first_to_come_keeps_a_look_and_the_next_gets_what_is_free_of_it(table):
    seat(table, "Bo", KOI)
    seat(table, "Cy", Look(Emblem.KOI, Hue.GREEN))
    seat(table, "Di", Look(Emblem.GOURD, Hue.ORANGE))
    assert looks(table) == {
        "Ann": Look(Emblem.FAN, Hue.BLUE),
        "Bo": KOI,
        "Cy": Look(Emblem.MOON, Hue.GREEN),
        "Di": Look(Emblem.GOURD, Hue.LIME),
    }


def test_a_second_best_spares_the_wish_of_someone_who_is_still_knocking(table):
    cy = table.arrive("Cy", KOI)
    seat(table, "Bo")
    table.admit(cy)
    assert looks(table)["Cy"] == KOI


@pytest.mark.parametrize("games", [0, 1])
def test_a_look_waits_for_its_owner_and_nobody_elses_changes(table, games):
    bo, _ = seat(table, "Bo", KOI), seat(table, "Cy")
    before = looks(table)
    for _ in range(games):
        play(table)
    leave(table, bo)
    seat(table, "Di", KOI)
    di = looks(table)["Di"]
    assert di.emblem is not KOI.emblem and di.colour is not KOI.colour
    seat(table, bo.person, KOI)
    assert looks(table) == before | {"Di": di}


def test_a_latecomer_learns_the_look_of_a_player_who_has_left(table):
    bo, _ = seat(table, "Bo", KOI), seat(table, "Cy", MOON)
    play(table)
    leave(table, bo)
    late = seat(table, "Di")
    assert late.status.tally.looks == table.host.status.tally.looks
    assert late.status.tally.looks[bo.key] == KOI


def test_a_look_can_be_changed_for_a_free_one_until_its_owners_first_game(table):
    bo, _ = seat(table, "Bo"), seat(table, "Cy", MOON)
    for wish, got in (KOI, KOI), (MOON, KOI), (Look(Emblem.KNOT, Hue.LILAC), None):
        bo.online.wish_for(wish)
        table.run(1)
        assert looks(table)["Bo"] == (got or Look(Emblem.KNOT, Hue.ORANGE))
    play(table)
    bo.online.wish_for(KOI)
    table.run(1)
    assert looks(table)["Bo"] == Look(Emblem.KNOT, Hue.ORANGE) and looks(table)["Cy"] == MOON


def test_a_second_best_does_not_jump_when_the_first_choice_comes_free(table):
    bo = seat(table, "Bo")
    table.host.online.wish_for(MOON)
    table.run(1)
    assert looks(table) == {"Ann": MOON, "Bo": KOI}
    bo.online.wish_for(Look())
    table.run(1)
    assert looks(table)["Bo"] == Look()


def test_a_guest_who_keeps_changing_its_wish_causes_one_roster_a_tick(table):
    bo = seat(table, "Bo")
    sent = []
    alter_rosters(table.host, lambda guest, roster: sent.append(roster) or roster)
    for wish in [KOI, MOON] * 50:
        bo.online.wish_for(wish)
        table.run(0.02)
    assert 1 <= len(sent) <= 8


@pytest.mark.parametrize(
    ("games", "forged", "leaving"),
    [
        (0, {0: KOI, 1: Look()}, {"Bo"}),
        (0, {0: KOI}, {"Bo", "Cy"}),
        (1, {0: KOI, 1: Look()}, {"Bo", "Cy"}),
        (1, {0: Look(Emblem.KOI, Hue.BLUE)}, {"Bo", "Cy"}),
    ],
)
def test_guests_leave_a_host_who_takes_a_look(table, games, forged, leaving):
    guests = seat(table, "Bo", KOI), seat(table, "Cy", MOON)
    for _ in range(games):
        play(table)
    roster = table.host.lobby.roster
    members = [
        replace(member, look_number=forged.get(number, member.look).number)
        for number, member in enumerate(roster.members)
    ]
    for guest in guests:
        guest.lobby.received(encode(replace(roster, members=members)))
    gone = [guest for guest in guests if guest.lobby.problem]
    assert {guest.person.name for guest in gone} == leaving
    assert {guest.lobby.problem.cause for guest in gone} == {Cause.LOOK_TAKEN}


@pytest.mark.parametrize("seed", range(3))
def test_with_more_players_than_emblems_no_look_has_two_owners_or_changes(seed):
    rng, first = random.Random(seed), {}
    with by_hand(seed) as table:
        guests = [seat(table, name) for name in "BC"]
        for number in range(14):
            guests.append(seat(table, f"Guest {number}", rng.choice([KOI, MOON, Look()])))
            now = looks(table)
            assert all(first.setdefault(name, look) == look for name, look in now.items())
            assert (
                len({x.emblem for x in now.values()}) == len({x.colour for x in now.values()}) == 4
            )
            if number % 4 == 0:
                play(table)
            leave(table, guests.pop(rng.randrange(3)))
        assert len(set(first.values())) == len(first) == 17


def test_a_look_follows_the_wishes_only_if_both_its_parts_do():
    before, wish, other = BY_SEAT[:3]
    assert follows_wishes(before, Look(wish.emblem, before.colour), [wish])
    assert not follows_wishes(before, Look(wish.emblem, other.colour), [wish])
    assert not follows_wishes(before, Look(other.emblem, wish.colour), [wish])
