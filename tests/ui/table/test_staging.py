"""A round as it is staged, and what its result says."""

from dataclasses import replace

import pytest
from arcade import key

from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID
from lantern.storage.settings import Settings
from lantern.ui.drawing.marks import Box, Dice, Icon, Label, Symbol
from lantern.ui.drawing.theme import NIGHT
from lantern.ui.sound import Cue
from lantern.ui.wording.rounds import why_lost
from tests.ui.online import end, online, revealed
from tests.ui.user import User
from tools.gallery.at_table import DRAFT, JACKPOT, snapshot_after
from tools.gallery.posing import FAMILY


def dice(user):
    """The largest lantern."""
    return max((m for m in user.frame.marks if isinstance(m, Dice)), key=lambda m: m.rect.w)


def cells_where(user, holds):
    frame = user.frame
    cells = {id_[5:]: c.rect for id_, c in frame.input.controls.items() if id_.startswith("cell-")}
    found = [mark.rect for mark in frame.marks if holds(mark)]
    return {id_ for id_, r in cells.items() if any(r.holds(f.cx, f.cy) for f in found)}


def chips_of(user, seat):
    colour = NIGHT.seats[seat]
    return cells_where(user, lambda mark: isinstance(mark, Box) and mark.top == colour)


def marked(user, symbol):
    return cells_where(user, lambda mark: isinstance(mark, Icon) and mark.shape is symbol)


def test_chips_land_then_the_dice_roll_large_then_losers_go_and_winners_are_paid(user):
    revealed(user, 3)
    small, sofias = dice(user).rect.w, {id_ for id_, _ in user.rounds[2].drafts[3].choices}
    assert chips_of(user, 3) == set() != sofias
    user.wait(1.09)
    assert chips_of(user, 3) == sofias and "40 on Total 6" in user.sees
    user.wait(0.8)
    assert 0 < dice(user).progress < 1 and dice(user).rect.w > 1.5 * small
    assert "pays:" not in user.sees and "+220" not in user.sees and not user.can("roll-3")
    user.wait(1)
    assert (dice(user).roll, dice(user).progress) == ((4, 6, 4), 1) and "pays:" not in user.sees
    user.wait(0.52)
    assert chips_of(user, 3) == set() and "1,570" not in user.sees
    user.wait(1)
    assert not user.frame.input.skip and "1,570" in user.sees
    assert user.heard == [Cue.OPEN, Cue.CHIPS, Cue.ROLL, Cue.WIN]


def test_the_staging_is_over_within_3_s_alone_and_4_and_a_half_online(solo):
    solo.press(key.ENTER, pause=0)
    solo.wait(2.999)
    assert not solo.frame.input.skip
    revealed(solo, 3, JACKPOT, (6, 6, 6))
    solo.wait(4.499)
    assert not solo.frame.input.skip


def test_won_lost_and_unchosen_winning_cells_each_have_a_look_of_their_own(user):
    revealed(user, 3)
    user.wait(5)
    won, unchosen = {"big", "double-4", "total-14"}, {"pair-4-6", "single-4", "single-6"}
    for expected, surface in ((won, NIGHT.winning_cell), (unchosen, NIGHT.paying_cell)):
        assert (
            cells_where(user, lambda m, s=surface: isinstance(m, Box) and m.top == s.top)
            == expected
        )
    assert (marked(user, Symbol.TICK), marked(user, Symbol.CROSS)) == (won | unchosen, {"pair-2-5"})
    assert "Big +30 · Double 4 +80 · Total 14 +120 · Pair 2 and 5 −10" in user.sees
    assert "This roll pays: Big, Double 4, Total 14, Pair 4 and 6, Four (twice), Six." in user.sees


@pytest.mark.parametrize(
    ("draft", "roll", "says", "sign", "cue"),
    [
        ({"big": 30}, (4, 5, 6), "You gain 30 on Big", Symbol.RISE, Cue.WIN),
        ({"total-15": 30}, (4, 5, 6), "You gain 420 on Total 15", Symbol.RISE, Cue.BIG_WIN),
        ({"triple-6": 10}, (6, 6, 6), "150 to 1! You win 1,500", Symbol.RISE, Cue.JACKPOT),
        ({"small": 20}, (3, 3, 3), "Triple! Small and Big lose", Symbol.FALL, Cue.LOSS),
        ({"big": 20}, (2, 3, 4), "Big needs 11–17; this was 9.", Symbol.FALL, Cue.LOSS),
        ({"big": 20, "small": 20}, (4, 5, 6), "Nobody gains this round", Symbol.LEVEL, Cue.OPEN),
        ({}, (4, 5, 6), "Sat out", None, Cue.OPEN),
    ],
)
def test_with_reduced_motion_each_outcome_still_looks_and_sounds_like_itself(
    draft, roll, says, sign, cue
):
    user = User(settings=Settings(reduced_motion=True))
    revealed(user, 3, Draft.of(draft), roll, result_until=None, deadline=None)
    icons = {mark.shape for mark in user.frame.marks if isinstance(mark, Icon)}
    assert says in user.sees and user.heard[-1] is cue and Cue.ROLL not in user.heard
    assert icons & {Symbol.RISE, Symbol.FALL, Symbol.LEVEL} == {sign} - {None}
    assert (Symbol.STAR in icons) == (cue in (Cue.BIG_WIN, Cue.JACKPOT))
    assert user.can("next") and user.window.due == float("inf")


