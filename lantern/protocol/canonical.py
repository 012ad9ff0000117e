"""The one byte form of every value, and the labels that keep hashes and signatures apart.

The form is RFC 8785 without floats. Every key in the protocol is ASCII, so msgspec's order (by
code point) is the RFC's (by UTF-16 unit).
"""

import hashlib
from typing import Annotated, TypeVar

import msgspec

from lantern.phrases import Explained, tr
from lantern.protocol.names import harmless

T = TypeVar("T")

Hex32 = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]
Hex64 = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{128}\Z")]
Integer = Annotated[int, msgspec.Meta(ge=-(2**31), lt=2**31)]

encode = msgspec.json.Encoder(order="sorted").encode


class Malformed(Explained, ValueError):
    """The bytes are not a value of the expected shape. The message says why, harmlessly."""


class Shape(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A JSON object with exactly these fields."""


def decode(decoder: "msgspec.json.Decoder[T]", data: bytes) -> T:
    """The value whose canonical form is exactly `data`, which rules out repeated keys too."""
    try:
        value = decoder.decode(data)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise Malformed(harmless(str(error)[:200])) from None
    if encode(value) != data:
        raise Malformed(tr("a `type` is missing, or the JSON is not canonical"))
    return value


def labelled(label: str, data: bytes) -> bytes:
    return b"triad-lantern/1/%b\0%b" % (label.encode(), data)


def digest(label: str, data: bytes) -> bytes:
    return hashlib.sha256(labelled(label, data)).digest()
