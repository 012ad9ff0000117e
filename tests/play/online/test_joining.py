"""Finding a table, knocking, and being let in or told why not."""

import secrets
import socket

import pytest

from lantern.net.lobby import host as host_lobby
from lantern.play import guest_visit
from lantern.play.status import Connecting, Idle, Knocking, Lobby
from lantern.protocol.keys import badge
from lantern.protocol.snapshot import Player
from lantern.ui.wording.network import explain, lobby_trouble
from signalling.invite import DEFAULT_PORTS

pytestmark = pytest.mark.slow


def names(lobby):
    return [seat.player.name for seat in lobby.seats]


def test_a_table_is_listed_as_it_fills_plays_reopens_and_closes(room, monkeypatch):
    monkeypatch.setattr("signalling.discovery._RESOLVE_INTERVAL", 0.1)
    name = f"Ann {secrets.token_hex(4)}"
    watcher = room.bot("Watcher")
    watcher.online.browse(True)

    def found(listing):
        return [advert for advert in listing.tables if advert.host == name]

    def listed(*expected):
        return found(
            watcher.listing(lambda s: [(t.seats, t.playing) for t in found(s)] == [*expected])
        )

    host = room.host(name)
    [listing] = listed((1, False))
    assert (listing.address, listing.badge) == (host.address, badge(host.key))
    bots = room.start([host, room.seat(host, "Bo")])
    listed((2, True))
    room.finish(bots)
    host.online.play_again()
    listed((2, False))
    host.online.leave()
    listed()


def test_a_guest_with_the_code_knocks_and_sees_nothing_until_admitted(room):
    host = room.host()
    room.seat(host, "Bo")
    guest = room.bot("Cy")
    guest.online.join(host.lobby().invites[0].address.code.lower())
    assert isinstance(guest.status, Connecting | Knocking)
    [knock] = host.lobby(lambda lobby: lobby.knocks).knocks
    assert (knock.name, knock.key) == ("Cy", guest.key)
    assert guest.reach(Knocking) == Knocking("Ann")
    host.online.admit(knock.key)
    lobby = guest.lobby()
    assert (names(lobby), lobby.me, lobby.knocks, lobby.invites) == (["Ann", "Bo", "Cy"], 2, (), ())


def test_the_host_declines_removes_and_closes_and_each_guest_is_told_which(room):
    host, removed, staying = room.table(3)
    declined = room.knock(host, "Di")
    host.online.decline(declined.key)
    assert "declined" in explain(declined.problem())
    host.online.remove(removed.key)
    assert "removed" in explain(removed.problem())
    staying.lobby(lambda lobby: names(lobby) == ["Ann", "Cy"])
    host.online.leave()
    assert "closed the table" in explain(staying.problem())


def test_only_the_host_can_admit_remove_or_start(room):
    host, guest = room.table(2)
    knocker = room.knock(host, "Cy")
    guest.online.admit(knocker.key)
    guest.online.remove(host.key)
    guest.online.start()
    guest.online.set_ready(True)
    lobby = host.lobby(lambda lobby: lobby.seats[1].ready)
    assert (names(lobby), len(lobby.knocks)) == (["Ann", "Bo"], 1)


def test_a_knocker_or_a_guest_who_leaves_goes_from_the_lobby(room):
    host, guest = room.table(2)
    room.knock(host, "Cy").online.leave()
    guest.online.close()
    host.lobby(lambda lobby: names(lobby) == ["Ann"] and not lobby.knocks)


def test_a_ninth_player_is_told_that_the_table_is_full(room):
    host, *_ = room.table(7)
    waiting = room.knock(host, "Ivy")
    room.seat(host, "Hal")
    late = room.bot("Jo")
    late.online.join(str(host.address))
    assert "full" in explain(waiting.problem())
    assert "full" in explain(late.problem())
    assert len(host.lobby().seats) == 8


@pytest.mark.parametrize(
    ("version", "guest_reads", "host_reads"),
    [(1, "You need to update.", "They need to update."), (3, "host needs", "You need to update.")],
)
def test_host_and_guest_on_different_wires_are_each_told_who_needs_to_update(
    room, monkeypatch, version, guest_reads, host_reads
):
    host = room.host()
    monkeypatch.setattr(guest_visit, "WIRE_VERSION", version)
    guest = room.bot("Bo")
    guest.online.join(str(host.address))
    problem = guest.problem()
    assert host_reads in lobby_trouble(host.lobby(lobby_trouble))
    monkeypatch.setattr("lantern.ui.wording.network.WIRE_VERSION", version)
    assert guest_reads in explain(problem)


