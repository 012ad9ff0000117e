"""A table's address, and the invite code that spells it."""

from dataclasses import dataclass
from ipaddress import IPv4Address

DEFAULT_PORT = 24216
DEFAULT_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 16)

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
# A short code holds 2 bits for one of these, the address's other 24, and 4 for a default port.
_FIRST_BYTES = (10, 127, 172, 192)
_SHORT, _LONG = 6, 10

CODE_LENGTHS = _SHORT + 1, _LONG + 1
"""With the check, and without the hyphens."""


@dataclass(frozen=True, slots=True)
class Address:
    """A table's IPv4 address and TCP port."""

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


def read_code(code: str) -> Address | None:
    """The address that these letters and digits spell, if they are a code."""
    code = code.upper().translate(_LOOKALIKES)
    if len(code) not in CODE_LENGTHS:
        return None
    *digits, check = map(_ALPHABET.find, code)
    if -1 in digits or check != _check(digits):
        return None
    number = sum(digit << 5 * place for place, digit in enumerate(reversed(digits)))
    if len(digits) == _SHORT:
        host = _FIRST_BYTES[number >> 28] << 24 | number >> 4 & 0xFFFFFF
        return Address(str(IPv4Address(host)), DEFAULT_PORT + (number & 15))
    if number >> 48 or not number & 0xFFFF:
        return None
    return Address(str(IPv4Address(number >> 16)), number & 0xFFFF)


def _check(digits: list[int]) -> int:
    """A 5-bit CRC, which changes with any one digit and with any swap of neighbours."""
    check = 1
    for digit in digits:
        check = (check ^ digit) << 1
        if check & 32:
            check ^= 0b100101
    return check
