"""The second verifier and the game's own reach the same verdict on every file.

Alterations are tried in full on a solo game and sampled on the others. Set EVERY_ALTERATION=1 to
try them all, on 1 to 8 seats.
"""

import ast
import copy
import os
import re
import subprocess
import sys
from functools import cache
from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest

from lantern import api
from lantern.rules.predictions import PREDICTIONS, ROLLS
from tests.samples import EXIT_CODES, sample
from tests.transcript.agreement import agreed
from tests.transcript.edits import at, changed, joined, others, places, records_of
from tests.transcript.forgery import KEYS, PUBLIC, charter, ended, forge, sign
from tests.transcript.test_reader import INVALID, SPELLINGS, UNREADABLE, mangled
from tools import second_verifier
from tools.simulation.faults import LEAVING, Fault, Kind
from tools.simulation.table import play

pytestmark = pytest.mark.slow

SCRIPT = Path(second_verifier.__file__)
SEATS = range(1, 9)
HONEST = forge()


@cache
def complete(seats):
    return play(seats, seats=seats).transcripts[0]


def some(cases, seats):
    cases = list(cases)
    if seats == 1 or os.environ.get("EVERY_ALTERATION"):
        return cases
    return Random(seats).sample(cases, min(len(cases), 20))


def changes(value):
    return [(path, other) for path in places(value) for other in others(at(value, path))]


def replaced(value, path, other):
    value = copy.deepcopy(value)
    at(value, path[:-1])[path[-1]] = other
    return value


@pytest.mark.parametrize("seats", SEATS)
def test_a_generated_game_is_complete_with_the_dice_and_points_of_its_replay(seats):
    assert agreed(complete(seats)) == 0
    rounds = api.replay(complete(seats))["rounds"]
    verdict = second_verifier.verify(complete(seats))
    assert verdict.dice == [each["dice"] for each in rounds]
    assert verdict.points == [seat["points"] for seat in rounds[-1]["seats"]]


@pytest.mark.parametrize("kind", [*LEAVING, Kind.KILL, *(kind for kind in Kind if kind.cheats)])
def test_every_cheat_and_leaver_leaves_files_that_both_accept(kind):
    """tests/simulation has them agree on the files of every other fault."""
    sizes = SEATS if os.environ.get("EVERY_ALTERATION") else (3, 1 + list(Kind).index(kind) % 8)
    codes = set()
    for seats in sizes:
        fault = Fault(kind, seat=min(1, seats - 1), round=3)
        files = set(play(seats, seats=seats, fault=fault).transcripts) - {b""}
        codes |= set(map(agreed, files))
    assert codes <= {0, 3} and (3 in codes) == (kind is not Kind.REPEAT)


@pytest.mark.parametrize("seats", SEATS)
def test_no_game_with_one_value_changed_is_accepted(seats):
    data = complete(seats)
    numbered = enumerate(records_of(data), 1)
    cases = [(line, *change) for line, record in numbered for change in changes(record)]
    for line, path, other in some(cases, seats):
        expected = 2 if path == ("triad-lantern",) else 1
        assert agreed(changed(data, line, path, other)) == expected, (line, path, other)


@pytest.mark.parametrize("seats", SEATS)
def test_no_game_with_a_line_removed_repeated_or_swapped_is_complete(seats):
    lines = complete(seats).splitlines(keepends=True)
    for n in some(range(len(lines)), seats):
        expected = {0: 2, len(lines) - 1: 3}.get(n, 1)
        assert agreed(b"".join(lines[:n] + lines[n + 1 :])) == expected, n
        assert agreed(b"".join(lines[: n + 1] + lines[n:])) == 1, n
    for a, b in some(combinations(range(len(lines)), 2), seats):
        swapped = list(lines)
        swapped[a], swapped[b] = lines[b], lines[a]
        assert agreed(b"".join(swapped)) == (1 if a else 2), (a, b)


@pytest.mark.parametrize("seats", SEATS)
def test_a_game_cut_short_is_unfinished(seats):
    data = complete(seats).rstrip()
    breaks = [found.start() for found in re.finditer(b"\n", data)]
    for length in some([end + more for end in breaks for more in (-1, 0, 1, 2, 5, 90)], seats):
        assert agreed(data[:length]) == (2 if length < breaks[0] else 3), length


