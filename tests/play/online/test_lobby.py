"""Getting from seated to started."""

import pytest
from msgspec.structs import replace

from lantern.net.link import link
from lantern.net.lobby import roster
from lantern.net.lobby.host import HostLobby
from lantern.play import clock, host_visit
from lantern.play.status import Connecting, Idle, InSession, Knocking
from lantern.protocol.snapshot import Reason
from lantern.ui.wording.network import explain, lobby_trouble
from signalling import connection
from signalling.adapters import NetworkAdapter
from signalling.messages import Heard, Signal
from signalling.problems import Cause

pytestmark = pytest.mark.slow


def readiness(lobby):
    return [seat.ready for seat in lobby.seats]


def all_linked(lobby):
    return not any(seat.unlinked for seat in lobby.seats)


def test_the_host_cannot_start_alone_or_until_all_are_linked_and_ready(room):
    host = room.host()
    host.online.set_ready(True)
    assert not host.lobby(lambda lobby: readiness(lobby) == [True]).can_start
    host.online.start()
    guest = room.seat(host, "Bo")
    assert not host.lobby(lambda lobby: len(lobby.seats) == 2 and all_linked(lobby)).can_start
    host.online.start()
    guest.online.set_ready(True)
    host.lobby(lambda lobby: lobby.can_start)
    assert not guest.lobby(lambda lobby: readiness(lobby) == [True, True]).can_start
    guest.online.set_ready(False)
    assert not host.lobby(lambda lobby: readiness(lobby) == [True, False]).can_start
    assert InSession not in [type(status) for _, status in host.wakes]


def test_minimising_or_sleeping_in_the_lobby_only_clears_ready(room, monkeypatch):
    host, guest = bots = room.table(2)
    for bot in bots:
        bot.online.set_ready(True)
    host.lobby(lambda lobby: lobby.can_start)
    guest.online.backgrounded()
    host.lobby(lambda lobby: readiness(lobby) == [True, False])
    monkeypatch.setattr(clock, "_seconds_asleep", lambda: 1e9)
    guest.lobby(lambda lobby: readiness(lobby) == [False, False])
    host.lobby(lambda lobby: readiness(lobby) == [False, False])


@pytest.mark.parametrize(
    ("cancel", "reason"),
    [
        (lambda online: online.set_ready(False), Reason.LEFT),
        (lambda online: online.backgrounded(), Reason.BACKGROUNDED),
    ],
    ids=["cancel-ready", "minimise"],
)
def test_a_guest_who_stops_being_ready_just_as_the_host_starts_withdraws(
    room, monkeypatch, cancel, reason
):
    host, guest = bots = room.table(2)
    for bot in bots:
        bot.online.set_ready(True)
    host.lobby(lambda lobby: lobby.can_start)
    monkeypatch.setattr(connection.Connection, "send", lambda *_: None)
    cancel(guest.online)
    guest.lobby(lambda lobby: not lobby.seats[1].ready)
    host.online.start()
    assert (host.ended().ending.reason, host.ended().ending.about) == (reason, 1)
    assert (guest.ended().session, guest.status.transcript) == ("", None)


def test_two_seats_that_cannot_reach_each_other_are_named_until_they_can(room, monkeypatch):
    monkeypatch.setattr(roster, "STUCK_AFTER", 0.5)
    monkeypatch.setattr(link, "OFFER_AGAIN_AFTER", 0.4)
    monkeypatch.setattr(roster, "LINKING_PACE", 0.1)
    passing_on = HostLobby.send_signal
    with monkeypatch.context() as cut:
        cut.setattr(
            HostLobby,
            "send_signal",
            lambda host, s: passing_on(host, s) * (s.sender == host.me.key),
        )
        bots = room.table(3)
        for bot in bots:
            bot.online.set_ready(True)
        for bot in bots:
            trouble = lobby_trouble(bot.lobby(lambda lobby: lobby.stuck == (1, 2)))
            assert "Bo and Cy can’t reach" in trouble and "same Wi-Fi" in trouble
        lobby = bots[0].lobby(lambda lobby: all(readiness(lobby)) and not lobby.seats[0].unlinked)
        assert [seat.unlinked for seat in lobby.seats] == [(), (2,), (1,)]
        assert not lobby.can_start
    bots[0].lobby(lambda lobby: lobby.can_start and lobby.stuck is None)


