"""A round's show, and what its result says."""

from dataclasses import replace
from itertools import combinations

import pytest
from arcade import key

from lantern.protocol.charter import Limits
from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, ROLLS
from lantern.storage.settings import Settings
from lantern.ui.drawing.marks import Box, Dice, Icon, Label, Symbol
from lantern.ui.drawing.theme import NIGHT
from lantern.ui.sound import Cue
from lantern.ui.table.show import Show
from lantern.ui.wording import outs
from lantern.ui.wording.rounds import why_lost
from tests.ui.online import end, online, revealed
from tests.ui.user import User
from tools.gallery.at_table import DRAFT, JACKPOT, SPREAD, posed_round, sit, snapshot_after
from tools.gallery.posing import CROWD, FAMILY
from tools.gallery.scenes import SCENES

SIZES = [(1280, 720), (1000, 560), (640, 360), (360, 640), (420, 720)]
BIG, TRIPLE_6 = Draft.of({"big": 100}), Draft.of({"triple-6": 10})


def first_round(drafts, roll):
    """A game whose seats, all on 1,000, have just rolled."""
    return posed_round(snapshot_after(0, CROWD[2 : 2 + len(drafts)], 1).game, drafts, roll)


def show(user, drafts, roll):
    names = (*FAMILY, *CROWD[4:])[: len(drafts)]
    snapshot = snapshot_after(user.window.time, names, 1)
    sit(user.navigator, replace(snapshot, game=posed_round(snapshot.game, drafts, roll)))
    user.wait(0)


def until(user, beat, share=1):
    while getattr(user.play.show.progress(user.window.time), beat) < share:
        user.window.time += 0.01
    user.wait(0)


def dice(user):
    return [mark for mark in user.frame.marks if isinstance(mark, Dice)][-1]


def cells_where(user, holds):
    frame = user.frame
    cells = {id_[5:]: c.rect for id_, c in frame.input.controls.items() if id_.startswith("cell-")}
    found = [mark.rect for mark in frame.marks if holds(mark)]
    return {id_ for id_, r in cells.items() if any(r.holds(f.cx, f.cy) for f in found)}


def is_chip(mark, colours):
    return isinstance(mark, Box) and mark.top in colours and mark.edge == NIGHT.ink


def chips_of(user, seat):
    return cells_where(user, lambda mark: is_chip(mark, [NIGHT.seats[seat]]))


def marked(user, symbol):
    return cells_where(user, lambda mark: isinstance(mark, Icon) and mark.shape is symbol)


def test_chips_land_dice_fall_losers_go_wins_fly_and_the_headline_is_last(user):
    show(user, (DRAFT, Draft.of({"small": 40})), (4, 6, 4))
    small = dice(user).rect.w
    assert chips_of(user, 1) == set()
    until(user, "lantern")
    assert chips_of(user, 1) == {"small"} and dice(user).rect.w > 1.25 * small
    until(user, "first_die")
    assert chips_of(user, 0) == set(dict(DRAFT.choices)) and chips_of(user, 1) == {"small"}
    until(user, "last_die", 0.2)
    assert chips_of(user, 0) == {"big", "double-4", "total-14"} and chips_of(user, 1) == set()
    assert "14, Big" not in user.sees and marked(user, Symbol.TICK) == set()
    until(user, "call")
    assert "14, Big" in user.sees and "+120" in user.sees and "1,220" not in user.sees
    until(user, "payout", 0.6)
    frame = user.frame
    flying = [frame.marks[index] for index in frame.floating_marks]
    assert "+120" in [mark.span.text for mark in flying if isinstance(mark, Label)]
    until(user, "payout")
    assert "1,220" in user.sees and "960" in user.sees and "take the lead" not in user.sees
    user.watch_the_show()
    assert "You take the lead" in user.sees and not user.frame.input.skip


def test_each_beat_has_its_sound_and_a_larger_win_is_louder(user, monkeypatch):
    heard = []
    monkeypatch.setattr(user.window.sounds, "_start", lambda *sound: heard.append(sound))
    show(user, (DRAFT, Draft.of({"small": 40})), (4, 6, 4))
    while user.frame.input.skip:
        user.wait(0.2)
    assert [cue for cue, _ in heard] == [
        *(Cue.OPEN, Cue.CHIPS, Cue.ROLL, Cue.SPIN, Cue.DIE, Cue.SPIN, Cue.DIE, Cue.CALL, Cue.SWEEP),
        *(Cue.PAYOUT, Cue.PAYOUT, Cue.PAYOUT, Cue.WIN),
    ]
    thirty, eighty, most = (volume for cue, volume in heard if cue is Cue.PAYOUT)
    assert thirty < eighty < most


