"""Joining by a computer's name. Every lookup stays inside the lab."""

import sys
import time

import pytest

from lantern.play.status import Idle, problem_of
from lantern.ui.wording.network import explain
from tests.e2e.player import Player
from tests.lab.appliances import add_adapter, answer_to, hold_udp_port, set_names
from tests.lab.waiting import waits
from tools.desktop import wait_for
from tools.lab.bots import launch
from tools.lab.weather import Flow
from tools.scripted import table


@pytest.fixture
def lab(build):
    return with_a_mute_name_server(build)


def with_a_mute_name_server(build):
    """Machine 1 asks machine 0 about names, and gets no answer."""
    lab = build(2)
    server, asker = lab.machines
    hold_udp_port(server, 53)
    set_names(asker, f"{server.address} den.fritz.box\n", server.address)
    return lab


def test_a_name_joins_by_the_systems_lookup_or_by_multicast(lab):
    answer_to(lab.machines[0], "mum-laptop.local")
    host, guest = bots = launch(lab.machines)
    address = table.open_table(host, 5000)
    for name in ("DEN.fritz.box:5000", "http://mum-laptop.local:5000/"):
        guest.online.leave()
        guest.until(lambda status: status == Idle(), "leave")
        guest.online.join(name)
        table.hear_knock(host, guest)
    host.online.admit(guest.key)
    assert guest.lobby().address == address
    table.start(bots)
    table.finish(bots)


def test_a_name_with_several_addresses_leads_to_the_one_that_is_not_our_own(build):
    hosting, asker = machines = build(2).machines
    add_adapter(asker, "docker0", "172.17.0.1/16")
    set_names(asker, f"172.17.0.1 den\n{hosting.address} den\n", hosting.address)
    host, guest = launch(machines)
    table.open_table(host)
    guest.online.join("den")
    table.hear_knock(host, guest)


@waits(9)
def test_a_name_that_nobody_knows_is_said_so_within_10_seconds(build):
    lab = with_a_mute_name_server(build)
    guests = launch([lab.machines[1]] * 3)
    names = ["nobody", "nobody.local", f"{'ü' * 63}.example"]
    began = time.monotonic()
    for guest, name in zip(guests, names, strict=True):
        guest.online.join(name)
    for guest, name in zip(guests, names, strict=True):
        assert guest.when(problem_of, "give up") - began <= 10
        assert f"No computer called “{name}”" in explain(guest.problem())


def test_while_a_lookup_hangs_the_window_answers_and_closes_at_once(lab, desktop):
    server, asker = lab.machines
    desktop.python = [*asker.enter(), sys.executable]
    player = Player(desktop, asker.home, "join", "nobody", "--name", "Mei", LANTERN_NETWORK="")
    wait_for(lambda: lab.traffic()[Flow(asker.address, server.address, "udp")], "the lookup")
    player.keys("F1")
    player.until(screen="Help")
    # The lookup goes on for a minute, and `close` waits 20 s.
    assert player.close() == 0
    assert "Traceback" not in player.output
