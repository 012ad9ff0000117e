"""Each way for a file to fail: its line, its round, its seat, its check and its words.

In a game of two, lines 2 and 3 accept, each round takes seven lines, and 39 and 40 are receipts.
"""

import copy
import errno
from pathlib import Path
from unittest.mock import Mock

import pytest

from lantern.protocol.keys import badge
from lantern.transcript import reader
from lantern.transcript.verify import charter_in, charter_of, check_bytes, check_file
from tests.transcript.edits import changed, joined
from tests.transcript.forgery import KEYS, PUBLIC, ended, forge, sign

RECORDS = forge()
GAME, ROLL = joined(RECORDS), RECORDS[9]
OTHER = "5a" * 32
ADVICE = "Pasting or packing a game can do this: ask for the .jsonl file itself, unpacked."


def without(line):
    return joined(RECORDS[: line - 1] + RECORDS[line:])


def instead(line, record):
    return joined([*RECORDS[: line - 1], record, *RECORDS[line:]])


def resigned(line, **changes):
    body = RECORDS[line - 1]["body"]
    return instead(line, sign(body | changes, KEYS[body["seat"]]))


def spoiled(record):
    return copy.deepcopy(record) | {"signature": OTHER * 2}


def ended_by(record):
    return joined([*RECORDS[:3], {"type": "end", "held": [], "abort": record}])


FAILURES = {
    "line 10, round 1, seat None: order: the round's roll is missing": without(10),
    "line 10, round 1, seat None: roll: the roll is numbered 2": changed(GAME, 10, ("round",), 2),
    f"line 10, round 1, seat None: roll: the salts give the dice {ROLL['dice']}, not these": (
        changed(GAME, 10, ("dice", 0), ROLL["dice"][0] % 6 + 1)
    ),
    "line 10, round 1, seat None: roll: these are not the predictions that the dice make win": (
        changed(GAME, 10, ("winners",), [])
    ),
    f"line 10, round 1, seat 1: roll: the points come to {ROLL['points']}, not these": (
        changed(GAME, 10, ("points", 1), 5)
    ),
    f"line 17, round 2, seat None: roll: the points come to {RECORDS[16]['points']}, not these": (
        changed(GAME, 17, ("points",), RECORDS[16]["points"][:1])
    ),
    "line 5, round 1, seat 1: order: this is not the round 1 commit that is due": without(5),
    "line 2, round None, seat 0: order: this is not the accept that is due": without(2),
    "line 4, round 1, seat 0: order: this is not the round 1 commit that is due": (
        instead(4, RECORDS[5])
    ),
    "line 11, round 2, seat 0: order: this is not the round 2 commit that is due": without(11),
    "line 6, round 1, seat 0: order: a seat's round 1 lock is missing": instead(6, ROLL),
    "line 5, round 1, seat 1: order: a seat's round 1 commit is missing": ended(RECORDS[:4]),
    "line 5, round 1, seat 1: signature: the signature does not fit this commit": (
        instead(5, spoiled(RECORDS[4]))
    ),
    "line 3, round None, seat 1: session: "
    "the message and the header's charter are not of the same session": resigned(3, session=OTHER),
    "line 7, round 1, seat 1: lock: the lock does not list this round's commitments": (
        resigned(7, commitments=[])
    ),
    "line 8, round 1, seat 0: reveal: the choices and salt do not match the commitment": (
        resigned(8, salt=OTHER)
    ),
    "line 8, round 1, seat 0: draft: there is no prediction called 'odd'": (
        joined(forge(choices={"odd": 10}))
    ),
    "line 40, round None, seat 1: receipt: the receipt does not match the five rounds": (
        resigned(40, chain=OTHER)
    ),
    "line 41, round None, seat None: end: something follows the end of the session": (
        joined([*RECORDS, ROLL])
    ),
    "line 4, round 1, seat None: end: a second game begins here, and a file holds only one": (
        instead(4, RECORDS[0])
    ),
    "line 4, round 1, seat None: end: the held messages are not part of one step, in seat order": (
        ended(RECORDS[:3], held=RECORDS[3:5])
    ),
    "line 4, round 1, seat None: end: the session is ended by something other than an abort": (
        ended_by(RECORDS[3])
    ),
    "line 4, round 1, seat 1: signature: the signature does not fit this commit": (
        ended(RECORDS[:3], held=[spoiled(RECORDS[4])])
    ),
    "line 4, round 1, seat 1: order: this is not a missing round 1 commit": (
        ended(RECORDS[:3], held=[RECORDS[6]])
    ),
    "line 4, round 1, seat 1: signature: the signature does not fit this abort": (
        ended(RECORDS[:3], seat=1)
    ),
    "line 4, round 1, seat 0: seat: the message names a seat that is not in the charter": (
        ended(RECORDS[:3], about=2)
    ),
    "line 4, round 1, seat 0: syntax: the record is not valid JSON": (
        joined(RECORDS[:3]) + b'{"type" "roll"}\n'
    ),
    "line 4, round 1, seat 0: shape: a key is repeated": (
        joined(RECORDS[:3]) + b'{"type":1,"type":2}\n'
    ),
    "line 4, round 1, seat 0: shape: a number is too large, or not written as a whole number": (
        joined(RECORDS[:3]) + b'{"round":NaN}\n'
    ),
    "line 4, round 1, seat 0: shape: a string is not valid Unicode": (
        joined(RECORDS[:3]) + b'{"type":"\\ud800"}\n'
    ),
    "line 4, round 1, seat 0: shape: Invalid value 'x' - at `$.type`": (
        joined(RECORDS[:3]) + b'{"type":"x"}\n'
    ),
    "line 2, round None, seat None: shape: Object missing required field `charter`": (
        b'\n{"triad-lantern":1}\n'
    ),
}


