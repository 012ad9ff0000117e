"""Exact chances, against examples worked by hand and against settling every roll."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lantern.rules import chances
from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, ROLLS
from lantern.rules.scoring import is_rare, long_odds_hit, net, ranks

BIG, TRIPLE_6 = Draft.of({"big": 100}), Draft.of({"triple-6": 10})
drafts = st.dictionaries(st.sampled_from(list(BY_ID)), st.sampled_from([10, 20]), max_size=5)


def test_big_against_a_triple_leads_on_105_rolls_and_the_triple_on_the_other_111():
    assert chances.ways_to_lead((1000, 1000), (BIG, TRIPLE_6)) == (105, 111)
    # (105 − 111) × 100 / 216, and (1,500 − 215 × 10) / 216.
    assert chances.average_net(BIG) == Fraction(-600, 216)
    assert chances.average_net(TRIPLE_6) == Fraction(-650, 216)


@pytest.mark.parametrize(
    ("landed", "ways"),
    [
        # Two dice make 5 or more in 30 ways, and one of those is the triple.
        ((6,), (29, 7)),
        ((6, 6), (5, 1)),
        ((1, 2), (0, 6)),
        ((6, 6, 6), (0, 1)),
    ],
)
def test_the_chances_narrow_as_each_die_lands(landed, ways):
    assert chances.ways_to_lead((1000, 1000), (BIG, TRIPLE_6), landed) == ways
    assert chances.rolls_left(landed) == sum(ways)


def test_a_tie_counts_for_each_seat_in_it():
    assert chances.ways_to_lead((1000, 1000, 800), (BIG, BIG, Draft())) == (216, 216, 0)


def test_a_prediction_is_out_once_no_last_dice_can_make_it_win():
    assert chances.can_win(BY_ID["total-17"], (5,))
    assert not chances.can_win(BY_ID["total-17"], (4,))
    assert chances.can_win(BY_ID["pair-2-5"], (1, 5))
    assert not chances.can_win(BY_ID["pair-2-5"], (1, 6))


def test_closing_a_gap_means_winning_more_than_it():
    assert chances.could_close(BY_ID["single-1"], 100, 290)
    assert not chances.could_close(BY_ID["single-1"], 100, 300)
    assert [chances.ways_to_gain(BIG, more_than=gap) for gap in (90, 100)] == [105, 0]


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.integers(90, 110), drafts), min_size=1, max_size=8),
    st.lists(st.integers(1, 6), max_size=3).map(tuple),
)
def test_the_counts_are_those_of_settling_every_roll(seats, landed):
    points, chosen = [10 * tens for tens, _ in seats], [Draft.of(draft) for _, draft in seats]
    expected = [0] * len(seats)
    for roll in (roll for roll in ROLLS if roll[: len(landed)] == landed):
        after = ranks([p + net(draft, roll) for p, draft in zip(points, chosen, strict=True)])
        expected = [ways + (rank == 1) for ways, rank in zip(expected, after, strict=True)]
    assert chances.ways_to_lead(points, chosen, landed) == tuple(expected)


def test_a_win_is_at_long_odds_from_18_to_1():
    draft = Draft.of({"total-6": 50, "total-5": 10, "any-triple": 20, "triple-2": 10})
    assert long_odds_hit(draft, (1, 2, 3)) is None and not is_rare([draft], (1, 2, 3))
    assert long_odds_hit(draft, (1, 2, 2)) == (18, 180, "total-5") and is_rare([draft], (1, 2, 2))
    assert long_odds_hit(draft, (2, 2, 2)) == (150, 1500, "triple-2")
    assert is_rare([Draft()], (4, 4, 4))


def test_the_ways_to_gain_narrow_with_the_dice():
    # After 6 and 3, all but a last 1 make Big.
    assert [chances.ways_to_gain(BIG, landed) for landed in ((), (6, 3))] == [105, 5]
