"""The language that the window is in."""

import gettext
from collections.abc import Callable

from lantern import phrases

catalogue: phrases.Catalogue = gettext.NullTranslations()


def read(text: str, name: Callable[[phrases.Name], str] = str) -> str:
    """The text as this window shows it."""
    return phrases.read(text, catalogue, name)
