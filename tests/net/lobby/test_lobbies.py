"""Single moments in the lobby, where real sockets would leave the order of events to luck."""

import pytest
from msgspec.structs import replace

from lantern.net.lobby.effects import Dismiss, DropLink
from lantern.net.lobby.guest import START_GRACE, GuestState
from lantern.net.lobby.messages import Start, numbered
from lantern.play.status import Knocking, Lobby
from lantern.protocol.messages import RECEIPT_STEP
from lantern.protocol.snapshot import LostContact, Outcome, Reason
from signalling.messages import Dismissal, Knock, encode
from signalling.problems import Cause, Problem
from tools.simulation.faults import Fault, Kind
from tools.simulation.lies import send


@pytest.fixture
def table(empty):
    empty.seat("Bo", "Cy")
    empty.get_ready()
    return empty


def nonces(table):
    """Of the charter that every seat signed, once the game is over."""
    [charter] = {copy.session.conclusion.charter for copy in table.present}
    return [seat.nonce for seat in charter.seats]


def ending(copy):
    ending = copy.session.snapshot.game.ending
    return ending.reason, ending.about


def test_every_seat_takes_a_charter_that_is_tied_to_the_lineup(table):
    table.start()
    table.finish()
    first, *others = nonces(table)
    assert {copy.status.tally.entries[0].lineup for copy in table.present} == {first}
    assert len({first, *others}) == 3


@pytest.mark.parametrize(
    "lag",
    [
        lambda table, cy: cy.online.set_ready(False),
        lambda table, cy: table.strike(Kind.CUT_LINKS, cy),
        lambda table, cy: table.arrive("Di"),
    ],
    ids=["unready", "unlinked", "has-not-seen-the-newcomer"],
)
def test_one_seat_that_lags_holds_the_start(table, lag):
    host = table.host
    assert host.status.can_start
    lag(table, table.present[2])
    table.run(4)
    for knock in host.status.knocks:
        host.online.admit(knock.key)
        host.online.remove(knock.key)
    host.online.start()
    table.run(1)
    assert not table.world.games


def test_a_guest_who_cancels_ready_as_the_host_starts_withdraws(table):
    table.present[1].online.set_ready(False)
    table.host.online.start()
    table.run(1)
    assert set(map(ending, table.present)) == {(Reason.LEFT, 1)}


def test_a_host_that_starts_early_makes_an_unready_guest_withdraw(empty):
    [bo] = empty.seat("Bo")
    send(empty.host, bo, Start(1))
    empty.run(1)
    assert ending(bo) == (Reason.LEFT, 1)


@pytest.mark.parametrize(("sender", "number"), [(2, 1), (0, 2)])
def test_only_the_host_can_start_and_only_the_game_of_its_roster(table, sender, number):
    bo = table.present[1]
    send(table.present[sender], bo, Start(number))
    table.run(1)
    assert isinstance(bo.status, Lobby)


def test_a_guest_whose_link_to_the_host_is_cut_at_the_start_is_not_called_lost(table):
    _, bo, cy = table.present
    table.strike(Kind.CUT_LINKS, cy, table.host)
    table.run(0.1)
    table.host.online.start()
    table.run(5)
    assert cy.session is None
    assert bo.status.snapshot.finding == LostContact(reporter=2, about=0)


def test_a_guest_who_hears_of_the_start_only_after_the_end_does_not_blame_the_host(table):
    cy = table.present[2]
    table.strike(Kind.CUT_OUTWARD, table.host, cy)
    table.host.online.start()
    table.run(15.5)
    assert cy.status.has_ended
    assert cy.status.snapshot.finding == LostContact(reporter=2, about=0)


@pytest.mark.parametrize(
    "data", [b'{"type":"unknown"}', b'{"type":"start","session":1,"x":1}', b""]
)
def test_a_message_that_no_copy_would_send_ends_its_link(table, data):
    host, bo, _ = table.present
    assert host.lobby.link_received(bo.key, data) == [DropLink(bo.key)]


def test_every_seat_has_a_new_nonce_for_a_rematch(table):
    used = []
    for _ in range(2):
        table.start()
        table.finish()
        used += nonces(table)
        table.reopen()
    assert len(set(used)) == 6


def test_a_guest_shows_its_own_links_as_down_without_word_from_the_host(table):
    bo = table.present[1]
    table.strike(Kind.CUT_LINKS, bo)
    table.run(3.5)
    assert [member.unlinked for member in bo.status.seats] == [(1,), (0, 2), (1,)]


def test_a_guest_whose_connection_drops_waits_a_moment_to_hear_of_a_start(table):
    _, bo, cy = table.present
    table.host.online.start()
    table.break_connection(bo)
    table.run(START_GRACE + 1)
    assert bo.lobby.state is cy.lobby.state is GuestState.PLAYING


def test_a_guest_whose_connection_drops_for_no_start_is_told_so(table):
    bo = table.present[1]
    table.break_connection(bo)
    table.run(START_GRACE + 1)
    assert (bo.status.problem.cause, bo.lobby.peers) == (Cause.CONNECTION_LOST, {})
    assert len(table.host.status.seats) == 2


def test_a_guest_who_left_unheard_can_knock_again_at_once(table):
    host, bo, _ = table.present
    bo.kill(Kind.POWER_CUT)
    again = table.arrive(bo.person)
    table.run(3.5)
    assert host.status.knocks == (bo.online.me,)
    table.admit(again)
    assert [member.name for member in again.status.seats] == ["Ann", "Cy", "Bo"]


