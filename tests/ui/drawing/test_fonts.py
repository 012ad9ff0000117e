"""Letters that our own fonts lack."""

import subprocess
import sys

import pytest
from PIL import Image, ImageChops, ImageFont, features

from lantern.ui.drawing import fonts
from lantern.ui.drawing.fonts import Font
from lantern.ui.language import typefaces
from lantern.ui.render.masks import placed_words, word_mask
from tests.ui.labels import label_mask

NO_FONT_HAS = "\U0010fffe"


def picture(text):
    return label_mask(text, Font.REGULAR, 20).image


def test_emoji_are_drawn_at_the_size_of_the_text_and_not_as_boxes():
    pictures = [picture(emoji) for emoji in "🐉🦊🥟"]
    assert len({each.tobytes() for each in (*pictures, picture(NO_FONT_HAS))}) == 4
    for each in pictures:
        left, top, right, bottom = each.getbbox()
        assert 14 <= right - left <= 28 and 14 <= bottom - top <= 28


def test_an_emoji_with_a_style_selector_is_drawn_as_one_without():
    assert picture("Ann ❤\ufe0f").tobytes() == picture("Ann ❤").tobytes()


@pytest.mark.skipif(sys.platform != "linux", reason="joining letters needs FriBiDi")
def test_a_joined_emoji_is_one_picture_and_a_space_beside_it_is_an_ordinary_one():
    one, space = (fonts.measure(text, Font.REGULAR, 20) for text in "🐉 ")
    assert fonts.measure("👩\u200d🍳 👍🏽", Font.REGULAR, 20) == pytest.approx(2 * one + space)


@pytest.mark.parametrize(
    ("name", "from_the_left"),
    [
        ("דוד לוי won", "יול דוד won"),
        ("שָׂרה", "הרשָׂ"),
        ("علي ١٢", "١٢ يلع"),
        ("Катя", "Катя"),
        ("בן-דוד", "דוד-ןב"),
    ],
    ids=["two words", "vowel marks", "a number", "left to right", "a hyphen"],
)
def test_without_fribidi_a_name_is_still_drawn_in_its_own_order(monkeypatch, name, from_the_left):
    monkeypatch.setattr(features, "check_feature", lambda feature: False)
    assert "".join(word for _, word in fonts.words(name, Font.REGULAR)) == from_the_left


@pytest.mark.skipif(not features.check_feature("raqm"), reason="it compares with FriBiDi")
def test_hebrew_looks_the_same_with_fribidi_and_without(monkeypatch):
    def drawn(layout):
        ((typeface, word),) = fonts.words("דוד לוי", Font.REGULAR)
        return ImageFont.truetype(typeface.path, 40, layout_engine=layout).getmask(word)

    shaped = drawn(ImageFont.Layout.RAQM)
    backwards = drawn(ImageFont.Layout.BASIC)
    monkeypatch.setattr(features, "check_feature", lambda feature: False)

    def unlikeness(mask):
        first, second = (Image.Image()._new(each).resize((24, 4)) for each in (shaped, mask))
        return sum(ImageChops.difference(first, second).tobytes())

    assert 3 * unlikeness(drawn(ImageFont.Layout.BASIC)) < unlikeness(backwards)


def test_letters_that_no_font_has_cost_one_question_to_the_system_in_all(monkeypatch):
    asked, run = [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda *a, **k: asked.append(a) or run(*a, **k))
    typefaces._fallbacks.cache_clear()
    for first in (0x50000, 0x60000):
        picture("".join(chr(first + number) for number in range(24)))
    assert len(asked) == 1


@pytest.mark.parametrize("font", Font)
@pytest.mark.parametrize("size", [14, 21, 64])
def test_vietnamese_and_spanish_are_in_our_fonts_and_no_accent_is_clipped(font, size):
    letters = "".join(map(chr, range(0x1EA0, 0x1EFA))) + "ĂăĐđĨĩŨũƠơƯưÑñÜü¿¡«»"
    assert len(fonts.runs(letters, font)) == 1 and not fonts.missing(letters, font)
    for letter in letters:
        [(_, word)] = placed_words(letter, font, size)
        mask = word_mask(word).image
        # An accent that was cut off would leave ink on the picture's edge.
        inner = mask.crop((1, 1, mask.width - 1, mask.height - 1))
        mask.paste(0, (1, 1, mask.width - 1, mask.height - 1))
        assert mask.getextrema()[1] < 128 < inner.getextrema()[1], letter