@pytest.mark.parametrize(("seats", "limit"), [(1, 5), (2, Limits().result), (6, Limits().result)])
@pytest.mark.parametrize("draft", [DRAFT, SPREAD, JACKPOT, Draft.of({"total-6": 100}), Draft()])
def test_no_show_outlasts_5_s_alone_or_the_charters_8(seats, limit, draft):
    game = first_round((draft,) * seats, (1, 1, 1))
    for roll in ROLLS[::5]:
        assert Show(posed_round(game, (draft,) * seats, roll), 1, 0, 0).ends < limit <= 8


def test_the_last_die_hangs_longer_when_more_rides_on_it_and_its_face_changes_nothing():
    def frames(drafts, roll):
        game = first_round(drafts, roll)
        tables = (Show(game, 1, 0, 0).state(game, 0, step / 20) for step in range(160))
        return [(t.progress, t.points, t.statuses) for t in tables if not t.result]

    little = frames((Draft.of({"big": 10}),), (6, 6, 1))
    assert len(frames((JACKPOT,), (6, 6, 1))) > len(little) + 5
    assert frames((BIG, TRIPLE_6), (6, 6, 1)) == frames((BIG, TRIPLE_6), (6, 6, 6))


def test_each_card_shows_its_exact_chance_and_the_outs_are_named_before_the_last_die(user):
    show(user, (BIG, TRIPLE_6), (6, 6, 2))
    for beat, mine, theirs in (
        ("lantern", "49% to lead · 105/216", "51% to lead · 111/216"),
        ("first_die", "81% to lead · 29/36", "19% to lead · 7/36"),
        ("second_die", "83% to lead · 5/6", "17% to lead · 1/6"),
    ):
        until(user, beat)
        assert 0 < user.sees.index(mine) < user.sees.index(theirs)
    until(user, "last_die", 0.2)
    assert "A 6 wins Grandpa 1,500 You need a 1, 2, 3, 4 or 5 to lead" in user.sees
    until(user, "call", 0.2)
    assert "to lead" not in user.sees


def test_alone_the_chance_is_to_gain(solo):
    solo.press(key.KEY_5, key.ENTER, pause=0)
    assert "49% to gain · 105/216" in solo.sees and "You gain on 105 of 216 rolls" in solo.sees


@pytest.mark.parametrize(
    ("drafts", "landed", "lines"),
    [
        ([{"total-17": 50}], (5, 6), ["A 6 wins you 2,500", "You need a 6 to gain"]),
        ([{"pair-2-5": 10}], (1, 2), ["You need a 5 to gain"]),
        ([{"pair-2-5": 10}, {}], (1, 2), ["You need a 5 to lead"]),
        ([{"big": 10}], (5, 6), ["You gain, whatever the last die"]),
        ([{"big": 10}], (1, 2), ["No last die gains you anything"]),
        ([{}], (1, 2), ["The last die…"]),
        ([{"big": 50}, {"double-2": 10}], (1, 2), ["No last die gains you anything"]),
        ([{"single-3": 10}, {"total-9": 10}], (3, 4), ["You need a 1, 3, 4, 5 or 6 to lead"]),
        ([{"big": 50}, {"total-8": 10}, {}], (1, 2), ["李小龍 needs a 1, 2, 3, 4 or 6 to lead"]),
    ],
)
def test_one_line_says_what_the_last_die_must_be(drafts, landed, lines):
    game = first_round([Draft.of(draft) for draft in drafts], (*landed, 1))
    assert outs.last_die(outs.Race(game, 1, landed, 0, 0)) == lines


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("alike", [False, True])
def test_with_eight_seats_the_dice_and_every_chip_are_in_view_and_none_hides_another(size, alike):
    user = User(size)
    apart = [Draft.of(dict.fromkeys(list(BY_ID)[seat::10], 10)) for seat in range(8)]
    drafts = [SPREAD] * 8 if alike else apart
    show(user, drafts, (1, 2, 4))
    until(user, "first_die", 0.5)
    marks = user.frame.marks
    chips = [mark.rect for mark in marks if is_chip(mark, NIGHT.seats)]
    assert len(chips) == sum(len(draft.choices) for draft in drafts)
    pips = [mark.rect for mark in marks if isinstance(mark, Icon) and isinstance(mark.shape, int)]
    odds = [mark.rect for mark in marks if isinstance(mark, Label) and ":1" in mark.span.text]
    others = (*pips, *odds, dice(user).rect.inset(0, 4))
    assert not any(a.overlaps(b) for a, b in combinations(chips, 2))
    assert not any(chip.overlaps(other) for chip in chips for other in others)
    assert all(map(user.frame.rect.covers, (*chips, dice(user).rect.inset(0, 4))))
    user.watch_the_show()
    assert dice(user).roll == (1, 2, 4) and dice(user).rect.w > 95


