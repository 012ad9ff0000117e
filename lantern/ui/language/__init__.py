"""The language that the window is in."""

from collections.abc import Callable
from dataclasses import dataclass
from gettext import NullTranslations
from threading import Lock, Thread

from lantern import phrases
from lantern.ui.language import catalogues, choice, region, typefaces


@dataclass(frozen=True, eq=False, slots=True)
class Language:
    code: str
    catalogue: phrases.Catalogue
    script: str = ""
    """For Chinese, whose forms of the characters to draw."""


ENGLISH = Language("en", NullTranslations())

current = ENGLISH
"""The window's language. A cache of translated text must be keyed on it."""
by_setting: dict[str, Language] = {}
"""What each setting has given. A test may put in a language of its own."""
_loading = Lock()


def read(text: str, name: Callable[[phrases.Name], str] = str) -> str:
    """The text as this window shows it."""
    if current is ENGLISH and name is str:
        return str(text)
    return phrases.read(text, current.catalogue, name)


def use(setting: str) -> None:
    """Read in the language that the player's setting gives, from now on."""
    global current
    current = _language_for(setting)


def load_ahead(setting: str) -> None:
    """Find its font and read its catalogue while the window opens."""
    Thread(target=_language_for, args=(setting,), daemon=True).start()


def lacks_font(code: str) -> bool:
    return code in typefaces.SCRIPTS and not typefaces.for_script(code)


def _language_for(setting: str) -> Language:
    with _loading:
        if setting not in by_setting:
            by_setting[setting] = _load(choice.code_for(setting))
        return by_setting[setting]


def _load(code: str) -> Language:
    catalogue = None if code == ENGLISH.code or lacks_font(code) else catalogues.load(code)
    separators = region.separators()
    if catalogue is None:
        if separators in (None, region.ENGLISH):
            return ENGLISH
        code, catalogue = ENGLISH.code, NullTranslations()
    if separators:
        catalogue = catalogues.WithSeparators(catalogue, separators)
    return Language(code, catalogue, code if code in typefaces.SCRIPTS else "")
