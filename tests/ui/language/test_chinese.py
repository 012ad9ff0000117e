"""Chinese text: its fonts, and where its lines break."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lantern.ui.drawing import fonts
from lantern.ui.drawing.fonts import Font
from lantern.ui.drawing.text import Span, bold, width_of, words_of, wrap
from lantern.ui.language import breaks, typefaces
from tests.ui.labels import label_mask

needs_noto = pytest.mark.skipif(sys.platform != "linux", reason="it expects Noto's fonts")

SENTENCE = "「大」贏得 1,040 分（150：1）……輸入代碼K7QM-2XPA，或按Enter——“好”。"


def families(text, font, script):
    return [fonts.face(face, 14).getname() for face, _ in fonts.runs(text, font, script)]


@needs_noto
@pytest.mark.parametrize(("script", "region"), [("zh_TW", "TC"), ("zh_CN", "SC")])
def test_each_script_has_its_own_face_and_a_real_bold(script, region):
    assert {font: families("大，“小”…—", font, script) for font in Font} == {
        Font.REGULAR: [(f"Noto Sans CJK {region}", "Regular")],
        Font.SEMIBOLD: [(f"Noto Sans CJK {region}", "Bold")],
        Font.BOLD: [(f"Noto Sans CJK {region}", "Bold")],
        Font.SERIF: [(f"Noto Serif CJK {region}", "Bold")],
    }


def test_latin_words_and_digits_keep_our_font_in_chinese():
    assert families("Zoë’s 1,040 · −5", Font.BOLD, "zh_CN") == [("Source Sans Pro", "Bold")]


@needs_noto
@pytest.mark.parametrize("character", "骨角。")
def test_a_character_that_both_scripts_have_is_drawn_in_each_ones_form(character):
    masks = (label_mask(character, Font.REGULAR, 20, script) for script in typefaces.SCRIPTS)
    assert len({mask.image.tobytes() for mask in masks}) == 2


@needs_noto
def test_a_missing_glyph_is_told_from_a_rare_one():
    text = f"骰寶 骰宝 {breaks.unbroken('堃喆')} 🐉 Việt \U0010fffe"
    assert fonts.missing(text, Font.BOLD, "zh_TW") == "\U0010fffe"


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("", None),
        ("Noto Serif CJK TC|80|3|ming\nWenQuanYi Micro Hei|80|0|hei", ("ming", "ming", "ming")),
        ("AR PL UKai|80|0|kai\nWenQuanYi Micro Hei|80|0|hei", ("hei", "hei", "hei")),
        (
            "Noto Sans CJK TC|[0 210]|3|any\nNoto Sans CJK TC|0|65539|thin\n"
            "Noto Sans CJK TC|80|262147|plain\nNoto Sans CJK TC|200|393219|a|b\n"
            "Noto Sans CJK JP|200|393216|japanese\nNoto Sans Mono CJK TC|200|8|mono",
            ("plain", "a|b", "a|b"),
        ),
    ],
)
def test_the_right_forms_come_first_and_any_covering_font_last(monkeypatch, listed, expected):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout=listed.encode()))
    family = typefaces.for_script.__wrapped__("zh_TW")
    assert (family and tuple(face.path for face in family)) == expected


@needs_noto
def test_a_known_file_is_searched_for_the_face_that_is_wanted(monkeypatch, tmp_path):
    """Noto's file stands in for the one of macOS, which also holds a face for each script."""
    noto = typefaces.for_script("zh_TW")
    (tmp_path / "Fonts").mkdir()
    for name, face in (("Light", noto.regular), ("Medium", noto.bold)):
        (tmp_path / "Fonts" / f"STHeiti {name}.ttc").symlink_to(face.path)
    mac = typefaces._SYSTEMS["darwin"]._replace(folder=tmp_path / "Fonts")
    monkeypatch.setitem(typefaces._SYSTEMS, "darwin", mac)
    monkeypatch.setattr(sys, "platform", "darwin")
    found = typefaces.for_script.__wrapped__("zh_CN").bold
    assert found.path.endswith("Medium.ttc")
    assert fonts.face(found, 14).getname() == ("Noto Sans CJK SC", "Bold")


def test_a_line_may_break_between_characters_but_not_beside_punctuation_or_in_a_word():
    assert "|".join(breaks.pieces(SENTENCE)) == (
        "「大」|贏|得 |1,040 分|（150：1）……|輸|入|代|碼|K7QM-2XPA，|或|按|Enter——“好”。"
    )


@pytest.mark.parametrize(
    "text",
    ["in |2 s.", "còn |12 giây", "48,6 % |de", "還|有 |5 秒|就", "5秒|后", "2 |seats", "it |s"],
)
def test_a_number_is_never_parted_from_its_unit(text):
    assert breaks.pieces(text.replace("|", "")) == text.split("|")


def test_unbroken_text_stays_on_one_line():
    name = breaks.unbroken("對子 3（兩次）")
    lines = wrap((Span(f"贏的是{name}", 0),), Span(name, 0).width + 16)
    assert list(map(words_of, lines)) == ["贏的是", name]


@needs_noto
@given(st.integers(120, 500), st.integers(0, len(SENTENCE)), st.sampled_from(["zh_CN", "zh_TW"]))
def test_lines_fit_and_keep_the_rules_wherever_the_style_changes(width, at, script):
    spans = Span(SENTENCE[:at], 0), bold(SENTENCE[at:], 0)
    lines = wrap(tuple(span._replace(script=script) for span in spans), width)
    texts = [words_of(line) for line in lines]
    assert max(map(width_of, lines)) <= width
    assert "".join(texts).replace(" ", "") == SENTENCE.replace(" ", "")
    assert not any(text[0] in "」），。…—”" or text[-1] in "「（“" for text in texts)
    for whole in ("1,040", "150：1", "K7QM-2XPA", "Enter"):
        assert any(whole in text for text in texts)
