"""The quick batch of seeded evenings, and that it finds each kind of fault when one is planted."""

import math
import re
import time
from copy import deepcopy

import pytest

from lantern.net.lobby.base import BaseLobby
from lantern.net.lobby.guest import GuestLobby
from lantern.net.lobby.host import HostLobby
from lantern.play import evening_recorder
from lantern.play.recording import Recording
from lantern.play.visit import Visit
from lantern.protocol import dice
from lantern.protocol.snapshot import CutOff, Reason
from lantern.protocol.timeouts import Deadline, Timeouts
from signalling.messages import Dismissal
from tools.simulation import __main__ as simulate
from tools.simulation.evening import new_evening
from tools.simulation.faults import Fault, Kind
from tools.simulation.referee import Breach

pytestmark = pytest.mark.slow

QUICK_BATCH = range(60)


def first_breach():
    with pytest.raises(Breach) as caught:
        for seed in QUICK_BATCH:
            simulate.play(seed)
    return str(caught.value)


def breach_by(*faults, seats=3):
    with pytest.raises(Breach) as caught, new_evening(1, seats) as evening:
        evening.play_one(*faults)
    return str(caught.value)


@pytest.mark.parametrize("first", QUICK_BATCH[::20])
def test_the_quick_batch_breaks_no_promise(first, capsys):
    assert simulate.main(["--first", str(first), "--count", "20"]) == 0, capsys.readouterr().out


def test_a_seed_repeats_its_evening():
    one, other = simulate.play(7), simulate.play(7)
    assert one.stored.transcripts
    assert (one.world.story, one.stored.transcripts) == (
        other.world.story,
        other.stored.transcripts,
    )


def test_the_batch_finds_a_tally_that_is_the_hosts_count(monkeypatch):
    """Nobody passes a result to the host, and in the lobby a guest's record becomes the host's."""
    take, follow, hosts = BaseLobby._take, GuestLobby._follow, {}

    def keep_own(lobby, source, record):
        hosts[lobby.me.key] = lobby
        if source == lobby.me.key:
            take(lobby, source, record)

    def replace_own(lobby, roster):
        follow(lobby, roster)
        if host := hosts.get(roster.members[0].key):
            lobby.evening._games, lobby.evening._tally = deepcopy(host.evening._games), None

    monkeypatch.setattr(BaseLobby, "_take", keep_own)
    monkeypatch.setattr(GuestLobby, "_follow", replace_own)
    assert re.search("takes back the result|lost the result|tallies differ", first_breach())


def test_the_batch_finds_a_seat_that_leaves_before_its_receipt_has_arrived(monkeypatch):
    monkeypatch.setattr(Visit, "receipt_due", 0.0)
    assert "nothing went wrong that a game can't survive" in first_breach()


def test_the_batch_finds_a_ghost_seat(monkeypatch):
    """A newcomer whose connection closes before its first word keeps its seat for 15 s."""
    unseat, due = HostLobby._unseat, {}

    def wait_for_it(lobby, key, reason):
        visit_id = lobby.guests[key].visit_id
        is_new = reason is Dismissal.REMOVED and visit_id not in lobby._visits_seated
        if not is_new or time.monotonic() >= due.setdefault(visit_id, time.monotonic() + 15):
            unseat(lobby, key, reason)

    monkeypatch.setattr(HostLobby, "_unseat", wait_for_it)
    assert "still seats" in first_breach()


def test_a_write_that_is_never_tried_again_is_found(monkeypatch):
    write = Recording._write
    monkeypatch.setattr(Recording, "_write", lambda self, *what: self.warning or write(self, *what))
    with (
        pytest.raises(Breach, match="Bo's History holds another game"),
        new_evening(1, 2) as evening,
    ):
        evening.play_one(Fault(Kind.FULL_DISK, 1, round=2))


def test_an_evening_that_is_not_stored_is_found(monkeypatch):
    monkeypatch.setattr(evening_recorder._File, "save", lambda self, evening: None)
    assert "History holds the evening 0 times" in breach_by()


def test_a_cut_off_seat_that_does_not_name_itself_is_found(monkeypatch):
    monkeypatch.setattr(Timeouts, "_is_within_wait", lambda self, moment, wait_ends: False)
    assert "who lost everyone" in breach_by(Fault(Kind.CUT_LINKS, 2, round=2))


def test_blame_for_the_far_end_of_a_cut_link_is_found(monkeypatch):
    def blame_the_silent(self, game, awaited):
        return CutOff(game.ending.about) if game.ending else None

    monkeypatch.setattr(Timeouts, "finding", blame_the_silent)
    cut = Fault(Kind.CUT_LINKS, 2, round=2, victims=frozenset({0}))
    assert "says that a connected seat was cut off" in breach_by(cut)


def test_a_lie_that_is_shown_as_a_fact_is_found(monkeypatch):
    monkeypatch.setattr("tools.simulation.blame.ending_text", lambda *_: "Ana left the table.")
    assert "as that cheat's claim" in breach_by(Fault(Kind.FALSE_ABORT, 2))


def test_a_disagreement_is_found(monkeypatch):
    rolls = iter([(1, 2, 3), (4, 5, 6)] * 50)
    monkeypatch.setattr(dice, "roll", lambda block: (next(rolls), ()))
    assert "other rounds" in breach_by(seats=2)


def test_a_hang_is_found_and_printed_with_its_seed_and_its_story(monkeypatch, capsys):
    def one_kill(seed):
        with new_evening(seed, 2) as evening:
            evening.play_one(Fault(Kind.KILL, 1))

    never = Deadline(math.inf, Reason.WITHHELD, None)
    monkeypatch.setattr(Timeouts, "first_deadline", lambda self, awaited: never)
    monkeypatch.setattr(simulate, "play", one_kill)
    assert simulate.main(["--first", "41", "--count", "1"]) == 1
    printed = capsys.readouterr().out
    assert printed.startswith("Seed 41: A game never ends\n")
    assert "kill strikes Bo" in printed and "--first 41 --count 1" in printed
