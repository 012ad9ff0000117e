"""Home networks as they really are."""

import time

import pytest

from lantern.play.status import problem_of
from lantern.ui.wording.network import explain, lobby_trouble
from signalling.invite import Address
from tests.lab.appliances import add_adapter, hold_udp_port
from tests.lab.waiting import waits
from tools.lab.bots import LabBot, launch
from tools.scripted import table


def play_by_discovery(bots):
    table.seat_guests(bots[0], bots[1:], table.discover(bots[1:]))
    table.start(bots)
    table.finish(bots)


def test_a_host_with_wifi_ethernet_vpn_and_docker_offers_and_plays_on_the_home_network(build):
    lab = build(3)
    for number, host in enumerate(lab.machines):
        add_adapter(host, "tun0", f"192.168.0.{2 + number}/24")
        add_adapter(host, "docker0", "172.17.0.1/16")
        host.ip("route replace default dev tun0")
    add_adapter(lab.machines[0], "enp3s0", "10.0.0.5/24")
    bots = launch(lab.machines)
    table.open_table(bots[0])

    offered = [invite.adapter.name for invite in bots[0].lobby().invites]
    assert offered[:2] == ["eth0", "enp3s0"] and {"tun0", "docker0"} <= set(offered)
    bots[0].online.offer(1)
    bots[0].lobby(lambda lobby: lobby.invites[0].address.host == "10.0.0.5", "offer another")
    assert table.discover(bots[1:]).host == lab.machines[0].address
    play_by_discovery(bots)


@pytest.mark.parametrize(
    "change", ["ip route del default", "echo 1 > /proc/sys/net/ipv6/conf/all/disable_ipv6"]
)
def test_neither_a_default_route_nor_ipv6_is_needed(build, change):
    lab = build(2)
    for host in lab.machines:
        host.run("sh", "-c", change)
    bots = launch(lab.machines)
    table.open_table(bots[0])
    play_by_discovery(bots)


def test_with_multicast_blocked_the_code_still_works(build):
    lab = build(2)
    lab.block_multicast()
    bots = launch(lab.machines)
    table.gather(bots)
    table.finish(bots)


def test_with_port_5353_taken_both_ends_say_so_and_the_code_still_works(build):
    lab = build(2)
    for machine in lab.machines:
        hold_udp_port(machine, 5353)
    host, guest = bots = launch(lab.machines)
    guest.online.browse(True)
    code = table.open_table(host)
    guest.listing(lambda found: found.obstacle, "say why")
    assert "5353" in lobby_trouble(host.lobby(lobby_trouble, "say why"))
    table.seat_guests(host, [guest], code)
    table.start(bots)
    table.finish(bots)


def test_a_system_proxy_is_never_used(build):
    lab = build(3)
    proxy = lab.machines[2].address
    schemes = ("http", "https", "ws", "wss", "all")
    env = {f"{scheme}_proxy": f"http://{proxy}:3128" for scheme in schemes} | {"no_proxy": ""}
    env |= {name.upper(): value for name, value in env.items()}
    bots = [LabBot(host, f"Seat {n}", env=env) for n, host in enumerate(lab.machines[:2])]
    table.gather(bots)
    table.finish(bots)
    assert proxy not in {flow.destination for flow in lab.traffic()}


@waits(3)
def test_wifi_that_comes_up_after_launch_is_taken_up(build):
    lab = build(2)
    for machine in lab.machines:
        machine.unplug()
    host, guest = bots = launch(lab.machines)
    guest.online.browse(True)
    table.open_table(host)
    assert host.lobby().invites[0].address.host == "127.0.0.1"
    for machine in lab.machines:
        machine.plug_in()
    host.lobby(
        lambda lobby: lobby.invites[0].address.host == lab.machines[0].address, "offer the Wi-Fi"
    )
    play_by_discovery(bots)


@waits(2)
def test_two_tables_of_one_name_are_both_listed_and_told_apart(build):
    lab = build(3)
    first, second, guest = (LabBot(host, "Sam") for host in lab.machines)
    table.open_table(first), table.open_table(second)
    guest.online.browse(True)
    one, other = guest.listing(lambda found: len(found.tables) == 2, "list both").tables
    assert one.host == other.host and one.badge != other.badge
    assert {one.address.host, other.address.host} == {host.address for host in lab.machines[:2]}
    table.seat_guests(second, [guest], Address(lab.machines[1].address))
    assert (len(first.lobby().seats), first.lobby().knocks) == (1, ())


@waits(2)
def test_two_players_on_one_machine_play_with_a_third_elsewhere(build):
    here, elsewhere = build(2).machines
    bots = launch([here, here, elsewhere])
    table.open_table(bots[0])
    play_by_discovery(bots)


@waits(2)
def test_two_players_on_a_machine_with_no_network_find_each_other(build):
    [machine] = build(1).machines
    machine.unplug()
    bots = launch([machine, machine])
    table.open_table(bots[0])
    play_by_discovery(bots)


@waits(12)
def test_a_join_that_fails_names_the_likely_cause_within_10_seconds_and_keeps_trying(build):
    lab = build(6)
    hosting, switched_off, isolated, on_vpn, offline, plain = lab.machines
    switched_off.unplug(), offline.unplug()
    add_adapter(on_vpn, "wg0", "10.8.0.2/24")
    lab.cut(0, 2), lab.cut(0, 3)
    attempts = {
        "guest Wi-Fi": (isolated, hosting),
        "VPN": (on_vpn, hosting),
        "not on any network": (offline, hosting),
        "nothing at that address": (plain, switched_off),
        f"nothing at {isolated.address}": (plain, isolated),
    }
    host, *guests = launch([hosting, *(machine for machine, _ in attempts.values())])
    table.open_table(host)
    began = time.monotonic()
    for guest, (_, target) in zip(guests, attempts.values(), strict=True):
        guest.online.join(target.address)
    for guest, cause in zip(guests, attempts, strict=True):
        assert guest.when(problem_of, "say why") - began <= 10
        assert cause in explain(problem_of(guest.status))
    lab.heal()
    table.hear_knock(host, guests[0])


@waits(5)
def test_a_guest_who_is_cut_off_in_the_lobby_sees_its_links_go_down_in_3_seconds(build):
    lab = build(2)
    host, guest = launch(lab.machines)
    table.seat_guests(host, [guest], table.open_table(host))
    guest.until(lambda status: table.is_linked(status, 2), "link")
    lab.cut(1)
    cut = time.monotonic()
    down = guest.when(lambda status: not table.is_linked(status, 2), "see the link go down")
    assert down - cut == pytest.approx(3, abs=1)
    assert [seat.unlinked for seat in guest.lobby().seats] == [(1,), (0,)]


@waits(15)
def test_two_guests_who_cannot_reach_each_other_are_named_until_they_can(build):
    lab = build(3)
    lab.cut(1, 2)
    bots = launch(lab.machines)
    table.seat_guests(bots[0], bots[1:], table.open_table(bots[0]))
    for seat in bots:
        seat.online.set_ready(True)
    for seat in bots:
        lobby = seat.lobby(lambda lobby: lobby.stuck, "name them")
        assert "Seat 1 and Seat 2" in lobby_trouble(seat.status) and not lobby.can_start
        assert [each.unlinked for each in lobby.seats] == [(), (2,), (1,)]
    lab.heal()
    table.start(bots)
    table.finish(bots)
