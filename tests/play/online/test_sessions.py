"""Sessions over real links: playing, ending early, and playing again."""

import socket
import threading

import pytest

from lantern.net.link import link
from lantern.net.lobby.messages import numbered
from lantern.play import clock
from lantern.play.status import InSession, Returning
from lantern.protocol.charter import Limits
from lantern.protocol.snapshot import Outcome, Reason
from lantern.rules.draft import Draft
from lantern.transcript.verify import check_file
from lantern.ui.wording.network import explain
from lantern.ui.wording.storage import file_problem
from signalling import client
from signalling.problems import Cause, Problem, ProblemError
from tests.play.online.test_thread import eventually
from tools.scripted import table

pytestmark = pytest.mark.slow


def verdict(bot):
    game = bot.ended()
    assert (game.outcome, game.ranks) == (Outcome.ABORTED, None)
    assert check_file(bot.status.transcript).exit_code == 3
    return game.ending.reason, game.ending.about


def seats(lobby):
    return [(seat.player.name, seat.ready) for seat in lobby.seats]


def test_once_started_the_guests_need_no_host_to_hear_each_other(room):
    host, one, other = room.start(room.table(3))
    with host.frozen():
        one.online.confirm(1, Draft.of({"big": 10}))
        other.reach(InSession, lambda status: status.snapshot.confirmed == (False, True, False))


def test_a_confirm_for_another_round_is_ignored(room):
    host, guest = room.start(room.table(2))
    host.online.confirm(2, Draft.of({"big": 100}))
    for bot in (host, guest):
        bot.online.confirm(1, Draft.of({"small": 10}))
    assert host.next_round(1).game.rounds[0].drafts[0] == Draft.of({"small": 10})


def test_a_quiet_seat_is_named_and_cleared_when_it_is_heard_again(room):
    host, guest = bots = room.start(room.table(2, limits=Limits(quiet=0.5, peer=60)))
    with guest.frozen():
        host.reach(InSession, lambda status: [quiet.seat for quiet in status.snapshot.quiet] == [1])
    host.reach(InSession, lambda status: not status.snapshot.quiet)
    room.finish(bots)


def test_a_frozen_seat_ends_the_session_and_on_waking_blames_itself(room):
    host, frozen, other = room.start(room.table(3, limits=Limits(quiet=0.5, peer=1.5)))
    with frozen.frozen():
        assert verdict(host) == verdict(other) == (Reason.NO_ANSWER, 1)
    assert verdict(frozen)[1] == 1


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (lambda bot: bot.online.leave(), Reason.LEFT),
        (lambda bot: bot.online.close(), Reason.LEFT),
        (lambda bot: bot.online.backgrounded(), Reason.BACKGROUNDED),
        (lambda bot: bot.online.close(Reason.CRASHED), Reason.CRASHED),
    ],
    ids=["leave", "close", "minimise", "crash"],
)
def test_going_is_seen_by_all_with_no_wait_for_a_deadline(room, act, reason):
    host, going, other = room.start(room.table(3, limits=Limits(peer=600, confirm=600)))
    act(going)
    assert verdict(host) == verdict(other) == (reason, 1)
    assert "Bo" in host.ended().ending.explanation


def test_a_machine_that_slept_ends_the_session(room, monkeypatch):
    host, guest = room.start(room.table(2))
    asleep = clock._seconds_asleep
    monkeypatch.setattr(
        clock,
        "_seconds_asleep",
        lambda: asleep() + 5 * (threading.current_thread() is guest.online._thread._thread),
    )
    assert verdict(host) == verdict(guest) == (Reason.BACKGROUNDED, 1)


@pytest.mark.parametrize("data", [b"[" * 10_000, bytes(100_000)], ids=["nested", "oversized"])
def test_bad_input_on_a_link_ends_the_session_and_names_its_sender(room, data):
    host, bad, other = room.start(room.table(3))
    bad.tamper(lambda visit: visit._mesh.send(host.key, numbered(1, data)))
    assert verdict(host) == (Reason.INVALID_MESSAGE, 1)
    assert other.ended().outcome is Outcome.ABORTED


def test_a_result_stays_when_the_others_leave(room):
    host, guest = bots = room.start(room.table(2))
    game = room.finish(bots)
    assert guest.status.why_no_rematch is None
    host.online.leave()
    guest.reach(InSession, lambda status: status.why_no_rematch)
    assert guest.ended() == game
    assert check_file(guest.status.transcript).exit_code == 0
    guest.online.play_again()
    assert "host has left" in explain(guest.problem())


def test_a_guest_that_closes_on_seeing_its_result_still_delivers_its_receipt(room, monkeypatch):
    host, guest = bots = room.start(room.table(2))
    for number in range(1, 5):
        table.confirm(bots, number)
    transmit, outage = link.Link._transmit, [True]

    def lose_the_guests_receipt(frame, pipes):
        is_guests = threading.current_thread() is guest.online._thread._thread
        if not (outage and is_guests and b'"chain"' in frame):
            transmit(frame, pipes)

    monkeypatch.setattr(link.Link, "_transmit", staticmethod(lose_the_guests_receipt))
    table.confirm(bots, 5)
    game = guest.ended()
    guest.online.close()
    assert not host.status.has_ended
    outage.clear()
    assert game.ranks and host.ended() == game


