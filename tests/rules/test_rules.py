from fractions import Fraction
from itertools import combinations, groupby, product

import pytest

from lantern.rules.chances import outlook
from lantern.rules.draft import Draft, IllegalDraft
from lantern.rules.predictions import BY_ID, PREDICTIONS, Group, _pay_table, winners
from lantern.rules.scoring import is_rare, leaders, lines, longest_odds, margin, net, ranks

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


def test_the_table_is_built_in_the_boards_order_and_each_cell_pays_as_it_says():
    built = list(_pay_table())
    assert [p.id for p in built] == [
        *list(TABLE)[:15],
        *(f"total-{n}" for n in range(4, 18)),
        *list(TABLE)[29:],
    ]
    assert [p.pays for p in built] == [TABLE[p.id][0] for p in built]
    assert [len(list(cells)) for _, cells in groupby(p.group for p in built)] == [
        2,
        6,
        7,
        14,
        15,
        6,
    ]
    assert list(dict.fromkeys(p.group for p in built)) == list(Group)
    for roll in ROLLS:
        assert {p.id: p.multiple(roll) for p in built if p.multiple(roll)} == table_says(roll)


@pytest.mark.parametrize(
    ("id_", "words"),
    {
        "small": "Small / Big; Small; 1:1; The dice add up to 4–10, but not as a triple",
        "big": "Small / Big; Big; 1:1; The dice add up to 11–17, but not as a triple",
        "double-2": "Doubles; Double 2; 8:1; Two or three dice show 2",
        "triple-6": "Triples; Triple 6; 150:1; All three dice show 6",
        "any-triple": "Triples; Any triple; 24:1; All three dice match",
        "total-16": "Totals; Total 16; 18:1; The dice add up to 16",
        "pair-1-4": "Pairs; Pair 1 and 4; 5:1; Both 1 and 4 appear",
        "single-3": "Singles; Three; 1:1, 2:1, 3:1; One, two or three dice show 3",
    }.items(),
)
def test_a_cell_says_its_group_its_name_its_odds_and_when_it_wins(id_, words):
    [cell] = (p for p in _pay_table() if p.id == id_)
    assert "; ".join([cell.group.label, cell.name, cell.odds, cell.condition]) == words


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
        ((("x" * 50, 10),), "called 'x{40}'$"),
        ((("\x1b[2J", 10),), r"called '\\x1b"),
        *(((("big", points),), "on big .* multiple of 10") for points in (15, 0, -10, 10.0, True)),
        ((("big", 60), ("small", 50)), "110 points is over .* 100"),
        ((("big", 10), ("big", 10)), "listed twice"),
    ],
)
def test_an_illegal_draft_names_its_fault(choices, cause):
    with pytest.raises(IllegalDraft, match=cause):
        Draft(choices)


def test_points_are_put_on_a_cell_as_far_as_the_limit_allows_and_none_clears_it():
    draft = Draft.of({"small": 70, "big": 10})
    assert draft.putting("big", 20) == Draft.of({"small": 70, "big": 20})
    assert draft.putting("big", 50) == Draft.of({"small": 70, "big": 30})
    assert draft.putting("total-9", 100).on("total-9") == 20
    assert draft.putting("small", 0) == Draft.of({"big": 10})
    assert draft and not draft.putting("small", 0).putting("big", 0)


def test_a_margin_is_over_the_best_rival_or_alone_over_the_start():
    assert [margin([1200, 900, 1150], seat) for seat in range(3)] == [50, -300, -50]
    assert margin([970], 0) == -30


def test_nobody_leads_while_all_are_level():
    assert (leaders([1000, 1000]), leaders([1200, 900, 1200])) == ([], [0, 2])


def test_a_roll_is_rare_if_it_is_a_triple_or_someone_wins_at_long_odds():
    drafts = [Draft.of({"total-6": 10}), Draft.of({"total-4": 10, "small": 10})]
    rolls = (1, 1, 2), (5, 5, 5), (1, 1, 4), (1, 2, 3)
    assert [is_rare(drafts, roll) for roll in rolls] == [True, True, False, False]
    assert [longest_odds(drafts, roll) for roll in rolls] == [50, 0, 0, 0]


def test_ties_share_a_competition_rank():
    assert ranks([1200, 900, 1200, 900, 800]) == (1, 3, 1, 3, 5)


def test_the_outlook_is_exact():
    # Small wins 10 on 105 rolls and loses 10 on 111. With Big too, only the 6 triples matter.
    alone, hedged = outlook(Draft.of({"small": 10})), outlook(Draft.of({"small": 10, "big": 10}))
    assert (alone.ways_ahead, alone.best, alone.worst) == (105, 10, -10)
    assert (hedged.ways_ahead, hedged.best, hedged.worst) == (0, 0, -20)
    assert (alone.average, hedged.average) == (Fraction(-60, 216), Fraction(-120, 216))
