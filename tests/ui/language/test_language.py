"""Which language the window is in, and what happens when that can't be had."""

import logging
import plistlib
import sys

import pytest
from arcade import key
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from lantern import resources
from lantern.phrases import Name, tr, trn
from lantern.storage.settings import Settings, Store
from lantern.ui import language
from lantern.ui.drawing.marks import Label
from lantern.ui.language import typefaces
from lantern.ui.language.choice import NAMES, code_for
from tests.ui.user import User

WON = "{name} won"
POINTS = "{n} point", "{n} points"
SPANISH = {"Play solo": "Jugar a solas", WON: "Ganó {name}", POINTS: ("un punto", "{n} puntos")}


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Writes a catalogue where the game will look for it, in place of the real ones."""
    monkeypatch.setattr(resources, "TRANSLATIONS", tmp_path)
    monkeypatch.setattr(language, "by_setting", {})

    def write(code, messages):
        catalogue = Catalog(code, fuzzy=False)
        catalogue.mime_headers = [("Plural-Forms", "nplurals=2; plural=n != 1;")]
        for message, words in messages.items():
            catalogue.add(message, words)
        with (tmp_path / f"{code}.mo").open("wb") as file:
            write_mo(file, catalogue)
        return tmp_path / f"{code}.mo"

    return write


@pytest.fixture
def system(monkeypatch):
    def become(platform, **environment):
        monkeypatch.setattr(sys, "platform", platform)
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            monkeypatch.delenv(name, raising=False)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)

    return become


@pytest.mark.parametrize(
    ("code", "tags"),
    [
        ("zh_TW", "zh_TW.UTF-8 zh_HK zh-MO zh-Hant zh-Hant-CN ZH-tw"),
        ("zh_CN", "zh zh_CN.GB18030 zh_SG zh-Hans zh-Hans-HK"),
        ("es", "es es_MX.UTF-8 es-419 es_ES@euro"),
        ("vi", "vi vi_VN"),
        ("en", "en_GB C POSIX fr_FR estonian ../es \x00"),
    ],
)
def test_a_tag_gives_the_nearest_language_and_an_unknown_one_english(code, tags):
    assert {code_for(tag) for tag in tags.split()} == {code}


@pytest.mark.parametrize(
    ("code", "environment"),
    [
        ("en", {}),
        ("vi", {"LANG": "vi_VN.UTF-8", "LC_ALL": "", "LANGUAGE": ""}),
        ("es", {"LANG": "vi_VN", "LC_MESSAGES": "es_ES"}),
        ("en", {"LC_MESSAGES": "es_ES", "LC_ALL": "fr_FR"}),
        ("zh_TW", {"LC_ALL": "es_ES", "LANGUAGE": "fr:zh_HK:es"}),
        ("en", {"LANGUAGE": "en_US:es"}),
    ],
)
def test_linux_is_asked_in_the_order_that_gettext_uses(system, code, environment):
    system("linux", **environment)
    assert code_for("") == code


def test_a_mac_gives_the_first_of_its_languages_that_the_game_has(system, tmp_path):
    system("darwin", HOME=str(tmp_path), USERPROFILE=str(tmp_path), LANG="es_ES")
    preferences = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    preferences.parent.mkdir(parents=True)
    listed = {"AppleLanguages": ["fr-CA", "zh-Hant-US", "en"]}
    preferences.write_bytes(plistlib.dumps(listed, fmt=plistlib.FMT_BINARY))
    assert code_for("") == "zh_TW"


@pytest.mark.skipif(sys.platform != "win32", reason="it asks Windows")
def test_windows_is_asked_for_its_display_language(system, monkeypatch):
    system("win32", LANG="vi_VN")
    assert code_for("") in NAMES
    for number, code in ((0x0C04, "zh_TW"), (0x0804, "zh_CN"), (0x080A, "es"), (0x1400, "en")):
        monkeypatch.setattr("ctypes.windll.kernel32.GetUserDefaultUILanguage", number.__int__)
        assert code_for("") == code


def test_a_whole_catalogue_is_read_and_a_name_is_left_as_it_is(install, caplog):
    install("es", SPANISH)
    language.use("es")
    assert language.read(tr(WON, name=Name("{0} 100%s"))) == "Ganó {0} 100%s"
    assert [language.read(trn(*POINTS, n)) for n in (1, 2)] == ["un punto", "2 puntos"]
    assert not caplog.records


def assert_english_and_one_line_in_the_log(caplog):
    user = User(settings=Settings(language="es"))
    assert "Play solo" in user.sees
    user.click("solo")
    (line,) = (record for record in caplog.records if record.levelno >= logging.WARNING)
    assert "es.mo" in line.getMessage() and line.name.startswith("lantern.ui")


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda whole: b"", id="empty"),
        pytest.param(lambda whole: whole[:30], id="only a start"),
        pytest.param(lambda whole: whole[:-5], id="no end"),
        pytest.param(lambda whole: whole[::-1], id="garbage"),
        pytest.param(lambda whole: whole.replace("ó".encode(), b"\xff\xff"), id="not UTF-8"),
        pytest.param(lambda whole: whole.replace(b"n != 1", b"n !! 1"), id="rule unreadable"),
    ],
)
def test_a_damaged_catalogue_gives_english_and_a_line_in_the_log(install, caplog, damage):
    path = install("es", SPANISH)
    path.write_bytes(damage(path.read_bytes()))
    assert_english_and_one_line_in_the_log(caplog)


def test_a_missing_catalogue_gives_english_and_a_line_in_the_log(install, caplog):
    assert_english_and_one_line_in_the_log(caplog)


def test_each_window_in_one_process_has_its_own_language(install):
    install("es", SPANISH)
    spanish, english = User(settings=Settings(language="es")), User()
    for _ in range(2):
        assert "Jugar a solas" in spanish.sees and "Play solo" in english.sees


def test_a_language_is_chosen_by_keys_and_is_kept(install, user):
    install("es", {"Language": "Idioma"})
    user.click("settings")
    user.press(key.DOWN, key.ENTER)
    assert user.focus == "language-system"
    for words in ("English Español Tiếng Việt", "model-translated"):
        assert words in user.sees
    user.press(key.DOWN, key.ENTER)
    assert user.sees.startswith("Idioma") and user.focus == "language-es"
    assert Store().current.language == "es"
    user.click("language-system")
    assert user.sees.startswith("Language") and Store().current.language == ""


def test_each_chinese_name_is_drawn_in_its_own_script(user, monkeypatch):
    monkeypatch.setattr(language, "lacks_font", lambda code: False)
    user.click("settings", "language")
    scripts = {m.span.text: m.span.script for m in user.frame.marks if isinstance(m, Label)}
    assert (scripts["简体中文"], scripts["繁體中文"]) == ("zh_CN", "zh_TW")


def test_with_no_chinese_font_the_list_says_which_to_install_and_stays_in_english(
    install, user, monkeypatch
):
    install("zh_TW", {"Language": "語言"})
    monkeypatch.setattr(typefaces, "for_script", lambda script: None)
    user.click("settings", "language", "language-zh_TW")
    assert user.sees.startswith("Language") and "Traditional Chinese Install the font" in user.sees
    assert max(user.sees) < "\u2e80"
