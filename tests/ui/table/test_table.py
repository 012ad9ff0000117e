"""The table's behaviour, in a player's actions."""

import re
from concurrent.futures import Future
from dataclasses import replace

import pytest
from arcade import key

from lantern.play import solo_record
from lantern.play.solo_record import SoloGame, SoloRecord
from lantern.protocol.snapshot import Outcome, Quiet
from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID
from lantern.ui.drawing.marks import Box, Icon, Symbol
from lantern.ui.drawing.theme import NIGHT
from lantern.ui.sound import Cue
from tests.ui.online import confirms, end, online, revealed
from tests.ui.user import UNDO, User, read_through
from tools.gallery.at_table import snapshot_after
from tools.gallery.endings import solo_scripted
from tools.gallery.posing import FAMILY, game_of
from tools.gallery.scenes import SCENES


def play_round(user, *keys):
    user.press(*keys, key.ENTER)
    user.watch_the_show()
    user.press(key.ENTER, pause=2)


def test_undo_takes_back_a_reset_and_repeat_drafts_last_round_again(solo):
    assert "Sit out and roll" in solo.sees
    assert not any(map(solo.can, ("undo", "repeat", "reset")))
    solo.press(key.SPACE, key.RIGHT, key.SPACE, key.BACKSPACE, UNDO)
    assert solo.draft == {"small": 10, "double-1": 10}
    assert "Sit out and roll" not in solo.sees
    play_round(solo)
    assert (solo.draft, solo.can("undo")) == ({}, False)
    solo.press(key.SPACE, key.R)
    assert (solo.draft, len(solo.rounds)) == ({"small": 10, "double-1": 10}, 1)
    solo.press(UNDO)
    assert solo.draft == {"double-1": 10}


def test_repeat_looks_back_past_a_round_that_was_sat_out(solo):
    play_round(solo, key.KEY_3)
    play_round(solo)
    solo.press(key.R)
    assert (len(solo.rounds), solo.draft) == (2, {"small": 30})


def test_a_digit_sets_an_amount_as_far_as_the_limit_allows_and_never_confirms(solo):
    user = solo
    user.type("3")
    user.click("cell-big")
    for typed, points in (("2", 20), ("-", 10), ("0", 70), ("٣", 30), ("²", 30), ("9", 70)):
        user.type(typed)
        assert user.draft == {"small": 30, "big": points}
    user.type("1--")
    assert (user.draft, user.rounds) == ({"small": 30}, ())
    user.press(UNDO)
    assert user.draft == {"small": 30, "big": 10}


def test_the_hints_say_what_the_keys_will_do_now(solo):
    solo.press(key.RIGHT)
    assert "Allocate 10 Space Sit out and roll Enter" in solo.sees
    solo.tab_to("dropdown")
    solo.press(key.SPACE, key.DOWN, key.ENTER)
    assert not {"Space", "Enter"} & set(solo.sees.split())
    solo.tab_to("allocate")
    assert "Allocate 10 Space Sit out and roll 10" in solo.sees


def test_the_preview_is_exact_before_and_after_allocating(solo):
    assert "Choose a cell, Allocate, then Confirm and roll" in solo.sees
    solo.click("cell-total-14")
    assert "Total 14 pays 12:1 The dice add up to 14 10 wins 120 15 ways in 216 (6.9%)" in solo.sees
    solo.click("allocate")
    # (15 × 120 − 201 × 10) / 216 = −0.97
    assert "Your draft: 10 on Total 14 6.9% to gain (15 in 216)" in solo.sees
    assert "+120 best −10 worst −1.0 average" in solo.sees
    solo.click("cell-single-2")
    solo.click("chip-50")
    assert "50 wins 50, 100 or 150 75, 15 and 1 ways in 216" in solo.sees
    assert "Your draft: 10 on Total 14" in solo.sees


def test_five_rounds_end_in_the_ranks_and_a_new_session_starts_afresh(solo):
    solo.press(key.SPACE, key.ENTER)
    solo.wait(600)
    solo.press(key.SPACE, key.BACKSPACE, UNDO)
    assert solo.can("next") and dict(solo.rounds[0].drafts[0].choices) == {"small": 10}
    solo.press(key.ENTER, pause=2)
    for _ in range(4):
        play_round(solo)
    assert solo.screen == "Final"
    assert "A casual game: nobody referees it." in solo.sees
    assert all(label in solo.sees for label in ("New session", "Watch replay", "Menu"))
    solo.click("again")
    assert "Round 1 of 5" in solo.sees and "1,000" in solo.sees


@pytest.mark.parametrize("size", [(1280, 720), (640, 360), (360, 640)])
def test_round_points_rolls_clock_and_seats_are_always_in_view(size):
    user = User(size)
    online(user, 2)
    user.press(key.SPACE, pause=0)
    points = f"{user.play.seat.snapshot.game.points[0]:,}"
    for text in ("Round 3 of 5", points, "90 left", "0:23", "14", *FAMILY[1:]):
        assert text in user.sees


