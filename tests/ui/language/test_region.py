"""Separators go by the region, in the window and in a saved CSV file."""

import csv
import sys

import pytest
from babel import numbers

from lantern.phrases import figure
from lantern.storage import folders
from lantern.ui import language
from lantern.ui.language import region
from lantern.ui.routes.recorded import open_summary
from tools.gallery.recorded import record

SPANISH = "AR BO CL CO CR CU DO EC ES GQ GT HN MX NI PA PE PR PY SV US UY VE 419"
OTHERS = "en_US en_GB en_ZA de_DE fr_FR fr_CA en_CA pt_BR vi_VN zh_CN zh_TW ja_JP ru_RU"


@pytest.fixture
def live_in(monkeypatch):
    def live_in(**environment):
        monkeypatch.setattr(language, "by_setting", {})
        for name in ("LANGUAGE", "LC_ALL", "LC_NUMERIC", "LANG"):
            monkeypatch.setenv(name, environment.get(name, ""))

    return live_in


def test_each_regions_separators_are_cldrs(live_in):
    for tag in (*(f"es_{name}" for name in SPANISH.split()), *OTHERS.split()):
        live_in(LC_NUMERIC=f"{tag}.UTF-8")
        thousands = numbers.get_group_symbol(tag).replace("\u202f", "\u00a0")
        assert region.separators() == (thousands, numbers.get_decimal_symbol(tag)), tag


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have a setting of their own")
@pytest.mark.parametrize(
    ("environment", "setting", "expected"),
    [
        ({"LANG": "es_MX.UTF-8"}, "", "1,048.6"),
        ({"LANG": "es_ES.UTF-8"}, "", "1.048,6"),
        ({"LANGUAGE": "es_MX:es", "LANG": "C.UTF-8"}, "", "1,048.6"),
        ({"LANG": "en_US.UTF-8", "LC_NUMERIC": "de_DE.UTF-8"}, "", "1.048,6"),
        ({"LANG": "en_US.UTF-8"}, "es", "1,048.6"),
        ({"LANG": "C"}, "es", "1.048,6"),
        ({"LANG": "C"}, "", "1,048.6"),
    ],
)
def test_a_number_follows_the_region_or_else_the_language(live_in, environment, setting, expected):
    live_in(**environment)
    language.use(setting)
    assert language.read(figure(1048.6, 1)) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="Windows names its own list separator")
@pytest.mark.parametrize(("tag", "delimiter"), [("es_MX", ","), ("es_ES", ";"), ("de_CH", ";")])
def test_a_csv_copy_has_a_bom_and_the_regions_delimiter(live_in, user, tag, delimiter):
    live_in(LC_NUMERIC=tag)
    open_summary(user.navigator, record(("Sofía", "a,=1;=2")))
    user.click("save", "csv")
    [path] = folders.downloads().iterdir()
    text = path.read_bytes().decode()
    assert text.startswith(f"\ufeffsession{delimiter}outcome")
    first, second, *_ = csv.DictReader(text.splitlines(), delimiter=delimiter)
    assert first["name"] == "Sofía" and ";=" not in second["name"]
    assert delimiter == "," or ",=" not in second["name"]
