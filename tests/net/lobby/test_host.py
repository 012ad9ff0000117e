"""The host's state machine alone: what it is told, and what it asks for."""

from random import Random

import pytest
from msgspec.structs import replace

from lantern.net.lobby.effects import Begin, Dismiss, ToGuest, ToPeer, Trust
from lantern.net.lobby.host import HostLobby, HostState
from lantern.net.lobby.messages import Reopened, Report, Roster, Start, Unseated
from lantern.protocol.keys import is_signed
from lantern.protocol.looks import BY_SEAT, LOOKS, Look
from lantern.protocol.snapshot import Ending, Game, Outcome, Player, Reason
from signalling.messages import Credentials, Dismissal, Heard, Knock, Signal, encode
from tests.net.lobby.lying_host import EVERY_KEY, KEY, KEYS, NO_RESULT, PORT, charter_of, result

ANN = KEYS["Ann"].public


def key(number):
    return f"{number + 16:02x}" * 32


def player(number):
    return Player(f"Guest {number}", key(number))


def knock(host, number, connection=None, *, visit=0, address=None, look=0, now=0, **options):
    """By default, guest N comes on connection N from an address of its own."""
    asked = Knock(2, key(number), f"Guest {number}", f"{number:016x}{visit:016x}", "", look)
    return host.knocked(connection or number, address or str(number), asked, now, **options)


def report(host, number, connection=None, *, ready=True):
    linked = frozenset([ANN, *host.guests]) - {key(number)}
    said = Report(host.roster.revision, ready, f"{number:064x}", linked)
    return host.received(connection or number, encode(said))


def hears(host, *numbers, quiet=()):
    linked = frozenset(map(key, numbers))
    return host.links_changed(linked, linked | frozenset(map(key, quiet)))


def of(kind, effects):
    return [effect for effect in effects if isinstance(effect, kind)]


def seated(host):
    return [member.name for member in host.roster.members[1:]]


@pytest.fixture
def host():
    credentials = Credentials(ANN, KEYS["Ann"].sign, is_signed)
    host = HostLobby("Ann", credentials, Random(1).randbytes, Look(), 0)
    assert (host.state, host.roster, host.can_start, host.peers) == (
        HostState.SHUT,
        None,
        False,
        {},
    )
    host.open(PORT)
    return host


def seat(host, *numbers):
    for number in numbers:
        knock(host, number)
        host.admit(key(number))
    hears(host, *numbers)
    for number in numbers:
        report(host, number)
    host.set_ready(True)
    return host


@pytest.fixture
def finished(host):
    """Guests 1 and 2 have played, and have no connection now."""
    seat(host, 1, 2).start()
    host.session_ended(NO_RESULT, None)
    return host


def test_a_knock_is_heard_and_told_nothing_more_until_it_is_admitted(host):
    assert knock(host, 1, tunnels=frozenset(["10.0.0.1"])) == [ToGuest(1, Heard())]
    assert (host.knocks, host.waiting, seated(host)) == ((player(1),), (player(1),), [])
    assert host.admit(key(1)) == [Trust(1), ToGuest(1, host.roster)]
    assert (host.knocks, seated(host)) == ((), ["Guest 1"])
    assert [member.is_on_tunnel for member in host.roster.members] == [False, True]
    assert is_signed(ANN, host.roster.seal.signed_bytes, host.roster.signature)


def test_a_knock_can_be_declined_or_withdrawn_and_a_stranger_cannot_be_admitted(host):
    for number in 1, 2:
        knock(host, number)
    assert host.decline(key(1)) == [Dismiss(1, Dismissal.DECLINED)]
    assert host.disconnected(2) == host.decline(key(3)) == host.admit(key(3)) == []
    assert (host.knocks, host.guests) == ((), {})


def test_a_second_knock_of_one_key_replaces_the_first(host):
    knock(host, 1)
    assert knock(host, 1, 9) == [ToGuest(9, Heard()), Dismiss(1, Dismissal.KEY_IN_USE)]
    assert of(Trust, host.admit(key(1))) == [Trust(9)]


def test_the_hosts_own_key_gets_no_second_seat(host):
    own = Knock(2, ANN, "Ann", "0" * 32, "")
    assert host.knocked(1, "1", own, 0) == [Dismiss(1, Dismissal.KEY_IN_USE)]


@pytest.mark.parametrize(("address", "most"), [(None, 12), ("one", 8)])
def test_only_so_many_knocks_may_wait_but_each_may_be_renewed(host, address, most):
    for number in range(1, most + 1):
        assert not of(Dismiss, knock(host, number, address=address))
    assert knock(host, 50, address=address) == [Dismiss(50, Dismissal.BUSY)]
    assert knock(host, 1, 51, address=address)[0] == ToGuest(51, Heard())


