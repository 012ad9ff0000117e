import csv
import io
import json
from collections import Counter
from dataclasses import replace
from unittest.mock import patch

import pytest

from lantern import api
from lantern.protocol.keys import badge
from lantern.protocol.names import harmless
from lantern.rules.draft import Draft
from lantern.rules.predictions import ROLLS
from lantern.transcript import checks, report
from lantern.transcript.stats import Distribution, Sample, chi_square_tail
from tests.samples import sample
from tools.simulation.faults import Fault, Kind
from tools.simulation.table import Table, play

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


def bos_game():
    """On 2-2-5, Bo wins 20 on Two and 80 on Double 2, and loses 10 on Big. Ana sits out."""
    table = Table(2)
    with patch("lantern.protocol.dice.roll", lambda block: ((2, 2, 5), ())):
        for number in range(5):
            table.settle().act(0, "confirm", Draft())
            backed = {"single-2": 10, "double-2": 10, "big": 10} if number == 0 else {}
            table.act(1, "confirm", Draft.of(backed))
        return table.settle()


def test_the_text_report_of_a_result_puts_the_winner_first():
    table = bos_game()
    game, (ana, bo) = table.game(0), (badge(player.key) for player in table.players)
    text = report.as_text(game).split("\n")
    assert text[:15] == [
        f"Session {game.code} (complete)",
        f"Id {table.id}",
        "",
        f"Seat 0  badge {ana}  Ana",
        f"Seat 1  badge {bo}  Bo",
        "",
        "Round 1: 2-2-5, total 9",
        "  Winners: Small, Double 2, Total 9, Pair 2 and 5, Single 2, Single 5",
        "      +0 net   1000 points  Ana",
        "            sat the round out",
        "     +90 net   1090 points  Bo",
        "             10 on Big             -10",
        "             10 on Double 2        +80",
        "             10 on Single 2        +20",
        "",
    ]
    assert text[-5:] == ["", "Result", "  1.   1090 points  Bo", "  2.   1000 points  Ana", ""]


@pytest.mark.parametrize(
    ("number", "lines"),
    [(2, ["", "Round 2: not rolled", "  Passed: A.", "  Failed: B."]), (1, ["  Failed: B."])],
)
def test_the_text_report_tells_of_a_failed_round_after_those_that_were_rolled(number, lines):
    game = Table(2).play(1).game(0)
    *rolled, _, _, _ = report.as_text(game).split("\n")
    text = report.as_text(game, checks.FailedRound(number, ["A."], "B.")).split("\n")
    assert text == [*rolled, *lines, "", "No result. The file stops here.", ""]


def test_the_text_report_of_an_abort_gives_its_explanation():
    table = play(1, 2, Fault(Kind.LEAVE, 1))
    assert table.brief(report.as_text(table.game(0))).endswith("No result. BO left the table.\n")


def test_the_json_report_is_indented_for_people_to_read():
    text = report.as_json(bos_game().game(0))
    assert text.startswith('{\n  "session": ') and text.endswith("\n}\n")


@pytest.mark.parametrize(("delimiter", "name"), [(",", "a;'=1,-2"), (";", "a;'=1,'-2")])
def test_a_csv_row_guards_whatever_a_spreadsheet_might_split_at(delimiter, name):
    table = Table(1, names=["a;=1,-2"]).play(1)
    _, row = csv.reader(io.StringIO(report.as_csv(table.game(0), delimiter)), delimiter=delimiter)
    assert (row[8], row[10], row[13]) == (name, "small:10", "")


def test_the_chance_is_pearsons():
    # Ten expected of each face: (25 + 25 + 1 + 1 + 1 + 1) / 10 = 5.4, with five degrees of freedom.
    counts = dict(zip(range(1, 7), (15, 5, 11, 9, 11, 9), strict=True))
    assert Distribution(counts, dict.fromkeys(counts, 1 / 6)).chance == pytest.approx(
        0.369, abs=1e-3
    )


def test_a_session_counts_once_by_its_longest_copy():
    game, rolls = bos_game().game(0), Sample()
    other_dice = replace(game.rounds[0], dice=(6, 6, 6))
    for rounds in (other_dice,), game.rounds, (other_dice,):
        rolls.add(replace(game, rounds=rounds))
    assert (rolls.sessions, rolls.totals.counts[9], rolls.faces.counts[2]) == (1, 5, 10)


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
