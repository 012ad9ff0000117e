"""Letters that our own fonts lack."""

import subprocess
import sys

import pytest

from lantern.ui.drawing import fonts, system_fonts
from lantern.ui.drawing.fonts import Font
from lantern.ui.render.masks import label_mask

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


def test_letters_that_no_font_has_cost_one_question_to_the_system_in_all(monkeypatch):
    asked, run = [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda *a, **k: asked.append(a) or run(*a, **k))
    system_fonts._listed.cache_clear()
    for first in (0x50000, 0x60000):
        picture("".join(chr(first + number) for number in range(24)))
    assert len(asked) == 1


@pytest.mark.parametrize("font", Font)
@pytest.mark.parametrize("size", [14, 21, 64])
def test_vietnamese_and_spanish_are_in_our_fonts_and_no_accent_is_clipped(font, size):
    letters = "".join(map(chr, range(0x1EA0, 0x1EFA))) + "ĂăĐđĨĩŨũƠơƯưÑñÜü¿¡«»"
    assert len(fonts.runs(letters, font)) == 1 and not fonts.missing(letters, font)
    for letter in letters:
        mask = label_mask(letter, font, size)
        ((typeface, _),) = fonts.runs(letter, font)
        left, top, right, bottom = fonts.face(typeface, size).getbbox(letter, anchor="ls")
        assert mask.left <= left and right <= mask.left + mask.image.width, letter
        assert mask.top <= top and bottom <= mask.top + mask.image.height, letter
