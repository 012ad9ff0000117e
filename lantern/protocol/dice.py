"""From every seat's salt to three unbiased dice."""

from collections.abc import Iterable, Iterator

from lantern.protocol.canonical import digest
from lantern.rules.predictions import Roll

USABLE = 252
"""The largest multiple of six that a byte can count. Bytes from here up would favour 1 to 4."""


def round_digest(session: str, number: int, salts: Iterable[str]) -> bytes:
    return digest("dice", bytes.fromhex(session) + bytes([number]) + bytes.fromhex("".join(salts)))


def face(byte: int) -> int | None:
    return byte % 6 + 1 if byte < USABLE else None


def _stream(block: bytes) -> Iterator[int]:
    while True:
        yield from block
        block = digest("redraw", block)


def roll(block: bytes) -> tuple[Roll, tuple[int, ...]]:
    """The dice of a round's digest, and the bytes that were read for them."""
    stream = _stream(block)
    faces: list[int] = []
    drawn: list[int] = []
    while len(faces) < 3:
        drawn.append(next(stream))
        if shown := face(drawn[-1]):
            faces.append(shown)
    return (faces[0], faces[1], faces[2]), tuple(drawn)
