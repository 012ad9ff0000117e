"""Loads a language's catalogue, if it is whole."""

import logging
import re
from collections.abc import Callable
from gettext import GNUTranslations

from lantern import resources

_log = logging.getLogger(__name__)

_BRACES = re.compile(r"{[^{}]*}|[{}]")
_COUNTS = range(120)
"""Enough to reach every form of any language's plural."""


class _Catalogue(GNUTranslations):
    _catalog: dict[str | tuple[str, int], str]
    plural: Callable[[int], int]

    def check(self) -> None:
        """Raise now for whatever would fail, or lose a value, as a message is read."""
        forms = {self.plural(count) for count in _COUNTS}
        for key, words in self._catalog.items():
            if isinstance(key, str):
                message, optional = key, set()
            else:
                message, optional = key[0], {"{n}"}
                if any((message, form) not in self._catalog for form in forms):
                    raise ValueError(f"{message!r} lacks a form that the plural rule calls for")
            # The empty message holds the header, and a context comes before an EOT.
            english = message.rpartition("\x04")[2]
            if english and ({*_BRACES.findall(english)} ^ {*_BRACES.findall(words)}) - optional:
                raise ValueError(f"the placeholders of {english!r} differ")


def load(code: str) -> GNUTranslations | None:
    """None, and a line in the log, if it is missing or damaged."""
    path = resources.TRANSLATIONS / f"{code}.mo"
    try:
        with path.open("rb") as file:
            catalogue = _Catalogue(file)
        catalogue.check()
    except Exception as error:  # gettext checks little, so damage raises errors of many kinds.
        _log.warning("%s can't be used, so the game is in English: %r", path, error)
        return None
    return catalogue
