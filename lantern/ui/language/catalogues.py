"""A language's compiled catalogue. The tests check its placeholders and plurals."""

import logging
from gettext import GNUTranslations, NullTranslations

from lantern import resources
from lantern.ui.language.region import Separators

_log = logging.getLogger(__name__)


def load(code: str) -> NullTranslations | None:
    """None, and a line in the log, if it is missing or damaged."""
    path = resources.TRANSLATIONS / f"{code}.mo"
    try:
        with path.open("rb") as file:
            return GNUTranslations(file)
    except Exception as error:  # gettext checks little, so damage raises errors of many kinds.
        _log.warning("%s can't be used, so the game is in English: %r", path, error)
        return None


class WithSeparators(NullTranslations):
    """A catalogue whose numbers have a region's separators in place of its language's."""

    def __init__(self, catalogue: NullTranslations, separators: Separators) -> None:
        super().__init__()
        self.add_fallback(catalogue)
        self._by_context = {
            "between thousands, as in 1,000": separators.thousands,
            "before decimals, as in 61.1": separators.decimals,
        }

    def pgettext(self, context: str, message: str) -> str:
        return self._by_context.get(context) or super().pgettext(context, message)
