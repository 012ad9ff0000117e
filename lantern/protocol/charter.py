"""What the seats agree to before the first round: who plays, by which rules and deadlines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from lantern.protocol.canonical import Hex32, Shape, digest, encode
from lantern.protocol.keys import ALPHABET, spell
from lantern.protocol.names import NAME_LIMIT
from lantern.protocol.snapshot import Player

CHARTER_VERSION: Literal[1] = 1
"""The charter's `protocol` field, which numbers the signed bytes and not the wire."""
RULES: Literal["sic-bo-maryland-1"] = "sic-bo-maryland-1"
MAX_SEATS = 8
NONCE_BYTES = 32

_MISREAD = str.maketrans("OIL", "011")

Milliseconds = Annotated[int, Meta(ge=1, lt=2**31)]


class Deadlines(Shape, frozen=True):
    """The limits that every seat signs."""

    confirm: Milliseconds
    result: Milliseconds
    peer: Milliseconds
    receipts: Milliseconds
    session: Milliseconds


@dataclass(frozen=True, slots=True)
class Limits:
    """An online session's times, in seconds. Those after `session` are each seat's own affair."""

    confirm: float = 45.0
    result: float = 8.0
    peer: float = 10.0
    receipts: float = 8.0
    session: float = 600.0
    quiet: float = 3.0
    heartbeat: float = 0.25
    dispute: float = 2.0
    """How long to wait, when locks differ, for the commits that show who caused it."""

    @property
    def deadlines(self) -> Deadlines:
        seconds = (self.confirm, self.result, self.peer, self.receipts, self.session)
        return Deadlines(*(max(1, round(1000 * each)) for each in seconds))


def is_name(text: str) -> bool:
    return 1 <= len(text) <= NAME_LIMIT and not any("\ud800" <= c <= "\udfff" for c in text)


class CharterSeat(Shape, frozen=True):
    """One player, with a nonce that makes the session new to them."""

    key: Hex32
    name: str
    nonce: Hex32

    def __post_init__(self) -> None:
        if not is_name(self.name):
            raise ValueError(f"a name must be 1 to {NAME_LIMIT} characters of valid Unicode")


class Charter(Shape, frozen=True):
    """The terms of a session. Its hash is the session's id."""

    protocol: Literal[1]
    rules: Literal["sic-bo-maryland-1"]
    limits: Deadlines | None
    seats: Annotated[tuple[CharterSeat, ...], Meta(min_length=1, max_length=MAX_SEATS)]

    def __post_init__(self) -> None:
        if len({seat.key for seat in self.seats}) < len(self.seats):
            raise ValueError("one key holds two seats")

    @property
    def session(self) -> str:
        return digest("session", encode(self)).hex()

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(Player(seat.name, seat.key) for seat in self.seats)


def draw_up(players: Sequence[Player], nonces: Sequence[str], limits: Limits | None) -> Charter:
    seats = (CharterSeat(p.key, p.name, nonce) for p, nonce in zip(players, nonces, strict=True))
    return Charter(CHARTER_VERSION, RULES, limits.deadlines if limits else None, tuple(seats))


def session_code(session: str) -> str:
    """What people compare: 120 bits, too many for a host to find two charters that share them."""
    return _grouped(spell(bytes.fromhex(session), 24))


def code_prefix(code: str) -> str:
    """A session code's first 12 characters, which name its file and are enough to look it up."""
    return code[: len("0000-0000-0000")]


def typed_code(text: str) -> str | None:
    """A session code of 12 or 24 characters, in any case and grouping, as the game spells it."""
    code = re.sub(r"[-\s\u2010-\u2015]", "", text).upper().translate(_MISREAD)
    return _grouped(code) if re.fullmatch(f"([{ALPHABET}]{{12}}){{1,2}}", code) else None


def _grouped(code: str) -> str:
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))
