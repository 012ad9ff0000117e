"""A guest's state machine alone: what it is told, and what it asks for."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from lantern.net.lobby.effects import Begin, Connect, Disconnect, ToHost, ToPeer
from lantern.net.lobby.evening import proof_of
from lantern.net.lobby.guest import GuestLobby, GuestState
from lantern.net.lobby.messages import (
    Member,
    PlayAgain,
    Reopened,
    Report,
    Result,
    Roster,
    Start,
    Unseated,
    Vouch,
)
from lantern.net.lobby.roster import as_heard_by
from lantern.protocol.charter import MAX_SEATS
from lantern.protocol.keys import is_signed
from signalling.messages import Credentials, Dismissal, Signal, encode
from signalling.problems import Cause, Problem
from tests.net.lobby.lying_host import (
    EVERY_KEY,
    KEY,
    KEYS,
    LOOK,
    NO_RESULT,
    ORIGIN,
    LyingHost,
    made_up,
    won_by,
)

ANN, CY = KEY["Ann"], KEY["Cy"]
OFFER = Signal("offer", ANN, KEY["Bo"], 1, "")


def new_guest(**options):
    credentials = Credentials(KEY["Bo"], KEYS["Bo"].sign, is_signed)
    return GuestLobby("Bo", credentials, Random(1).randbytes, LOOK["Bo"], **options)


def roster_for(guest, names=("Ann", "Bo", "Cy")):
    visit_ids = {"Bo": guest.visit_id}
    members = tuple(
        Member(KEY[name], name, visit_ids.get(name, "0" * 32), LOOK[name].number, False, ())
        for name in names
    )
    head = guest.evening.head if guest.session else ORIGIN
    return Roster(guest.session + 1, head, "0" * 128, 7, members, None)


def hears_host(guest, linked=True, present=True):
    return guest.links_changed(frozenset([ANN] * linked), frozenset([ANN] * present))


def told(guest, message, by=ANN):
    return guest.link_received(by, encode(message))


STEPS = {
    GuestState.KNOCKING: lambda guest: guest.knocked("Ann"),
    GuestState.SEATED: lambda guest: (guest.received(encode(roster_for(guest))), hears_host(guest)),
    GuestState.PLAYING: lambda guest: told(guest, Start(1)),
    GuestState.FINISHED: lambda guest: guest.session_ended(NO_RESULT, None),
    GuestState.WAITING: lambda guest: guest.play_again(),
    GuestState.RETURNING: lambda guest: told(guest, Reopened(4000)),
}


def guest_in(state, **options):
    """It hears the host from the moment that it is seated."""
    if state is GuestState.RECONNECTING:
        guest = guest_in(GuestState.SEATED)
        guest.disconnected(Problem(Cause.STALLED), 100)
    else:
        guest, steps = new_guest(**options), iter(STEPS.values())
        while guest.state is not state:
            next(steps)(guest)
    assert guest.state is state
    return guest


@pytest.mark.parametrize(
    ("state", "cause", "then", "effects"),
    [
        ("CONNECTING", Cause.SILENT, "DELAYED", []),
        ("KNOCKING", Cause.CONNECTION_LOST, "DELAYED", []),
        ("CONNECTING", Cause.REFUSED, "GONE", [Disconnect()]),
        ("KNOCKING", Dismissal.DECLINED, "GONE", [Disconnect()]),
        ("SEATED", Cause.STALLED, "RECONNECTING", [Connect()]),
        ("SEATED", Cause.CONNECTION_LOST, "CUT_OFF", []),
        ("SEATED", Dismissal.REMOVED, "GONE", [Disconnect()]),
        ("RECONNECTING", Cause.SILENT, "RECONNECTING", [Connect()]),
        ("RECONNECTING", Cause.REFUSED, "CUT_OFF", []),
        ("RETURNING", Cause.SILENT, "RETURNING", [Connect()]),
        ("RETURNING", Cause.REFUSED, "GONE", [Disconnect()]),
        ("PLAYING", Cause.CONNECTION_LOST, "PLAYING", []),
    ],
)
def test_what_follows_the_end_of_a_connection(state, cause, then, effects):
    guest = guest_in(GuestState[state])
    assert (guest.disconnected(Problem(cause), 200), guest.state.name) == (effects, then)
    assert guest.problem == (Problem(cause) if then == "GONE" else None)


def test_a_guest_that_waits_knocks_again_after_1_s_and_forgets_why_once_it_is_heard():
    guest = new_guest(waits=True)
    assert (guest.host, guest.host_name, guest.delay, guest.members) == (None, "", None, ())
    guest.disconnected(Problem(Dismissal.STARTED), 5)
    assert (guest.tick(5.9), guest.delay) == ([], Problem(Dismissal.STARTED))
    assert (guest.tick(6), guest.state) == ([Connect()], GuestState.CONNECTING)
    guest.knocked("A\x1bn")
    assert (guest.delay, guest.host_name) == (None, "A\ufffdn")


@pytest.mark.parametrize(("linked", "seconds"), [(True, 2), (False, 0)])
def test_a_guest_who_is_cut_off_waits_for_a_start_only_if_it_has_a_link(linked, seconds):
    guest = guest_in(GuestState.SEATED)
    hears_host(guest, linked)
    guest.disconnected(Problem(Cause.CONNECTION_LOST), 5)
    assert guest.tick(4.9 + seconds) == [] and guest.members
    assert guest.tick(5 + seconds) == [Disconnect()]
    assert (guest.problem, guest.members) == (Problem(Cause.CONNECTION_LOST), ())


@pytest.mark.parametrize(("now", "then"), [(109.9, "RECONNECTING"), (110, "CUT_OFF")])
def test_with_no_link_either_a_guest_tries_to_reconnect_for_10_s(now, then):
    guest = guest_in(GuestState.RECONNECTING)
    hears_host(guest, linked=False)
    guest.disconnected(Problem(Cause.SILENT), now)
    assert guest.state.name == then


def test_a_guest_reports_each_change_once_and_again_on_a_new_connection():
    guest = guest_in(GuestState.SEATED)
    [sent] = guest.set_ready(True)
    assert sent == ToHost(Report(7, True, sent.message.nonce, {ANN}, LOOK["Bo"].number))
    assert guest.tick(1) == [] and [m.ready for m in guest.members] == [False, True, False]
    guest.disconnected(Problem(Cause.STALLED), 2)
    assert guest.knocked("Ann") == [sent]
    *_, begin = guest.disconnected(Problem(Cause.SILENT), 3) + told(guest, Start(1))
    assert begin == Begin(begin.lineup, True, sent.message.nonce, None)


def test_the_hosts_closing_word_starts_the_game_as_its_link_would():
    guest = guest_in(GuestState.SEATED)
    disconnect, begin = guest.disconnected(Problem(Dismissal.STARTED), 0)
    assert (disconnect, begin.lineup.number, guest.state) == (Disconnect(), 1, GuestState.PLAYING)
    assert told(guest, Start(1)) == [] and guest.set_ready(True) == [] and not guest.ready


def test_offers_pass_only_while_signalling_is_open():
    seated, playing = guest_in(GuestState.SEATED), guest_in(GuestState.PLAYING)
    assert (seated.received(encode(OFFER)), seated.send_signal(OFFER)) == ([OFFER], [ToHost(OFFER)])
    assert playing.received(encode(OFFER)) == playing.send_signal(OFFER) == []


@pytest.mark.parametrize("change", ["left-out", "another-visit", "as-host"])
def test_a_roster_that_does_not_seat_this_visit_as_a_guest_is_garbled(change):
    guest = guest_in(GuestState.KNOCKING)
    roster = roster_for(guest, {"left-out": ["Ann"], "as-host": ["Bo"]}.get(change, ["Ann", "Bo"]))
    data = encode(roster)
    guest.received(data.replace(guest.visit_id.encode(), b"e" * 32) if "visit" in change else data)
    assert guest.problem == Problem(Cause.GARBLED)


@pytest.mark.parametrize(
    "change",
    [{"stuck": (0, 3)}, {"members": (2, (3,))}, {"members": (1, ())}],
    ids=["stuck", "unlinked", "one-key-twice"],
)
def test_a_roster_that_names_no_such_seat_or_one_key_twice_is_garbled(change):
    guest = guest_in(GuestState.KNOCKING)
    fields = msgspec.to_builtins(roster_for(guest)) | change
    if "members" in change:
        (source, unlinked), members = change["members"], roster_for(guest).members
        fields["members"] = [*members[:2], replace(members[source], unlinked=unlinked)]
    guest.received(encode(fields))
    assert guest.problem == Problem(Cause.GARBLED)


def test_asking_for_another_game_tells_every_peer_and_is_ready_for_it():
    guest = guest_in(GuestState.FINISHED)
    assert guest.play_again() == [ToPeer(peer, PlayAgain(1)) for peer in (ANN, CY)]
    told(guest, PlayAgain(2))
    told(guest, PlayAgain(1), by=CY)
    assert (guest.ready, guest.wanting_another) == (True, {KEY["Bo"], CY})


def test_a_reopening_is_kept_until_the_game_is_over_and_taken_only_from_the_host():
    guest = guest_in(GuestState.PLAYING)
    assert told(guest, Reopened(4000)) == told(guest, Reopened(5000), by=CY) == []
    assert guest.session_ended(NO_RESULT, None) == [Connect(4000)]
    assert guest.tick(1) == []
    guest.received(encode(roster_for(guest)))
    assert (told(guest, Reopened(4000)), guest.state) == ([], GuestState.SEATED)


def test_a_guest_that_wants_another_game_leaves_once_the_host_is_gone():
    looking, waiting, returning = map(guest_in, list(STEPS)[-3:])
    for guest in looking, waiting, returning:
        assert guest.why_no_rematch is None
        hears_host(guest, linked=False, present=False)
        assert guest.why_no_rematch == Problem(Cause.HOST_GONE)
    assert (looking.state, waiting.state) == (GuestState.FINISHED, GuestState.GONE)
    assert returning.disconnected(Problem(Cause.SILENT), 0) == [Disconnect()]


def test_a_seated_guest_can_play_on_though_it_has_no_link_to_the_host_yet():
    guest = guest_in(GuestState.SEATED)
    hears_host(guest, linked=False, present=False)
    assert guest.why_no_rematch is None


def test_only_the_host_can_take_a_seat_away():
    guest = guest_in(GuestState.FINISHED)
    assert told(guest, Unseated("removed"), by=CY) == []
    assert told(guest, Unseated("removed")) == [Disconnect()]
    guest.play_again()
    assert (guest.problem, guest.state) == (Problem(Dismissal.REMOVED), GuestState.GONE)


def test_asking_for_another_game_forgets_nobody_who_asked_first():
    guest = guest_in(GuestState.FINISHED)
    told(guest, PlayAgain(1), by=CY)
    guest.play_again()
    assert guest.wanting_another == {CY, KEY["Bo"]}


@pytest.mark.parametrize(("wished_again", "wish"), [(False, "Di"), (True, "Ed")])
def test_a_guest_settles_for_the_look_it_got_unless_it_has_asked_for_another(wished_again, wish):
    guest = new_guest()
    guest.knocked("Ann")
    if wished_again:
        guest.wish_for(LOOK["Ed"])
    roster = roster_for(guest)
    ann, bo, cy = roster.members
    given = replace(bo, look_number=LOOK["Di"].number)
    guest.received(encode(replace(roster, members=(ann, given, cy))))
    assert guest.wish == LOOK[wish]


def test_a_guest_vouches_to_other_guests_and_not_to_the_host():
    guest = guest_in(GuestState.KNOCKING)
    effects = guest.received(encode(roster_for(guest)))
    sent = [e.peer for e in effects if isinstance(e, ToPeer) and isinstance(e.message, Vouch)]
    assert sent == [CY]


def test_a_guest_shows_as_down_only_the_links_that_it_cannot_hear():
    members = roster_for(new_guest()).members
    shown = as_heard_by(KEY["Bo"], Report(7, True, "0" * 64, frozenset([ANN])), members)
    assert [member.unlinked for member in shown] == [(), (2,), (1,)]


def test_a_vouch_counts_only_with_this_visits_id_and_only_the_first_from_a_guest():
    table = LyingHost()
    table.tell("Bo", 1, ORIGIN, ("Bo", "Cy"))
    table.send("Cy", "Bo", Vouch(table.seal(1, ORIGIN, ("Ann", "Cy")), False))
    assert not table.shows_linked("Bo", "Cy")
    table.vouch("Bo", 1, ORIGIN, has_played=False)
    table.vouch("Bo", 1, "e" * 64, has_played=False)
    assert table.shows_linked("Bo", "Cy")


def test_a_guest_who_comes_back_on_a_new_visit_must_vouch_again():
    table = LyingHost()
    table.tell("Bo", 1, ORIGIN, ("Bo", "Cy"))
    table.vouch("Bo", 1, ORIGIN, has_played=False)
    table.tell("Bo", 1, ORIGIN, ("Bo",))
    table.tell("Bo", 1, ORIGIN, ("Bo", "Cy"))
    assert not table.shows_linked("Bo", "Cy")


def test_a_vouch_that_comes_after_a_refused_first_roster_changes_nothing():
    table = LyingHost()
    table.tell("Bo", 1, ORIGIN, ("Bo", "Cy"), looks=LOOK | {"Cy": LOOK["Ann"]})
    guest = table.guests["Bo"]
    table.vouch("Bo", 1, ORIGIN)
    assert guest.state is GuestState.GONE


def test_a_player_who_rejoins_brings_the_result_that_the_table_lacks():
    before, after = LyingHost(), LyingHost()
    lineup = before.let_bo_win(1, ORIGIN)
    after.guests["Bo"].own_results = before.guests["Bo"].own_results
    after.tell("Bo", 2, lineup.digest, ("Bo", "Cy"))
    after.send("Ann", "Bo", lineup)
    assert after.wins("Bo")["Bo"] == 1


@pytest.mark.parametrize("is_early", [False, True])
def test_a_result_is_passed_on_to_all_but_the_seat_that_brought_it(is_early):
    table = LyingHost()
    table.tell("Bo", 1, ORIGIN, ("Bo", "Cy", "Di"))
    ahead = LyingHost()
    ahead.tell("Bo", 1, ORIGIN, ("Bo", "Cy", "Di"))
    ahead.start("Bo")
    proof = proof_of(won_by(1, ahead.begun["Bo"][-1], keys=EVERY_KEY))
    steps = [lambda: table.start("Bo"), lambda: table.send("Di", "Bo", proof)]
    for step in steps[::-1] if is_early else steps:
        step()
    assert table.wins("Bo")["Bo"] == 1
    assert not any(isinstance(each, Result) for each in table.links["Bo", "Di"])


@pytest.mark.parametrize(("after", "wins"), [(MAX_SEATS - 1, 1), (MAX_SEATS, 0)])
def test_only_a_seats_last_eight_proofs_wait_for_the_start(after, wins):
    table, ahead = LyingHost(), LyingHost()
    proof = proof_of(won_by(1, ahead.let_bo_win(1, ORIGIN), keys=EVERY_KEY))
    table.tell("Bo", 1, ORIGIN, ("Bo", "Cy"))
    table.send("Cy", "Bo", proof, *[proof_of(won_by(0, made_up(1, ORIGIN)))] * after)
    table.start("Bo")
    assert table.wins("Bo").get("Bo", 0) == wins


def test_an_early_result_outlasts_a_change_of_other_seats():
    table, ahead = LyingHost(), LyingHost()
    proof = proof_of(won_by(1, ahead.let_bo_win(1, ORIGIN), keys=EVERY_KEY))
    table.tell("Bo", 1, ORIGIN, ("Bo", "Cy", "Di"))
    table.send("Cy", "Bo", proof)
    table.tell("Bo", 1, ORIGIN, ("Bo", "Cy"))
    table.start("Bo")
    assert table.wins("Bo")["Bo"] == 1
