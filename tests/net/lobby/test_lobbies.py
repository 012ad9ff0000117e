"""Single moments in the lobby, where real sockets would leave the order of events to luck."""

import pytest
from msgspec.structs import replace

from lantern.net.lobby.effects import Dismiss, DropLink
from lantern.net.lobby.guest import START_GRACE, GuestState
from lantern.net.lobby.messages import Start
from lantern.protocol.snapshot import Ending, Game, Outcome, Reason
from signalling.messages import Dismissal, Knock, encode
from signalling.problems import Cause, Problem
from tests.net.lobby.world import NO_RESULT, World


@pytest.fixture
def world():
    world = World()
    world.seat("Bo", "Cy")
    world.get_ready()
    return world


def start(world):
    world.do(world.host, world.host.start())
    world.run(1)


def test_the_host_begins_with_every_seats_nonce_in_seat_order(world):
    start(world)
    begun = [begin for lobby in world.lobbies for begin in world.begun(lobby)]
    assert begun[0].guests_nonces == tuple(begin.nonce for begin in begun[1:])
    assert {begin.lineup.digest for begin in begun} == {begun[0].nonce}


@pytest.mark.parametrize(
    "lag",
    [
        lambda world, cy: world.do(cy, cy.set_ready(False)),
        lambda world, cy: world.silent.add(cy),
        lambda world, cy: world.arrive(world.player("Di")),
    ],
    ids=["unready", "unlinked", "has-not-seen-the-newcomer"],
)
def test_one_seat_that_lags_holds_the_start(world, lag):
    assert world.host.can_start
    lag(world, world.lobbies[2])
    world.run(4)
    for knock in world.host.knocks:
        world.do(world.host, world.host.admit(knock.key) + world.host.remove(knock.key))
    assert world.host.start() == []


def test_a_guest_who_cancels_ready_as_the_host_starts_is_told_to_withdraw(world):
    _, bo, cy = world.lobbies
    world.do(bo, bo.set_ready(False))
    start(world)
    assert [begin.ready for begin in world.begun(bo) + world.begun(cy)] == [False, True]


def test_a_host_that_starts_early_makes_an_unready_guest_withdraw():
    world = World()
    [bo] = world.seat("Bo")
    world.do(bo, bo.link_received(world.host.me.key, encode(Start(1))))
    assert [begin.ready for begin in world.begun(bo)] == [False]


def test_only_the_host_can_start(world):
    _, bo, cy = world.lobbies
    assert bo.link_received(cy.me.key, encode(Start(1))) == []
    assert bo.state is GuestState.SEATED


@pytest.mark.parametrize(
    "data", [b'{"type":"unknown"}', b'{"type":"start","session":1,"x":1}', b""]
)
def test_a_message_that_no_copy_would_send_ends_its_link(world, data):
    host, bo, _ = world.lobbies
    assert host.link_received(bo.me.key, data) == [DropLink(bo.me.key)]


def test_every_seat_has_a_new_nonce_for_a_rematch(world):
    start(world)
    world.finish(NO_RESULT)
    world.reopen()
    world.start()
    first, second = world.begun(world.host)
    assert first.lineup.seats == second.lineup.seats and first.nonce != second.nonce
    assert not {*first.guests_nonces} & {*second.guests_nonces}


def test_a_guest_shows_its_own_links_as_down_without_word_from_the_host(world):
    bo = world.lobbies[1]
    world.silent, world.connections = {bo}, {}
    world.run(3)
    assert [member.unlinked for member in bo.members] == [(1,), (0, 2), (1,)]


def test_a_guest_whose_connection_drops_waits_a_moment_to_hear_of_a_start(world):
    _, bo, cy = world.lobbies
    world.do(world.host, world.host.start())
    world.cut(0)
    world.run(START_GRACE + 1)
    assert bo.state is cy.state is GuestState.PLAYING


def test_a_guest_whose_connection_drops_for_no_start_is_told_so(world):
    bo = world.lobbies[1]
    world.cut(0)
    world.run(START_GRACE + 1)
    assert (bo.problem.cause, bo.peers, len(world.host.guests)) == (Cause.CONNECTION_LOST, {}, 1)


