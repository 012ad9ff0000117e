"""From a file's bytes to records. Lenient about their spelling, strict about their content.

The records are the file's JSON objects. Any other text, such as a mail around them, is skipped.
"""

import json
import os
import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import TypeVar

import msgspec

from lantern.os_errors import usual_cause
from lantern.phrases import Explained, capitalised, tr, trc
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
_OBJECT_START = re.compile(rf'\{{[{_SPACE}]*+(?:"|\Z)')
_RECORD_KEYS = "triad-lantern|charter|type|body|signature|round|dice|winners|points|held|abort"
_RECORD_START = re.compile(rf'\{{[{_SPACE}]*+"(?:{_RECORD_KEYS})"')
# What can follow the point at which a cut record stops being JSON: a part of one value.
_CUT_VALUE = re.compile(r'"?[-\\0-9A-Za-z]*')
_INTEGER = re.compile("-?[0-9]{1,10}")
_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|([][{}])')
_TOO_DEEP = trc("of a file", "it is nested deeper than {limit} levels", limit=DEPTH_LIMIT)


class Unreadable(Explained):
    """The file cannot be read as a transcript at all. The message says why."""


class Unrecognised(Unreadable):
    """The file may have been a transcript, before it was packed or pasted."""


class CutShort(Violation):
    """The text ends inside a record, as it does after a crash."""

    def __init__(self) -> None:
        super().__init__(Check.SYNTAX, tr("the record breaks off"))


def load(path: str | os.PathLike[str]) -> bytes:
    """The file's bytes, or enough of them to show that there are too many."""
    try:
        with Path(path).open("rb") as file:
            return file.read(SIZE_LIMIT + 1)
    except (OSError, ValueError) as error:
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, this never raises
            raise Unreadable(trc("of a file", "it is a folder")) from None
        why = trc("of a file", "it cannot be opened ({cause})", cause=_cause(error))
        raise Unreadable(why) from None


def _cause(error: OSError | ValueError) -> str:
    if isinstance(error, OSError) and error.strerror:
        return capitalised(usual) if (usual := usual_cause(error)) else error.strerror
    return trc("of a file", "the name is not a possible one")


def read(
    data: bytes, ended: Callable[[], bool] = lambda: False
) -> Iterator[tuple[int, Header | Record | Violation | None]]:
    """The header and each record, by the line it starts on, and None for a line of other text.

    Once the session has `ended`, an object is a record only if it begins with a record's key.
    It stops at the first record that isn't JSON, and may raise Unreadable at any point.
    """
    text, line, end, next_record = _decode(data), 1, 0, _header
    while found := (_RECORD_START if ended() else _OBJECT_START).search(text, end):
        start = found.start()
        between = text[end:start]
        if between != "\n":  # That is all there is in a file as the game writes it.
            yield from _other_text(between, line)
        line += between.count("\n")
        try:
            record, end = next_record(text, start)
        except Violation as violation:
            yield line, violation
            return
        yield line, record
        line, next_record = line + text.count("\n", start, end), _record
    if next_record is _header:
        raise Unrecognised(trc("of a file", "it is not a Triad Lantern transcript"))
    yield from _other_text(text[end:], line)


def _decode(data: bytes) -> str:
    if len(data) > SIZE_LIMIT:
        raise Unreadable(trc("of a file", "it is over 1 MiB, and no transcript is that large"))
    # A mail may be in any code page. After a power cut, zeros may stand for the last write.
    text = data.decode(json.detect_encoding(data), "replace").rstrip(_SPACE + "\0")
    if not text:
        raise Unreadable(trc("of a file", "it is empty"))
    if "\0" in text and "\ufffd" in text:
        raise Unrecognised(trc("of a file", "it is not text"))
    return text


def _other_text(text: str, line: int) -> Iterator[tuple[int, None]]:
    for number, words in enumerate(text.split("\n"), line):
        if words.strip(_SPACE):
            yield number, None


def _header(text: str, start: int) -> tuple[Header | Record | Violation, int]:
    parser = _Parser()
    try:
        value, end = parser.parse(text, start)
    except Violation:
        raise Unrecognised(
            trc("of a file", "it does not begin with a whole transcript header")
        ) from None
    if FORMAT_KEY not in value:
        raise Unrecognised(trc("of a file", "it is not a Triad Lantern transcript"))
    version = value[FORMAT_KEY]
    if type(version) is not int or version < FORMAT_VERSION:
        raise Unreadable(trc("of a file", "its format version is not a whole number from 1 up"))
    if version > FORMAT_VERSION:
        why = trc(
            "of a file", "it is in the newer format {version}: upgrade Triad Lantern to read it"
        )
        raise Unreadable(why.given(version=str(version)))
    return parser.shape(_HEADER, value), end


def _record(text: str, start: int) -> tuple[Header | Record | Violation, int]:
    # As the game writes it, a record is one canonical line, which takes a fraction of the time.
    line = text[start : start + _LONGEST_USUAL_LINE].partition("\n")[0].rstrip(_SPACE)
    try:
        return canonical.decode(_RECORD, line.encode()), start + len(line)
    except Malformed:
        parser = _Parser()
    value, end = parser.parse(text, start)
    if FORMAT_KEY in value:
        return parser.shape(_HEADER, value), end
    return parser.shape(_RECORD, value), end


class _Parser:
    """Parses one record in any spelling, and notes what in it has no canonical form."""

    def __init__(self) -> None:
        self._flaw: str | None = None
        self._json = json.JSONDecoder(
            object_pairs_hook=self._object,
            parse_int=self._number,
            parse_float=self._number,
            parse_constant=self._number,
        )

    def parse(self, text: str, start: int) -> tuple[dict[str, object], int]:
        try:
            value, end = self._json.raw_decode(text, start)
        except RecursionError:
            raise Unreadable(_TOO_DEEP) from None
        except json.JSONDecodeError as error:
            _check_depth(text[start : error.pos])
            if _CUT_VALUE.fullmatch(text, error.pos):
                raise CutShort from None
            raise Violation(Check.SYNTAX, tr("the record is not valid JSON")) from None
        _check_depth(text[start:end])
        return value, end

    def shape(self, decoder: "msgspec.json.Decoder[T]", value: object) -> T | Violation:
        if self._flaw:
            return Violation(Check.SHAPE, self._flaw)
        try:
            return canonical.decode(decoder, canonical.encode(value))
        except UnicodeError:
            return Violation(Check.SHAPE, tr("a string is not valid Unicode"))
        except Malformed as error:
            return Violation(Check.SHAPE, error.why)

    def _object(self, pairs: list[tuple[str, object]]) -> dict[str, object]:
        members = dict(pairs)
        if len(members) < len(pairs):
            # Translators: The name of a field in JSON, and not a player's key.
            self._flaw = tr("a key is repeated")
        return members

    def _number(self, digits: str) -> int | None:
        if _INTEGER.fullmatch(digits):
            return int(digits)
        self._flaw = tr("a number is too large, or not written as a whole number")
        return None


def _check_depth(record: str) -> None:
    if record.count("{") + record.count("[") <= DEPTH_LIMIT:
        return
    steps = (1 if mark in "{[" else -1 for mark in _BRACKET.findall(record) if mark)
    if max(accumulate(steps), default=0) > DEPTH_LIMIT:
        raise Unreadable(_TOO_DEEP)
