"""A table's address, and the invite code that spells it."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from ipaddress import IPv4Address

from signalling.adapters import LOOPBACK

DEFAULT_PORT = 24216
DEFAULT_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 16)

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
# A short code holds 2 bits for one of these, the address's other 24, and 4 for a default port.
_FIRST_BYTES = (10, 127, 172, 192)
_SHORT, _LONG = 6, 10


class Typo(Enum):
    ADDRESS = auto()
    PORT = auto()
    CODE_LENGTH = auto()
    CODE = auto()


class BadInvite(ValueError):
    """The text is neither a code nor an address."""

    def __init__(self, typo: Typo) -> None:
        super().__init__(typo)
        self.typo = typo


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return self.host if self.port == DEFAULT_PORT else f"{self.host}:{self.port}"

    @property
    def code(self) -> str:
        host = int(IPv4Address(self.host))
        if host >> 24 in _FIRST_BYTES and self.port in DEFAULT_PORTS:
            packed = _FIRST_BYTES.index(host >> 24) << 24 | host & 0xFFFFFF
            number, length = packed << 4 | self.port - DEFAULT_PORT, _SHORT
        else:
            number, length = host << 16 | self.port, _LONG
        digits = [number >> 5 * place & 31 for place in reversed(range(length))]
        text = "".join(_ALPHABET[digit] for digit in [*digits, _check(digits)])
        return "-".join(text[start : start + 4] for start in range(0, len(text), 4))


def parse(text: str) -> Address:
    """Reads an invite code or an address, as a person would type or paste it."""
    visible = (c for c in unicodedata.normalize("NFKC", text) if c.isprintable())
    compact = "".join("".join(visible).split()).strip(".,\"'“”‘’").upper()
    if "." in compact or ":" in compact or compact == "LOCALHOST":
        return _parse_address(compact)
    return _parse_code("".join(c for c in compact if unicodedata.category(c) != "Pd"))


def _check(digits: list[int]) -> int:
    """A 5-bit CRC, which changes with any one digit and with any swap of neighbours."""
    check = 1
    for digit in digits:
        check = (check ^ digit) << 1
        if check & 32:
            check ^= 0b100101
    return check


def _parse_address(text: str) -> Address:
    match = re.fullmatch(r"([0-9.]+)(?::([0-9]{1,5}))?", text.replace("LOCALHOST", LOOPBACK))
    if match is None:
        raise BadInvite(Typo.ADDRESS)
    try:
        host = str(IPv4Address(match[1]))
    except ValueError:
        raise BadInvite(Typo.ADDRESS) from None
    port = int(match[2] or DEFAULT_PORT)
    if not 0 < port < 65536:
        raise BadInvite(Typo.PORT)
    return Address(host, port)


def _parse_code(text: str) -> Address:
    if len(text) - 1 not in (_SHORT, _LONG):
        raise BadInvite(Typo.CODE_LENGTH)
    *digits, check = (_ALPHABET.find(c) for c in text.translate(_LOOKALIKES))
    if -1 in digits or check != _check(digits):
        raise BadInvite(Typo.CODE)
    number = sum(digit << 5 * place for place, digit in enumerate(reversed(digits)))
    if len(digits) == _SHORT:
        host = _FIRST_BYTES[number >> 28] << 24 | number >> 4 & 0xFFFFFF
        return Address(str(IPv4Address(host)), DEFAULT_PORT + (number & 15))
    if number >> 48 or not number & 0xFFFF:
        raise BadInvite(Typo.CODE)
    return Address(str(IPv4Address(number >> 16)), number & 0xFFFF)
