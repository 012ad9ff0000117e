"""Players' names: tidied when typed, and made harmless when they come from anyone else."""

import unicodedata

NAME_LIMIT = 24
"""In code points."""

# Controls, format characters (bidi overrides among them), surrogates and line breaks.
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Persian and Indic spelling need the two joiners, which cannot move other text.
_JOINERS = "\u200c\u200d"
# Format characters that are newer than Python 3.11, so that every version gives the same text.
_NEWER = frozenset(map(chr, range(0x13439, 0x13440)))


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


def tidy_name(text: str) -> str:
    """What a player typed, as a name. Empty if nothing visible is left."""
    return " ".join(printable(text).split())[:NAME_LIMIT].strip(" " + _JOINERS)
