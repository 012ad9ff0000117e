"""What a table remembers between games, and who has to knock."""

import pytest
from msgspec.structs import replace

from lantern.net.lobby.effects import Dismiss
from lantern.net.lobby.guest import GuestState
from lantern.net.lobby.messages import Tally, as_payload
from lantern.protocol.snapshot import Ending, Game, Outcome, Reason, Round
from signalling.messages import Dismissal, Knock
from signalling.problems import Cause
from tests.net.lobby.world import World


@pytest.fixture
def world():
    """Ann, Bo and Cy, in their first session."""
    world = World()
    world.seat("Bo", "Cy")
    world.start()
    return world


def game(world, points=None, ending=None):
    players = tuple(member.player for member in world.host.roster.members)
    if ending:
        return Game("", "", players, (), Outcome.ABORTED, ending)
    last = Round(5, (1, 2, 3), (), (), (), points, (), (), "", ())
    return Game("", "", players, (last,), Outcome.COMPLETE)


def tally(lobby, world):
    return lobby.evening.games, [lobby.evening.wins(each.me.key) for each in world.lobbies]


def test_every_seat_counts_results_and_wins_and_a_newcomer_is_told_them(world):
    left = Ending(Reason.LEFT, 1, 1, True, "")
    for outcome in ({"points": (900, 1100, 800)}, {"ending": left}, {"points": (990, 990, 980)}):
        world.finish(game(world, **outcome))
        world.reopen()
        world.start()
    world.finish(game(world, ending=left))
    world.reopen()
    world.seat("Di")
    assert [tally(lobby, world) for lobby in world.lobbies] == [(2, [1, 2, 0, 0])] * 4


def test_a_game_counts_once_if_the_hosts_tally_comes_before_the_result(world):
    host, bo, _ = world.lobbies
    result = game(world, (900, 1100, 800))
    host.session_ended(result)
    bo.link_received(host.me.key, as_payload(host.evening.tally))
    bo.session_ended(result)
    assert tally(bo, world) == (1, [0, 1, 0])


def test_only_the_host_is_believed_about_the_tally(world):
    host, bo, cy = world.lobbies
    for lobby in (host, bo):
        lobby.link_received(cy.me.key, as_payload(Tally(1, 9, {cy.me.key: 9})))
        assert lobby.evening.games == 0


def test_all_see_who_wants_another_until_that_seat_goes_or_the_next_begins(world):
    host, bo, cy = world.lobbies
    world.finish(game(world, (1, 2, 3)))
    for guest in (bo, cy):
        world.do(guest, guest.play_again())
    world.run(1)
    assert host.evening.again == bo.evening.again == {bo.me.key, cy.me.key}
    world.vanish(cy)
    world.run(11)
    assert host.evening.again == bo.evening.again == {bo.me.key}
    world.reopen()
    world.start()
    assert host.evening.again == bo.evening.again == set()


def test_a_latecomer_who_waits_knocks_by_itself_when_the_table_reopens(world):
    waiting = world.arrive(world.player("Di"), waits=True)
    hasty = world.arrive(world.player("Ed"))
    world.run(60)
    assert waiting.delay.cause is hasty.problem.cause is Cause.REFUSED
    world.finish(game(world, (1, 2, 3)))
    world.reopen()
    assert world.host.knocks == (waiting.me,)
    assert (waiting.state, waiting.delay) == (GuestState.KNOCKING, None)


@pytest.mark.parametrize(
    ("reason", "proven", "has_to_knock"),
    [
        (Reason.FALSE_REVEAL, True, True),
        (Reason.EQUIVOCATION, True, True),
        (Reason.FALSE_REVEAL, False, False),
        (Reason.MISSED_DEADLINE, True, False),
    ],
)
def test_only_a_proven_cheat_loses_its_seat(world, reason, proven, has_to_knock):
    host, bo, _ = world.lobbies
    world.finish(game(world, ending=Ending(reason, 2, 1, proven, "")))
    world.reopen()
    assert (bo.me.key not in host.guests) is has_to_knock
    assert list(host.cheats) == [bo.me.key] * has_to_knock


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"key": "01" + "00" * 31}, Dismissal.DECLINED),
        ({"key": "00" * 32}, Dismissal.DECLINED),
        ({"name": "\u200d"}, Dismissal.BAD_NAME),
        ({"name": "\u3164"}, Dismissal.BAD_NAME),
        ({"name": "\u2800\u2800"}, Dismissal.BAD_NAME),
    ],
)
def test_a_key_that_proves_nothing_and_a_name_that_shows_nothing_get_no_seat(change, refusal):
    world = World()
    knock = replace(Knock(1, world.player("Bo").key, "Bo", "0" * 32, ""), **change)
    assert world.host.knocked(7, "192.168.1.9", knock, 0) == [Dismiss(7, refusal)]