def test_what_a_quicker_guest_sends_before_the_start_is_kept_for_the_session(room, monkeypatch):
    host, slow, _ = bots = room.table(3)
    held = []
    for bot in bots:
        bot.online.set_ready(True)
    host.lobby(lambda lobby: lobby.can_start)

    def hold_the_start(visit):
        monkeypatch.setattr(visit.lobby, "_start", lambda: held.append(visit))

    slow.tamper(hold_the_start)
    with slow.frozen():
        pass
    host.online.start()
    eventually(lambda: bool(held) and len(held[0]._early), 2)
    monkeypatch.undo()
    slow.tamper(lambda visit: visit.lobby._start() or visit.carry_out(visit.lobby._flush()))
    room.finish(bots)


def test_a_data_folder_that_cannot_be_written_costs_only_the_recording(room, home):
    (home / "transcripts").write_text("a file where the folder should be")
    bots = room.start(room.table(2))
    room.finish(bots)
    assert bots[0].status.transcript is None
    assert "can’t be recorded" in file_problem(bots[0].status.warning)


def test_a_new_session_takes_those_still_present_back_to_the_lobby_ready_if_they_asked(room):
    host, eager, gone, slow = bots = room.start(room.table(4))
    first = room.finish(bots)
    gone.online.leave()
    eager.online.play_again()
    eager.reach(Returning)
    host.online.play_again()
    expected = [("Ann", True), ("Bo", True), ("Di", False)]
    eager.lobby(lambda lobby: seats(lobby) == expected)
    assert slow.ended() == first
    slow.online.play_again()
    assert not host.lobby(lambda lobby: seats(lobby) == [*expected[:2], ("Di", True)]).knocks

    bots = room.start([host, eager, slow])
    assert host.status.snapshot.game.points == (1000, 1000, 1000)
    second = room.finish(bots)
    assert second.session != first.session
    salts = [salt for game in (first, second) for played in game.rounds for salt in played.salts]
    assert len(set(salts)) == 5 * 4 + 5 * 3


def test_a_rematch_of_the_same_seats_is_a_new_session(room):
    bots = room.start(room.table(2))
    first = room.finish(bots)
    for bot in bots:
        bot.online.play_again()
    second = room.finish(room.start(bots))
    assert first.players == second.players and first.session != second.session


def test_after_an_abort_the_table_plays_again_and_takes_a_newcomer(room):
    host, guest = bots = room.start(room.table(2))
    guest.online.confirm(1, Draft())
    guest.online.backgrounded()
    for bot in bots:
        bot.ended()
        bot.online.play_again()
    host.lobby()
    assert len(room.finish(room.start([*bots, room.seat(host, "Cy")])).players) == 3


def test_a_guest_coming_back_keeps_its_seat_if_its_first_connection_is_lost(room, monkeypatch):
    bots = room.start(room.table(2))
    room.finish(bots)
    knock, tries = client._introduce, []

    async def lose_the_first_reply(connection, *arguments):
        greeting = await knock(connection, *arguments)
        tries.append(greeting)
        if len(tries) == 1:
            connection.cut()
            raise ProblemError(Problem(Cause.CONNECTION_LOST))
        return greeting

    monkeypatch.setattr(client, "_introduce", lose_the_first_reply)
    for bot in bots:
        bot.online.play_again()
    room.finish(room.start(bots))
    assert len(tries) == 2


def test_a_guest_removed_before_it_has_returned_is_told_so(room):
    host, guest = bots = room.start(room.table(2))
    room.finish(bots)
    with guest.frozen():
        host.online.play_again()
        host.online.remove(guest.key)
        host.lobby(lambda lobby: len(lobby.seats) == 1)
    guest.reach(InSession, lambda status: status.why_no_rematch)
    guest.online.play_again()
    assert "removed" in explain(guest.problem())
    assert not host.lobby().knocks


def test_a_table_whose_port_was_taken_during_play_reopens_on_another(room):
    host, _ = bots = room.start(room.table(2))
    with socket.create_server(("127.0.0.1", host.address.port)):
        room.finish(bots)
        for bot in bots:
            bot.online.play_again()
        assert host.lobby().invites[0].address != host.address
        room.finish(room.start(bots))


def test_a_seat_or_a_host_that_never_comes_back_is_not_waited_for(room, monkeypatch):
    host, frozen, guest = bots = room.start(room.table(3))
    room.finish(bots)
    monkeypatch.setattr(link, "GONE_AFTER", 1.0)
    with frozen.frozen():
        host.online.play_again()
        host.lobby(lambda lobby: seats(lobby) == [("Ann", True), ("Cy", False)])
        guest.online.play_again()
        room.finish(room.start([host, guest]))
    with host.frozen():
        guest.online.play_again()
        assert "no table to go back to" in explain(guest.problem())
