from fractions import Fraction
from itertools import combinations, product

import pytest

from lantern.rules.chances import outlook
from lantern.rules.draft import Draft, IllegalDraft
from lantern.rules.predictions import BY_ID, PREDICTIONS, winners
from lantern.rules.scoring import lines, net, ranks

ROLLS = list(product(range(1, 7), repeat=3))
FACES = range(1, 7)
TOTALS = {
    **dict.fromkeys((4, 17), (50, 3)),
    **dict.fromkeys((5, 16), (18, 6)),
    **dict.fromkeys((6, 15), (14, 10)),
    **dict.fromkeys((7, 14), (12, 15)),
    **dict.fromkeys((8, 13), (8, 21)),
    **dict.fromkeys((9, 12), (6, 25)),
    **dict.fromkeys((10, 11), (6, 27)),
}
# The published table: id -> (pays, ways).
TABLE = {
    "small": (1, 105),
    "big": (1, 105),
    **{f"double-{n}": (8, 16) for n in FACES},
    **{f"triple-{n}": (150, 1) for n in FACES},
    "any-triple": (24, 6),
    **{f"total-{n}": figures for n, figures in TOTALS.items()},
    **{f"pair-{a}-{b}": (5, 30) for a, b in combinations(FACES, 2)},
    **{f"single-{n}": (1, 91) for n in FACES},
}


def table_says(roll):
    """What each winner pays, worked from the roll rather than from the prediction."""
    low, middle, high = sorted(roll)
    won = [f"pair-{a}-{b}" for a, b in combinations(sorted(set(roll)), 2)]
    if low == high:
        won += ["any-triple", f"triple-{low}"]
    else:
        won.append("small" if sum(roll) <= 10 else "big")
    if middle in (low, high):
        won.append(f"double-{middle}")
    if sum(roll) not in (3, 18):
        won.append(f"total-{sum(roll)}")
    return {id_: TABLE[id_][0] for id_ in won} | {f"single-{n}": roll.count(n) for n in roll}


def test_the_fifty_predictions_have_the_published_payouts_and_ways():
    assert len(PREDICTIONS) == 50
    assert {p.id: (p.pays, p.ways) for p in PREDICTIONS} == TABLE


def test_every_roll_settles_every_prediction_as_the_table_says():
    for roll in ROLLS:
        paid = table_says(roll)
        assert set(winners(roll)) == set(paid)
        for id_ in TABLE:
            assert net(Draft.of({id_: 30}), roll) == 30 * paid.get(id_, -1), (roll, id_)


def test_a_single_pays_once_twice_and_thrice_in_75_15_and_1_ways():
    paid = [BY_ID["single-3"].multiple(roll) for roll in ROLLS]
    assert [paid.count(times) for times in (1, 2, 3)] == [75, 15, 1]


def test_the_worked_examples():
    chosen = ("small", "double-4", "any-triple", "total-12", "pair-1-4", "single-4")
    draft = Draft.of(dict.fromkeys(chosen, 10))
    assert list(lines(draft, (4, 4, 4)).values()) == [-10, 80, 240, 60, -10, 30]
    assert net(draft, (4, 4, 4)) == 390
    assert net(Draft.of({"double-4": 10}), (4, 6, 4)) == 80


def test_a_draft_may_be_empty_or_hold_opposing_predictions_up_to_the_limit():
    assert (Draft().total, Draft().left) == (0, 100)
    full = Draft.of({"big": 50, "small": 40}).allocate("small")
    assert (full.choices, full.left) == ((("small", 50), ("big", 50)), 0)


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ((("odd", 10),), "no prediction called 'odd'"),
        ((("\x1b[2J", 10),), r"called '\\x1b"),
        *(((("big", points),), "positive multiple of 10") for points in (15, 0, -10, 10.0, True)),
        ((("big", 60), ("small", 50)), "110 points is over"),
        ((("big", 10), ("big", 10)), "listed twice"),
    ],
)
def test_an_illegal_draft_names_its_fault(choices, cause):
    with pytest.raises(IllegalDraft, match=cause):
        Draft(choices)


def test_ties_share_a_competition_rank():
    assert ranks([1200, 900, 1200, 900, 800]) == (1, 3, 1, 3, 5)


def test_the_outlook_is_exact():
    # Small wins 10 on 105 rolls and loses 10 on 111. With Big too, only the 6 triples matter.
    alone, hedged = outlook(Draft.of({"small": 10})), outlook(Draft.of({"small": 10, "big": 10}))
    assert (alone.ways_ahead, alone.best, alone.worst) == (105, 10, -10)
    assert (hedged.ways_ahead, hedged.best, hedged.worst) == (0, 0, -20)
    assert (alone.average, hedged.average) == (Fraction(-60, 216), Fraction(-120, 216))
