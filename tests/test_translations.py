"""The catalogues are whole, current and true to the game. Each check is also shown to fail."""

import re
from datetime import datetime
from pathlib import Path

import pytest
from babel import Locale, dates, numbers

from lantern import phrases, resources
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Player
from lantern.ui.language import catalogues
from lantern.ui.language.choice import NAMES
from lantern.ui.wording.game import signed
from lantern.ui.wording.verdicts import date
from tools.translations import __main__ as translations
from tools.translations import files, source

CODES = sorted(NAMES.keys() - {"en"})
MONEY = {
    "es": r"\b(diner|apuest|apost|en efectivo|euros?\b|d[oó]lar)",
    "vi": r"\b(tiền|cược|cá độ|đánh bạc)\b",
    "zh_CN": "下注|投注|押注|注码|筹码|赌|钱|金额|现金|奖金",
    "zh_TW": "下注|投注|押注|注碼|籌碼|賭|錢|金額|現金|獎金",
}
DENIES_MONEY = "money|worth nothing"

each_language = pytest.mark.parametrize("code", CODES)


@pytest.fixture(scope="module")
def template():
    return source.template(translations.ROOT / "lantern")


def po(code):
    return resources.TRANSLATIONS / f"{code}.po"


def unfinished(path):
    return [(message.id, why) for message, why in files.unfinished(files.read(path))]


def is_current(path, template):
    return path.read_bytes() == files.po_bytes(files.updated(files.read(path), template))


def is_compiled(path):
    return path.with_suffix(".mo").read_bytes() == files.mo_bytes(files.read(path))


def about_money(path):
    return [
        words
        for message in files.messages(files.read(path))
        for words in files.forms(message.string)
        if re.search(MONEY[path.stem], words, re.IGNORECASE)
        and not re.search(DENIES_MONEY, files.forms(message.id)[0])
    ]


def test_there_is_a_catalogue_for_each_language_and_no_other():
    expected = {code + suffix for code in CODES for suffix in (".po", ".mo")}
    assert {path.name for path in resources.TRANSLATIONS.iterdir()} == expected


@each_language
def test_every_message_is_translated_with_its_own_placeholders(code):
    assert unfinished(po(code)) == []


@each_language
def test_the_catalogue_has_the_messages_of_the_source(code, template):
    assert is_current(po(code), template), "run tools/dev.py translations"


@each_language
def test_the_game_reads_what_the_catalogue_says(code):
    assert is_compiled(po(code)), "run tools/dev.py translations"
    assert catalogues.load(code)


@each_language
def test_points_are_never_money_or_a_bet(code):
    assert about_money(po(code)) == []


@each_language
def test_numbers_are_written_as_cldr_writes_them(code):
    catalogue = catalogues.load(code)
    for number in (0.5, 61.1, 16000.5, 1234567.5):
        expected = numbers.format_decimal(number, locale=code)
        assert phrases.read(phrases.figure(number, 1), catalogue) == expected
        assert phrases.read(signed(-number, 1), catalogue) == f"−{expected}"


@each_language
def test_dates_are_written_as_cldr_writes_them(code):
    catalogue, joined = catalogues.load(code), Locale.parse(code).datetime_formats["medium"]
    for month in range(1, 13):
        when = datetime(2026, month, 5, 19, 30)
        day = dates.format_skeleton("yMMMd", when, locale=code)
        assert phrases.read(date(when), catalogue) == joined.format("19:30", day)


@each_language
def test_a_player_named_with_the_word_for_you_gets_a_badge(code):
    catalogue = files.read(po(code))
    for english, context in (
        ("You", "in place of the player’s name"),
        ("you", "after a player’s name"),
    ):
        word = catalogue.get(english, context).string
        assert re.fullmatch(rf"{word} \(\w{{4}}\)", seat_label([Player(word, "01" * 32)], 0))


SOURCE = """
# Translators: A greeting,
# on two lines.
HELLO = tr("Hello, {name}", name=listed([trc("a guest", "Somebody")]))
WINS = trn("One win", "{n} wins", 2)
"""
SPANISH = {
    "Hello, {name}": "Hola, {name}",
    "Somebody": "Alguien",
    "One win": ("Una victoria", "{n} de victorias", "{n} victorias"),
}


