"""Titles, the deciding round and luck, against games that were worked out by hand."""

import pytest

from lantern.rules.highlights import (
    Decider,
    Feat,
    Title,
    Win,
    best_win,
    decider,
    earned_titles,
    luck,
    titles,
)
from lantern.rules.predictions import ROLLS
from tools.gallery.endings import COMEBACK, scripted
from tools.gallery.posing import FAMILY
from tools.simulation.table import play

MEI, GRANDPA, ARJUN, SOFIA = range(4)
BIG, SMALL = (2, 3, 6), (1, 2, 5)


def rounds_of(*script):
    """Any rounds that the script leaves out are sat out."""
    seats = len(script[0][1])
    rest = [(BIG, [{}] * seats)] * (5 - len(script))
    return scripted(FAMILY[:seats], [*script, *rest]).rounds


@pytest.fixture(scope="module")
def comeback():
    rounds = rounds_of(*COMEBACK)
    assert [played.points for played in rounds] == [
        (1050, 1100, 950, 900),
        (1100, 1300, 900, 800),
        (1150, 1200, 850, 900),
        (1100, 1100, 800, 1500),
        (1150, 1000, 800, 1490),
    ]
    return rounds


def test_each_title_goes_to_the_seat_that_did_most(comeback):
    assert earned_titles(comeback) == [
        Title(Feat.BEST_HIT, SOFIA, 600),  # 50 at 12:1
        Title(Feat.COMEBACK, SOFIA, 3),  # From 4th to 1st
        Title(Feat.SO_CLOSE, ARJUN, 3000),  # 20 on Triple 4, and 4-4-1 came
        Title(Feat.BOLDEST, ARJUN, 200),
        Title(Feat.FRONT_RUNNER, GRANDPA, 3),
        Title(Feat.STEADIEST, MEI, 4),
        Title(Feat.UNLUCKIEST, ARJUN, 146),
    ]


def test_three_titles_are_given_one_to_a_seat_and_the_losers_come_first(comeback):
    given = [(title.feat, title.seat) for title in titles(comeback)]
    assert given == [(Feat.SO_CLOSE, ARJUN), (Feat.FRONT_RUNNER, GRANDPA), (Feat.STEADIEST, MEI)]


def test_the_winner_has_a_title_if_the_others_leave_room():
    rounds = rounds_of((BIG, [{"big": 100}, {"small": 30}]))
    # 30 on Small averages 30 × (105 − 111) / 216, which is −1 to the nearest point.
    assert titles(rounds) == [Title(Feat.UNLUCKIEST, 1, 29), Title(Feat.BEST_HIT, 0, 100)]


def test_nobody_has_a_title_for_what_another_did_as_well_or_for_sitting_out():
    assert titles(rounds_of(*[(BIG, [{"total-11": 50}, {"total-11": 50}, {}])] * 5)) == []
    assert titles(rounds_of((BIG, [{"total-11": 50}]))) == []


@pytest.mark.parametrize(
    ("choice", "dice", "amount"),
    [
        ("triple-4", (4, 1, 4), 1500),
        ("any-triple", (2, 2, 5), 240),
        ("triple-4", (2, 2, 4), None),
        ("triple-4", (4, 4, 4), None),
        ("any-triple", (1, 2, 3), None),
        ("double-4", (4, 1, 2), None),
    ],
)
def test_so_close_is_a_triple_that_missed_by_one_die(choice, dice, amount):
    earned = {t.feat: t.amount for t in earned_titles(rounds_of((dice, [{choice: 10}, {}])))}
    assert earned.get(Feat.SO_CLOSE) == amount


def test_luck_and_choice_add_up_to_the_net(comeback):
    # Mei: 250 × −6/216 = −6.9. Arjun: (2 × (−1300 − 2160) − 1350 − 3300) / 216 = −53.6.
    assert luck(comeback, MEI) == (-7, 157)
    assert luck(comeback, ARJUN) == (-54, -146)


def test_the_game_was_decided_when_the_winner_took_the_lead_for_good(comeback):
    hit = Win(600, SOFIA, 4, "total-14", (6, 6, 2))
    # Only the fifteen rolls that make 14 would have lifted her from 900 past 1,200.
    assert decider(comeback) == Decider(4, (6, 6, 2), SOFIA, hit, 15)
    assert best_win(comeback) == hit