def test_the_eighth_seat_turns_away_every_other_knock(host):
    seat(host, *range(1, 7))
    for number in 7, 8:
        knock(host, number)
    assert of(Dismiss, host.admit(key(7))) == [Dismiss(8, Dismissal.FULL)]
    assert knock(host, 9) == [Dismiss(9, Dismissal.FULL)]
    assert knock(host, 7, 10, visit=1)[0] == ToGuest(10, Heard())


def test_a_table_that_has_given_out_every_look_takes_only_those_who_have_one(host):
    host._looks |= {key(number): LOOKS[number] for number in range(1, len(LOOKS) - 1)}
    assert knock(host, 200) == [ToGuest(200, Heard())]
    assert knock(host, 201) == [Dismiss(201, Dismissal.FULL)]
    assert knock(host, 1) == [ToGuest(1, Heard())]


def test_a_wish_that_is_no_look_is_taken_for_one(host):
    knock(host, 1, look=len(LOOKS) + 11)
    host.admit(key(1))
    assert host.roster.members[1].look == LOOKS[11]


def test_a_removed_guest_is_told_so_and_its_visit_is_not_seated_again(host):
    effects = seat(host, 1, 2).remove(key(1))
    assert effects == [Dismiss(1, Dismissal.REMOVED), ToGuest(2, host.roster)]
    assert (seated(host), host.can_start, host.remove(key(1))) == (["Guest 2"], False, [])
    assert knock(host, 1, 9) == [Dismiss(9, Dismissal.REMOVED)]
    assert knock(host, 1, 9, visit=1) == [ToGuest(9, Heard())]


def test_a_guest_with_no_connection_is_told_of_its_removal_over_its_link(finished):
    assert finished.remove(key(1)) == [] and key(1) in finished.guests
    finished.open(PORT)
    assert finished.remove(key(1)) == [ToPeer(key(1), Unseated("removed"))]


def test_a_start_tells_everyone_and_turns_the_knocks_away(host):
    knock(seat(host, 1, 2), 3)
    assert host.can_start
    *told, begin = host.start()
    assert told == [
        *(Dismiss(number, Dismissal.STARTED) for number in (3, 1, 2)),
        *(ToPeer(key(number), Start(1)) for number in (1, 2)),
    ]
    assert begin == Begin(begin.lineup, True, begin.lineup.digest, (f"{1:064x}", f"{2:064x}"))
    assert (host.state, host.session, host.ready, host.knocks) == (HostState.PLAYING, 1, False, ())
    assert knock(host, 4) == [Dismiss(4, Dismissal.STARTED)] and host.start() == []


def test_a_host_alone_or_not_ready_cannot_start(host):
    host.set_ready(True)
    assert not host.can_start
    seat(host, 1).set_ready(False)
    assert not host.can_start


def test_closing_tells_everyone(host):
    knock(seat(host, 1), 2)
    assert host.close() == [Dismiss(number, Dismissal.CLOSED) for number in (2, 1)]
    host.session_ended(NO_RESULT, None)
    assert host.state is HostState.SHUT


def test_after_a_game_a_latecomer_may_knock_and_a_guest_waits_for_the_reopening(finished):
    assert knock(finished, 3) == [ToGuest(3, Heard())]
    assert knock(finished, 1, 9) == [Dismiss(9, Dismissal.STARTED)]
    assert finished.admit(key(3)) == [] and finished.waiting == (player(3),)
    assert finished.open(4000) == [ToPeer(key(number), Reopened(4000)) for number in (1, 2)]
    assert finished.roster.session == 2


def test_a_guest_who_returns_keeps_its_seat_and_its_name_and_is_sent_the_roster(finished):
    finished.open(PORT)
    renamed = Knock(2, key(1), "Zed", finished.guests[key(1)].visit_id, "")
    effects = finished.knocked(9, "1", renamed, 0)
    assert effects == [ToGuest(9, Heard()), Trust(9), ToGuest(9, finished.roster)]
    assert seated(finished) == ["Guest 1", "Guest 2"]
    assert of(Dismiss, knock(finished, 1, 10)) == [Dismiss(9, Dismissal.KEY_IN_USE)]


def test_a_guest_who_has_not_returned_keeps_its_seat_only_while_its_link_lasts(finished):
    finished.open(PORT)
    knock(finished, 1, 9)
    finished.disconnected(9)
    hears(finished, quiet=(1, 2))
    assert seated(finished) == ["Guest 1", "Guest 2"]
    hears(finished, quiet=(2,))
    assert seated(finished) == ["Guest 2"]


def test_a_guest_whose_connection_closes_has_left(host):
    seat(host, 1, 2).disconnected(1)
    assert seated(host) == ["Guest 2"]


def test_a_newcomer_whose_connection_closed_before_a_word_is_seated_once_on_its_next(host):
    knock(host, 1)
    host.admit(key(1))
    host.disconnected(1)
    revision = host.roster.revision
    assert seated(host) == []
    assert of(Trust, knock(host, 1, 9)) == [Trust(9)] and host.roster.revision > revision
    host.remove(key(1))
    assert knock(host, 1, 10) == [ToGuest(10, Heard())]


