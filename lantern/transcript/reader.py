"""From a file's bytes to records. Lenient about their spelling, strict about their content."""

import codecs
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from lantern.protocol import canonical
from lantern.protocol.canonical import Malformed
from lantern.protocol.ledger import Check, Violation
from lantern.protocol.records import FORMAT_KEY, FORMAT_VERSION, Header, Record

SIZE_LIMIT = 1 << 20
DEPTH_LIMIT = 16

T = TypeVar("T")

_HEADER = msgspec.json.Decoder(Header)
_RECORD: "msgspec.json.Decoder[Record]" = msgspec.json.Decoder(Record)
# msgspec is slow to refuse a long, deeply nested line, so it is shown no more than this.
_LONGEST_USUAL_LINE = 2048
_SPACE = b" \t\r\n"
_SKIP_SPACE = re.compile(rb"[ \t\r\n]*")
# A string, closed or not, or a bracket.
_TOKEN = re.compile(rb'"(?:[^"\\\n]++|\\[^\n]?)*+(")?|[][{}]')
_NOT_A_TRANSCRIPT = "it is not a Triad Lantern transcript"


class Unreadable(Exception):
    """The file cannot be read as a transcript at all. The message says why."""


class CutShort(Violation):
    """The text ends inside a record, as it does after a crash."""

    def __init__(self) -> None:
        super().__init__(Check.SYNTAX, "the record breaks off")


Entries = Iterator[tuple[int, Record | Violation]]
"""Each record with its line. They stop at the first that is not one, or raise Unreadable."""


def load(path: str | os.PathLike[str]) -> bytes:
    """The file's bytes, or enough of them to show that there are too many."""
    try:
        with Path(path).open("rb") as file:
            return file.read(SIZE_LIMIT + 1)
    except (OSError, ValueError) as error:
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, this never raises
            raise Unreadable("it is a folder") from None
        cause = getattr(error, "strerror", None) or "the name is not a possible one"
        raise Unreadable(f"it cannot be opened ({cause})") from None


def read(data: bytes) -> tuple[int, Header | Violation, Entries]:
    """The header's line, the header, and what follows it."""
    text = _as_utf8(data)
    start = _next_record(text, 0)
    header, end = _read_header(text, start)
    return 1 + text.count(b"\n", 0, start), header, _entries(text, end)


def _entries(text: bytes, end: int) -> Entries:
    line, counted = 1, 0
    while (start := _next_record(text, end)) < len(text):
        line, counted = line + text.count(b"\n", counted, start), start
        try:
            record, end = _read_record(text, start)
        except Violation as violation:
            yield line, violation
            return
        yield line, record


def _as_utf8(data: bytes) -> bytes:
    if len(data) > SIZE_LIMIT:
        raise Unreadable("it is over 1 MiB, and no transcript is that large")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif 0 in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    else:
        encoding = "utf-8-sig"
    try:
        # After a power cut, some file systems leave zeros where the last write should be.
        text = data.decode(encoding).encode().rstrip(_SPACE + b"\0")
    except UnicodeError:
        raise Unreadable("it is not UTF-8 or UTF-16 text") from None
    if not text:
        raise Unreadable("it is empty")
    return text


def _next_record(text: bytes, position: int) -> int:
    space = _SKIP_SPACE.match(text, position)
    assert space
    return space.end()


def _read_header(text: bytes, start: int) -> tuple[Header | Violation, int]:
    try:
        end = _end_of_record(text, start)
        value, flaw = _parse(text[start:end])
    except Violation:
        if FORMAT_KEY.encode() in text or text.startswith(b'{"charter"', start):
            raise Unreadable("it does not begin with a whole transcript header") from None
        raise Unreadable(_NOT_A_TRANSCRIPT) from None
    if isinstance(value, list) and FORMAT_KEY.encode() in text:
        raise Unreadable("its records are inside a JSON array, which `jq '.[]'` would take off")
    if not isinstance(value, dict) or FORMAT_KEY not in value:
        raise Unreadable(_NOT_A_TRANSCRIPT)
    version = value[FORMAT_KEY]
    if type(version) is not int or version < FORMAT_VERSION:
        raise Unreadable("its format version is not a whole number from 1 up")
    if version > FORMAT_VERSION:
        raise Unreadable(f"it is in the newer format {version}: upgrade Triad Lantern to read it")
    try:
        return flaw or _shape(_HEADER, value), end
    except Violation as violation:
        return violation, end


def _read_record(text: bytes, start: int) -> tuple[Record, int]:
    # As the game writes it, a record is one canonical line, and needs no scanning.
    line = text[start : start + _LONGEST_USUAL_LINE].partition(b"\n")[0].rstrip()
    try:
        return canonical.decode(_RECORD, line), start + len(line)
    except Malformed:
        end = _end_of_record(text, start)
    value, flaw = _parse(text[start:end])
    if flaw:
        raise flaw
    return _shape(_RECORD, value), end


def _end_of_record(text: bytes, start: int) -> int:
    """Where the bracket at `start` closes. Damage in mid-file must not pass for a cut."""
    if text[start] not in b"{[":
        raise Violation(Check.SYNTAX, "this is not a JSON record")
    depth, previous = 0, start
    for token in _TOKEN.finditer(text, start):
        mark = text[token.start()]
        if mark == ord('"') and not token[1] and token.end() < len(text):
            raise Violation(Check.SYNTAX, "a string in the record is not closed")
        if mark == ord("{") and depth:
            before = text[previous : token.start()].rstrip(_SPACE)
            if not before.endswith((b":", b",", b"[")):
                raise Violation(Check.SYNTAX, "the record is not closed before the next begins")
        depth += (mark in b"{[") - (mark in b"}]")
        if depth > DEPTH_LIMIT:
            raise Unreadable(f"it is nested deeper than {DEPTH_LIMIT} levels")
        if depth == 0:
            return token.end()
        previous = token.start()
    raise CutShort


def _parse(text: bytes) -> tuple[object, Violation | None]:
    """The JSON value, and the first thing in it that has no canonical form."""
    flaws: list[str] = []

    def members(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(unique := dict(pairs)) < len(pairs):
            flaws.append("a key is repeated")
        return unique

    def fraction(_: str) -> None:
        flaws.append("a number is not written as a whole number")

    def integer(digits: str) -> int | None:
        if len(digits) <= len(str(-(2**31))):
            return int(digits)
        flaws.append("a number is too large")
        return None

    try:
        value = json.loads(
            text.decode(),
            object_pairs_hook=members,
            parse_int=integer,
            parse_float=fraction,
            parse_constant=fraction,
        )
    except json.JSONDecodeError as error:
        raise Violation(Check.SYNTAX, f"the record is not valid JSON ({error.msg})") from None
    return value, Violation(Check.SHAPE, flaws[0]) if flaws else None


def _shape(decoder: "msgspec.json.Decoder[T]", value: object) -> T:
    try:
        return canonical.decode(decoder, canonical.encode(value))
    except UnicodeError:
        raise Violation(Check.SHAPE, "a string is not valid Unicode") from None
    except Malformed as error:
        raise Violation(Check.SHAPE, str(error)) from None
