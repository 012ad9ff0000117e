"""English text that remembers what it was made of, so that it can be read in another language.

A phrase is a `str`, and its value is always the English. So a command prints it and a report holds
it as it is, and only the window, as it draws or speaks, passes it through `read`. A phrase that is
kept, as a dialog's text or a verdict's is, follows a later change of language.

Any other operation on one, such as an f-string or `join`, gives plain English again.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import Protocol, overload


class Catalogue(Protocol):
    """The part of gettext's translations that is used here."""

    def gettext(self, message: str, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, n: int, /) -> str: ...


class Name(str):
    """What a player wrote. It is never translated, and is set apart when spoken."""

    __slots__ = ()


class Figure(str):
    """A number, with the separators of English."""

    __slots__ = ()


class Phrase(str):
    message: str
    context: str = ""
    plural: tuple[str, int] | None = None
    values: Mapping[str, str] = {}

    def given(self, **values: str | int) -> "Phrase":
        """With its placeholders filled. An int is a quantity, so pass a port or a year as text."""
        filled = {name: v if isinstance(v, str) else figure(v) for name, v in values.items()}
        phrase = Phrase(self.format_map(filled))
        vars(phrase).update(vars(self), values=filled)
        return phrase


Text = Phrase | Name | Figure
"""What is fit to show. mypy refuses a plain `str` for it, which would be in no catalogue."""
NOTHING = Name("")
"""No words, in every language."""


class _Capitalised(Phrase):
    """Begins with a capital in every language."""


class Explained(Exception):
    """An error that the window may show. `str` of it would be plain English."""

    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.why = why


def tr(message: str, /, **values: str | int) -> Phrase:
    """A message of the catalogues. It must be a literal, which is how they find it."""
    return _message("", message, values)


def trc(context: str, message: str, /, **values: str | int) -> Phrase:
    """As `tr`, for words that need their context to be translated, or have two meanings."""
    return _message(context, message, values)


def _message(context: str, message: str, values: Mapping[str, str | int]) -> Phrase:
    phrase = Phrase(message)
    phrase.message, phrase.context = message, context
    return phrase.given(**values) if values else phrase


def trn(singular: str, plural: str, n: int, /, **values: str | int) -> Phrase:
    """As `tr`, in the form that `n` calls for. `{n}` is a placeholder in both."""
    phrase = Phrase(singular if n == 1 else plural)
    phrase.message, phrase.plural = singular, (plural, n)
    return phrase.given(n=n, **values)


def figure(number: float, places: int = 0) -> Figure:
    return Figure(f"{number:,.{places}f}")


def capitalised(phrase: Phrase) -> Phrase:
    """For a clause that may or may not open its sentence. It must not begin with a name."""
    opening = _Capitalised(_capital(phrase))
    vars(opening).update(vars(phrase))
    return opening


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


# What these join is `Text` only if all of its parts are.


@overload
def sentences(*parts: Text | None) -> Text: ...
@overload
def sentences(*parts: str | None) -> str: ...
def sentences(*parts: str | None) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    # Translators: Leave the space out if your language has none after a full stop.
    return _joined(trc("two sentences in a row", "{first} {second}"), filter(None, parts))


def clauses(parts: Iterable[str]) -> Phrase:
    """One sentence, of clauses that could each stand alone."""
    joined = _joined(trc("two clauses of a sentence", "{first}; {second}"), parts)
    return capitalised(full_stop(joined))


def full_stop(clause: str) -> Phrase:
    return trc("a clause as a whole sentence", "{clause}.", clause=clause)


@overload
def series(items: Iterable[Text]) -> Text: ...
@overload
def series(items: Iterable[str]) -> str: ...
def series(items: Iterable[str]) -> str:
    """A, B, C."""
    return _joined(trc("two items of a list", "{first}, {second}"), items)


@overload
def listed(items: Iterable[Text]) -> Text: ...
@overload
def listed(items: Iterable[str]) -> str: ...
def listed(items: Iterable[str]) -> str:
    """A, B and C."""
    *others, last = [*items] or [""]
    if not others:
        return last
    return trc("the end of a list", "{others} and {last}", others=series(others), last=last)


def _joined(pair: Phrase, parts: Iterable[str]) -> str:
    return reduce(lambda first, second: pair.given(first=first, second=second), [*parts] or [""])


_THOUSANDS = trc("between thousands, as in 1,000", ",")
_DECIMALS = trc("before decimals, as in 61.1", ".")


def read(text: str, catalogue: Catalogue, name: Callable[[Name], str] = str) -> str:
    """The text in the catalogue's language. `name` gives the words for each player's name."""
    if isinstance(text, Name):
        return name(text)
    if isinstance(text, Figure):
        if text.isdigit():
            return str(text)
        marks = {ord(mark): read(mark, catalogue) for mark in (_THOUSANDS, _DECIMALS)}
        return text.translate(marks)
    if not isinstance(text, Phrase):
        return text
    if text.plural:
        words = catalogue.ngettext(text.message, *text.plural)
    elif text.context:
        words = catalogue.pgettext(text.context, text.message)
    else:
        words = catalogue.gettext(text.message)
    if text.values:
        words = words.format_map({k: read(v, catalogue, name) for k, v in text.values.items()})
    return _capital(words) if isinstance(text, _Capitalised) else words
