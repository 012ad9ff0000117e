"""What a player types or pastes to join: a code, an address, or a computer's name.

The whole entry is read generously. Among other words only a hyphenated code or a numeric address
counts, because one word of seven letters in 32 is a valid code and any word could be a name.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from ipaddress import IPv6Address

from signalling.adapters import LOOPBACK
from signalling.invite import CODE_LENGTHS, DEFAULT_PORT, Address, read_code

LENGTH_LIMIT = 10_000

_SURROUNDINGS = " .,;!?\"'`*“”„‘’«»「」()<>。"
# Keypads and input methods type these where a dot is meant.
_DOT = "[.,。、،٫]"
_URL = re.compile(r"(?:[a-z]+://)?([^/]*)(?:/\S*)?", re.IGNORECASE)
_WHOLE_ADDRESS = re.compile(rf"(\d+(?:(?: ?{_DOT} ?| )\d+){{3}})(?:[ :;]+(\d+))?")
_WHOLE_NAME = re.compile(r"(\w[\w-]{0,62}(?:\.\w[\w-]{0,62}){0,7})(?::(\d+))?")
# Only a Latin letter continues a word here, since Chinese puts no space before a code.
_ADDRESS_IN_WORDS = re.compile(
    rf"(?<![\dA-Za-z])(?<!\d\.)(\d{{1,3}}(?P<dot>{_DOT})\d{{1,3}}(?:(?P=dot)\d{{1,3}}){{2}})"
    r"(?![\dA-Za-z]|\.\d)(?:(?::|,? [Pp]ort:? )(?P<port>\d+))?"
)
_CODE_IN_WORDS = re.compile(
    r"(?<![\dA-Z])(?<![\dA-Z]-)(?:[\dA-Z]{4}-){1,2}[\dA-Z]{3}(?!-?[\dA-Z])", re.IGNORECASE
)
# These two are slips, and are not sent to a name server. Nearly every code has a digit in one of
# its first two places, and hardly any name has.
_LIKE_A_CODE = re.compile(r"(?=.?\d)\w{5,13}", re.ASCII)
_LIKE_AN_ADDRESS = re.compile(rf"\d{_DOT}+ ?\d+{_DOT}|^\d+{_DOT}|^\d+$")


class Typo(Enum):
    """What is wrong with a typed code or address."""

    ADDRESS = auto()
    PORT = auto()
    CODE_LENGTH = auto()
    CODE = auto()
    IPV6 = auto()
    NOTHING_FOUND = auto()
    SEVERAL = auto()
    TOO_LONG = auto()


class BadInvite(ValueError):
    """The text doesn't lead to one table."""

    def __init__(self, typo: Typo) -> None:
        super().__init__(typo)
        self.typo = typo


@dataclass(frozen=True, slots=True)
class ComputerName:
    """A name to look up, and the table's port there."""

    name: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"{self.name}:{self.port}"


def parse(text: str) -> Address | ComputerName:
    """Raises `BadInvite`."""
    entry = _tidy(text)
    found = list(mentioned(entry))
    if len(found) > 1:
        raise BadInvite(Typo.SEVERAL)
    whole = url[1] if (url := _URL.fullmatch(entry)) else entry
    if match := _WHOLE_ADDRESS.fullmatch(whole):
        return _address(match[1], match[2])
    compact = re.sub("[ -]", "", entry)
    name = _name(whole)
    # A name such as dads-mac can be a valid code too. A dot or a port says that it isn't one.
    if name and re.search("[.:]", whole):
        return name
    if address := found[0] if found else read_code(compact):
        return address
    if name and not _LIKE_A_CODE.fullmatch(compact):
        return name
    raise BadInvite(_likely_typo(entry, compact))


def mentioned(text: str) -> dict[Address, str]:
    """Each different address among the words, with how it is first written. Raises `BadInvite`."""
    found: dict[Address, str] = {}
    for match, address in sorted(_matches(_tidy(text)), key=lambda each: each[0].start()):
        found.setdefault(address, match[0])
    return found


def _matches(entry: str) -> Iterator[tuple[re.Match[str], Address]]:
    for match in _CODE_IN_WORDS.finditer(entry):
        if address := read_code(match[0].replace("-", "")):
            yield match, address
    for match in _ADDRESS_IN_WORDS.finditer(entry):
        with suppress(BadInvite):
            yield match, _address(match[1], match["port"])


def _tidy(text: str) -> str:
    """One line, with plain spaces, hyphens and letters, and nothing invisible."""
    if len(text) > LENGTH_LIMIT:
        raise BadInvite(Typo.TOO_LONG)
    line = " ".join(unicodedata.normalize("NFKC", text).split())
    plain = ("-" if unicodedata.category(c) == "Pd" or c == "−" else c for c in line)
    return "".join(filter(str.isprintable, plain)).strip(_SURROUNDINGS)


def _address(numbers: str, port: str | None) -> Address:
    host = ".".join(str(_number(n, range(256), Typo.ADDRESS)) for n in re.findall(r"\d+", numbers))
    return Address(host, _port(port))


def _name(whole: str) -> Address | ComputerName | None:
    match = _WHOLE_NAME.fullmatch(whole)
    if match is None or _LIKE_AN_ADDRESS.search(match[1]):
        return None
    name, port = match[1].lower(), _port(match[2])
    return Address(LOOPBACK, port) if name == "localhost" else ComputerName(name, port)


def _port(digits: str | None) -> int:
    return _number(digits, range(1, 65536), Typo.PORT) if digits else DEFAULT_PORT


def _number(digits: str, allowed: range, typo: Typo) -> int:
    if len(digits) > 5 or int(digits) not in allowed:
        raise BadInvite(typo)
    return int(digits)


def _likely_typo(entry: str, compact: str) -> Typo:
    for word in re.findall(r"[\dA-Fa-f:]+", entry):
        with suppress(ValueError):
            IPv6Address(word)
            return Typo.IPV6
    if _LIKE_A_CODE.fullmatch(compact):
        return Typo.CODE if len(compact) in CODE_LENGTHS else Typo.CODE_LENGTH
    if _LIKE_AN_ADDRESS.search(entry):
        return Typo.ADDRESS
    codes = _CODE_IN_WORDS.findall(entry)
    return Typo.CODE if re.search(r"\d", "".join(codes)) else Typo.NOTHING_FOUND