@pytest.mark.parametrize(
    ("prediction", "roll", "why"),
    [
        ("small", (4, 4, 5), "Small needs 4–10; this was 13."),
        ("big", (5, 5, 5), "Triple! Small and Big lose."),
        ("total-9", (1, 2, 3), "Total 9 needs exactly 9; this was 6."),
        ("double-4", (4, 1, 2), "Double 4 needs two 4s; only one came."),
        ("triple-2", (2, 2, 3), "Triple 2 needs three 2s; only two came."),
        ("any-triple", (2, 2, 3), "Any triple needs three dice alike."),
        ("pair-2-5", (2, 2, 3), "Pair 2 and 5 needs both numbers; no 5 came."),
        ("pair-2-5", (1, 1, 3), "Pair 2 and 5 needs both numbers; neither came."),
        ("single-6", (1, 1, 3), "Six needs a 6; none came."),
    ],
)
def test_a_loss_says_why(prediction, roll, why):
    assert why_lost(BY_ID[prediction], roll) == why


def test_an_overtake_is_the_headline_and_the_rows_slide_past_each_other(user):
    def heights():
        labels = [m for m in user.frame.marks if isinstance(m, Label) and m.rect.y < 190]
        return [next(m.rect.y for m in labels if m.span.text == n) for n in ("You", "Grandpa")]

    game = snapshot_after(0, FAMILY, 3).game
    before = replace(game.rounds[1], points=(1000, 1100, 900, 900))
    after = replace(game.rounds[2], nets=(220, 0, 0, 0), points=(1220, 1100, 900, 900))
    revealed(user, 3, game=replace(game, rounds=(game.rounds[0], before, after)))
    mine, grandpas = heights()
    assert mine > grandpas and "You are 2nd of 4" in user.sees
    user.wait(3.8)
    assert grandpas < heights()[0] < mine
    user.wait(1)
    assert heights() == pytest.approx([grandpas, mine])
    assert "You take the lead" in user.sees and "You are 1st of 4" in user.sees


@pytest.mark.parametrize(("size", "way"), [((1280, 720), ()), ((360, 640), ("seats",))])
def test_picking_a_seat_shows_its_chips_and_its_lines(size, way):
    user = User(size)
    revealed(user, 3)
    user.wait(5)
    user.click("tab-totals", *way, "seat-3")
    assert "Total 6 needs exactly 6; this was 14." in user.sees and "Sofía −70" in user.sees
    assert "total-6" in marked(user, Symbol.CROSS) and chips_of(user, 0) == set()
    user.click(*way, "seat-3")
    assert "total-14" in chips_of(user, 0)


def test_a_seat_picked_after_the_round_has_opened_by_itself_changes_nothing():
    user = User((360, 640))
    revealed(user, 3)
    user.wait(5)
    user.click("seats")
    user.wait(25)
    user.click("seat-3", "allocate")
    assert (chips_of(user, 0), chips_of(user, 3)) == ({"small"}, set())


def test_no_seat_can_be_picked_and_no_other_chips_show_while_choosing(user):
    online(user, 2)
    assert not any(id_.startswith("seat") for id_ in user.frame.input.controls)
    assert [chips_of(user, seat) for seat in range(4)] == [set()] * 4


@pytest.mark.parametrize(
    "skip",
    [
        lambda user: user.press(key.ENTER, pause=0),
        lambda user: user.press(key.KEY_5, pause=0),
        lambda user: user.click("next", pause=0),
    ],
)
def test_a_key_or_click_skips_the_staging_and_does_nothing_more(solo, skip):
    solo.press(key.ENTER)
    assert dice(solo).progress < 1
    skip(solo)
    skip(solo)
    assert (dice(solo).progress, dice(solo).roll) == (1, solo.rounds[0].dice)
    assert solo.can("next") and solo.draft == {}


def test_before_the_first_roll_the_dice_are_in_the_air_and_later_the_last_roll_is_dim(solo):
    assert dice(solo).progress == 0
    solo.press(key.ENTER, key.ENTER, key.ENTER)
    assert (dice(solo).roll, dice(solo).progress, dice(solo).light) == (solo.rounds[0].dice, 1, 0)


def test_help_pauses_a_solo_roll(solo):
    solo.press(key.ENTER)
    progress = dice(solo).progress
    solo.navigator.toggle_help()
    solo.wait(30)
    solo.view.close()
    assert dice(solo).progress == pytest.approx(progress)


def test_help_gives_a_roll_that_it_hid_but_not_before_the_dice_stop(user):
    network = online(user, 2)
    user.press(key.F1)
    rolled = snapshot_after(user.window.time, FAMILY, 3, DRAFT)
    network.status = replace(network.status, snapshot=rolled)
    user.wait(2)
    assert "The game goes on." in user.sees
    user.wait(5)
    assert "Round 3: 4 · 6 · 4 makes 14, +220 for you. Round 4 closes in 0:44." in user.sees
    assert any(isinstance(mark, Dice) for mark in user.frame.marks), "the table shows through"


def test_an_abort_in_the_staging_keeps_the_round(user):
    network = revealed(user, 3)
    user.wait(2)
    end(network)
    assert "No result" in user.sees and "3 of 5 rounds were rolled" in user.sees