@pytest.mark.parametrize("kind", [Kind.WITHHOLD_REVEAL, Kind.FALSE_REVEAL, Kind.TWO_COMMITMENTS])
def test_no_end_record_with_one_value_changed_is_accepted(kind):
    data = play(1, seats=3, fault=Fault(kind, seat=1, round=1)).transcripts[0]
    records = records_of(data)
    assert records[-1]["type"] == "end"
    for path, other in changes(records[-1]):
        assert agreed(changed(data, len(records), path, other)) == 1, (path, other)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_another_spelling_changes_nothing(spelling):
    for name, code in EXIT_CODES.items():
        assert agreed(SPELLINGS[spelling](sample(name).read_bytes())) == code
    assert agreed(SPELLINGS[spelling](changed(complete(2), 4, ("body", "seat"), 1))) == 1


@pytest.mark.parametrize("name", UNREADABLE | INVALID)
def test_both_refuse_bad_input_alike(name):
    assert agreed((UNREADABLE | INVALID)[name][0]) == (2 if name in UNREADABLE else 1)


def test_both_judge_mangled_files_alike():
    files = [complete(1), SPELLINGS["jq"](complete(1)), ended(HONEST[:3], HONEST[3:4])]
    codes = {agreed(mangled(Random(seed), data)) for data in files for seed in range(300)}
    assert codes >= {1, 2, 3}


def test_the_test_vectors_hold():
    verdict = second_verifier.verify(joined(HONEST))
    assert agreed(joined(HONEST)) == 0
    assert verdict.dice == [[4, 3, 1], [3, 5, 4], [3, 3, 2], [4, 5, 1], [1, 6, 3]]
    assert verdict.points == [1010, 1000]
    assert second_verifier.draw(b"\xff" * 32) == [4, 6, 3]


def test_the_pay_tables_agree_on_every_roll():
    for roll in ROLLS:
        expected = [(each.id, each.multiple(roll) or -1) for each in PREDICTIONS]
        assert list(second_verifier.multiples(list(roll)).items()) == expected


def test_a_valid_signature_does_not_save_a_false_message():
    bodies = [record["body"] for record in HONEST if record.get("type") == "signed"]
    for body in (each for each in bodies if each.get("round", 2) == 2):
        for path, other in changes(body):
            false = replaced(body, path, other)
            records = forge(
                lie=lambda said, true=body, false=false: false if said == true else said
            )
            assert agreed(joined(records)) == 1, false


@pytest.mark.parametrize(
    ("choices", "code"),
    [
        ({"any-triple": 100}, 0),
        ({"small": 110}, 1),
        ({"small": 60, "big": 50}, 1),
        ({"small": 15}, 1),
        ({"small": 0}, 1),
        ({"small": -10}, 1),
        ({"total-3": 10}, 1),
        ({"pair-2-1": 10}, 1),
    ],
)
def test_a_committed_draft_must_be_legal(choices, code):
    assert agreed(joined(forge(choices=choices))) == code


@pytest.mark.parametrize(
    ("path", "value", "code"),
    [
        (("limits",), None, 0),
        (("limits", "peer"), 2**31 - 1, 0),
        (("limits", "peer"), 2**31, 1),
        (("limits", "peer"), 0, 1),
        (("protocol",), 2, 1),
        (("protocol",), True, 1),
        (("rules",), "other", 1),
        (("seats", 0, "name"), "\U0001f3b2" * 24, 0),
        (("seats", 0, "name"), '\0\x1b\x7f\n"\\\u2028\uffff{[', 0),
        (("seats", 0, "name"), "x" * 25, 1),
        (("seats", 0, "name"), "", 1),
        (("seats", 0, "nonce"), "A0" * 32, 1),
        (("seats", 0, "key"), "02" + "00" * 31, 1),
    ],
)
def test_a_signed_charter_must_have_its_shape(path, value, code):
    assert agreed(joined(forge(terms=replaced(charter(), path, value)))) == code


def test_one_key_cannot_take_two_seats():
    terms = replaced(charter(), ("seats", 1, "key"), PUBLIC[0])
    assert agreed(joined(forge(terms=terms, keys=[KEYS[0]] * 2))) == 1


