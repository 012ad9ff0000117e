"""Finding a table, knocking, and being let in or told why not."""

import secrets
import socket

import pytest

from lantern.net import guest as guest_lobby
from lantern.play.status import Stage
from lantern.protocol.keys import badge
from signalling.invite import DEFAULT_PORTS, parse


def names(lobby):
    return [seat.player.name for seat in lobby.seats]


def test_a_table_is_listed_as_it_fills_plays_reopens_and_closes(room):
    name = f"Ann {secrets.token_hex(4)}"
    watcher = room.player("Watcher")
    watcher.browse(True)

    def listed(*expected):
        def matches(status):
            found = [t for t in status.listings if t.name == f"{name}’s table"]
            return [(t.seats, t.playing) for t in found] == list(expected) and [*found, None]

        return watcher.until(matches)[0]

    host = room.host(name)
    listing = listed((1, False))
    assert (listing.address, listing.badge) == (host.address, badge(host.key.public))
    players = room.start([host, room.seat(host, "Bo")])
    listed((2, True))
    room.finish(players)
    host.play_again()
    listed((2, False))
    host.leave()
    listed()


def test_a_guest_with_the_code_knocks_and_sees_nothing_until_admitted(room):
    host = room.host()
    room.seat(host, "Bo")
    guest = room.player("Cy")
    guest.join(host.lobby().invites[0].code.lower())
    assert guest.status.stage in (Stage.CONNECTING, Stage.KNOCKING)
    [knock] = host.lobby(lambda lobby: lobby.knocks).knocks
    assert (knock.name, knock.key) == ("Cy", guest.key.public)
    guest.until(lambda status: status.stage is Stage.KNOCKING)
    assert (guest.status.table, guest.status.lobby) == ("Ann’s table", None)
    host.admit(knock.key)
    lobby = guest.lobby()
    assert (names(lobby), lobby.me, lobby.knocks, lobby.invites) == (["Ann", "Bo", "Cy"], 2, (), ())


def test_the_host_declines_removes_and_closes_and_each_guest_is_told_which(room):
    host, removed, staying = room.table(3)
    declined = room.knock(host, "Di")
    host.decline(declined.key.public)
    assert "declined" in declined.problem()
    host.remove(removed.key.public)
    assert "removed" in removed.problem()
    staying.lobby(lambda lobby: names(lobby) == ["Ann", "Cy"])
    host.leave()
    assert "closed the table" in staying.problem()


def test_only_the_host_can_admit_remove_or_start(room):
    host, guest = room.table(2)
    knocker = room.knock(host, "Cy")
    guest.admit(knocker.key.public)
    guest.remove(host.key.public)
    guest.start()
    guest.set_ready(True)
    lobby = host.lobby(lambda lobby: lobby.seats[1].ready)
    assert (names(lobby), len(lobby.knocks)) == (["Ann", "Bo"], 1)


def test_a_knocker_or_a_guest_who_leaves_goes_from_the_lobby(room):
    host, guest = room.table(2)
    room.knock(host, "Cy").leave()
    guest.close()
    host.lobby(lambda lobby: names(lobby) == ["Ann"] and not lobby.knocks)


def test_a_ninth_player_is_told_that_the_table_is_full(room):
    host, *_ = room.table(7)
    waiting = room.knock(host, "Ivy")
    room.seat(host, "Hal")
    late = room.player("Jo")
    late.join(host.address)
    assert "full" in waiting.problem()
    assert "full" in late.problem()
    assert len(host.lobby().seats) == 8


def test_another_protocol_version_is_told_who_should_update(room, monkeypatch):
    host = room.host()
    monkeypatch.setattr(guest_lobby, "PROTOCOL_VERSION", 2)
    guest = room.player("Bo")
    guest.join(host.address)
    assert "protocol version 1" in guest.problem()


def test_one_key_takes_one_seat(room):
    host, guest = room.table(2)
    host.lobby(lambda lobby: not lobby.seats[0].unlinked)
    for key in (host.key, guest.key):
        copy = room.player("Copy", key=key)
        copy.join(host.address)
        assert "already has a seat" in copy.problem()
    assert names(guest.lobby()) == ["Ann", "Bo"]


def test_a_player_who_leaves_and_comes_back_links_to_everyone_again(room):
    host, guest, other = room.table(3)
    host.lobby(lambda lobby: not any(seat.unlinked for seat in lobby.seats))
    guest.join(host.address)
    host.lobby(lambda lobby: lobby.knocks)
    host.admit(guest.key.public)
    room.finish(room.start([host, other, guest]))


@pytest.mark.parametrize("name", ["", " ", "x" * 200, "\x1b[2JBo", "Bo\u202e", "Bo\nAnn"])
def test_a_knock_with_a_hostile_name_is_refused(room, name):
    host = room.host()
    guest = room.player("Bo")
    guest._post(lambda: setattr(guest._network.station, "_name", name))
    guest.join(host.address)
    assert "refused your name" in guest.problem()
    assert not any(status.lobby and status.lobby.knocks for _, status in host.wakes)


def test_a_long_or_untidy_name_is_tidied_before_knocking(room):
    host = room.host()
    room.knock(host, " 小明\x1b\n" + "x" * 200)
    assert host.lobby().knocks[0].name == "小明 " + "x" * 21


def test_one_machine_cannot_crowd_the_door(room):
    host = room.host()
    for number in range(8):
        room.knock(host, f"Knocker {number}")
    extra = room.player("Extra")
    extra.join(host.address)
    assert "Too many people" in extra.problem()


def test_once_the_game_starts_its_port_is_closed_and_a_code_says_so(room):
    host, guest = room.table(2)
    waiting = room.knock(host, "Cy")
    room.start([host, guest])
    assert "started without you" in waiting.problem()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", parse(host.address).port))
    waiting.join(host.address)
    assert "game may have started" in waiting.problem()
    room.finish([host, guest])


def test_a_failed_join_names_the_cause_and_the_next_try_clears_it(room):
    guest = room.player("Bo")
    guest.join("X804-A0")
    assert "mistyped" in guest.problem()
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        guest.join(f"127.0.0.1:{not_listening.getsockname()[1]}")
        assert "nothing at 127.0.0.1" in guest.problem()
    guest.join(room.host().address)
    assert guest.status.problem is None
    guest.until(lambda status: status.stage is Stage.KNOCKING)


def test_a_busy_port_is_a_plain_error_but_the_default_moves_on(room):
    first, second = room.player("Ann"), room.player("Bo")
    first.host()
    port = parse(first.lobby().invites[0].address).port
    second.host(port)
    assert second.problem() == f"Port {port} is already in use. Choose another with --port."
    second.host()
    assert parse(second.lobby().invites[0].code).port in set(DEFAULT_PORTS) - {port}


def test_hosting_again_at_once_gets_the_same_port(room):
    host, guest = room.table(2)
    host.host(parse(host.address).port)
    assert "closed the table" in guest.problem()
    lobby = host.lobby()
    assert (names(lobby), lobby.invites[0].address) == (["Ann"], host.address)
