import csv
import io
import json
from collections import Counter
from dataclasses import replace

import pytest

from lantern import api
from lantern.protocol.names import harmless
from lantern.rules.predictions import ROLLS
from lantern.transcript import checks, report
from lantern.transcript.stats import Distribution, chi_square_tail
from tests.samples import sample
from tools.simulation.faults import Fault, Kind
from tools.simulation.table import play

HOSTILE = [
    "=1+1",
    "\x1b[2J\x1b]0;x\x07",
    "\u202eevil",
    " @SUM(A1)",
    "a;=1+1",
    'x",\n-1',
    "+1",
    "-1",
]


@pytest.fixture(scope="module")
def hostile():
    return api.read(play(1, 8, Fault(Kind.LEAVE, 1, 2), names=HOSTILE).transcripts[0])


def test_the_json_report_has_the_promised_shape_and_the_hand_worked_figures():
    replayed = api.replay(sample("solo"))
    assert list(replayed) == ["session", "outcome", "seats", "rounds", "ranks"]
    assert (replayed["outcome"], replayed["ranks"]) == ("complete", [1])
    assert list(replayed["seats"][0]) == ["name", "key"]
    # From 870, three totals lose 80, and the single wins 20.
    choices = {"total-4": 20, "total-14": 30, "total-15": 30, "single-4": 20}
    # Over all rolls they bring back 20×51×3, 30×13×15, 30×15×10 and 20×199, of 216×100.
    assert replayed["rounds"][4] == {
        "round": 5,
        "dice": [4, 5, 2],
        "winners": "big total-11 pair-2-4 pair-2-5 pair-4-5 single-2 single-4 single-5".split(),  # noqa: SIM905
        "seats": [
            {
                "choices": choices,
                "net": -60,
                "points": 810,
                "ways_to_lead": 216,
                "average_net": -19.49,
            }
        ],
    }


@pytest.mark.parametrize("name", ["aborted", "unfinished"])
def test_a_game_with_no_result_has_rounds_but_no_ranks(name):
    replayed = api.replay(sample(name))
    assert (replayed["outcome"], len(replayed["rounds"]), replayed["ranks"]) == (name, 2, None)


def test_hostile_names_stay_text_in_csv(hostile):
    rows = list(csv.DictReader(io.StringIO(report.as_csv(hostile))))
    assert [row["name"] for row in rows] == [
        *("'=1+1", "\ufffd[2J\ufffd]0;x\ufffd", "\ufffdevil", "' @SUM(A1)"),
        *("a;'=1+1", 'x",\ufffd-1', "'+1", "'-1"),
    ]


def test_hostile_names_stay_text_in_a_terminal(hostile):
    for form in (report.as_text, report.as_json, report.as_csv):
        assert all(line == harmless(line) for line in form(hostile).split("\n"))
    assert [seat["name"] for seat in json.loads(report.as_json(hostile))["seats"]] == HOSTILE


def test_the_dice_story_goes_from_salts_through_bytes_to_faces():
    game = api.read(sample("eight-seats"))
    played = game.rounds[0]
    story = "\n".join(checks.dice_story(played))
    assert all(part in story for part in (*played.salts, played.digest, "dice are 2-1-1"))
    assert f"Byte {played.digest[:2]} is {int(played.digest[:2], 16)}" in story
    skipping = replace(played, drawn=(253, 7))
    assert checks.dice_story(skipping)[-3:-1] == [
        "Byte fd is 253: over 251, so it is skipped.",
        "Byte 07 is 7: 7 mod 6, plus 1, gives a 2.",
    ]


def test_a_rounds_checks_claim_no_more_than_was_checked():
    def words(name, number):
        return " ".join(checks.round_checks(api.read(sample(name)), number))

    assert "receipt" in words("eight-seats", 5) and "receipt" not in words("eight-seats", 4)
    assert "proves nothing about luck" in words("solo", 1)


@pytest.mark.parametrize(
    ("spread", "freedom", "tail"),
    [(11.070, 5, 0.05), (15.086, 5, 0.01), (24.996, 15, 0.05), (14.339, 15, 0.5), (0, 15, 1)],
)
def test_the_chi_square_tail_matches_the_textbook_table(spread, freedom, tail):
    assert chi_square_tail(spread, freedom) == pytest.approx(tail, abs=1e-4)


def test_a_small_sample_is_not_judged_and_a_loaded_die_is_noticed():
    ways = Counter(map(sum, ROLLS))
    shares = {total: count / 216 for total, count in ways.items()}
    assert Distribution({total: 4 * count for total, count in ways.items()}, shares).chance is None
    assert Distribution(
        {t: 5 * count for t, count in ways.items()}, shares
    ).chance == pytest.approx(1)
    loaded = {1: 100, 2: 100, 3: 100, 4: 100, 5: 100, 6: 200}
    assert Distribution(loaded, dict.fromkeys(loaded, 1 / 6)).chance < 0.001