def test_an_earlier_roll_shows_every_seat_and_leaves_the_draft_and_clock_alone(user):
    network = online(user, 2)
    user.press(key.SPACE)
    user.click("roll-2")
    assert "Big, Double 4" in user.sees and "30 on Big +30" in user.sees
    text = read_through(user)
    assert all(name in text for name in FAMILY[1:])
    assert "Confirm within 0:22" in user.sees
    user.press(key.LEFT)
    assert "Round 1" in user.sees
    user.press(key.ESCAPE)
    assert (user.screen, user.draft, network.asked) == ("Play", {"small": 10}, [])


def test_the_clock_shows_over_the_result_and_opens_the_round_only_at_25_s(user):
    network = revealed(user, 1)
    user.wait(7.9)
    assert not re.search(r"\b0:\d\d", user.sees)
    user.wait(0.2)
    assert "Round 2 closes in 0:45" in user.sees
    user.tab_to("help")
    user.wait(19.8)
    assert user.can("next")
    user.wait(0.2)
    assert (user.focus, "Confirm within 0:25" in user.sees) == ("table", True)
    user.press(key.SPACE, pause=0)
    user.key_down(key.ENTER)
    user.wait(1.5)
    user.key_up(key.ENTER)
    assert confirms(network) == []
    user.press(key.ENTER, key.ENTER, key.SPACE, key.KEY_5)
    assert confirms(network) == [(2, Draft.of({"small": 10}))]
    assert user.draft == {"small": 10} and "Waiting for Arjun." in user.sees


@pytest.mark.parametrize("by", ["key", "pointer"])
def test_a_press_begun_on_the_result_never_confirms_the_next_round(user, by):
    network = revealed(user, 1)
    user.wait(27)
    point = user.point("next")
    user.key_down(key.ENTER) if by == "key" else user.pointer_down(point)
    user.wait(1.1)
    user.wait(2)
    user.key_up(key.ENTER) if by == "key" else user.pointer_up(point)
    assert user.can("confirm") and confirms(network) == []


def test_from_15_s_confirm_itself_warns_and_the_others_see_whom_they_wait_for(user):
    def looks():
        place = user.frame.input.controls["confirm"].rect
        return [m.top for m in user.frame.marks if isinstance(m, Box) and m.rect == place]

    online(user, 0)
    user.wait(7.5)
    assert "ends for everyone" not in user.sees and looks() != [NIGHT.alarm.top]
    user.wait(1)
    assert "Confirm within 15 s, or the game ends for everyone." in user.sees
    assert "15 s left" in user.sees and looks() == [NIGHT.alarm.top]
    user.press(key.F1, pause=0)
    assert user.frame.live_notice == ("Confirm within 15 s, or the game ends for everyone.", True)
    user.press(key.F1, key.ENTER, pause=0)
    assert "Waiting for Arjun, with 15 s left." in user.sees and "still choosing" in user.sees


@pytest.mark.parametrize(
    ("points", "before", "after"),
    [
        ((1200, 900, 1080, 1000), "you lead by 120", None),
        ((960, 900, 1080, 1000), "you are 120 behind Arjun", "Passes the leader on 21 in 216"),
        ((1080, 900, 1080, 1000), "you share the lead", None),
    ],
)
def test_the_last_round_gives_the_gap(user, points, before, after):
    game = snapshot_after(0, FAMILY, 4).game
    rounds = (*game.rounds[:3], replace(game.rounds[3], points=points))
    online(user, 4, game=replace(game, rounds=rounds))
    assert f"Last round: {before}." in user.sees
    # 100 wins more than 120 at 2:1, so every cell but Small and Big could close that gap.
    arrows = [m for m in user.frame.marks if isinstance(m, Icon) and m.shape is Symbol.RISE]
    assert len(arrows) == (48 if after else 0)
    # At 8:1, 20 on Total 8 wins 160 in 21 ways.
    user.click("chip-20", "cell-total-8", "allocate")
    assert after in user.sees if after else "Passes" not in user.sees


def test_a_draft_is_never_submitted_when_the_clock_runs_out(user):
    network = online(user, 0)
    user.press(key.SPACE)
    user.wait(60)
    assert network.asked == []


def test_the_last_result_has_no_clock_and_the_ranks_wait_for_the_receipts(user):
    network = revealed(user, 5)
    user.wait(60)
    assert user.screen == "Play" and not re.search(r"\b0:\d\d", user.sees)
    user.press(key.ENTER)
    assert "Signing the final points" in user.sees and not user.can("again")
    complete = replace(network.status.snapshot, game=game_of(FAMILY))
    assert complete.game.outcome is Outcome.COMPLETE
    network.status = replace(network.status, snapshot=complete)
    user.wait(1)
    user.press(key.ENTER)
    assert "You win!" in user.sees and user.can("again") and user.heard[-1] is Cue.JACKPOT


