"""Transcripts as people pass them on, as crashes leave them, and as nobody should send them."""

import codecs
import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lantern.protocol.names import harmless
from lantern.protocol.snapshot import Outcome
from lantern.transcript.verify import check_bytes, check_file
from tests.samples import EXIT_CODES, sample
from tests.transcript.edits import changed, records_of

SOLO = sample("solo").read_bytes()
HEADER = SOLO[: SOLO.index(b"\n") + 1]


def rewritten(dump):
    def rewrite(data):
        whole, _, rest = data.rpartition(b"\n")
        return "".join(dump(record) + "\n" for record in records_of(whole)).encode() + rest

    return rewrite


def backwards(record):
    return json.loads(json.dumps(record), object_pairs_hook=lambda pairs: dict(reversed(pairs)))


unescaped = rewritten(lambda record: json.dumps(record, ensure_ascii=False))
SPELLINGS = {
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "cr": lambda data: data.replace(b"\n", b"\r"),
    "one-line": lambda data: data.replace(b"\n", b""),
    "bom": lambda data: codecs.BOM_UTF8 + data,
    "powershell": lambda data: (data.decode() + "\n").replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda data: codecs.BOM_UTF16_BE + unescaped(data).decode().encode("utf-16-be"),
    "utf-16-le-unmarked": lambda data: data.decode().encode("utf-16-le"),
    "utf-16-be-unmarked": lambda data: data.decode().encode("utf-16-be"),
    "blank-lines": lambda data: b"\n \n" + data.replace(b"\n", b"\n\n"),
    "trailing-spaces": lambda data: data.replace(b"\n", b" \t\n"),
    "zero-filled": lambda data: data + bytes(500),
    "reordered-keys": rewritten(lambda record: json.dumps(backwards(record))),
    "unescaped": unescaped,
    "escaped-ascii": lambda data: data.replace(b'"seat"', rb'"\u0073eat"'),
    "jq": rewritten(lambda record: json.dumps(record, indent=2, ensure_ascii=False)),
}


@pytest.mark.parametrize("name", EXIT_CODES)
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_another_spelling_gives_the_same_verdict_and_game(name, spelling):
    clean = sample(name).read_bytes()
    assert SPELLINGS[spelling](clean) != clean
    assert check_bytes(SPELLINGS[spelling](clean)) == check_bytes(clean)


def test_a_failure_in_a_pretty_printed_file_names_its_records_first_line():
    pretty = SPELLINGS["jq"](changed(SOLO, 6, ("dice", 0), 9))
    starts = [number for number, line in enumerate(pretty.splitlines(), 1) if line == b"{"]
    assert check_bytes(pretty).failure.line == starts[5]


@pytest.mark.parametrize("spelling", ["unescaped", "jq"])
def test_a_file_cut_anywhere_replays_as_far_as_it_goes(spelling):
    data, whole = SPELLINGS[spelling](SOLO).rstrip(), check_bytes(SOLO).game
    header_end = json.JSONDecoder().raw_decode(data.decode())[1]
    for length in [*range(header_end, header_end + 400), *range(header_end, len(data), 23)]:
        verdict = check_bytes(data[:length])
        assert (verdict.exit_code, verdict.game.outcome) == (3, Outcome.UNFINISHED), length
        assert verdict.game.rounds == whole.rounds[: len(verdict.game.rounds)]
        assert data[:length].count(b'"reveal"') - len(verdict.game.rounds) in (0, 1)
    assert len(verdict.game.rounds) == 5


def test_a_lost_character_in_mid_file_does_not_pass_for_a_cut():
    start = len(HEADER)
    for at in range(start, SOLO.index(b"\n", start)):
        assert check_bytes(SOLO[:at] + SOLO[at + 1 :]).exit_code == 1, SOLO[start : at + 1]