def test_a_lead_that_was_lost_or_shared_decided_nothing():
    ahead, level = (BIG, [{"big": 50}, {}]), (SMALL, [{"big": 50}, {}])
    assert decider(rounds_of(ahead)).round == 1
    assert decider(rounds_of(ahead, level, ahead)).round == 3
    assert decider(rounds_of(ahead, level)) is None


LATE = [(BIG, [{"big": 10}, {}, {}])] * 4
"""Seat 0 leads by 40 before the last round."""


def test_a_game_can_be_decided_in_its_last_round():
    rounds = rounds_of(*LATE, (BIG, [{}, {}, {"big": 50}]))
    assert decider(rounds) == Decider(5, BIG, 2, Win(50, 2, 5, "big", BIG), 105)


def test_the_ways_to_lead_count_from_the_round_just_before():
    # From 40 behind, it takes both Big and a 6.
    rounds = rounds_of(*LATE, (BIG, [{}, {}, {"big": 30, "single-6": 20}]))
    assert decider(rounds).ways == sum(6 in r and 11 <= sum(r) <= 17 for r in ROLLS)


def test_of_winners_who_tie_the_one_who_gained_most_decided_it_with_their_own_win():
    last = BIG, [{"big": 10}, {"big": 30, "single-2": 20}, {"total-11": 10, "small": 50}]
    assert decider(rounds_of(*LATE, last))[2:4] == (1, Win(30, 1, 5, "big", BIG))


def test_a_winner_who_only_broke_even_had_no_deciding_win():
    assert decider(rounds_of((BIG, [{"big": 10, "small": 10}, {"small": 10}]))).win is None


def test_of_equal_wins_the_best_is_the_first():
    rounds = rounds_of((BIG, [{"big": 10}, {"big": 10}]), (BIG, [{"big": 10}, {}]))
    assert best_win(rounds) == Win(10, 0, 1, "big", BIG)


def feats(*script):
    return {title.feat: title[1:] for title in earned_titles(rounds_of(*script))}


def test_a_lead_lost_in_the_last_round_makes_a_front_runner_and_a_comeback():
    earned = feats((BIG, [{"big": 10}, {}, {"small": 10}]), *LATE[1:], (BIG, [{}, {}, {"big": 60}]))
    assert (earned[Feat.FRONT_RUNNER], earned[Feat.COMEBACK]) == ((0, 4), (2, 2))


def test_the_winner_is_no_front_runner():
    assert Feat.FRONT_RUNNER not in feats(*LATE)


@pytest.mark.parametrize(("rounds", "title"), [(2, None), (3, (0, 3))])
def test_it_takes_three_gains_to_be_the_steadiest(rounds, title):
    assert feats(*LATE[:rounds]).get(Feat.STEADIEST) == title


def test_it_is_the_final_winner_whose_title_comes_last():
    given = titles(rounds_of(*LATE, (BIG, [{}, {}, {"big": 50}])))
    assert [title.seat for title in given] == [0, 2]


def test_a_game_can_be_decided_by_a_rivals_loss():
    # Big loses on 216 − 105 rolls.
    assert decider(rounds_of((SMALL, [{}, {"big": 50}]))) == Decider(1, SMALL, 0, None, 111)


@pytest.mark.parametrize("seed", range(3))
def test_every_seat_of_a_played_game_works_out_the_same(seed):
    games = play(seed, seats=4).games
    first, *others = [(titles(game.rounds), decider(game.rounds)) for game in games]
    assert first[0] and others == [first] * 3
    for seat, points in enumerate(games[0].points):
        assert sum(luck(games[0].rounds, seat)) == points - 1000


def test_of_two_winners_the_decider_is_the_one_who_gained_more_in_that_round():
    rounds = rounds_of((BIG, [{}, {"big": 20}, {}]), (BIG, [{"big": 30}, {"big": 10}, {}]))
    assert decider(rounds)[:3] == (2, BIG, MEI)


def test_one_point_short_of_the_average_is_enough_to_be_the_unluckiest():
    # 330 points on Big average -330/36, which is -9, and these come to -10.
    played = (BIG, 100), (SMALL, 100), (BIG, 60), (SMALL, 70)
    rounds = rounds_of(*((dice, [{}, {"big": points}]) for dice, points in played))
    assert Title(Feat.UNLUCKIEST, GRANDPA, 1) in earned_titles(rounds)