def test_a_start_forgets_who_was_admitted_and_lost(host):
    knock(host, 2)
    host.admit(key(2))
    host.disconnected(2)
    seat(host, 1).start()
    host.session_ended(NO_RESULT, None)
    assert knock(host, 2, 9) == [ToGuest(9, Heard())]


def test_a_knock_with_a_seated_key_waits_4_s_for_that_seat_to_go(host):
    knock(seat(host, 1), 1, 9, visit=1, now=10)
    assert (host.knocks, host.waiting, host.admit(key(1)), host.tick(13.9)) == ((), (), [], [])
    assert host.tick(14) == [Dismiss(9, Dismissal.KEY_IN_USE)]
    knock(host, 1, 10, visit=1, now=20)
    assert of(Dismiss, hears(host)) == [Dismiss(1, Dismissal.KEY_IN_USE)]
    assert host.knocks == (player(1),)


def offer(sender, receiver):
    return Signal("offer", sender, receiver, 1, "")


def test_offers_are_taken_or_passed_on_to_a_guest_who_is_connected(host):
    knock(seat(host, 1, 2), 3)
    own, passed, lost = (offer(key(1), to) for to in (ANN, key(2), key(3)))
    assert host.received(1, encode(own)) == [own]
    assert host.received(1, encode(passed)) == [ToGuest(2, passed)]
    assert host.received(1, encode(lost)) == []
    host.start()
    assert host.send_signal(passed) == []


@pytest.mark.parametrize(
    ("connection", "data"),
    [
        (1, b"?"),
        (1, encode(offer(key(2), ANN))),
        (3, encode(offer(key(3), ANN))),
        (3, encode(Report(0, True, "0" * 64, frozenset()))),
    ],
    ids=["garbage", "anothers-offer", "offer-from-a-knock", "report-from-a-knock"],
)
def test_whoever_breaks_a_rule_loses_their_own_connection(host, connection, data):
    knock(seat(host, 1, 2), 3)
    assert host.received(connection, data)[0] == Dismiss(connection, None)
    assert (key(1) in host.guests, bool(host.knocks)) == (connection != 1, connection != 3)
    assert host.received(connection, data) == [] and key(2) in host.guests


@pytest.mark.parametrize(
    ("ending", "cheats"),
    [
        (Ending(Reason.FALSE_REVEAL, 0, 2, True, ""), [key(2)]),
        (Ending(Reason.FALSE_REVEAL, 1, 0, True, ""), []),
        (Ending(Reason.FALSE_REVEAL, 0, 2, False, ""), []),
        (Ending(Reason.MISSED_DEADLINE, 2, 2, True, ""), []),
    ],
)
def test_only_a_guest_that_is_proven_to_have_cheated_is_unseated(host, ending, cheats):
    players = of(Begin, seat(host, 1, 2).start())[0].lineup.players
    effects = host.session_ended(Game("", "", players, (), Outcome.ABORTED, ending), None)
    assert effects == [ToPeer(each, Unseated("cheated")) for each in cheats]
    assert list(host.cheats) == cheats and len(host.guests) == 2 - len(cheats)


def test_the_roster_is_sent_when_it_changes_and_not_at_each_tick(host):
    seat(host, 1)
    assert host.tick(1) == []
    [sent] = report(host, 1, ready=False)
    assert isinstance(sent.message, Roster) and not sent.message.members[1].ready
    assert replace(sent, message=None) == ToGuest(1, None)


def test_each_change_of_seats_or_looks_has_a_revision_that_no_earlier_report_can_name(host):
    revisions = [host.roster.revision]
    for change in (
        lambda: seat(host, 1, 2),
        lambda: (host.wish_for(BY_SEAT[7]), host.tick(1)),
        lambda: host.remove(key(2)),
        lambda: (knock(host, 3), host.admit(key(3))),
        lambda: host.open(PORT),
    ):
        change()
        revisions.append(host.roster.revision)
    assert revisions == sorted(set(revisions))


def test_the_host_counts_its_own_result_with_no_guests_word(host):
    host.knocked(1, "1", Knock(2, KEY["Bo"], "Bo", "0" * 32, "", 0), 0)
    host.admit(KEY["Bo"])
    host.links_changed(frozenset([KEY["Bo"]]), frozenset([KEY["Bo"]]))
    host.received(1, encode(Report(host.roster.revision, True, "1" * 64, frozenset([ANN]))))
    host.set_ready(True)
    lineup = host.start()[-1].lineup
    host.session_ended(NO_RESULT, result(charter_of(lineup), EVERY_KEY, (1100, 900)))
    assert host.evening.tally.wins[ANN] == 1


def test_a_cheat_that_has_already_lost_its_seat_is_still_remembered(host):
    ending = Ending(Reason.FALSE_REVEAL, 0, 1, True, "")
    host.session_ended(Game("", "", (host.me, player(1)), (), Outcome.ABORTED, ending), None)
    assert list(host.cheats) == [key(1)]