def test_starting_just_after_a_removal_waits_until_all_have_seen_it(room):
    host, guest, removed = bots = room.table(3)
    for bot in bots:
        bot.online.set_ready(True)
    host.lobby(lambda lobby: lobby.can_start)
    with guest.frozen():
        host.online.remove(removed.key)
        host.online.start()
        assert not host.lobby(lambda lobby: len(lobby.seats) == 2).can_start
    assert len(room.finish(room.start([host, guest])).players) == 2


def test_the_host_can_offer_another_of_its_addresses(room, monkeypatch):
    found = [NetworkAdapter("Wi-Fi", "127.0.0.1", 8), NetworkAdapter("Ethernet", "127.0.0.2", 8)]
    monkeypatch.setattr(host_visit, "adapters", lambda: found)
    host = room.host()
    assert [invite.adapter.name for invite in host.lobby().invites] == ["Wi-Fi", "Ethernet"]
    host.online.offer(9)
    host.online.offer(1)
    lobby = host.lobby(lambda lobby: lobby.invites[0].adapter.name == "Ethernet")
    assert lobby.invites[0].address.host == "127.0.0.2"


def test_a_guest_that_stops_answering_loses_its_seat_and_is_told(room, monkeypatch):
    monkeypatch.setattr(connection, "_PROBE_INTERVAL", 0.1)
    monkeypatch.setattr("signalling.server.GUEST_PATIENCE", 0.5)
    monkeypatch.setattr(link, "QUIET_AFTER", 1.0)
    host, guest = room.table(2)
    host.lobby(all_linked)
    with guest.frozen():
        host.lobby(lambda lobby: len(lobby.seats) == 1)
    assert "connection to the host was lost" in explain(guest.problem())


def test_a_guest_whose_connection_stalls_makes_another_and_keeps_its_seat(room, monkeypatch):
    monkeypatch.setattr(connection, "_PROBE_INTERVAL", 0.1)
    monkeypatch.setattr("lantern.play.guest_visit.STALLED_AFTER", 0.7)
    host, guest = bots = room.table(2)
    host.lobby(all_linked)
    host.tamper(lambda visit: visit._server.connections[0]._websocket.transport.pause_reading())
    room.finish(room.start(bots))
    assert not any(isinstance(status, Idle) for _, status in guest.wakes)


def flood(visit):
    for number in range(1000):
        visit._connection.send(replace(visit.lobby._report(0), revision=number))


@pytest.mark.parametrize(
    "misbehave",
    [
        lambda visit: visit._connection.send(Heard()),
        lambda visit: visit._connection.send(
            Signal("offer", visit.lobby.host, visit.lobby.me.key, 1, "")
        ),
        lambda visit: visit._connection.send(
            Signal("offer", visit.lobby.me.key, visit.lobby.host, 1, "\x01" * 900)
        ),
        flood,
    ],
    ids=["out-of-place", "in-anothers-name", "unfit-description", "flood"],
)
def test_a_guest_that_breaks_signallings_rules_loses_only_its_own_seat(room, misbehave):
    host, bad, good = room.table(3)
    bad.tamper(misbehave)
    assert bad.problem()
    room.finish(room.start([host, good]))


def test_a_knocker_that_speaks_before_being_admitted_is_dropped(room):
    host = room.host()
    knocker = room.knock(host, "Bo")
    knocker.reach(Knocking)
    seen = len(host.wakes)
    knocker.tamper(lambda visit: visit._connection.send(visit.lobby._report(0)))
    assert (
        knocker.reach(Connecting, lambda status: status.delay).delay.cause is Cause.CONNECTION_LOST
    )
    host.until(lambda _: any(not status.knocks for _, status in host.wakes[seen:]))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda roster: replace(roster, members=(replace(roster.members[0], unlinked=()),)),
        lambda roster: replace(roster, members=roster.members[::-1]),
        lambda roster: Heard(),
    ],
    ids=["without-this-seat", "another-host", "out-of-place"],
)
def test_a_guest_leaves_a_host_whose_roster_makes_no_sense(room, spoil):
    host, guest = room.table(2)
    host.lobby(all_linked)
    host.tamper(lambda visit: visit._server.connections[0].send(spoil(visit.lobby.roster)))
    assert "can’t read" in explain(guest.problem())
