"""Which address is offered and listed, on real adapters, and games between two homes."""

import sys

import pytest

from lantern.play.status import problem_of
from lantern.ui.wording.joining import NOT_LISTED, adapter_name
from lantern.ui.wording.lobby import on_the_way
from lantern.ui.wording.network import explain, lobby_trouble
from signalling.invite import Address
from tests.lab.appliances import add_adapter, add_idle_adapter, lay_tunnel, readdress
from tests.lab.waiting import waits
from tools.lab.bots import launch
from tools.scripted import table


def offer(host, name):
    """The invite on that adapter, once the host has picked it."""
    host.online.offer([invite.adapter.name for invite in host.lobby().invites].index(name))
    return host.lobby(lambda lobby: lobby.invites[0].adapter.name == name, "offer it").invites[0]


def play(bots, address):
    table.seat_guests(bots[0], bots[1:], address)
    table.start(bots)
    table.finish(bots)


def test_on_one_cable_its_address_is_offered_and_listed_whatever_else_the_machines_have(build):
    machines = build(2).machines
    for number, machine in enumerate(machines):
        readdress(machine, f"169.254.7.{10 + number}/16")
        add_adapter(machine, "docker0", "172.17.0.1/16")
        add_adapter(machine, "sandbox", "10.88.0.1/16")
        add_idle_adapter(machine, "wlan0", f"192.168.1.{20 + number}/24")
    bots = launch(machines)
    address = table.open_table(bots[0])
    assert address == table.discover(bots[1:]) == Address("169.254.7.10")
    play(bots, address)


def test_wifi_in_the_range_that_tailscale_uses_is_a_home_network(build):
    machines = build(2).machines
    for number, machine in enumerate(machines):
        readdress(machine, f"100.64.1.{10 + number}/24")
    bots = launch(machines)
    address = table.open_table(bots[0])
    assert address == table.discover(bots[1:]) == Address("100.64.1.10")
    play(bots, address)


@pytest.fixture
def homes(build):
    """A machine in each of two homes that have the same subnet, and nothing between them."""
    return build(1).machines[0], build(2).machines[1]


def test_a_tunnel_that_carries_multicast_lists_the_table_once_the_host_offers_it(homes):
    here, there = homes
    lay_tunnel("ztk4jm2xq7", {here: "10.147.17.5/24", there: "10.147.17.6/24"}, like_ethernet=True)
    host, guest = bots = launch(homes)
    guest.online.browse(True)
    assert table.open_table(host).host == here.address
    invite = offer(host, "ztk4jm2xq7")
    assert invite.address == table.discover([guest]) == Address("10.147.17.5")
    play(bots, invite.address)


@pytest.mark.parametrize(
    ("addresses", "route"),
    [(("100.70.1.2/32", "100.99.3.4/32"), "100.64.0.0/10"), (("10.9.0.1/24", "10.9.0.2/24"), None)],
)
def test_two_homes_play_a_whole_game_over_a_tunnel_of_any_name(homes, addresses, route):
    lay_tunnel("family", dict(zip(homes, addresses, strict=True)), like_ethernet=False)
    for machine in homes if route else ():
        machine.ip(f"route add {route} dev family")
    bots = launch(homes)
    table.open_table(bots[0])
    invite = offer(bots[0], "family")
    assert adapter_name(invite.adapter) == "private tunnel, family"
    play(bots, invite.address)
    for bot in bots:
        bot.online.play_again()
    assert [bot.lobby().adapter.name for bot in bots] == ["family"] * 2


def test_a_guest_who_joined_at_home_links_by_the_tunnel_to_one_far_away(build):
    (hosting, near), [far] = build(2).machines, build(1).machines
    lay_tunnel("to-host", {hosting: "10.9.0.1/24", far: "10.9.0.3/24"}, like_ethernet=False)
    lay_tunnel("to-guest", {near: "10.9.1.2/24", far: "10.9.1.3/24"}, like_ethernet=False)
    host, at_home, away = bots = launch([hosting, near, far])
    table.seat_guests(host, [at_home], table.open_table(host))
    table.seat_guests(host, [away], offer(host, "to-host").address)
    table.start(bots)
    table.finish(bots)