def test_a_missing_receipt_has_one_countdown_on_the_table_and_after_it(user):
    revealed(user, 5, deadline=None, quiet=(Quiet(2, user.window.time + 11),))
    user.wait(8)
    assert "Waiting for Arjun to sign the final points. The game ends in 3 s." in user.sees
    user.press(key.ENTER, pause=2)
    assert "Waiting for Arjun to sign the final points. The game ends in 1 s." in user.sees


def test_the_final_screen_counts_the_evening_and_says_who_wants_another(user):
    SCENES["final"](user.navigator)
    assert "13 games had a result. Grandpa and Sofía want another." in user.sees
    assert "You 1st 950 2 wins" in user.sees and user.sees.count("wins") == 2


def test_solo_shows_the_record_and_cheers_only_a_new_best(user, monkeypatch):
    gain = [((2, 3, 6), [{"big": 10}])] * 5
    for earlier, is_best in (((), False), ((500,), True), ((500, 99_000), False)):
        answer = Future()
        monkeypatch.setattr(solo_record, "look_up", lambda wake, answer=answer: answer)
        solo_scripted(gain, user.navigator)
        assert "your best" not in user.sees
        answer.set_result(SoloRecord({str(p): SoloGame(p, frozenset()) for p in earlier}))
        assert ("99,000 your best" in user.sees) == (99_000 in earlier)
        assert "1,050 this game" in user.sees and ("average" in user.sees.split()) == bool(earlier)
        assert ("A new personal best" in user.sees) == is_best


def test_a_quiet_seat_is_named_on_the_table_and_behind_help(user):
    online(user, 0, quiet=(Quiet(2, user.window.time + 9),))
    assert "Waiting for Arjun. The game ends in 7 s." in user.sees
    user.press(key.F1, pause=2)
    assert "Waiting for Arjun. The game ends in 5 s." in user.sees


def test_an_online_table_asks_for_one_frame_a_second_and_a_solo_one_for_none(solo):
    assert solo.window.due == float("inf")
    online(solo, 0)
    began = solo.window.time
    for _ in range(10):
        solo.wait(solo.window.due - solo.window.time)
    assert solo.window.time - began == pytest.approx(10, abs=0.01)


def test_sounds_mark_an_opening_allocating_the_warning_the_last_ten_seconds_and_an_abort(user):
    network = online(user, 0)
    user.press(key.SPACE)
    for _ in range(46):
        user.wait(0.5)
    end(network)
    user.wait()
    assert user.heard == [Cue.OPEN, Cue.ALLOCATE, *[Cue.TICK] * 11, Cue.ABORT]


def test_escape_pauses_solo_and_online_asks_before_leaving(solo):
    solo.press(key.SPACE, key.ESCAPE, key.SPACE)
    assert (solo.screen, solo.draft) == ("Play", {"small": 10})
    network = online(solo, 0)
    solo.press(key.ESCAPE)
    assert "Leaving ends the game for everyone" in solo.sees
    solo.press(key.ENTER)
    assert (solo.screen, network.asked) == ("Play", [])
    solo.click("menu", "leave")
    assert (solo.screen, [asked[0] for asked in network.asked]) == ("Menu", ["leave"])


def test_tabs_show_the_points_winners_and_net_behind_them():
    user = User((360, 640))
    revealed(user, 3)
    user.watch_the_show()
    # Each tab's winners, points and net, and then its name.
    tabs = "1 30 +30 Small/Big 1 10 +80 Doubles Triples 1 10 +120 Totals 1 10 −10 Pairs 2 Singles"
    assert tabs in user.sees


@pytest.mark.parametrize(
    ("size", "start", "symbol", "end"),
    [
        ((1280, 720), "double-3", key.RIGHT, "triple-2"),
        ((1280, 720), "triple-3", key.DOWN, "total-9"),
        ((1280, 720), "total-17", key.UP, "big"),
        ((1280, 720), "total-17", key.RIGHT, "total-17"),
        ((1280, 720), "pair-1-2", key.DOWN, "single-1"),
        ((360, 640), "total-4", key.DOWN, "total-9"),
        ((360, 640), "total-13", key.DOWN, "total-17"),
        ((360, 640), "total-14", key.DOWN, "pair-1-2"),
        ((360, 640), "total-8", key.RIGHT, "pair-1-2"),
        ((360, 640), "double-1", key.LEFT, "big"),
    ],
)
def test_an_arrow_moves_to_the_cell_that_is_visibly_next(size, start, symbol, end):
    user = User(size)
    user.click("solo")
    user.play.table.selection.pick(BY_ID[start])
    user.wait()
    user.press(symbol)
    assert user.selection == end


def test_a_file_dropped_in_an_online_game_does_not_hide_the_clock(user, tmp_path):
    online(user, 0)
    user.send("on_file_drop", 0, 0, [str(tmp_path / "game.jsonl")])
    assert "Not during a game" in user.sees
    assert "Confirm within 0:23" in user.sees