def test_one_key_takes_one_seat(room, monkeypatch):
    monkeypatch.setattr(host_lobby, "SECOND_COPY_AFTER", 0.5)
    host, guest = room.table(2)
    host.lobby(lambda lobby: not lobby.seats[0].unlinked)
    for key in (host.signing_key, guest.signing_key):
        copy = room.bot("Copy", key=key)
        copy.online.join(str(host.address))
        assert "one key takes one seat" in explain(copy.problem())
    assert names(guest.lobby()) == ["Ann", "Bo"]


def test_a_player_who_leaves_and_comes_back_links_to_everyone_again(room):
    host, guest, other = room.table(3)
    host.lobby(lambda lobby: not any(seat.unlinked for seat in lobby.seats))
    guest.online.join(str(host.address))
    host.lobby(lambda lobby: lobby.knocks)
    host.online.admit(guest.key)
    room.finish(room.start([host, other, guest]))


def test_a_player_who_drops_out_unheard_and_knocks_again_at_once_is_seated(room, monkeypatch):
    monkeypatch.setattr("lantern.net.link.link.QUIET_AFTER", 0.8)
    host, first = room.table(2)
    host.lobby(lambda lobby: not lobby.seats[0].unlinked)
    with first.frozen():
        again = room.seat(host, "Bo again", key=first.signing_key)
        assert names(host.lobby(lambda lobby: "Bo again" in names(lobby))) == ["Ann", "Bo again"]
        room.finish(room.start([host, again]))


@pytest.mark.parametrize("name", ["", " ", "x" * 200, "\x1b[2JBo", "Bo\u202e", "Bo\nAnn"])
def test_a_knock_with_a_hostile_name_is_refused(room, name):
    host = room.host()
    guest = room.bot("Bo")
    guest.online.me = Player(name, guest.key)
    guest.online.join(str(host.address))
    assert "refused your name" in explain(guest.problem())
    assert not any(isinstance(status, Lobby) and status.knocks for _, status in host.wakes)


def test_a_long_or_untidy_name_is_tidied_before_knocking(room):
    host = room.host()
    room.knock(host, " 小明\x1b\n" + "x" * 200)
    assert host.lobby().knocks[0].name == "小明 " + "x" * 21


def test_one_machine_cannot_crowd_the_door(room):
    host = room.host()
    for number in range(8):
        room.knock(host, f"Knocker {number}")
    extra = room.bot("Extra")
    extra.online.join(str(host.address))
    assert "Too many people" in explain(extra.problem())


def test_once_the_game_starts_its_port_is_closed_and_a_code_says_so(room):
    host, guest = room.table(2)
    waiting = room.knock(host, "Cy")
    room.start([host, guest])
    assert "started without you" in explain(waiting.problem())
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", host.address.port))
    waiting.online.join(str(host.address))
    assert "game may have started" in explain(waiting.problem())
    room.finish([host, guest])


def test_a_failed_join_names_the_cause_and_the_next_try_clears_it(room):
    guest = room.bot("Bo")
    guest.online.join("X804-A0")
    assert "mistyped" in explain(guest.problem())
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        guest.online.join(f"127.0.0.1:{not_listening.getsockname()[1]}")
        assert "nothing at 127.0.0.1" in explain(guest.problem())
    guest.online.join(str(room.host().address))
    assert not isinstance(guest.status, Idle)
    guest.reach(Knocking)


def test_a_busy_port_is_a_plain_error_but_the_default_moves_on(room):
    first, second = room.bot("Ann"), room.bot("Bo")
    first.online.host()
    port = first.lobby().invites[0].address.port
    second.online.host(port)
    assert (
        explain(second.problem()) == f"Port {port} is already in use. Choose another with --port."
    )
    second.online.host()
    assert second.lobby().invites[0].address.port in set(DEFAULT_PORTS) - {port}


def test_hosting_again_at_once_gets_the_same_port(room):
    host, guest = room.table(2)
    host.online.host(host.address.port)
    assert "closed the table" in explain(guest.problem())
    lobby = host.lobby()
    assert (names(lobby), lobby.invites[0].address) == (["Ann"], host.address)