def test_a_second_copy_of_a_seated_key_is_refused_and_never_shown(table):
    host, bo, _ = table.present
    copy = table.arrive(bo.person)
    for _ in range(5):
        table.run(1)
        assert host.status.knocks == ()
    assert (copy.status.problem.cause, type(bo.status)) == (Dismissal.KEY_IN_USE, Lobby)


def test_a_guest_leaves_on_a_roster_with_a_blank_name(table):
    bo = table.present[1].lobby
    bo.received(encode(bo.roster).replace(b"Cy", "\u3164".encode()))
    assert bo.problem.cause is Cause.GARBLED


def test_a_guest_leaves_on_a_roster_that_changes_the_host(table):
    bo = table.present[1].lobby
    bo.received(encode(replace(bo.roster, members=bo.roster.members[::-1])))
    assert bo.problem.cause is Cause.GARBLED


def test_a_guest_who_cancels_just_as_it_is_admitted_is_gone_at_once(table):
    di = table.arrive("Di")
    table.run(1)
    di.close()
    table.host.online.admit(di.key)
    table.run(0.5)
    assert len(table.host.status.seats) == 3 and table.host.status.can_start


def test_a_guest_who_leaves_is_gone_at_once_though_another_lacks_its_receipt(empty):
    bo, _ = empty.seat("Bo", "Cy")
    empty.start(Fault(Kind.CUT_LINKS, seat=1, victims=frozenset({2}), step=RECEIPT_STEP))
    empty.finish()
    bo.close()
    empty.host.online.play_again()
    empty.run(1)
    assert not bo.process.has_ended
    assert [seat.name for seat in empty.host.status.seats] == ["Ann", "Cy"]


def test_what_comes_late_from_one_game_is_not_kept_for_the_next(table):
    host, bo, cy = table.present
    table.start()
    table.stop(host)
    bo.online.play_again()
    table.run(0.1)
    cy.visit._mesh.send(bo.key, numbered(1, b"late"))
    table.reopen()
    table.start()
    table.finish()
    assert bo.status.snapshot.game.outcome is Outcome.COMPLETE


def test_a_guest_admitted_just_as_its_connection_fails_is_seated_on_its_next(empty):
    bo = empty.arrive("Bo")
    empty.run(1)
    empty.break_connection(bo)
    empty.host.online.admit(bo.key)
    empty.run(3)
    assert isinstance(bo.status, Lobby)


def test_all_see_who_wants_another_until_that_seat_goes_or_the_next_begins(table):
    host, bo, cy = table.present
    table.start()
    table.finish()
    for guest in (bo, cy):
        guest.online.play_again()
    table.run(1)
    assert host.status.wanting_another == bo.lobby.wanting_another == {bo.key, cy.key}
    cy.kill(Kind.POWER_CUT)
    table.run(11)
    assert host.status.wanting_another == bo.lobby.wanting_another == {bo.key}
    table.reopen()
    table.start()
    assert host.status.wanting_another == bo.status.wanting_another == set()


def test_a_latecomer_who_waits_knocks_by_itself_when_the_table_reopens(table):
    table.start()
    waiting, hasty = table.arrive("Di", waits=True), table.arrive("Ed", waits=False)
    table.run(15)
    assert waiting.status.delay.cause is hasty.status.problem.cause is Cause.REFUSED
    table.finish()
    table.reopen()
    table.run(1)
    assert table.host.status.knocks == (waiting.online.me,)
    assert (waiting.status, waiting.lobby.delay) == (Knocking("Ann"), None)


@pytest.mark.parametrize(
    ("kind", "has_to_knock"),
    [
        (Kind.FALSE_REVEAL, True),
        (Kind.TWO_COMMITMENTS, True),
        (Kind.GARBAGE, False),
        (Kind.BACKGROUND, False),
    ],
)
def test_only_a_proven_cheat_loses_its_seat(table, kind, has_to_knock):
    host, bo, _ = table.present
    table.start(Fault(kind, seat=1, round=2))
    table.finish()
    assert bo.status.why_no_rematch == (Problem(Dismissal.CHEATED) if has_to_knock else None)
    game = host.status.snapshot.game
    table.reopen()
    assert game.outcome is Outcome.ABORTED
    assert (bo.online.me not in host.status.players) is has_to_knock
    assert host.status.cheats == ({bo.key: game} if has_to_knock else {})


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
def test_a_key_that_proves_nothing_and_a_name_that_shows_nothing_get_no_seat(
    empty, change, refusal
):
    knock = replace(Knock(1, empty.world.person("Bo").key.public, "Bo", "0" * 32, ""), **change)
    assert empty.host.lobby.knocked(7, "192.168.1.9", knock, 0) == [Dismiss(7, refusal)]


@pytest.mark.parametrize("one_leaves", [True, False])
def test_a_latecomer_at_a_full_table_gets_a_seat_only_if_one_has_been_given_up(empty, one_leaves):
    table, guests = empty, empty.seat(*"BCDEFGH")
    table.start()
    table.stop(guests[0])
    late = table.arrive("Ida", waits=True)
    if one_leaves:
        guests[0].close()
    table.run(1)
    assert table.host.status.waiting == (late.online.me,)
    table.reopen()
    table.admit(late)
    assert len(table.host.status.seats) == 8
    assert late.lobby.is_open if one_leaves else late.status.problem.cause is Dismissal.FULL