def test_my_chip_is_about_half_as_wide_as_a_totals_cell(solo):
    solo.click("cell-total-9", "allocate")
    cell = solo.frame.input.controls["cell-total-9"].rect
    (chip,) = (m.rect for m in solo.frame.marks if is_chip(m, NIGHT.seats) and cell.covers(m.rect))
    assert 0.45 < chip.w / cell.w < 0.6


@pytest.mark.parametrize(
    ("drafts", "roll", "words"),
    [
        ([{"big": 10}, {"total-17": 10}], (5, 6, 6), "50 to 1! Grandpa gains 500 on Total 17"),
        ([{"total-5": 20}, {}], (1, 2, 2), "18 to 1! You gain 360 on Total 5"),
        ([{"big": 10}, {}], (4, 4, 4), "Triple 4! Small and Big lose"),
        ([{"total-6": 100}, {}], (1, 2, 3), None),
    ],
)
def test_a_triple_or_anyones_win_from_18_to_1_takes_the_whole_window(user, drafts, roll, words):
    show(user, [Draft.of(draft) for draft in drafts], roll)
    until(user, "fanfare", 0.5)
    frame = user.frame
    curtains = [m for m in frame.marks if isinstance(m, Box) and m.rect.covers(frame.rect)]
    assert len(curtains) == bool(words) and (not words or user.sees.endswith(words))


def test_won_lost_and_unchosen_winning_cells_each_have_a_look_of_their_own(user):
    revealed(user, 3)
    user.watch_the_show()
    won, unchosen = {"big", "double-4", "total-14"}, {"pair-4-6", "single-4", "single-6"}
    for expected, surface in ((won, NIGHT.winning_cell), (unchosen, NIGHT.paying_cell)):
        found = cells_where(user, lambda m, s=surface: isinstance(m, Box) and m.top == s.top)
        assert found == expected
    assert (marked(user, Symbol.TICK), marked(user, Symbol.CROSS)) == (won | unchosen, {"pair-2-5"})
    assert "Total 14 +120 Double 4 +80 Big +30 Pair 2 and 5 −10" in user.sees
    assert "Total 14 wins, at 12 to 1. Pair 2 and 5 needs both numbers; neither came." in user.sees
    assert "This roll pays: Big, Double 4, Total 14, Pair 4 and 6, Four (twice), Six." in user.sees


@pytest.mark.parametrize("size", [(1280, 720), (640, 360), (360, 640)])
@pytest.mark.parametrize(
    ("draft", "roll", "says", "sign", "cue"),
    [
        ({"big": 30}, (4, 5, 6), "You gain 30 on Big", Symbol.RISE, Cue.WIN),
        ({"total-15": 30}, (4, 5, 6), "You gain 420 on Total 15", Symbol.RISE, Cue.BIG_WIN),
        ({"triple-6": 10}, (6, 6, 6), "150 to 1! You win 1,500", Symbol.RISE, Cue.JACKPOT),
        ({"small": 20}, (3, 3, 3), "Triple! Small and Big lose", Symbol.FALL, Cue.GONG),
        ({"big": 20}, (2, 3, 4), "Big needs 11–17; this was 9.", Symbol.FALL, Cue.LOSS),
        ({"big": 100}, (2, 3, 4), "You lose 100", Symbol.FALL, Cue.LOSS),
        ({"big": 20, "small": 20}, (4, 5, 6), "You break even", Symbol.LEVEL, Cue.OPEN),
        ({}, (4, 5, 6), "You sat this round out", None, Cue.OPEN),
    ],
)
def test_each_outcome_looks_and_sounds_like_itself_even_when_skipped(
    size, draft, roll, says, sign, cue
):
    user = User(size)
    show(user, [Draft.of(draft)], roll)
    user.heard[1:] = []
    user.press(key.Q)
    icons = {mark.shape for mark in user.frame.marks if isinstance(mark, Icon)}
    assert says in user.sees and user.heard[-1] is cue and len(user.heard) <= 2
    assert icons & {Symbol.RISE, Symbol.FALL, Symbol.LEVEL} == {sign} - {None}


def test_with_reduced_motion_the_same_facts_come_as_a_few_stills():
    user, stills = User(settings=Settings(reduced_motion=True)), []
    show(user, (BIG, TRIPLE_6), (6, 6, 6))
    while user.frame.input.skip:
        if not stills or stills[-1][0] != user.frame.marks:
            stills.append((user.frame.marks, user.sees))
        user.wait(0.1)
    assert len(stills) <= 8
    facts = ["105/216", "29/36", "A 6 wins Grandpa 1,500", "18, Triple", "150 to 1!"]
    firsts = [next(n for n, (_, words) in enumerate(stills) if fact in words) for fact in facts]
    assert firsts == sorted(set(firsts))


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


