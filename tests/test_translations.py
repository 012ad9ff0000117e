"""The catalogues are whole, current and true to the game. Each check is also shown to fail."""

import os
import re
import shutil
import subprocess
import sys
import unicodedata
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
from tools.translations import files, glossary, source

CODES = sorted(NAMES.keys() - {"en"})

each_language = pytest.mark.parametrize("code", CODES)

pytestmark = pytest.mark.xdist_group("catalogues")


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


def slips(path, catalogue=None):
    terms = glossary.read(path.with_name(glossary.FILE), path.stem)
    found = glossary.slips(catalogue or files.read(path), terms)
    return [(files.forms(message.id)[0], why) for message, why in found]


def test_there_is_a_catalogue_for_each_language_and_no_other():
    expected = {code + suffix for code in CODES for suffix in (".po", ".mo")}
    assert {path.name for path in resources.TRANSLATIONS.iterdir()} == {*expected, glossary.FILE}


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
def test_every_translation_keeps_to_the_glossary(code):
    assert slips(po(code)) == []


@pytest.mark.parametrize(
    ("code", "english", "planted", "term"),
    [
        ("es", "Your draft is empty.", "Tu borrador está vacío.", "draft"),
        ("es", "Your draft is empty.", "Tu plan está vacío.", "draft"),
        ("es", "Play solo", "Jugar a solas", "solo"),
        ("es", "✓ Ready", "✓ Listo", "ready"),
        ("es", "{seconds} s left", "{seconds} s más", "time-left"),
        ("es", "Help", "Apuestas", "money"),
        ("vi", "You gain {points}.", "Bạn thêm {points}.", "gain"),
        ("vi", "Your draft is empty.", "Bản nháp của bạn trống.", "draft"),
        ("vi", "1st", "1", "rank"),
        ("vi", "Help", unicodedata.normalize("NFD", "Đặt cược"), "money"),
        ("zh_CN", "Chip in hand", "手中的筹码", "chip"),
        ("zh_CN", "Help", "如何下注", "money"),
        ("zh_TW", "Five", "五點", "single"),
        ("zh_TW", "Badge {badge}.", "徽章 {badge}。", "badge"),
        ("zh_TW", "Help", "每個座位都簽署了", "seat"),
        ("zh_TW", "Help", "如何下注", "money"),
    ],
)
def test_a_planted_slip_is_found(code, english, planted, term):
    catalogue = files.new_catalog(code)
    catalogue.add(english, planted)
    [(_, why)] = slips(po(code), catalogue)
    assert f"[{term}]" in why


@each_language
def test_every_term_of_the_glossary_is_one_that_the_game_has(code, template):
    """Otherwise a mistyped term would check nothing."""
    english = [" ".join(files.forms(message.id)) for message in files.messages(template)]
    for term in glossary.read(resources.TRANSLATIONS / glossary.FILE, code):
        assert term.use or term.never
        assert not term.use or any(term.slip(each, "…") for each in english), term.name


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
GLOSSARY = """
[win]
english = ["win*"]
es = { use = ["victoria*"], never = ["gol"] }

[name]
english = ["name"]
es = { use = ["nombre"] }

[money]
unless = ["money"]
es = { never = ["apuesta*", "tiền"] }
"""


class Checkout:
    """A small project, wholly translated."""

    def __init__(self, root: Path):
        self.root, self.code = root, root / "lantern" / "words.py"
        self.po = root / "assets" / "translations" / "es.po"
        self.code.parent.mkdir()
        self.po.parent.mkdir(parents=True)
        self.code.write_text(SOURCE)
        self.glossary = self.po.with_name(glossary.FILE)
        self.glossary.write_text(GLOSSARY, encoding="utf-8")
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
    assert unfinished(path) == slips(path) == []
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


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("Alguien", "Apuestas", 'it says "Apuestas", which the glossary forbids under [money]'),
        ("Alguien", "¡Gol!", 'it says "Gol", which the glossary forbids under [win]'),
        ("{n} victorias", "{n} triunfos", 'it lacks "victoria*", which the glossary asks for'),
    ],
)
def test_the_command_reports_a_slip_from_the_glossary(checkout, capsys, old, new, said):
    edit(checkout.po, old, new)
    capsys.readouterr()
    assert checkout.run() == 1
    summary, slip = capsys.readouterr().out.splitlines()
    assert summary == "es.po: 2 of 3 messages are done." and said in slip


def test_a_word_inside_another_is_no_slip(checkout):
    edit(checkout.po, "Alguien", "Un mongol goloso")
    assert checkout.run() == 0


def test_a_bet_is_found_unless_the_english_denies_it(checkout):
    edit(checkout.po, "Alguien", "Apuesta")
    assert [english for english, _ in slips(checkout.po)] == ["Somebody"]
    edit(checkout.po, "Somebody", "No money")
    assert slips(checkout.po) == []


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('es = { use = ["nombre"] }', "", "[name] has no entry for es"),
        ('never = ["gol"]', 'nevr = ["gol"]', "[win] has an unknown field, nevr"),
        ('unless = ["money"]', 'except = ["money"]', "[money] has an unknown field, except"),
        ('["gol"]', '"gol"', "never under [win] is not a list of words"),
        ('["gol"]', '["gol"', "line 4"),
    ],
)
def test_a_glossary_that_would_check_less_than_it_seems_to_is_refused(
    checkout, capsys, old, new, why
):
    edit(checkout.glossary, old, new)
    assert checkout.run() == 2 and why in capsys.readouterr().err


def test_a_slip_is_reported_where_the_output_lacks_its_letters(checkout):
    edit(checkout.po, "Alguien", "Tiền")
    shutil.copytree(translations.ROOT / "tools/translations", checkout.root / "tools/translations")
    (checkout.root / "tools" / "__init__.py").touch()
    command = [sys.executable, "-m", "tools.translations"]
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, cwd=checkout.root, env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"") and rb"Ti\u1ec1n" in done.stdout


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