@pytest.mark.parametrize(("told", "data"), FAILURES.items(), ids=list(FAILURES))
def test_a_failure_says_where_and_what(told, data):
    verdict = check_bytes(data)
    at = verdict.failure
    assert f"line {at.line}, round {at.round}, seat {at.seat}: {at.check}: {at.detail}" == told
    where = f"line {at.line}" + (f", round {at.round}" if at.round else "")
    assert verdict.exit_code == 1
    assert verdict.message == (
        f"Damaged or altered at {where}: {at.check} check: {at.detail}. {ADVICE}"
    )


def test_a_damaged_file_keeps_no_ending():
    game = check_bytes(ended(RECORDS[:10]) + joined([ROLL])).game
    assert (game.outcome, game.ending, len(game.rounds)) == ("unfinished", None, 1)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (GAME, "Complete and consistent."),
        (joined(RECORDS[:20]), "Consistent, but no result: it stops after 2 of 5 rounds."),
        (
            ended(RECORDS[:10], reason="session-limit", about=None),
            "Consistent, but no result: aborted after 1 of 5 rounds. Ana (badge {badge}) reports, "
            "without proof: “The game reached its time limit.”",
        ),
        (b"", "Unreadable: it is empty."),
        (b"hello", f"Unreadable: it is not a Triad Lantern transcript. {ADVICE}"),
        (
            b'{"triad-lantern":3}',
            "Unreadable: it is in the newer format 3: upgrade Triad Lantern to read it.",
        ),
    ],
    ids=["complete", "unfinished", "aborted", "empty", "other", "newer"],
)
def test_the_words_of_each_other_verdict(data, message):
    assert check_bytes(data).message == message.format(badge=badge(PUBLIC[0]))


@pytest.mark.parametrize(
    ("runs", "said"),
    [
        ([1], "line 1"),
        ([3, 1], "lines 1-3, 5"),
        ([1] * 6, "lines 1, 3, 5, 7, 9, 11"),
        ([1] * 7, "lines 1, 3, 5, 7, 9, 11 and more"),
    ],
)
def test_skipped_lines_are_listed_as_spans_up_to_six(runs, said):
    lines = GAME.splitlines(keepends=True)
    data = b"".join(b"hi\n" * run + line for run, line in zip(runs, lines, strict=False))
    verdict = check_bytes(data + b"".join(lines[len(runs) :]))
    assert verdict.message.endswith(f" Other text on {said} was skipped, and nobody signed it.")


def test_a_charter_is_read_from_a_header_alone(tmp_path):
    (tmp_path / "game").write_bytes(b"Here:\n" + joined(RECORDS[:1]) + b'{"type" broken')
    assert charter_in(tmp_path / "game").session == RECORDS[1]["body"]["session"]
    assert charter_in(tmp_path / "none") is None
    assert charter_of(b"hello") is charter_of(b'{"triad-lantern":1}') is None


def test_a_file_that_cannot_be_opened_says_why(tmp_path):
    def why(name):
        return check_file(tmp_path / name).message.removeprefix("Unreadable: it cannot be opened ")

    assert why("none") == "(No such file or directory)."
    assert why("a\0b") == "(the name is not a possible one)."


def test_a_file_one_byte_over_the_limit_is_refused_and_read_no_further(tmp_path):
    (tmp_path / "large").write_bytes(GAME.ljust(2 << 20))
    assert len(reader.load(tmp_path / "large")) == (1 << 20) + 1
    assert "over 1 MiB" in check_file(tmp_path / "large").message


def test_a_usual_cause_is_given_in_our_words_and_not_the_systems(monkeypatch):
    error = OSError(errno.ENOENT, "Datei nicht gefunden")
    monkeypatch.setattr(Path, "open", Mock(side_effect=error))
    assert "(No such file or directory)" in check_file("game.jsonl").message
