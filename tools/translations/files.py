"""A language's .po and .mo files. The same messages and translations give the same bytes."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from tools.translations.source import placeholders

_HEADING = """\
# Triad Lantern in {language}. docs/contributing/translating.md says how to correct it.
# Model-translated, and unchecked by native speakers."""


class _Catalog(Catalog):
    """A catalogue with only the headers that gettext needs. Babel adds dates and fake names."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Project-Id-Version", "Triad Lantern"),
            ("Language", str(self.locale_identifier)),
            ("Plural-Forms", self.plural_forms),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
        ]

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        self._set_mime_headers(headers)


def read(path: Path) -> Catalog:
    """Read a .po file. Raises ValueError or PoFileError if it is not a catalogue in UTF-8."""
    text = path.read_text(encoding="utf-8-sig")
    return read_po(BytesIO(text.encode()), locale=path.stem, abort_invalid=True)


def new_catalog(code: str) -> Catalog:
    language = Locale.parse(code).get_display_name("en")
    return Catalog(locale=code, header_comment=_HEADING.format(language=language))


def updated(old: Catalog, template: Catalog) -> Catalog:
    """The template's messages, with whatever translations and remarks `old` has for them."""
    new = _Catalog(locale=old.locale, header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for message in messages(template):
        entry = message.clone()
        entry.string = ("",) * new.num_plurals if message.pluralizable else ""
        entry.flags = {"python-brace-format"} if placeholders(forms(message.id)[-1]) else set()
        kept = old.get(message.id, message.context)
        if kept and kept.pluralizable == message.pluralizable:
            entry.string, entry.user_comments = kept.string, kept.user_comments
            if kept.fuzzy or forms(kept.id) != forms(message.id):
                entry.flags.add("fuzzy")
        new[entry.id] = entry
    return new


def po_bytes(catalog: Catalog) -> bytes:
    write_po(out := BytesIO(), catalog, width=100, include_lineno=False)
    return out.getvalue().rstrip() + b"\n"


def mo_bytes(catalog: Catalog) -> bytes:
    """The .mo file of the finished messages. The rest stay in English."""
    finished = updated(catalog, catalog)
    for message, _ in unfinished(catalog):
        finished.delete(message.id, message.context)
    write_mo(out := BytesIO(), finished)
    return out.getvalue()


def unfinished(catalog: Catalog) -> Iterator[tuple[Message, str]]:
    """Each message that needs a translator, and why."""
    for message in messages(catalog):
        if not all(forms(message.string)):
            yield message, "untranslated"
        elif message.fuzzy:
            yield message, "fuzzy"
        elif not placeholders_agree(message):
            yield message, "its placeholders differ"


def placeholders_agree(message: Message) -> bool:
    """Whether each form has the English's placeholders. A singular may spell its number out."""
    wanted, translations = placeholders(forms(message.id)[-1]), forms(message.string)
    try:
        first, *others = map(placeholders, translations)
    except ValueError:
        return False
    spared = wanted - {"n"} if others else wanted
    return first in (wanted, spared) and all(other == wanted for other in others)


def messages(catalog: Catalog) -> Iterator[Message]:
    """The messages, without the header, which gettext keeps as a message with no text."""
    return (message for message in catalog if message.id)


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """The plural forms of a message or translation, or its one form."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)
