"""The lines of a transcript: a header, then signed messages, rolls and perhaps an early end."""

import json
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from lantern.protocol.canonical import Integer, Shape, encode
from lantern.protocol.charter import MAX_SEATS, Charter
from lantern.protocol.messages import RoundNumber, Signed

FORMAT_VERSION: Literal[1] = 1
FORMAT_KEY = "triad-lantern"


class Header(Shape, frozen=True):
    """A transcript's first line."""

    version: Literal[1] = msgspec.field(name=FORMAT_KEY)
    charter: Charter


class Rolled(Shape, frozen=True, tag="roll"):
    """A round's dice and points, which a verifier works out again."""

    round: RoundNumber
    dice: tuple[Integer, Integer, Integer]
    winners: tuple[str, ...]
    points: tuple[Integer, ...]


class End(Shape, frozen=True, tag="end"):
    """Closes a session that has no result."""

    held: Annotated[tuple[Signed, ...], Meta(max_length=MAX_SEATS)]
    """The unfinished step's messages, in seat order."""
    abort: Signed


Record = Signed | Rolled | End


def header_line(charter: Charter) -> bytes:
    """Names are escaped, so that the file is plain ASCII and survives a wrong code page."""
    header = msgspec.to_builtins(Header(FORMAT_VERSION, charter))
    return json.dumps(header, sort_keys=True, separators=(",", ":")).encode() + b"\n"


def line(record: Record) -> bytes:
    return encode(record) + b"\n"