def test_a_card_keeps_its_place_when_ranks_change(user):
    def places():
        labels = [m for m in user.frame.marks if isinstance(m, Label)]
        return [next(m.rect for m in labels if m.span.text == name) for name in ("You", "Grandpa")]

    show(user, (Draft.of({"small": 10}), BIG), (4, 6, 4))
    before = places()
    user.watch_the_show()
    assert places() == before and "Grandpa takes the lead" in user.sees and "2nd You" in user.sees


def test_the_last_roll_leaves_the_winner_to_the_finale(user):
    revealed(user, 5)
    user.watch_the_show()
    mine, *rivals = user.rounds[-1].points
    user.press(key.F5, pause=0)
    assert f"{mine:,}" in user.sees and "You gain 220" in user.sees and "lead" not in user.sees
    assert not {f"{points:,}" for points in rivals} & set(user.sees.split())
    assert not any(isinstance(m, Icon) and m.shape is Symbol.CROWN for m in user.frame.marks)


def test_the_viewer_ranks_nobody_in_a_game_that_had_no_result(user):
    SCENES["replay-failed"](user.navigator)
    for symbol in key.END, key.PAGEUP, key.PAGEUP:
        user.press(symbol, key.F5)
        assert not any(isinstance(m, Icon) and m.shape is Symbol.CROWN for m in user.frame.marks)
        assert not {"1st", "1st,", "2nd", "lead"} & set(user.sees.split())


def test_details_calls_me_you_and_gives_a_reason_for_each_line(user):
    show(user, [Draft.of({"big": 10, "total-9": 20})], (4, 6, 4))
    user.watch_the_show()
    user.click("details")
    assert "You −10 now 990 10 on Big +10 Big wins, at 1 to 1. 20 on Total 9 −20" in user.sees


def test_details_gives_each_seats_chance_and_average_before_the_roll(user):
    show(user, (BIG, TRIPLE_6), (4, 6, 4))
    user.watch_the_show()
    user.click("details")
    assert "the lead on 105 of 216 rolls, and −2.78 on average" in user.sees
    assert "the lead on 111 of 216 rolls, and −3.01 on average" in user.sees


@pytest.mark.parametrize(("size", "way"), [((1280, 720), ()), ((360, 640), ("seats",))])
def test_picking_a_seat_shows_its_chips_and_its_lines(size, way):
    user = User(size)
    show(user, (DRAFT, Draft.of({"total-6": 70})), (4, 6, 4))
    user.watch_the_show()
    user.click("tab-totals", *way, "seat-1")
    assert "Total 6 needs exactly 6; this was 14." in user.sees and "Total 6 −70" in user.sees
    assert "total-6" in marked(user, Symbol.CROSS) and chips_of(user, 0) == set()
    user.click(*way, "seat-1")
    assert "total-14" in chips_of(user, 0)


def test_a_seat_picked_after_the_round_has_opened_by_itself_changes_nothing():
    user = User((360, 640))
    revealed(user, 3)
    user.watch_the_show()
    user.click("seats")
    user.wait(25)
    user.click("seat-3", "cell-small", "allocate")
    assert (chips_of(user, 0), chips_of(user, 3)) == ({"small"}, set())


def test_no_seat_can_be_picked_and_no_other_chips_or_chances_show_while_choosing(user):
    online(user, 2)
    assert not any(id_.startswith("seat") for id_ in user.frame.input.controls)
    assert [chips_of(user, seat) for seat in range(4)] == [set()] * 4 and "/216" not in user.sees


@pytest.mark.parametrize(
    "skip",
    [
        lambda user: user.press(key.ENTER, pause=0),
        lambda user: user.press(key.KEY_5, pause=0),
        lambda user: user.press(key.RIGHT, pause=0),
        lambda user: user.click("cell-big", pause=0),
    ],
)
def test_a_key_or_click_skips_the_show_and_does_nothing_more(solo, skip):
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
    solo.press(key.F1, pause=30)
    solo.view.close()
    assert 0 < dice(solo).progress == pytest.approx(progress)


def test_help_gives_a_roll_that_it_hid_but_not_before_the_dice_stop(user):
    network = online(user, 2)
    user.press(key.F1)
    rolled = snapshot_after(user.window.time, FAMILY, 3, DRAFT)
    network.status = replace(network.status, snapshot=rolled)
    user.wait(2)
    assert "The game goes on." in user.sees
    user.wait(7)
    assert "Round 3: 4 · 6 · 4 makes 14, +220 for you. Round 4 closes in 0:44." in user.sees
    assert any(isinstance(mark, Dice) for mark in user.frame.marks), "the table shows through"


def test_an_abort_in_the_show_keeps_the_round(user):
    network = revealed(user, 3)
    user.wait(2)
    end(network)
    assert "No result" in user.sees and "3 of 5 rounds were rolled" in user.sees
