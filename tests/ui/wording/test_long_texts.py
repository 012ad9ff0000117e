"""The texts that vary too much for a scene each, in every language and the smallest layouts."""

from dataclasses import replace
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lantern.play.status import Connecting
from lantern.protocol.snapshot import CutOff, LostContact, Quiet, Stuck
from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, ROLLS
from lantern.ui.language.choice import NAMES
from lantern.ui.wording.network import explain
from signalling.adapters import rank
from signalling.entry import Typo
from signalling.messages import Dismissal
from signalling.problems import Cause, Problem
from tests.ui.scenes.test_layout import faults, speak
from tests.ui.user import User
from tests.ui.wording.test_network_wording import HOST, OTHER_WIFI, VPN, WIFI
from tools.gallery import at_table, lobby_scenes
from tools.gallery.posing import CROWD, game_of
from tools.simulation.evening import new_evening
from tools.simulation.faults import LEAVING, Fault, Kind

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("code", NAMES)]


def reader_of(code):
    user = User()
    speak(user, code)
    return user


def fits(user):
    for size in ((360, 640), (640, 360), (1000, 560)):
        user.window.resize(size)
        assert list(faults(user.frame)) == [], size


def test_every_reason_for_not_joining_fits(code):
    user, networks = reader_of(code), ([], [WIFI, VPN], [OTHER_WIFI, VPN])
    problems = [
        Problem(cause, HOST, adapters=tuple(rank(found)), via=next(iter(found), None))
        for cause, found in product([*Cause, *Dismissal, *Typo], networks)
    ]
    for text in {explain(each, system) for each in problems for system in ("linux", "darwin")}:
        user.navigator.menu()
        user.navigator.tell("Triad Lantern", text)
        fits(user)
    for problem in problems[: len(Cause) * len(networks)]:
        lobby_scenes.joining(Connecting(problem), user.navigator)
        fits(user)


@cache
def endings():
    """A game for each way that the simulator's faults can end one."""
    games = [game_of(CROWD[:3], kind) for kind in Kind if kind.cheats or kind in LEAVING]
    for kind in Kind.KILL, Kind.CUT_INWARD, Kind.NEVER_CONFIRM, Kind.SESSION_LIMIT:
        with new_evening(7, 3, CROWD) as evening:
            games += evening.play_one(Fault(kind, seat=1, round=3)).games.values()
    return games


def test_every_ending_fits(code):
    user = reader_of(code)
    for game in dict.fromkeys(endings()):
        at_table.ended(game, user.navigator)
        fits(user)


def test_every_wait_for_a_seat_fits_beside_a_draft_and_beside_a_result(code):
    user = reader_of(code)
    findings = None, CutOff(0), CutOff(2), LostContact(1, 2), Stuck(1, 2)
    for finding, rounds in product(findings, (0, 2, 5)):
        now = user.window.now()
        snapshot = at_table.snapshot_after(now, (CROWD[-1], *CROWD[:-1]), rounds)
        at_table.sit(
            user.navigator, replace(snapshot, quiet=(Quiet(2, now + 19),), finding=finding)
        )
        user.wait(at_table.AT_REST)
        fits(user)


def test_any_result_fits(code):
    user = reader_of(code)

    @settings(max_examples=25)
    @given(st.sets(st.sampled_from(list(BY_ID)), max_size=10), st.sampled_from(ROLLS))
    def holds(ids, dice):
        draft = Draft.of(dict.fromkeys(ids, 10 // max(1, len(ids)) * 10))
        at_table.rolled(CROWD[::-1], draft, dice, at_table.AT_REST, user.navigator)
        fits(user)

    holds()
