"""The table's behaviour, in a player's actions."""

from dataclasses import replace

import pytest
from arcade import key

from lantern.protocol.snapshot import Outcome, Quiet
from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID
from lantern.storage.settings import Settings
from lantern.ui.drawing.marks import Box, Dice, Icon, Symbol
from lantern.ui.sound import Cue
from tests.ui.user import UNDO, User
from tools.gallery.scenes import FAMILY, game_of, sit, snapshot_after


def dice(user):
    return next(mark for mark in user.frame.marks if isinstance(mark, Dice))


def play_round(user, *keys):
    user.press(*keys, key.ENTER)
    user.wait(2)
    user.press(key.ENTER)


def online(user, rounds, **changes):
    snapshot = replace(snapshot_after(user.window.time, FAMILY, rounds), **changes)
    network = sit(user.go, snapshot)
    user.wait(0)
    return network


def confirms(network):
    return [asked[1:] for asked in network.asked if asked[0] == "confirm"]


def test_clicking_a_cell_only_selects_it_and_allocate_adds_ten(solo):
    solo.click("cell-total-9", "cell-total-9")
    assert (solo.selection, solo.draft) == ("total-9", {})
    solo.click("allocate", "allocate", pause=0.05)
    assert solo.draft == {"total-9": 20}
    solo.click("reset")
    assert (solo.draft, solo.rounds) == ({}, ())


def test_undo_takes_back_a_reset_and_repeat_drafts_last_round_again(solo):
    assert "sits this round out" in solo.sees
    assert not any(map(solo.can, ("undo", "repeat", "reset")))
    solo.press(key.SPACE, key.RIGHT, key.SPACE, key.BACKSPACE, UNDO)
    assert solo.draft == {"small": 10, "double-1": 10}
    assert "sits this round out" not in solo.sees
    play_round(solo)
    assert (solo.draft, solo.can("undo")) == ({}, False)
    solo.press(key.SPACE, key.R)
    assert (solo.draft, len(solo.rounds)) == ({"small": 10, "double-1": 10}, 1)
    solo.press(UNDO)
    assert solo.draft == {"double-1": 10}


def test_the_preview_is_exact_before_and_after_allocating(solo):
    assert "Choose a cell, Allocate, then Confirm and roll" in solo.sees
    solo.click("cell-total-14")
    assert "Total 14 pays 12:1 15 ways in 216 (6.9%)" in solo.sees
    assert "The dice add up to 14. Each 10 points wins 120" in solo.sees
    solo.click("allocate")
    # (15 × 120 − 201 × 10) / 216 = −0.97
    assert "ahead on 15 of 216 rolls (6.9%) · best +120 · worst −10 · average −1.0" in solo.sees


def test_five_rounds_end_in_the_ranks_and_a_new_session_starts_afresh(solo):
    solo.press(key.SPACE, key.ENTER)
    solo.wait(600)
    solo.press(key.SPACE, key.BACKSPACE, UNDO)
    assert solo.can("next") and dict(solo.rounds[0].drafts[0].choices) == {"small": 10}
    solo.press(key.ENTER)
    for _ in range(4):
        play_round(solo)
    assert solo.screen == "Final"
    assert "A casual result, verified by no authority." in solo.sees
    assert all(label in solo.sees for label in ("New session", "Watch replay", "Menu"))
    solo.click("again")
    assert "Round 1 of 5" in solo.sees and "1,000" in solo.sees


def test_the_dice_tumble_then_every_winner_lights_up_with_a_marker(user):
    online(user, 3)
    user.wait(0.5)
    assert 0 < dice(user).progress < 1
    assert "Winning" not in user.sees and "+220" not in user.sees and not user.can("roll-3")
    user.wait(1.05)
    assert (dice(user).roll, dice(user).progress) == ((4, 6, 4), 1)
    frame = user.frame
    lit = {
        m.rect for m in frame.marks if isinstance(m, Box) and m.top == frame.theme.winning_cell.top
    }
    ticks = [m.rect for m in frame.marks if isinstance(m, Icon) and m.shape is Symbol.TICK]
    cells = {name[5:]: c.rect for name, c in frame.controls.items() if name.startswith("cell-")}
    expected = {"big", "double-4", "total-14", "pair-4-6", "single-4", "single-6"}
    assert {id_ for id_, rect in cells.items() if rect in lit} == expected
    assert {id_ for id_, r in cells.items() if any(r.holds(t.cx, t.cy) for t in ticks)} == expected
    assert "+220 points this round" in user.sees
    assert "Big +30 · Double 4 +80 · Total 14 +120 · Pair 2 and 5 −10" in user.sees
    assert "Winning: Big, Double 4, Total 14, Pair 4 and 6, Four (twice), Six." in user.sees


@pytest.mark.parametrize(
    "skip", [lambda u: u.press(key.ENTER, pause=0), lambda u: u.click("next", pause=0)]
)
def test_a_key_or_click_skips_the_roll_and_does_nothing_more(solo, skip):
    solo.press(key.ENTER)
    assert dice(solo).progress < 1
    skip(solo)
    skip(solo)
    assert (dice(solo).progress, dice(solo).roll) == (1, solo.rounds[0].dice)
    assert solo.can("next")


def test_reduced_motion_shows_the_result_at_once():
    user = User(settings=Settings(reduced_motion=True))
    user.click("solo")
    user.press(key.ENTER, pause=0)
    assert dice(user).progress == 1 and user.can("next")
    assert user.window.due == float("inf")


def test_the_last_roll_is_dimmed_while_choosing(solo):
    play_round(solo)
    assert (dice(solo).roll, dice(solo).light) == (solo.rounds[0].dice, 0)


