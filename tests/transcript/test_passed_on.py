"""A transcript that went through a mail, a chat or an archive, in both verifiers."""

import html
import io
import json
import re
import textwrap
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lantern import api
from tests.samples import sample
from tests.transcript.agreement import agreed
from tests.transcript.edits import changed, joined, records_of
from tests.transcript.forgery import ended, forge
from tools.second_verifier import canonical

HONEST = forge()
GAME = joined(HONEST)
SOLO = sample("solo").read_bytes()
BY_CODE = [
    (0, GAME),
    (0, SOLO),
    (1, changed(GAME, 8, ("body", "salt"), "0" * 64)),
    (1, joined([*HONEST, HONEST[-1]])),
    (2, changed(SOLO, 1, ("triad-lantern",), 2)),
    (3, ended(HONEST[:10], HONEST[10:11])),
    (3, joined(HONEST[:10])),
]
INNOCENT = {
    "greeting": lambda data: b'Hi Ana, here\'s the "game" [sic]:\n\n' + data,
    "signature": lambda data: data + b"\n-- \nSent from my phone\n",
    "code-fence": lambda data: b"```json\n" + data + b"```\n",
    "quoted": lambda data: b"".join(b"> " + line for line in data.splitlines(keepends=True)),
    "array": lambda data: json.dumps(records_of(data), indent=2).encode(),
    "code-page": lambda data: "Grüße, Zoë\r\n".encode("cp1252") + data,
    "utf-16-mail": lambda data: f"你好\n{data.decode()}再见".encode("utf-16"),
    "empty-braces": lambda data: b"{} " + data.replace(b"\n", b" {}\n"),
    "braces": lambda data: b"<style>p {margin: 0}</style><pre>" + data + b"</pre> :-{ Bye",
}


def zipped(data, compression):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", compression) as archive:
        archive.writestr(zipfile.ZipInfo("game.jsonl"), data, compression)
    return packed.getvalue()


def wrapped(width):
    lines = (textwrap.fill(line, width) for line in GAME.decode().splitlines())
    return "\n".join(lines).encode()


UNESCAPED = GAME.replace(rb"\u00eb", "ë".encode())
SPOILED = {
    "wrapped-at-72": wrapped(72),
    "wrapped-at-998": b"\n".join(re.findall(b".{1,998}", sample("eight-seats").read_bytes())),
    "wrapped-below-the-header": wrapped(GAME.index(b"\n")).replace(b"5", b"5\n", 40),
    "read-as-cp1252": UNESCAPED.decode("cp1252").encode(),
    "saved-as-cp1252": UNESCAPED.decode().encode("cp1252"),
    "zipped": zipped(GAME, zipfile.ZIP_DEFLATED),
    "stored-in-a-zip": zipped(GAME, zipfile.ZIP_STORED),
    "html": f"<p>{html.escape(GAME.decode())}</p>".encode(),
    "rtf": rb"{\rtf1 " + re.sub(rb"([{}\\])", rb"\\\1", GAME) + b"}",
    "curly-quotes": GAME.decode().replace('"', "”").encode(),
}


@pytest.mark.parametrize("form", INNOCENT)
def test_text_around_the_records_changes_no_verdict(form):
    for code, data in BY_CODE:
        assert agreed(INNOCENT[form](data)) == code
        assert api.verify(INNOCENT[form](data)).game == api.verify(data).game


# A file's first bytes tell its encoding, so text doesn't begin with a zero.
TEXT = st.text(st.characters(codec="utf-8", exclude_characters="{\0") | st.sampled_from('"[]}\\\n'))


@settings(max_examples=150)
@given(st.sampled_from(BY_CODE), st.dictionaries(st.integers(0, 41), TEXT, max_size=6), TEXT, TEXT)
@pytest.mark.slow
def test_any_text_without_a_brace_may_stand_before_between_and_after(game, between, before, after):
    code, data = game
    records = enumerate(data.decode().splitlines())
    text = before + "".join(record + between.get(n, "\n") for n, record in records) + after
    assert agreed(text.encode()) == code


def test_the_skipped_lines_are_given_and_said_to_be_unsigned():
    lines = SOLO.splitlines(keepends=True)
    verdict = api.verify(b"".join([b"Hi\nAna\n\n", *lines[:2], b"Bo won! ", *lines[2:], b"Bye"]))
    assert (verdict.exit_code, verdict.skipped_lines) == (0, (1, 2, 6, 27))
    assert "lines 1-2, 6, 27 was skipped, and nobody signed it" in verdict.message
    assert api.verify(SOLO).skipped_lines == ()


@pytest.mark.parametrize("filler", [b"x\n\n", b"{ ", b"[", b'"', b"{" + b" " * 999 + b"x"])
def test_a_mebibyte_of_other_text_leaves_the_verdict_short(filler):
    padding = filler * (500_000 // len(filler)) + b"."
    data = padding + SOLO + padding
    assert agreed(data) == 0 and len(api.verify(data).message) < 200


@pytest.mark.parametrize("form", SPOILED)
def test_a_file_spoiled_on_its_way_names_nobody_and_says_what_to_ask_for(form):
    assert agreed(SPOILED[form]) in (1, 2)
    message = api.verify(SPOILED[form]).message
    assert "ask for the .jsonl file itself, unpacked" in message
    assert not re.search(r"Ana|Zo|seat \d", message)


@pytest.mark.parametrize("first", [GAME, joined(HONEST[:10]), ended(HONEST[:3])], ids=len)
def test_a_second_game_is_said_to_begin_at_its_line(first):
    verdict = api.verify(first + SOLO)
    assert (agreed(first + SOLO), verdict.failure.line) == (1, first.count(b"\n") + 1)
    assert "a second game begins" in verdict.message


ENDS = {
    "receipt": SOLO,
    "reveal": joined(HONEST[:8]),
    "end": ended(HONEST[:7], HONEST[7:8], about=None, evidence=HONEST[7:8]),
}


@pytest.mark.parametrize("last", ENDS)
@pytest.mark.slow
def test_a_cut_last_record_is_a_crash_and_a_damaged_one_is_never_whole(last):
    data = b"\n".join(map(canonical, records_of(ENDS[last])))
    for at in range(data.rindex(b"\n") + 1, len(data)):
        if re.fullmatch(b"[0-9a-f]{7}", data[at - 3 : at + 4]):
            continue  # One digit inside a hash is like any other.
        assert agreed(data[:at]) == 3, data[:at][-60:]
        if at < len(data) - 1:
            # Without a closing brace, a record is still JSON as far as it goes.
            codes = (1, 3) if data[at] in b"}" else (1,)
            damaged = data[:at] + data[at + 1 :] + b"\n"
            assert agreed(damaged) in codes and not api.verify(damaged).game.ending, data[:at][-60:]
    assert agreed(data[:-40] + b"\n-- \nAna") == agreed(data[:-1] + b",}") == 1
