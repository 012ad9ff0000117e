"""The game's terms in each language, and the translations that stray from them."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from babel.messages import Catalog, Message

from tools.translations.files import forms, messages

FILE = "glossary.toml"
_FOR_EVERY_LANGUAGE = {"means", "english", "unless"}
_FOR_ONE_LANGUAGE = {"use", "never", "unless"}


class BadGlossary(Exception):
    """A glossary that can't be applied. The message says why."""


@dataclass(frozen=True)
class Term:
    """One of the game's terms, in one language. The glossary's heading explains the fields."""

    name: str
    english: Sequence[str]
    use: Sequence[str]
    never: Sequence[str]
    unless: Sequence[str]

    def slip(self, english: str, translation: str) -> str | None:
        """What is wrong with the translation, as far as this term goes."""
        if _find(self.unless, english):
            return None
        if wrong := _find(self.never, translation):
            return f'it says "{wrong}", which the glossary forbids under [{self.name}]'
        if self.use and _find(self.english, english) and not _find(self.use, translation):
            return f'it lacks "{self.use[0]}", which the glossary asks for under [{self.name}]'
        return None


def read(path: Path, code: str) -> list[Term]:
    """The terms for one language. Raises BadGlossary unless it has an entry for every one."""
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise BadGlossary(str(error)) from None
    return [_term(name, table, code) for name, table in tables.items()]


def slips(catalog: Catalog, terms: Sequence[Term]) -> Iterator[tuple[Message, str]]:
    """Each message whose translation strays from a term, and how."""
    for message in messages(catalog):
        english = " ".join(forms(message.id))
        translations = filter(None, forms(message.string))
        found = (term.slip(english, each) for each in translations for term in terms)
        for why in dict.fromkeys(filter(None, found)):
            yield message, why


def _term(name: str, table: object, code: str) -> Term:
    if not isinstance(table, dict) or not isinstance(own := table.get(code), dict):
        raise BadGlossary(f"[{name}] has no entry for {code}")
    shared = {key: value for key, value in table.items() if not isinstance(value, dict)}
    if unknown := (shared.keys() - _FOR_EVERY_LANGUAGE) | (own.keys() - _FOR_ONE_LANGUAGE):
        raise BadGlossary(f"[{name}] has an unknown field, {min(unknown)}")

    def words(fields: dict[str, object], key: str) -> list[str]:
        value = fields.get(key, [])
        if isinstance(value, list) and all(isinstance(word, str) and word for word in value):
            return value
        raise BadGlossary(f"{key} under [{name}] is not a list of words")

    unless = words(shared, "unless") + words(own, "unless")
    return Term(name, words(shared, "english"), words(own, "use"), words(own, "never"), unless)


def _find(words: Sequence[str], text: str) -> str | None:
    """The first of the words that the text has outside its placeholders, as the text spells it."""
    matches = (_pattern(word).search(_plain(text)) for word in words)
    return next((match[0] for match in matches if match), None)


@cache
def _pattern(word: str) -> re.Pattern[str]:
    pattern = re.escape(_plain(word)).replace(r"\*", r"\w*")
    is_unspaced = any(unicodedata.east_asian_width(letter) == "W" for letter in word)
    return re.compile(pattern if is_unspaced else rf"(?<!\w){pattern}(?!\w)", re.IGNORECASE)


@cache
def _plain(text: str) -> str:
    """With nameless placeholders, and composed: some keyboards type a letter and its tone apart."""
    return re.sub(r"{\w+}", "{}", unicodedata.normalize("NFC", text))
