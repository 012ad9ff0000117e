"""Home networks as they really are."""

import time

import pytest

from lantern.play.status import Stage
from tests.lab.appliances import add_adapter, hold_port_5353
from tools.netlab import seats


def play_by_discovery(table):
    seats.seat_guests(table[0], table[1:], seats.discover(table[1:]))
    seats.start(table)
    seats.finish(table)


def test_a_host_with_wifi_ethernet_vpn_and_docker_offers_and_plays_on_the_home_network(build):
    lab = build(3)
    for number, host in enumerate(lab.hosts):
        add_adapter(host, "tun0", f"192.168.0.{2 + number}/24")
        add_adapter(host, "docker0", "172.17.0.1/16")
        host.ip("route replace default dev tun0")
    add_adapter(lab.hosts[0], "enp3s0", "10.0.0.5/24")
    table = seats.launch(lab.hosts)
    seats.open_table(table[0])

    offered = [invite.network for invite in table[0].lobby.invites]
    assert offered[:2] == ["eth0", "enp3s0"] and {"tun0", "docker0"} <= set(offered)
    table[0].tell("offer", 1)
    table[0].until(lambda status: status.lobby.invites[0].address == "10.0.0.5", "offer another")
    assert seats.discover(table[1:]) == lab.hosts[0].address
    play_by_discovery(table)


@pytest.mark.parametrize(
    "change", ["ip route del default", "echo 1 > /proc/sys/net/ipv6/conf/all/disable_ipv6"]
)
def test_neither_a_default_route_nor_ipv6_is_needed(build, change):
    lab = build(2)
    for host in lab.hosts:
        host.run("sh", "-c", change)
    table = seats.launch(lab.hosts)
    seats.open_table(table[0])
    play_by_discovery(table)


def test_with_multicast_blocked_the_code_still_works(build):
    lab = build(2)
    lab.block_multicast()
    table = seats.launch(lab.hosts)
    seats.gather(table)
    seats.finish(table)


def test_with_port_5353_taken_both_ends_say_so_and_the_code_still_works(build):
    lab = build(2)
    for machine in lab.hosts:
        hold_port_5353(machine)
    host, guest = table = seats.launch(lab.hosts)
    guest.tell("browse", True)
    code = seats.open_table(host)
    assert "5353" in guest.until(lambda s: s.discovery_problem, "say why").discovery_problem
    assert "5353" in host.until(lambda s: s.lobby.trouble, "say why").lobby.trouble
    seats.seat_guests(host, [guest], code)
    seats.start(table)
    seats.finish(table)


def test_a_system_proxy_is_never_used(build):
    lab = build(3)
    proxy = lab.hosts[2].address
    schemes = ("http", "https", "ws", "wss", "all")
    env = {f"{scheme}_proxy": f"http://{proxy}:3128" for scheme in schemes} | {"no_proxy": ""}
    env |= {name.upper(): value for name, value in env.items()}
    table = [seats.Seat(host, f"Seat {n}", env=env) for n, host in enumerate(lab.hosts[:2])]
    seats.gather(table)
    seats.finish(table)
    assert proxy not in {flow.destination for flow in lab.traffic()}


def test_wifi_that_comes_up_after_launch_is_taken_up(build):
    lab = build(2)
    for machine in lab.hosts:
        machine.unplug()
    host, guest = table = seats.launch(lab.hosts)
    guest.until(lambda _: True, "start")
    guest.tell("browse", True)
    seats.open_table(host)
    assert host.lobby.invites[0].address == "127.0.0.1"
    for machine in lab.hosts:
        machine.plug_in()
    host.until(lambda s: s.lobby.invites[0].address == lab.hosts[0].address, "offer the Wi-Fi")
    play_by_discovery(table)


def test_two_tables_of_one_name_are_both_listed_and_told_apart(build):
    lab = build(3)
    first, second, guest = (seats.Seat(host, "Sam") for host in lab.hosts)
    seats.open_table(first), seats.open_table(second)
    guest.tell("browse", True)
    one, other = guest.until(lambda status: len(status.listings) == 2, "list both").listings
    assert one.name == other.name and one.badge != other.badge
    assert {one.address, other.address} == {host.address for host in lab.hosts[:2]}
    seats.seat_guests(second, [guest], lab.hosts[1].address)
    assert (len(first.lobby.seats), first.lobby.knocks) == (1, ())


def test_two_players_on_one_machine_play_with_a_third_elsewhere(build):
    here, elsewhere = build(2).hosts
    table = seats.launch([here, here, elsewhere])
    seats.open_table(table[0])
    play_by_discovery(table)


def test_two_players_on_a_machine_with_no_network_find_each_other(build):
    [machine] = build(1).hosts
    machine.unplug()
    table = seats.launch([machine, machine])
    seats.open_table(table[0])
    play_by_discovery(table)


def test_a_join_that_fails_names_the_likely_cause_within_10_seconds(build):
    lab = build(6)
    table, switched_off, isolated, on_vpn, offline, plain = lab.hosts
    switched_off.unplug(), offline.unplug()
    add_adapter(on_vpn, "wg0", "10.8.0.2/24")
    lab.cut(0, 2), lab.cut(0, 3)
    attempts = {
        "guest Wi-Fi": (isolated, table),
        "VPN": (on_vpn, table),
        "not on any network": (offline, table),
        "nothing at that address": (plain, switched_off),
        f"nothing at {isolated.address}": (plain, isolated),
    }
    host, *guests = seats.launch([table, *(machine for machine, _ in attempts.values())])
    seats.open_table(host)
    for guest in guests:
        guest.until(lambda _: True, "start")
    began = time.monotonic()
    for guest, (_, target) in zip(guests, attempts.values(), strict=True):
        guest.tell("join", target.address)
    for guest, cause in zip(guests, attempts, strict=True):
        assert guest.when(lambda status: status.problem, "give up") - began <= 10
        assert guest.status.stage is Stage.IDLE and cause in guest.status.problem


def test_two_guests_who_cannot_reach_each_other_are_named_until_they_can(build):
    lab = build(3)
    lab.cut(1, 2)
    table = seats.launch(lab.hosts)
    seats.seat_guests(table[0], table[1:], seats.open_table(table[0]))
    for seat in table:
        seat.tell("set_ready", True)
    for seat in table:
        lobby = seat.until(lambda status: status.lobby.trouble, "name them").lobby
        assert "Seat 1 and Seat 2" in lobby.trouble and not lobby.can_start
        assert [each.unlinked for each in lobby.seats] == [(), (2,), (1,)]
    lab.heal()
    seats.start(table)
    seats.finish(table)
