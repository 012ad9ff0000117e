"""Single moments in the lobby, where real sockets would leave the order of events to luck."""

import pytest

from lantern.net.lobby.effects import Begin, ToSession
from lantern.net.lobby.guest import START_GRACE, GuestState
from lantern.net.lobby.messages import NOTE, Start, Unreached, as_payload, numbered
from signalling.messages import Dismissal, encode
from signalling.problems import Cause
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
    assert begun[0].nonces == tuple(begin.nonce for begin in begun)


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
    world.do(bo, bo.link_received(world.host.me.key, as_payload(Start(1))))
    assert [begin.ready for begin in world.begun(bo)] == [False]


def test_only_the_host_can_start_and_an_unknown_note_is_ignored(world):
    host, bo, cy = world.lobbies
    assert bo.link_received(cy.me.key, as_payload(Start(1))) == []
    assert bo.link_received(host.me.key, numbered(NOTE, b'{"type":"from-the-future"}')) == []
    assert bo.state is GuestState.SEATED


def test_what_a_quicker_guest_sends_before_the_start_is_kept_for_the_session(world):
    _, bo, cy = world.lobbies
    assert bo.link_received(cy.me.key, numbered(1, b"accept")) == []
    start(world)
    *_, begin, early = (effect for lobby, effect in world.log if lobby is bo)
    assert isinstance(begin, Begin) and early == ToSession(2, b"accept")


def test_every_seat_has_a_new_nonce_for_a_rematch(world):
    start(world)
    world.finish(NO_RESULT)
    world.reopen()
    world.start()
    first, second = world.begun(world.host)
    assert first.players == second.players and not {*first.nonces} & {*second.nonces}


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


def test_a_blank_name_that_another_host_admitted_is_accepted(world):
    bo = world.lobbies[1]
    bo.received(encode(bo.roster).replace(b"Cy", "\u3164".encode()))
    assert [member.name for member in bo.members] == ["Ann", "Bo", "\u3164"]


def test_word_of_whom_a_seat_cannot_reach_goes_only_to_the_session_that_it_is_about(world):
    _, bo, cy = world.lobbies
    start(world)
    now, stale = Unreached(1, frozenset({0})), Unreached(0, frozenset({0}))
    assert bo.link_received(cy.me.key, as_payload(now)) == [ToSession(2, now)]
    assert bo.link_received(cy.me.key, as_payload(stale)) == []


def test_a_guest_admitted_just_as_its_connection_fails_is_seated_on_its_next():
    world = World()
    bo = world.arrive(world.player("Bo"))
    world.run(1)
    world.cut(0)
    world.do(world.host, world.host.admit(bo.me.key))
    world.run(3)
    assert bo.state is GuestState.SEATED