class Checkout:
    """A small project, wholly translated."""

    def __init__(self, root: Path):
        self.root, self.code = root, root / "lantern" / "words.py"
        self.po = root / "assets" / "translations" / "es.po"
        self.code.parent.mkdir()
        self.po.parent.mkdir(parents=True)
        self.code.write_text(SOURCE)
        assert self.run("--new", "es") == 1
        catalogue = files.updated(files.read(self.po), self.template)
        for message in files.messages(catalogue):
            message.string = SPANISH[files.forms(message.id)[0]]
        self.po.write_bytes(files.po_bytes(catalogue))
        assert self.run() == 0

    @property
    def template(self):
        return source.template(self.code.parent)

    def run(self, *arguments):
        return translations.main([*arguments], self.root)


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def test_a_finished_catalogue_passes_and_is_left_as_it_is(checkout):
    path, before = checkout.po, checkout.po.read_text(encoding="utf-8")
    assert is_current(path, checkout.template) and is_compiled(path)
    assert unfinished(path) == about_money(path) == []
    assert "#. A greeting, on two lines.\n#: lantern/words.py\n" in before
    assert "unchecked by native speakers" in before and not re.search("Date|@", before)
    checkout.code.write_text("\n\n" + SOURCE)
    assert checkout.run() == 0 and path.read_text(encoding="utf-8") == before


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("Alguien", "", "untranslated"),
        ("{n} victorias", "", "untranslated"),
        ('msgctxt "a guest"', '#, fuzzy\nmsgctxt "a guest"', "fuzzy"),
        ("Hola, {name}", "Hola, {nombre}", "its placeholders differ"),
        ("Hola, {name}", "Hola", "its placeholders differ"),
        ("Hola, {name}", "Hola, {name", "its placeholders differ"),
        ("Hola, {name}", "Hola, {name!r}", "its placeholders differ"),
        ("Una victoria", "{name} gana", "its placeholders differ"),
        ("{n} victorias", "victorias", "its placeholders differ"),
    ],
)
def test_an_unfinished_message_is_found_and_costs_the_game_no_other(
    checkout, monkeypatch, capsys, old, new, why
):
    edit(checkout.po, old, new)
    assert [found for _, found in unfinished(checkout.po)] == [why]
    assert checkout.run() == 1 and why in capsys.readouterr().out
    monkeypatch.setattr(resources, "TRANSLATIONS", checkout.po.parent)
    read = catalogues.load("es")
    said = read.gettext("Hello, {name}"), read.pgettext("a guest", "Somebody")
    said += (read.ngettext("One win", "{n} wins", 2),)
    assert len({*said} & {"Hola, {name}", "Alguien", "{n} victorias"}) == 2


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [("Hello,", "Hi,", 1), ("{n} wins", "{n} games", 1), ("WINS =", "# WINS =", 0)],
    ids=["reworded", "plural-reworded", "removed"],
)
def test_a_stale_catalogue_is_found_and_the_command_mends_it(checkout, old, new, code):
    edit(checkout.code, old, new)
    assert not is_current(checkout.po, checkout.template)
    assert checkout.run() == code and is_current(checkout.po, checkout.template)
    assert "#~" not in checkout.po.read_text(encoding="utf-8")


def test_a_correction_that_was_not_compiled_is_found(checkout):
    edit(checkout.po, "Alguien", "Una persona")
    assert not is_compiled(checkout.po)


def test_a_bet_is_found_unless_the_english_denies_it(checkout):
    edit(checkout.po, "Alguien", "Apuesta")
    assert about_money(checkout.po) == ["Apuesta"]
    edit(checkout.po, "Somebody", "No money")
    assert about_money(checkout.po) == []


def test_a_catalogue_saved_on_windows_is_the_same_catalogue(checkout):
    before = checkout.po.read_bytes()
    checkout.po.write_bytes(b"\xef\xbb\xbf" + before.replace(b"\n", b"\r\n"))
    assert checkout.run() == 0 and checkout.po.read_bytes() == before


@pytest.mark.parametrize("damage", [b"\nhola\n", b"\n# \xf1\n"], ids=["stray-text", "latin-1"])
def test_a_damaged_catalogue_is_named_and_left_alone(checkout, capsys, damage):
    checkout.po.write_bytes(damaged := checkout.po.read_bytes() + damage)
    assert checkout.run() == 2 and checkout.po.read_bytes() == damaged
    assert "es.po is not written" in capsys.readouterr().err


def test_an_unknown_language_is_not_started(checkout):
    assert checkout.run("--new", "xx") == 2 and not checkout.po.with_stem("xx").exists()


@pytest.mark.parametrize(
    ("call", "why"),
    [
        ("tr(text)", "not a literal"),
        ('tr(f"Hi, {name}")', "not a literal"),
        ('trc(context, "Hi")', "not a literal"),
        ('tr("Hi, {name}", who=name)', "keywords"),
        ('tr("{a} and {b}", a=1)', "keywords"),
        ('trn("{n} to {name}", "{n} to {name}", 2)', "keywords"),
        ('trn("One to {name}", "{n} more", 2, name=name)', "different placeholders"),
        ('tr("{points:,}", points=1)', "a name, and no more"),
        ('tr("One win")', "another plural"),
    ],
)
def test_a_call_that_no_catalogue_could_serve_is_refused(checkout, capsys, call, why):
    checkout.code.write_text(SOURCE + call)
    assert checkout.run() == 2
    assert re.match(f"lantern/words.py:6: .*{why}", capsys.readouterr().err)