UNREADABLE = {
    "empty": (b" \n", "empty"),
    "prose": (b"Dear Ana", "not a Triad Lantern transcript"),
    "other-json": (b'{"a": 1}', "not a Triad Lantern transcript"),
    "binary": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    "half-a-header": (HEADER[:90], "whole transcript header"),
    "newer": (changed(SOLO, 1, ("triad-lantern",), 2), "upgrade"),
    "newer-and-different": (b'{"triad-lantern": 7, "odds": 1.5}', "upgrade"),
    "version-true": (changed(SOLO, 1, ("triad-lantern",), True), "format version"),
    "too-large": (SOLO.ljust(2**20 + 1), "over 1 MiB"),
    "too-deep": (HEADER + b'{"a":' * 17 + b"1" + b"}" * 17, "deeper than 16"),
    "far-too-deep": (HEADER + b'{"a":' + b"[" * 1_000_000, "deeper than 16"),
    "deep-header": (b'{"triad-lantern":1,"charter":' + b"[" * 99, "deeper than 16"),
}
INVALID = {
    "just-deep-enough": (HEADER + b'{"a":' * 16 + b"1" + b"}" * 16, "shape"),
    "repeated-key": (SOLO.replace(b'"seat":0', b'"seat":0,"seat":0', 1), "shape"),
    "repeated-in-header": (SOLO.replace(b'"protocol":1', b'"protocol":1,"protocol":1'), "shape"),
    "float": (SOLO.replace(b'"seat":0', b'"seat":0.0', 1), "shape"),
    "nan": (SOLO.replace(b'"seat":0', b'"seat":NaN', 1), "shape"),
    "false": (SOLO.replace(b'"seat":0', b'"seat":false', 1), "shape"),
    "long-number": (SOLO.replace(b'"seat":0', b'"seat":' + b"9" * 5000, 1), "shape"),
    "surrogate": (SOLO.replace(b'"Ana"', rb'"\ud800"'), "shape"),
    "surrogate-key": (SOLO.replace(b'"seat"', rb'"\ud800"', 1), "shape"),
    "escape-in-key": (SOLO.replace(b'"seat"', rb'"\u001b[2J"', 1), "shape"),
    "trailing-comma": (SOLO.replace(b'"signed"}', b'"signed",}', 1), "syntax"),
    "added-object": (HEADER + b'# {"a": 1}\n' + SOLO[len(HEADER) :], "shape"),
}


@pytest.mark.parametrize(("data", "cause"), UNREADABLE.values(), ids=UNREADABLE)
def test_what_is_no_readable_transcript_exits_2_and_says_why(data, cause):
    verdict = check_bytes(data)
    assert (verdict.exit_code, verdict.game) == (2, None)
    assert cause in verdict.message


@pytest.mark.parametrize(("data", "check"), INVALID.values(), ids=INVALID)
def test_content_is_strict(data, check):
    verdict = check_bytes(data)
    assert (verdict.exit_code, verdict.failure.check) == (1, check)
    assert verdict.message == harmless(verdict.message)


def test_a_file_of_exactly_1_mib_is_read(tmp_path):
    (tmp_path / "game").write_bytes(SOLO.ljust(2**20))
    assert check_file(tmp_path / "game").exit_code == 0


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent", "cannot be opened"), ("", "folder"), ("a\0b", "name"), ("x" * 999, "be opened")],
)
def test_a_path_that_cannot_be_read_exits_2(tmp_path, name, cause):
    verdict = check_file(tmp_path / name)
    assert verdict.exit_code == 2 and cause in verdict.message


def mangled(rng, data):
    pieces = [b"{", b"}", b"[", b"]", b'"', b"\\", b",", b":", b"\n", b"\0", b"\xff", b"-", b"e9"]
    pieces += [b"null", rb"\ud800", rb"\u001b", "\u202e".encode(), b"9" * 30, b""]
    for _ in range(rng.randint(1, 3)):
        start, source = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        piece = rng.choice([rng.choice(pieces), data[source : source + rng.randrange(600)]])
        data = data[:start] + piece + data[start + rng.choice([0, 1, 1, 40, 700]) :]
    return data


@pytest.mark.parametrize("name", ["solo", "aborted"])
@pytest.mark.slow
def test_a_mangled_file_always_gets_a_verdict_and_never_another_game(name):
    clean = sample(name).read_bytes()
    game, codes = check_bytes(clean).game, set()
    for seed in range(1500):
        verdict = check_bytes(mangled(Random(seed), clean))
        codes.add(verdict.exit_code)
        assert verdict.message == harmless(verdict.message), seed
        if verdict.game:
            assert verdict.game.rounds == game.rounds[: len(verdict.game.rounds)], seed
        if verdict.exit_code == 0:
            assert verdict.game == game, seed
    assert codes >= {1, 2, 3}


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["type", "body", "x"]), inner),
    max_leaves=8,
)


@given(st.sampled_from([b"", HEADER]), st.binary() | JSON.map(lambda v: json.dumps(v).encode()))
def test_arbitrary_content_gets_a_verdict(start, more):
    assert check_bytes(start + more).exit_code in (1, 2, 3)
