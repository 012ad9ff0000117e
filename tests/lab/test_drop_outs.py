"""Seat 2 loses its connection for a while, on real links. No screen may name another seat."""

import json
import subprocess
import sys
import threading
import time

import pytest

from lantern.protocol.labels import full_label
from lantern.protocol.snapshot import CutOff, Outcome
from lantern.rules.draft import Draft
from lantern.rules.scoring import ROUNDS
from lantern.ui.wording.endings import ending_text
from tools.lab.bots import launch
from tools.scripted import table

DELAY = 0.1
# Seconds from the last confirm. Each step takes one delay.
MOMENTS = {"choosing": None, "commit": 0.5 * DELAY, "lock": 1.5 * DELAY, "reveal": 2.5 * DELAY}


def drop_out(lab, bots, seconds, moment):
    """Cuts seat 2 off in round 2, mends it, and plays on for as long as the session does."""
    table.confirm(bots, 1)
    table.await_round(bots, 2)
    if MOMENTS[moment] is not None:
        lab.impair(delay=DELAY)
        table.confirm(bots, 2)
        time.sleep(MOMENTS[moment])
    lab.cut(2)
    time.sleep(seconds)
    lab.heal()
    players = [threading.Thread(target=play_on, args=[bot]) for bot in bots]
    for player in players:
        player.start()
    for player in players:
        player.join()


def play_on(bot):
    for number in range(2, ROUNDS + 1):
        if snapshot := bot.next_round(number - 1):
            bot.online.confirm(snapshot.round, Draft())
    bot.ended()


def screen(bot):
    snapshot = bot.status.snapshot
    return ending_text(snapshot.game, snapshot.me, snapshot.finding)


def called_cut_off(bot):
    """Every seat that this one's screen has ever said was cut off."""
    findings = (status.snapshot.finding for _, status in bot.history if status.snapshot)
    return {finding.about for finding in findings if isinstance(finding, CutOff)}


def check_only_seat_2_is_named(bots):
    assert len({bot.ended().outcome for bot in bots}) == 1
    for bot in bots:
        game = bot.ended()
        assert called_cut_off(bot) <= {2}
        if game.outcome is Outcome.ABORTED:
            who = "You" if bot.status.snapshot.me == 2 else full_label(game.players, 2)
            assert screen(bot).startswith(f"{who} lost contact with everyone.")


@pytest.mark.parametrize(("seconds", "moment"), [(9.5, "lock"), (12, "choosing")])
def test_a_seat_that_drops_out_is_named_on_every_screen_and_no_other_is(build, seconds, moment):
    lab = build(3)
    bots = launch(lab.machines)
    table.gather(bots)
    drop_out(lab, bots, seconds, moment)
    check_only_seat_2_is_named(bots)
    assert [called_cut_off(bot) for bot in bots] == [{2}] * 3


def seat_with_released_copy(lab, released, seat):
    """Starts a session in which that seat is a released copy. Gives our bots, and its process."""
    ours = launch([machine for number, machine in enumerate(lab.machines) if number != seat])
    host, address = ours[0], table.open_table(ours[0])
    table.seat_guests(host, ours[1:seat], address)
    command = [sys.executable, str(released.root / "tools" / "seat.py"), "join", address.code]
    process = lab.machines[seat].spawn(command, stdout=subprocess.PIPE)
    [knock] = host.lobby(lambda lobby: lobby.knocks, "hear the released copy knock").knocks
    host.online.admit(knock.key)
    table.seat_guests(host, ours[seat:], address)
    for bot in ours:
        bot.lobby(lambda lobby: len(lobby.seats) == len(lab.machines), "see every seat")
        bot.online.set_ready(True)
    host.lobby(lambda lobby: lobby.can_start, "see all linked")
    host.online.start()
    return ours, process


def test_a_released_copy_that_drops_out_is_named_whomever_it_blames(build, released):
    lab = build(3)
    ours, _ = seat_with_released_copy(lab, released, 2)
    drop_out(lab, ours, 9.9, "choosing")
    check_only_seat_2_is_named(ours)
    assert [called_cut_off(bot) for bot in ours] == [{2}] * 2


def test_a_released_copy_reads_the_transcript_of_a_seat_that_names_itself(build, released):
    lab = build(3)
    (host, lost), process = seat_with_released_copy(lab, released, 1)
    drop_out(lab, [host, lost], 12, "choosing")
    assert screen(lost).startswith("You lost contact with everyone.")
    # The released copy says nothing of whom it hears, so the host has no witness.
    assert called_cut_off(host) == set()
    assert screen(host).endswith("The cause may be at either end.")
    assert (lost.ended().ending.reporter, lost.ended().ending.about) == (2, 2)
    assert released.verify(host.status.transcript, lost.status.transcript) == 3
    events = [json.loads(line) for line in process.stdout]
    assert "aborted" in {event["event"] for event in events}