GREETED = """
import sys
from websockets.sync.client import connect
try:
    print(connect(f"ws://{sys.argv[1]}:24216/2", proxy=None).recv())
except Exception:
    print("nothing")
"""


def test_a_table_says_nothing_on_a_tunnel_until_the_host_offers_it(build):
    [hosting], far = build(1).machines, build(2).machines[1]
    readdress(far, "192.168.5.11/24")
    lay_tunnel("office", {hosting: "10.9.0.1/24", far: "10.9.0.3/24"}, like_ethernet=False)
    far.ip(f"route add {hosting.address} dev office")
    [host] = launch([hosting])
    table.open_table(host)
    for address in ("10.9.0.1", hosting.address):
        assert far.run(sys.executable, "-c", GREETED, address) == "nothing\n"
    offer(host, "office")
    assert "Seat 0" in far.run(sys.executable, "-c", GREETED, "10.9.0.1")


def test_seats_at_home_do_not_tell_each_other_of_their_tunnels(build):
    lab = build(3)
    for number, machine in enumerate(lab.machines):
        add_adapter(machine, "wg0", f"10.{number}.0.2/24")
    table.gather(launch(lab.machines))
    # A link has a socket for each address that it offers.
    for number, machine in enumerate(lab.machines):
        sockets = machine.run("ss", "--udp", "--all", "--numeric").split()
        ends = [each for each in sockets if not each.endswith(":5353")]
        assert any(each.startswith(machine.address) for each in ends)
        assert not any(each.startswith(f"10.{number}.") for each in ends)


@waits(9)
def test_the_advice_fits_a_tunnel_that_is_down_or_missing(build):
    on_it, _, far = machines = build(3).machines
    lay_tunnel("family", {on_it: "10.9.0.2/32", far: "10.9.0.1/32"}, like_ethernet=False)
    on_it.ip("route add 10.9.0.0/24 dev family")
    far.ip("link set family down")
    guests = launch(machines[:2])
    for guest, address in zip(guests, ["10.9.0.1", "100.70.1.2"], strict=True):
        guest.online.join(address)
    down, missing = (explain(problem_of(g.until(problem_of, "say why"))) for g in guests)
    assert "tunnel is connected at both ends" in down and "connect to the host’s tunnel" in missing
    assert not any(words in down for words in ("turn", "Wi-Fi"))


@waits(3)
def test_a_latecomer_hears_of_the_game_at_any_of_the_hosts_addresses_and_can_wait(build):
    lab = build(4)
    for number, machine in enumerate(lab.machines):
        machine.ip(f"address add 10.0.0.{10 + number}/24 dev eth0")
    host, guest, late, unlisted = launch(lab.machines)
    table.gather([host, guest])
    listed = table.discover([late])
    assert listed.host == lab.machines[0].address
    late.listing(lambda found: found.tables[0].playing, "see the game")
    for bot, words in ((late, "Seat 0’s table is in a game"), (unlisted, "closed, or in a game")):
        bot.online.join(Address("10.0.0.10").code, True)
        status = bot.until(problem_of, "be turned away")
        assert words in on_the_way(status, bot.online.listing, bot.online.me)[1]
    table.finish([host, guest])
    host.online.play_again()
    table.hear_knock(host, late), table.hear_knock(host, unlisted)


@waits(3)
def test_a_refused_multicast_send_is_named_at_both_ends_until_it_is_allowed(build):
    machines = build(2).machines
    chain = "chain out { type filter hook output priority 0; ip daddr 224.0.0.251 drop; }"
    for machine in machines:
        machine.run("nft", f"table ip wall {{ {chain}; }}")
    host, guest = launch(machines)
    table.open_table(host)
    guest.online.browse(True)
    obstacle = guest.listing(lambda found: found.obstacle, "say why").obstacle
    assert "Local Network" in NOT_LISTED[obstacle]
    assert "Local Network" in lobby_trouble(host.lobby(lobby_trouble, "say why"))
    for machine in machines:
        machine.run("nft", "delete table ip wall")
    guest.listing(lambda found: found.tables and not found.obstacle, "find the table")