def test_a_guest_who_left_unheard_can_knock_again_at_once(world):
    host, bo, _ = world.lobbies
    world.vanish(bo)
    again = world.arrive(bo.me)
    world.run(3.5)
    assert host.knocks == (bo.me,)
    world.do(host, host.admit(bo.me.key))
    world.run(1)
    assert [member.name for member in again.members] == ["Ann", "Cy", "Bo"]


def test_a_second_copy_of_a_seated_key_is_refused_and_never_shown(world):
    host, bo, _ = world.lobbies
    copy = world.arrive(bo.me)
    for _ in range(5):
        world.run(1)
        assert host.knocks == ()
    assert (copy.problem.cause, bo.state) == (Dismissal.KEY_IN_USE, GuestState.SEATED)


def test_a_guest_leaves_on_a_roster_with_a_blank_name(world):
    bo = world.lobbies[1]
    bo.received(encode(bo.roster).replace(b"Cy", "\u3164".encode()))
    assert bo.problem.cause is Cause.GARBLED


def test_a_guest_leaves_on_a_roster_that_changes_the_host(world):
    bo = world.lobbies[1]
    bo.received(encode(replace(bo.roster, members=bo.roster.members[::-1])))
    assert bo.problem.cause is Cause.GARBLED


def test_a_guest_who_cancels_just_as_it_is_admitted_is_gone_at_once(world):
    di = world.arrive(world.player("Di"))
    world.run(1)
    world.vanish(di)
    world.cut(2)
    world.do(world.host, world.host.admit(di.me.key))
    world.run(0.5)
    assert len(world.host.roster.members) == 3 and world.host.can_start


def test_a_guest_admitted_just_as_its_connection_fails_is_seated_on_its_next():
    world = World()
    bo = world.arrive(world.player("Bo"))
    world.run(1)
    world.cut(0)
    world.do(world.host, world.host.admit(bo.me.key))
    world.run(3)
    assert bo.state is GuestState.SEATED


def test_all_see_who_wants_another_until_that_seat_goes_or_the_next_begins(world):
    host, bo, cy = world.lobbies
    start(world)
    world.finish()
    for guest in (bo, cy):
        world.do(guest, guest.play_again())
    world.run(1)
    assert host.wanting_another == bo.wanting_another == {bo.me.key, cy.me.key}
    world.vanish(cy)
    world.run(11)
    assert host.wanting_another == bo.wanting_another == {bo.me.key}
    world.reopen()
    world.start()
    assert host.wanting_another == bo.wanting_another == set()


def test_a_latecomer_who_waits_knocks_by_itself_when_the_table_reopens(world):
    start(world)
    waiting = world.arrive(world.player("Di"), waits=True)
    hasty = world.arrive(world.player("Ed"))
    world.run(60)
    assert waiting.delay.cause is hasty.problem.cause is Cause.REFUSED
    world.finish()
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
    start(world)
    ending = Ending(reason, 2, 1, proven, "")
    world.finish(Game("", "", world.charter.players, (), Outcome.ABORTED, ending))
    world.run(1)
    world.reopen()
    assert (bo.me.key not in host.guests) is has_to_knock
    assert list(host.cheats) == [bo.me.key] * has_to_knock
    assert bo.why_no_rematch == (Problem(Dismissal.CHEATED) if has_to_knock else None)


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


@pytest.mark.parametrize("one_leaves", [True, False])
def test_a_latecomer_at_a_full_table_gets_a_seat_only_if_one_has_been_given_up(one_leaves):
    world = World()
    guests = world.seat(*"BCDEFGH")
    world.start()
    world.finish()
    late = world.arrive(world.player("Ida"), waits=True)
    if one_leaves:
        world.vanish(guests[0])
    world.run(11)
    assert world.host.waiting == (late.me,)
    world.reopen()
    world.do(world.host, world.host.admit(late.me.key))
    world.run(2)
    assert len(world.host.guests) == 7
    assert late.is_open if one_leaves else late.problem.cause is Dismissal.FULL
