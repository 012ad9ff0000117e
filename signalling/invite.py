"""A table's address, and the invite code that spells it."""

import re
import unicodedata
from dataclasses import dataclass
from ipaddress import IPv4Address

from signalling.adapters import LOOPBACK

DEFAULT_PORT = 24216
DEFAULT_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 16)

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
# A short code holds 2 bits for one of these, the address's other 24, and 4 for a default port.
_FIRST_BYTES = (10, 127, 172, 192)
_SHORT, _LONG = 6, 10


class BadInvite(ValueError):
    """The text is neither a code nor an address. The message says what to check."""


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
    advice = "An address looks like 192.168.1.20, or 192.168.1.20:24217 with a port."
    match = re.fullmatch(r"([0-9.]+)(?::([0-9]{1,5}))?", text.replace("LOCALHOST", LOOPBACK))
    if match is None:
        raise BadInvite(f"That address looks mistyped. {advice}")
    try:
        host = str(IPv4Address(match[1]))
    except ValueError:
        raise BadInvite(f"That address looks mistyped. {advice}") from None
    port = int(match[2] or DEFAULT_PORT)
    if not 0 < port < 65536:
        raise BadInvite("That address looks mistyped: a port is a number from 1 to 65535.")
    return Address(host, port)


def _parse_code(text: str) -> Address:
    if len(text) - 1 not in (_SHORT, _LONG):
        raise BadInvite(
            f"That code looks mistyped: a code has {_SHORT + 1} or {_LONG + 1} letters and digits. "
            "An address such as 192.168.1.20 works too."
        )
    mistyped = BadInvite("That code looks mistyped. Check each character with the host.")
    *digits, check = (_ALPHABET.find(c) for c in text.translate(_LOOKALIKES))
    if -1 in digits or check != _check(digits):
        raise mistyped
    number = sum(digit << 5 * place for place, digit in enumerate(reversed(digits)))
    if len(digits) == _SHORT:
        host = _FIRST_BYTES[number >> 28] << 24 | number >> 4 & 0xFFFFFF
        return Address(str(IPv4Address(host)), DEFAULT_PORT + (number & 15))
    if number >> 48 or not number & 0xFFFF:
        raise mistyped
    return Address(str(IPv4Address(number >> 16)), number & 0xFFFF)
