"""Seat 2 loses its connection for a while, on real links. No screen may name another seat."""

import threading
import time

import pytest

from lantern.play.status import InSession
from lantern.protocol.charter import Limits
from lantern.protocol.labels import full_label
from lantern.protocol.snapshot import CutOff, Outcome
from lantern.rules.draft import Draft
from lantern.rules.scoring import ROUNDS
from lantern.ui.wording.endings import ending_text
from tests.lab.waiting import waits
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
    findings = (
        status.snapshot.finding for _, status in bot.history if isinstance(status, InSession)
    )
    return {finding.about for finding in findings if isinstance(finding, CutOff)}


def check_only_seat_2_is_named(bots):
    assert len({bot.ended().outcome for bot in bots}) == 1
    for bot in bots:
        game = bot.ended()
        assert called_cut_off(bot) <= {2}
        if game.outcome is Outcome.ABORTED:
            theirs = f"Contact with {full_label(game.players, 2)} was lost. Seat "
            own = "You lost contact with everyone."
            assert screen(bot).startswith(own if bot.status.snapshot.me == 2 else theirs)


@pytest.mark.parametrize(("seconds", "moment"), [(3.8, "lock"), (5, "choosing")])
@waits(6)
def test_a_seat_that_drops_out_is_named_on_every_screen_and_no_other_is(build, seconds, moment):
    lab = build(3)
    bots = launch(lab.machines, Limits(peer=4, quiet=1.2))
    table.gather(bots)
    drop_out(lab, bots, seconds, moment)
    check_only_seat_2_is_named(bots)
    assert [called_cut_off(bot) for bot in bots] == [{2}] * 3
