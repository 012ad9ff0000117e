"""`lantern compare`: its evidence, its exit codes, and the sentence that it ends with."""

import re
from functools import cache

import pytest

from tests.samples import sample
from tests.transcript.edits import changed, joined, records_of, save
from tests.transcript.forgery import Anyone, ended, forge, sign, with_weak_seat
from tools.simulation.faults import Fault, Kind
from tools.simulation.table import play

# The game of the protocol's test vectors.
RECORDS = forge()
GAME = joined(RECORDS)
WON = "Ana won with 1,010 points"
EDITED = changed(GAME, 10, ("points", 1), 2000)
CY = "Cy (badge "


@cache
def copies(kind, victims=None):
    return play(3, 3, Fault(kind, seat=2, round=2, victims=victims)).transcripts[:2]


@pytest.fixture
def compare(run, tmp_path):
    def compare(*contents):
        code, out, _ = run("compare", *save(tmp_path, contents))
        return code, out.splitlines()[-1], out

    return compare


@pytest.mark.parametrize(
    ("contents", "code", "ruling"),
    [
        ([GAME, GAME.decode().encode("utf-16")], 0, f"A and B agree that {WON}."),
        (
            [EDITED, GAME],
            1,
            f"A was damaged or changed after the game; B is sound, and says that {WON}.",
        ),
        ([GAME, b"hello"], 2, f"B can’t be read; A is sound, and says that {WON}."),
        (
            [GAME, joined(RECORDS[:-1])],
            3,
            f"A has every receipt, so its result stands: {WON}; B stops early.",
        ),
        (
            [ended(RECORDS[:-2], RECORDS[-2:-1]), GAME, EDITED, GAME],
            1,
            "C was damaged or changed after the game; B and D have every receipt, "
            f"so their result stands: {WON}; A stops early.",
        ),
        (
            [ended(RECORDS[:3]), joined(RECORDS[:10])],
            3,
            "No copy has a result; nobody is proven to have cheated.",
        ),
        (
            [EDITED, b""],
            1,
            "A was damaged or changed after the game; B can’t be read; "
            "no sound copy is left to believe.",
        ),
        (
            [GAME, sample("solo").read_bytes()],
            1,
            "These are different games, so believe the one whose whole code the table showed.",
        ),
    ],
    ids=["same", "edited", "unreadable", "short", "table", "no-result", "none-sound", "different"],
)
def test_it_ends_with_a_ruling(compare, contents, code, ruling):
    assert compare(*contents)[:2] == (code, ruling)


@pytest.mark.parametrize(
    ("line", "path", "value", "says"),
    [
        (8, ("body", "choices", "small"), 30, "30 on Small; the sound ones say 20 on Small."),
        (8, ("body", "choices"), {"small": 20}, "nothing; the sound ones say 10 on Double 4."),
        (9, ("body", "choices", "x-1"), 10, "10 on x-1; the sound ones say nothing."),
        (10, ("dice", 0), 6, "6-3-1; the sound ones say 4-3-1."),
        (10, ("points", 1), 2000, "2,000 points; the sound ones say 1,000."),
        (39, ("body", "points", 0), 1, "1 point; the sound ones say 1,010."),
        (1, ("charter", "seats", 0, "name"), "Eve", "Eve; the sound ones say Ana."),
        (8, ("body", "salt"), "0" * 64, None),
        (8, ("body", "seat"), 7, None),
        (8, ("body", "round"), 2, None),
    ],
)
def test_a_changed_copy_is_told_what_the_sound_ones_say(compare, line, path, value, says):
    code, _, out = compare(changed(GAME, line, path, value), GAME, GAME)
    assert (code, re.findall("his copy says (.*)", out)) == (1, [says] if says else [])


def test_a_sound_copy_of_another_game_does_not_outrank_a_damaged_one(compare):
    assert "different games" in compare(EDITED, sample("solo").read_bytes())[1]


def test_a_shorter_copy_is_told_where_it_parts(compare):
    assert "agree up to the round 2 commit" in compare(GAME, joined(RECORDS[:10]))[2]


def test_honest_copies_of_a_false_reveal_agree_and_name_the_cheat(compare):
    first, second = copies(Kind.FALSE_REVEAL)
    code, ruling, _ = compare(first, second)
    assert first != second and code == 1
    assert ruling.startswith(f"A and B agree that the game has no result; {CY}")
    assert ruling.endswith("is proven at fault, by a false reveal.")


@pytest.mark.parametrize("kind", [Kind.FALSE_REVEAL, Kind.FALSE_RECEIPT])
@pytest.mark.parametrize("other", ["same", "short", "unreadable"])
def test_a_proven_cheat_exits_1_whatever_the_other_copy(compare, kind, other):
    proof = copies(kind, frozenset({0}))[0]
    others = {"same": proof, "short": joined(records_of(proof)[:4]), "unreadable": b""}
    code, ruling, _ = compare(proof, others[other])
    assert (code, "proven at fault" in ruling) == (1, True)


def test_two_commitments_name_their_seat_and_show_both_signatures(compare):
    files = copies(Kind.TWO_COMMITMENTS, frozenset({1}))
    code, ruling, out = compare(*files)
    assert code == 1 and CY in ruling and "two versions of its round 2 commit" in ruling
    assert out.count("signed two versions") == 1
    # The header, three accepts, a round of ten lines, and two other commits come before.
    signatures = {records_of(data)[16]["signature"] for data in files}
    assert len(signatures) == 2 and all(signature in out for signature in signatures)


def test_a_conflict_that_one_file_only_quotes_is_found(compare):
    code, ruling, _ = compare(*copies(Kind.FALSE_RECEIPT, frozenset({1})))
    assert code == 1 and CY in ruling and "two versions of its receipt" in ruling


def test_two_complete_games_of_one_session_leave_no_result(compare):
    code, ruling, _ = compare(GAME, joined(forge(choices={"big": 10})))
    assert code == 1 and ruling.startswith("The complete copies differ, so no result stands; Ana")


def test_two_versions_under_a_weak_key_accuse_nobody(compare):
    records = with_weak_seat()[:5]
    framed = sign(records[4]["body"] | {"commitment": "0" * 64}, Anyone)
    code, ruling, out = compare(joined(records), joined([*records[:4], framed]))
    assert code == 1 and "prove nothing" in ruling
    assert "Zoë" not in out and "at fault" not in out


def test_a_folder_is_a_whole_tables_copies(run, tmp_path):
    save(tmp_path, [GAME] * 3)
    (tmp_path / "notes.txt").write_text("hello")
    code, out, _ = run("compare", tmp_path)
    assert code == 0 and out.endswith(f"A, B and C agree that {WON}.\n")


@pytest.mark.parametrize("count", [0, 1, 27])
def test_too_few_or_too_many_files_are_refused(run, tmp_path, count):
    save(tmp_path, [GAME] * count)
    assert run("compare", tmp_path) == (2, "", f"Compare takes 2 to 26 files, and found {count}.\n")


def test_the_text_report_shows_the_round_that_failed(run, tmp_path):
    [path] = save(tmp_path, copies(Kind.FALSE_REVEAL)[:1])
    failed = run("replay", path, "--text")[1].partition("Round 2: not rolled\n")[2].splitlines()
    assert failed[:2] == [
        f"  Passed: Every seat signed its round 2 {s}." for s in ("commit", "lock")
    ]
    assert failed[2].startswith(f"  Failed: The reveal of {CY}")
    assert "fails the reveal check: the choices and salt do not match" in failed[2]
