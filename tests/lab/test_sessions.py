"""Whole sessions between separate machines, on good networks and poor ones."""

import itertools
import subprocess
import sys
import time
from ipaddress import ip_address, ip_network
from pathlib import Path

import pytest

from lantern.play.status import InSession
from lantern.protocol.snapshot import Outcome
from lantern.transcript.verify import check_file
from tests.lab.waiting import waits
from tools.lab.bots import LabBot, launch
from tools.lab.faults import LOST_INIT_ACK, LoseInitAcks
from tools.lab.network import SUBNET
from tools.lab.weather import Flow
from tools.scripted import table

# No router forwards these two ranges of multicast.
LOCAL = [SUBNET, ip_network("224.0.0.0/24"), ip_network("ff02::/16")]


def lab_command(*arguments):
    command = [sys.executable, "-m", "tools.lab", *arguments]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


def test_eight_seats_find_the_table_and_play_directly_with_nothing_leaving_the_subnet(build):
    lab = build(8)
    bots = launch(lab.machines)
    table.open_table(bots[0])
    table.seat_guests(bots[0], bots[1:], table.discover(bots[1:]))
    table.start(bots)
    before = lab.traffic()
    assert lab.machines[0].run("ss", "--tcp", "--listening", "--no-header") == ""
    transcript = table.finish(bots)

    assert check_file(transcript).exit_code == 0
    during = lab.traffic() - before
    for one, other in itertools.permutations(lab.machines, 2):
        # A commit, a lock and a reveal in each round, and a receipt.
        assert during[Flow(one.address, other.address, "udp")] >= 16
    destinations = {ip_address(flow.destination) for flow in lab.traffic()}
    assert [d for d in destinations if not any(d in network for network in LOCAL)] == []


@waits(11)
def test_a_killed_hosts_table_leaves_the_list_within_15_seconds(build):
    host, guest = launch(build(2).machines)
    table.open_table(host)
    table.discover([guest])
    killed = time.monotonic()
    host.process.kill()
    guest.listing(lambda found: not found.tables, "drop the table")
    assert time.monotonic() - killed <= 15


@waits(20)
def test_eight_seats_link_up_and_finish_at_10_percent_loss_and_50_ms(build):
    result = lab_command("--seats", "8", "--loss", "10", "--delay", "50")
    assert result.returncode == 0, result.stdout + result.stderr
    assert "1 of 1 finished" in result.stdout


@waits(8)
def test_a_5_second_outage_is_named_on_every_screen_then_cleared_and_survived(build):
    lab = build(3, delay=0.05)
    bots = launch(lab.machines)
    table.gather(bots)
    lab.cut(2)
    cut = time.monotonic()
    table.confirm(bots, 1)
    for seat in bots[:2]:
        [quiet] = seat.reach(
            InSession, lambda status: status.snapshot.quiet, "name it"
        ).snapshot.quiet
        assert quiet.seat == 2 and quiet.until == pytest.approx(cut + 10, abs=1)
    time.sleep(max(0, cut + 5 - time.monotonic()))
    lab.heal()
    table.await_round(bots, 2)
    for seat in bots:
        seat.reach(InSession, lambda status: not status.snapshot.quiet, "clear the warning")
    table.finish(bots, first_round=2)
    assert bots[2].ended().outcome is Outcome.COMPLETE


@waits(10)
def test_a_seat_that_drops_out_for_8_seconds_while_players_choose_comes_back(build):
    result = lab_command("--seats=3", "--cut=2", "--outage=8", "--cut-at=choosing")
    assert result.returncode == 0 and "longest warning" in result.stdout, result.stdout


@waits(8)
def test_with_a_link_cut_at_the_receipts_every_seat_has_the_same_tally_in_the_next_lobby(build):
    cut = "--cut", "0", "1", "--cut-at=receipt", "--outage=2.5", "--limits=receipts=2"
    result = lab_command("--seats=3", "--delay=100", "--tally", *cut)
    assert result.returncode == 0, result.stdout + result.stderr


def test_a_link_that_loses_both_init_acks_still_forms(build, capfd):
    hosts = build(2, delay=0.05).machines
    bots = [
        LabBot(host, name, fault=LoseInitAcks()) for host, name in zip(hosts, "AB", strict=True)
    ]
    table.gather(bots)
    table.finish(bots)
    assert capfd.readouterr().err.count(LOST_INIT_ACK) >= 2


@waits(4)
def test_the_lab_command_fails_when_a_session_does_and_says_why(build):
    result = lab_command(
        "--seats", "2", "--cut", "1", "--outage", "3", "--limits", "peer=2,quiet=1"
    )
    assert result.returncode == 1
    assert "reports losing contact with Seat 1" in result.stdout and "0 of 1" in result.stdout
