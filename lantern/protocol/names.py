"""Players' names: tidied when typed, and made harmless when they come from anyone else."""

import re
import unicodedata

NAME_LIMIT = 24
"""In code points."""

# Controls, format characters (bidi overrides among them), surrogates and line breaks.
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Persian and Indic spelling need the two joiners, which cannot move other text.
_JOINERS = "\u200c\u200d"
# Format characters that are newer than Python 3.11, so that every version gives the same text.
_NEWER = frozenset(map(chr, range(0x13439, 0x13440)))

UNICODE = unicodedata.ucd_3_2_0
"""The one version of Unicode's tables that every Python has, so that all give the same answer."""

# Unicode's default-ignorable code points, and then the symbols that are drawn as an empty space.
_UNDRAWN = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
    "\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159]"
)


def _is_unsafe(character: str) -> bool:
    unsafe = unicodedata.category(character) in _UNSAFE or character in _NEWER
    return unsafe and character not in _JOINERS


def harmless(text: str) -> str:
    """The text with anything that could steer a terminal or a label replaced by U+FFFD."""
    return "".join("\ufffd" if _is_unsafe(c) else c for c in text)


def printable(text: str) -> str:
    """Typed or pasted text as one line, without its unsafe characters."""
    spaced = (" " if c.isspace() else c for c in unicodedata.normalize("NFC", text))
    return "".join(c for c in spaced if not _is_unsafe(c))


def is_invisible(character: str) -> bool:
    """Whether it draws nothing, or only a mark on its neighbour."""
    category = UNICODE.category(character)
    return category in _UNSAFE or category in ("Zs", "Mn", "Me") or bool(_UNDRAWN.match(character))


def is_blank(name: str) -> bool:
    return all(map(is_invisible, name))


def tidy_name(text: str) -> str:
    """What a player typed, as a name. Empty if nothing visible is left."""
    name = " ".join(printable(text).split())[:NAME_LIMIT].strip(" " + _JOINERS)
    return "" if is_blank(name) else name
