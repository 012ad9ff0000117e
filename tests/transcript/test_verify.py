import re

import pytest
from msgspec.structs import replace

from lantern.protocol import records
from lantern.protocol.messages import Abort, Commit, Lock, Receipt, Reveal, sign
from lantern.protocol.snapshot import Outcome, Reason
from lantern.transcript.verify import check_bytes
from tests.samples import EXIT_CODES, sample
from tests.transcript.edits import at, changed, joined, others, places, records_of
from tools.simulation.faults import Fault, Kind
from tools.simulation.table import HASH, Table, play


def is_complete(verdict):
    return verdict.exit_code == 0 or (verdict.game and verdict.game.outcome is Outcome.COMPLETE)


@pytest.mark.parametrize(("name", "code"), EXIT_CODES.items())
def test_each_frozen_sample_keeps_its_verdict(name, code):
    assert check_bytes(sample(name).read_bytes()).exit_code == code


@pytest.mark.parametrize("seats", range(1, 9))
def test_a_transcript_gives_back_the_game_that_was_played(seats):
    played = play(seats, seats)
    verdict = check_bytes(played.transcripts[-1])
    assert (verdict.exit_code, verdict.game) == (0, played.games[0])


@pytest.mark.parametrize(
    "data",
    [
        sample("solo").read_bytes(),
        play(5, 3).transcripts[0],
        play(5, 3, Fault(Kind.FALSE_REVEAL, 2, 2)).transcripts[0],
    ],
    ids=["solo", "three-seats", "aborted"],
)
@pytest.mark.slow
def test_changing_any_one_value_exits_1_or_for_the_format_version_2(data):
    for line, record in enumerate(records_of(data), 1):
        for path in places(record):
            for value in others(at(record, path)):
                verdict = check_bytes(changed(data, line, path, value))
                where = (line, path, value)
                assert verdict.exit_code == (2 if path == ("triad-lantern",) else 1), where
                assert not is_complete(verdict), where
                if line > 1:
                    assert verdict.failure.line == line, where


def test_no_field_can_be_left_out():
    data = sample("aborted").read_bytes()
    for line in (1, 2, 5, 8, 11, 14, data.count(b"\n")):
        for path in places(records_of(data)[line - 1]):
            everything = records_of(data)
            del at(everything[line - 1], path[:-1])[path[-1]]
            # Which messages of the unfinished step had arrived is the one thing nobody signs.
            expected = 3 if path[:-1] == ("held",) else 2 if path == ("triad-lantern",) else 1
            assert check_bytes(joined(everything)).exit_code == expected, (line, path)


def test_no_removal_repeat_or_swap_of_lines_verifies():
    lines = play(6, 2).transcripts[0].splitlines(keepends=True)
    last = len(lines) - 1
    for i in range(len(lines)):
        removed = check_bytes(b"".join(lines[:i] + lines[i + 1 :]))
        assert removed.exit_code == {0: 2, last: 3}.get(i, 1)
        repeated = check_bytes(b"".join(lines[: i + 1] + lines[i:]))
        assert repeated.exit_code == 1 and not is_complete(repeated)
        for j in range(i):
            swapped = list(lines)
            swapped[i], swapped[j] = lines[j], lines[i]
            assert check_bytes(b"".join(swapped)).exit_code == (1 if j else 2)


@pytest.mark.parametrize(
    ("line", "kind", "fields", "number", "check"),
    [
        (5, Commit, {"session": HASH}, 1, "session"),
        (7, Lock, {"commitments": (HASH, HASH)}, 1, "lock"),
        (9, Reveal, {"salt": HASH}, 1, "reveal"),
        (9, Reveal, {"choices": {"big": 10}}, 1, "reveal"),
        (40, Receipt, {"chain": HASH}, None, "receipt"),
        (40, Receipt, {"points": (1000, 9000)}, None, "receipt"),
    ],
)
def test_a_wrong_message_fails_though_its_seat_signed_it(line, kind, fields, number, check):
    table = Table(2).play(5)
    lines = table.transcripts[0].splitlines(keepends=True)
    lines[line - 1] = records.line(
        sign(table.keys[1], replace(table.said(1, kind)[0].body, **fields))
    )
    failure = check_bytes(b"".join(lines)).failure
    assert (failure.line, failure.round, failure.seat, failure.check) == (line, number, 1, check)


def test_the_message_gives_line_round_and_check_and_only_the_failure_gives_the_seat():
    data = Table(2).play(5).transcripts[0]
    for line, path, check, rounds in [
        (16, ("body", "choices", "small"), "signature", 1),
        (17, ("points", 1), "roll", 2),
        (16, ("body", "seat"), "order", 1),
    ]:
        verdict = check_bytes(changed(data, line, path, 0))
        assert f"line {line}, round 2: {check} check" in verdict.message
        assert (verdict.failure.seat, len(verdict.game.rounds)) == (1, rounds)
        assert not re.search(r"Bo|Ana|seat \d", verdict.message)


@pytest.mark.parametrize("name", ["solo", "aborted"])
@pytest.mark.parametrize("more", [b'{"body"', b'{"type": 1}', b'{"type":"roll"'])
def test_no_record_may_follow_the_end(name, more):
    verdict = check_bytes(sample(name).read_bytes() + more)
    assert (verdict.exit_code, verdict.failure.check) == (1, "end")
    assert verdict.game.outcome is Outcome.UNFINISHED


def test_an_end_record_is_held_to_its_rules():
    table = Table(3).play(1)
    before = Table(3).settle().transcripts[0]
    a, b, c = (table.said(seat, Commit)[0] for seat in table.seats)
    abort = sign(table.keys[1], Abort(table.id, 1, Reason.LEFT, 1, ()))

    def code(held, ended_by=abort, start=before):
        return check_bytes(start + records.line(records.End(held, ended_by))).exit_code

    assert code(()) == code((a, c)) == 3
    assert code((c, a)) == code((a, a)) == code((a, b, c)) == code((abort,)) == 1
    assert code((table.said(0, Lock)[0],)) == code((), ended_by=a) == 1
    assert code((b,), start=before + records.line(a)) == 1
    assert check_bytes(before + records.line(abort)).exit_code == 1