def test_an_end_record_stands_only_before_a_step_and_holds_only_part_of_it():
    for n in range(1, len(HONEST) + 1):
        due = n < len(HONEST) and HONEST[n].get("body", {}).get("seat") == 0
        assert agreed(ended(HONEST[:n])) == (3 if due else 1), n
        if due:
            mine, theirs = HONEST[n : n + 2]
            assert [agreed(ended(HONEST[:n], [one])) for one in (mine, theirs)] == [3, 3]
            assert agreed(ended(HONEST[:n], [mine, theirs])) == 1
            assert agreed(ended(HONEST[:n], [HONEST[n - 1]])) == 1


def test_held_messages_are_in_seat_order():
    terms = charter()
    terms["seats"].append({"key": PUBLIC[2], "name": "Bo", "nonce": "a2" * 32})
    header, *accepts = forge(terms=terms)[:3]
    for a, b in product(range(2), repeat=2):
        assert agreed(ended([header], [accepts[a], accepts[b]])) == (3 if a < b else 1)


def test_an_abort_must_be_authentic_but_its_evidence_need_not_be():
    start, forged = HONEST[:3], sign(HONEST[3]["body"] | {"seat": 7}, KEYS[2])
    assert agreed(ended(start, about=None, evidence=[forged] * 9)) == 3
    assert agreed(ended(start, evidence=[forged] * 10)) == 1
    assert agreed(ended(start, evidence=[records_of(ended(start))[-1]["abort"]])) == 1
    for wrong in ({"about": 2}, {"seat": 1}, {"seat": 2}, {"session": "0" * 64}, {"reason": "x"}):
        assert agreed(ended(start, **wrong)) == 1, wrong


def test_quoted_evidence_of_any_shape_is_judged_alike():
    codes = set()
    for quoted in (HONEST[n] for n in (1, 3, 5, 7, -1)):
        for path, other in changes(quoted["body"]):
            false = sign(replaced(quoted["body"], path, other), KEYS[0])
            codes.add(agreed(ended(HONEST[:7], evidence=[false])))
    assert codes == {1, 3}


@pytest.mark.parametrize(
    ("more", "code"),
    [
        *((text, 1) for text in (b'{"body"', b'{ "type": 1}', b'{"held":' + b"[" * 15)),
        (b'Ana {"a": 1}\n' + joined(HONEST[-1:]), 1),
        (b'{"held":' + b"[" * 16, 2),
    ],
)
def test_no_record_may_follow_the_end(more, code):
    assert agreed(joined(HONEST) + more) == agreed(ended(HONEST[:3]) + more) == code


@pytest.mark.parametrize("text", [b"Ana {}", b"Ana { }\n", b":-{", b'{"mood": 1}', b'{"oops'])
def test_other_text_after_the_end_is_skipped_whatever_its_braces(text):
    assert (agreed(joined(HONEST) + text), agreed(ended(HONEST[:3]) + text)) == (0, 3)
    assert api.verify(joined(HONEST) + text).skipped_lines == (len(HONEST) + 1,)


def test_it_imports_only_the_standard_library_and_cryptography():
    imported = set()
    for node in ast.walk(ast.parse(SCRIPT.read_bytes())):
        if isinstance(node, ast.Import):
            imported |= {alias.name.split(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add("." * node.level + (node.module or "").split(".")[0])
    assert imported - sys.stdlib_module_names == {"cryptography"}


@pytest.mark.parametrize(
    ("names", "code"),
    [
        (["complete"], 0),
        (["complete", "aborted"], 3),
        (["aborted", "absent-\u202e\x1b\n", "complete"], 2),
        (["absent", "invalid", "aborted"], 1),
    ],
)
def test_a_copy_prints_a_plain_line_a_file_and_exits_with_the_gravest_code(tmp_path, names, code):
    (tmp_path / "check.py").write_bytes(SCRIPT.read_bytes())
    (tmp_path / "complete").write_bytes(joined(HONEST))
    (tmp_path / "aborted").write_bytes(ended(HONEST[:3]))
    (tmp_path / "invalid").write_bytes(joined(HONEST * 2))
    command = [sys.executable, "-I", "check.py", *names]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (code, "")
    for name, line in zip(names, done.stdout.splitlines(), strict=True):
        assert line.isascii() and line.isprintable()
        assert line.split(": ")[1].startswith("unreadable" if "absent" in name else name)