@pytest.mark.parametrize("size", [(1280, 720), (640, 360), (360, 640)])
def test_round_points_rolls_clock_and_seats_are_always_in_view(size):
    user = User(size)
    online(user, 2, result_until=0)
    user.press(key.SPACE, pause=0)
    points = f"{user.play.seat.snapshot.game.points[0]:,}"
    for text in ("Round 3 of 5", points, "90 left", "Confirm within 0:31", "14", *FAMILY[1:]):
        assert text in user.sees


def test_an_earlier_roll_shows_every_seat_and_leaves_the_draft_and_clock_alone(user):
    network = online(user, 2, result_until=0)
    user.press(key.SPACE)
    user.click("roll-2")
    assert all(name in user.sees for name in FAMILY)
    assert "Winning: Big, Double 4" in user.sees and "30 on Big +30" in user.sees
    assert "Confirm within 0:30" in user.sees
    user.press(key.LEFT)
    assert "Round 1" in user.sees
    user.press(key.ESCAPE)
    assert (user.screen, user.draft, network.asked) == ("Play", {"small": 10}, [])


def test_online_a_round_opens_by_itself_and_confirm_ignores_its_first_second(user):
    network = online(user, 1)
    user.wait(5.5)
    user.tab_to("help")
    user.wait(0.4)
    assert user.can("next")
    user.wait(0.2)
    assert (user.focus, user.can("confirm")) == ("table", True)
    user.key_down(key.ENTER)
    user.wait(1.5)
    user.key_up(key.ENTER)
    assert confirms(network) == []
    user.press(key.SPACE, key.ENTER, key.ENTER, key.SPACE)
    assert confirms(network) == [(2, Draft.of({"small": 10}))]
    assert user.draft == {"small": 10} and "Waiting for the others" in user.sees


@pytest.mark.parametrize("by", ["key", "pointer"])
def test_a_press_begun_on_the_result_never_confirms_the_next_round(user, by):
    network = online(user, 1)
    user.wait(5)
    point = user.point("next")
    user.key_down(key.ENTER) if by == "key" else user.pointer_down(point)
    user.wait(1.1)
    user.wait(2)
    user.key_up(key.ENTER) if by == "key" else user.pointer_up(point)
    assert user.can("confirm") and confirms(network) == []


def test_a_draft_is_never_submitted_when_the_clock_runs_out(user):
    network = online(user, 0)
    user.press(key.SPACE)
    user.wait(60)
    assert network.asked == []


def test_the_ranks_wait_for_the_receipts(user):
    network = online(user, 5)
    user.wait(6.1)
    assert "Waiting for the receipts" in user.sees and not user.can("again")
    complete = replace(network.status.snapshot, game=game_of(FAMILY))
    assert complete.game.outcome is Outcome.COMPLETE
    network.status = replace(network.status, snapshot=complete)
    assert "win" in user.sees and user.can("again")


def test_a_quiet_seat_is_named_on_the_table_and_behind_help(user):
    online(user, 0, quiet=(Quiet(2, user.window.time + 7),))
    assert "No answer from Arjun. The game ends in 7 s." in user.sees
    user.press(key.F1, pause=2)
    assert "No answer from Arjun. The game ends in 5 s." in user.sees


def test_an_online_table_asks_for_one_frame_a_second_and_a_solo_one_for_none(solo):
    assert solo.window.due == float("inf")
    online(solo, 0)
    began = solo.window.time
    for _ in range(10):
        solo.wait(solo.window.due - solo.window.time)
    assert solo.window.time - began == pytest.approx(10, abs=0.01)


def test_sounds_mark_allocating_the_roll_a_win_and_the_last_ten_seconds(user):
    online(user, 3)
    user.wait(2)
    user.press(key.ENTER, key.SPACE)
    for _ in range(80):
        user.wait(0.5)
    assert user.heard == [Cue.ROLL, Cue.WIN, Cue.ALLOCATE, *[Cue.TICK] * 10]
    user.press(key.M, key.SPACE)
    assert len(user.heard) == 13


def test_help_pauses_a_solo_roll(solo):
    solo.press(key.ENTER)
    solo.go.help()
    solo.wait(30)
    solo.view.close()
    assert dice(solo).progress == pytest.approx(0.5 / 1.1)


def test_escape_pauses_solo_and_online_asks_before_leaving(solo):
    solo.press(key.SPACE, key.ESCAPE, key.SPACE)
    assert (solo.screen, solo.draft) == ("Play", {"small": 10})
    network = online(solo, 0)
    solo.press(key.ESCAPE)
    assert "Leave the game?" in solo.sees
    solo.press(key.ENTER)
    assert (solo.screen, network.asked) == ("Play", [])
    solo.click("menu", "leave")
    assert (solo.screen, [asked[0] for asked in network.asked]) == ("Menu", ["leave"])


def test_tabs_show_the_points_and_winners_behind_them():
    user = User((360, 640))
    online(user, 3)
    user.wait(2)
    # Each tab's name, then its winners, then its points.
    assert "Small / Big 1 30 Doubles 1 10 Triples Totals 1 10 Pairs 1 10 Singles 2" in user.sees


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
    user.play.table.select(BY_ID[start])
    user.wait()
    user.press(symbol)
    assert user.selection == end


def test_a_file_dropped_in_an_online_game_does_not_hide_the_clock(user, tmp_path):
    online(user, 0)
    user.send("on_file_drop", 0, 0, [str(tmp_path / "game.jsonl")])
    assert "Not during a game" in user.sees
    assert "Confirm within 0:31" in user.sees
