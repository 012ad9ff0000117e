"""Getting from seated to started."""

import pytest
from msgspec.structs import replace

from lantern.net import host as host_lobby
from lantern.net import link, seating
from lantern.net.host import HostLobby
from lantern.play import sleep
from lantern.play.status import Stage
from lantern.protocol.snapshot import Reason
from signalling import line
from signalling.adapters import Adapter
from signalling.messages import Heard, Signal


def readiness(lobby):
    return [seat.ready for seat in lobby.seats]


def all_linked(lobby):
    return not any(seat.unlinked for seat in lobby.seats)


def test_the_host_cannot_start_alone_or_until_all_are_linked_and_ready(room):
    host = room.host()
    host.set_ready(True)
    assert not host.lobby(lambda lobby: readiness(lobby) == [True]).can_start
    host.start()
    guest = room.seat(host, "Bo")
    assert not host.lobby(lambda lobby: len(lobby.seats) == 2 and all_linked(lobby)).can_start
    host.start()
    guest.set_ready(True)
    host.lobby(lambda lobby: lobby.can_start)
    assert not guest.lobby(lambda lobby: readiness(lobby) == [True, True]).can_start
    guest.set_ready(False)
    assert not host.lobby(lambda lobby: readiness(lobby) == [True, False]).can_start
    assert Stage.SESSION not in [status.stage for _, status in host.wakes]


def test_minimising_or_sleeping_in_the_lobby_only_clears_ready(room, monkeypatch):
    host, guest = players = room.table(2)
    for player in players:
        player.set_ready(True)
    host.lobby(lambda lobby: lobby.can_start)
    guest.backgrounded()
    host.lobby(lambda lobby: readiness(lobby) == [True, False])
    monkeypatch.setattr(sleep, "_seconds_asleep", lambda: 1e9)
    guest.lobby(lambda lobby: readiness(lobby) == [False, False])
    host.lobby(lambda lobby: readiness(lobby) == [False, False])


def test_a_guest_who_minimises_just_as_the_host_starts_ends_the_session(room, monkeypatch):
    host, guest = players = room.table(2)
    for player in players:
        player.set_ready(True)
    host.lobby(lambda lobby: lobby.can_start)
    monkeypatch.setattr(line.Line, "send", lambda *_: None)
    guest.backgrounded()
    guest.lobby(lambda lobby: not lobby.seats[1].ready)
    host.start()
    assert (host.ended().ending.reason, host.ended().ending.about) == (Reason.BACKGROUNDED, 1)


def test_two_seats_that_cannot_reach_each_other_are_named_until_they_can(room, monkeypatch):
    monkeypatch.setattr(seating, "STUCK_AFTER", 0.5)
    monkeypatch.setattr(link, "OFFER_AGAIN_AFTER", 1.0)
    passing_on = HostLobby.send_signal
    with monkeypatch.context() as cut:
        cut.setattr(
            HostLobby, "send_signal", lambda host, s: s.sender == host.key and passing_on(host, s)
        )
        players = room.table(3)
        for player in players:
            player.set_ready(True)
        for player in players:
            lobby = player.lobby(lambda lobby: "Bo and Cy can’t reach" in (lobby.trouble or ""))
            assert "same Wi-Fi" in lobby.trouble
        lobby = players[0].lobby(
            lambda lobby: all(readiness(lobby)) and not lobby.seats[0].unlinked
        )
        assert [seat.unlinked for seat in lobby.seats] == [(), (2,), (1,)]
        assert not lobby.can_start
    players[0].lobby(lambda lobby: lobby.can_start and lobby.trouble is None)


def test_starting_just_after_a_removal_waits_until_all_have_seen_it(room):
    host, guest, removed = players = room.table(3)
    for player in players:
        player.set_ready(True)
    host.lobby(lambda lobby: lobby.can_start)
    with guest.frozen():
        host.remove(removed.key.public)
        host.start()
        assert not host.lobby(lambda lobby: len(lobby.seats) == 2).can_start
    assert len(room.finish(room.start([host, guest])).players) == 2


def test_the_host_can_offer_another_of_its_addresses(room, monkeypatch):
    found = [Adapter("Wi-Fi", "127.0.0.1", 8), Adapter("Ethernet", "127.0.0.2", 8)]
    monkeypatch.setattr(host_lobby, "adapters", lambda: found)
    host = room.host()
    assert [invite.network for invite in host.lobby().invites] == ["Wi-Fi", "Ethernet"]
    host.offer(9)
    host.offer(1)
    lobby = host.lobby(lambda lobby: lobby.invites[0].network == "Ethernet")
    assert lobby.invites[0].address.startswith("127.0.0.2:")


def test_a_guest_that_stops_answering_loses_its_seat_and_is_told(room, monkeypatch):
    monkeypatch.setattr(line, "PATIENCE", 1.0)
    monkeypatch.setattr(link, "QUIET_AFTER", 1.0)
    host, guest = room.table(2)
    host.lobby(all_linked)
    with guest.frozen():
        host.lobby(lambda lobby: len(lobby.seats) == 1)
    assert "connection to the host was lost" in guest.problem()


def flood(lobby):
    for number in range(1000):
        lobby._line.send(replace(lobby._report(0), revision=number))


@pytest.mark.parametrize(
    "misbehave",
    [
        lambda lobby: lobby._line.send(Heard()),
        lambda lobby: lobby._line.send(Signal("offer", lobby._host, lobby.key, 1, "")),
        lambda lobby: lobby._line.send(Signal("offer", lobby.key, lobby._host, 1, "\x01" * 900)),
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
    knocker.until(lambda status: status.stage is Stage.KNOCKING)
    knocker.tamper(lambda lobby: lobby._line.send(lobby._report(0)))
    assert knocker.problem()
    host.lobby(lambda lobby: not lobby.knocks)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda roster: replace(roster, members=(replace(roster.members[0], unlinked=()),)),
        lambda roster: replace(roster, session=0),
        lambda roster: Heard(),
    ],
    ids=["without-this-seat", "old-session", "out-of-place"],
)
def test_a_guest_leaves_a_host_whose_roster_makes_no_sense(room, spoil):
    host, guest = room.table(2)
    host.lobby(all_linked)
    key = guest.key.public
    host.tamper(lambda lobby: lobby._guests[key].line.send(spoil(lobby.roster)))
    assert "can’t read" in guest.problem()
