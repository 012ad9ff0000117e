"""Text as a screen reader is given it."""

import unicodedata
from itertools import pairwise

from lantern.phrases import Name, tr
from lantern.ui import language

_PLAIN_WORDS, _PLAIN_WIDE_LETTERS = 2, 4
_ONLY_TO_SEE = str.maketrans({"·": ",", "✓": "", "×": ""})


class Code(Name):
    """It is shown as it is, and spoken a character at a time."""

    __slots__ = ()


def spoken(text: str) -> str:
    """In the window's language, on one line, and with each player's name set apart."""
    if not text:
        return ""
    words = language.read(text, _set_apart).translate(_ONLY_TO_SEE).split()
    return " ".join(words).replace(" ,", ",").replace(",,", ",").replace(",.", ".")


def _set_apart(name: Name) -> str:
    if isinstance(name, Code):
        return " ".join(name.replace("-", ","))
    return language.read(_introduced(name)) if name else ""


def _introduced(name: str) -> str:
    """A listener can't see where a name begins and ends, so it must not sound like the game.

    It loses the punctuation at which a voice would end a sentence, and the game's own word comes
    first. One that is long enough to be a sentence, or has a number, is also closed.
    """
    words = "".join(" " if _pauses(c) else c for c in name).split()
    letters = "".join(words)
    wide = sum(unicodedata.east_asian_width(c) == "W" for c in letters)
    capitals = sum(a.islower() and b.isupper() for a, b in pairwise(name))
    is_short = len(words) + capitals <= _PLAIN_WORDS and wide <= _PLAIN_WIDE_LETTERS
    if words and is_short and not any(c.isnumeric() and not c.isalpha() for c in letters):
        # Translators: spoken before every player's name, so that it can't pass for the game's words
        return tr("player {name}", name=" ".join(words))
    # Translators: spoken. The voice must say where the name begins and ends
    return tr("player, quote, {name}, unquote,", name=" ".join(words) or "?")


def _pauses(character: str) -> bool:
    return unicodedata.category(character)[0] == "P" and character not in "'’"
