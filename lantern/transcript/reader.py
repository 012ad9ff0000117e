"""From a file's bytes to records. Lenient about their spelling, strict about their content."""

import json
import os
import re
from collections.abc import Iterator
from itertools import accumulate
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
_SPACE = " \t\r\n"
_RECORD_START = re.compile(f"[^{_SPACE}]")
_INTEGER = re.compile("-?[0-9]{1,10}")
_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|([][{}])')
# What finishes a number, a string (within an escape too) or `null`.
_VALUE_ENDINGS = ("", "0", '0000"', 'u0000"', "ull", "ll", "l")
_TOO_DEEP = f"it is nested deeper than {DEPTH_LIMIT} levels"


class Unreadable(Exception):
    """The file cannot be read as a transcript at all. The message says why."""


class CutShort(Violation):
    """The text ends inside a record, as it does after a crash."""

    def __init__(self) -> None:
        super().__init__(Check.SYNTAX, "the record breaks off")


Entries = Iterator[tuple[int, Record | Violation]]
"""Each record with its line. They stop at the first that isn't JSON, or raise Unreadable."""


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
    text = _decode(data)
    start = len(text) - len(text.lstrip(_SPACE))
    try:
        value, end, flaw = _parse(text, start)
    except Violation:
        raise Unreadable("it does not begin with a whole transcript header") from None
    _check_version(value)
    header = flaw if flaw else _shape(_HEADER, value)
    return 1 + text.count("\n", 0, start), header, _entries(text, end)


def _decode(data: bytes) -> str:
    if len(data) > SIZE_LIMIT:
        raise Unreadable("it is over 1 MiB, and no transcript is that large")
    try:
        # After a power cut, some file systems leave zeros where the last write should be.
        text = data.decode(json.detect_encoding(data)).rstrip(_SPACE + "\0")
    except UnicodeError:
        raise Unreadable("it is not UTF-8 or UTF-16 text") from None
    if not text:
        raise Unreadable("it is empty")
    return text


def _check_version(header: object) -> None:
    if not isinstance(header, dict) or FORMAT_KEY not in header:
        raise Unreadable("it is not a Triad Lantern transcript")
    version = header[FORMAT_KEY]
    if type(version) is not int or version < FORMAT_VERSION:
        raise Unreadable("its format version is not a whole number from 1 up")
    if version > FORMAT_VERSION:
        raise Unreadable(f"it is in the newer format {version}: upgrade Triad Lantern to read it")


def _entries(text: str, end: int) -> Entries:
    line, start = 1, 0
    while found := _RECORD_START.search(text, end):
        line, start = line + text.count("\n", start, found.start()), found.start()
        try:
            record, end = _record(text, start)
        except Violation as violation:
            yield line, violation
            return
        yield line, record


def _record(text: str, start: int) -> tuple[Record | Violation, int]:
    # As the game writes it, a record is one canonical line, which takes a fraction of the time.
    line = text[start : start + _LONGEST_USUAL_LINE].partition("\n")[0].rstrip(_SPACE)
    try:
        return canonical.decode(_RECORD, line.encode()), start + len(line)
    except Malformed:
        value, end, flaw = _parse(text, start)
    return flaw or _shape(_RECORD, value), end


def _parse(text: str, start: int) -> tuple[object, int, Violation | None]:
    """The JSON value at `start`, its end, and the first thing in it that has no canonical form."""
    flaws: list[str] = []

    def members(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(unique := dict(pairs)) < len(pairs):
            flaws.append("a key is repeated")
        return unique

    def number(digits: str) -> int | None:
        if _INTEGER.fullmatch(digits):
            return int(digits)
        flaws.append("a number is too large, or not written as a whole number")
        return None

    decoder = json.JSONDecoder(
        object_pairs_hook=members, parse_int=number, parse_float=number, parse_constant=number
    )
    try:
        value, end = decoder.raw_decode(text, start)
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        _check_depth(text[start : error.pos])
        if _breaks_off(decoder, text[start:]):
            raise CutShort from None
        raise Violation(Check.SYNTAX, f"the record is not valid JSON ({error.msg})") from None
    _check_depth(text[start:end])
    return value, end, Violation(Check.SHAPE, flaws[0]) if flaws else None


def _check_depth(record: str) -> None:
    if record.count("{") + record.count("[") > DEPTH_LIMIT:
        steps = (1 if mark in "{[" else -1 for mark in _BRACKET.findall(record) if mark)
        if max(accumulate(steps), default=0) > DEPTH_LIMIT:
            raise Unreadable(_TOO_DEEP)


def _breaks_off(decoder: json.JSONDecoder, rest: str) -> bool:
    """Whether it is JSON as far as it goes, once any value that it stops in is finished."""
    for ending in _VALUE_ENDINGS:
        try:
            decoder.raw_decode(rest + ending)
        except json.JSONDecodeError as error:
            if error.pos == len(rest + ending):
                return True
    return False


def _shape(decoder: "msgspec.json.Decoder[T]", value: object) -> T | Violation:
    try:
        return canonical.decode(decoder, canonical.encode(value))
    except UnicodeError:
        return Violation(Check.SHAPE, "a string is not valid Unicode")
    except Malformed as error:
        return Violation(Check.SHAPE, str(error))
