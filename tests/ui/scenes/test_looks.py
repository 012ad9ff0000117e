"""Contrast and fonts, checked on what the screens really draw."""

import re
from functools import cache

import pytest
from PIL import Image

from lantern import resources
from lantern.ui.drawing import fonts
from lantern.ui.drawing.fonts import Font
from lantern.ui.drawing.marks import Box, Icon, Label
from lantern.ui.drawing.text import DOT, Span, shortened, width_of, wrap
from lantern.ui.drawing.theme import HIGH_CONTRAST, NIGHT
from tests.ui.labels import label_mask


def luminance(rgb):
    linear = [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(a, b):
    darker, lighter = sorted((luminance(a), luminance(b)))
    return (lighter + 0.05) / (darker + 0.05)


def over(colour, below):
    *rgb, alpha = colour.to_bytes(4)
    return tuple(
        round(c * alpha / 255 + b * (1 - alpha / 255)) for c, b in zip(rgb, below, strict=True)
    )


@cache
def brightest_night():
    with (resources.ART / "backdrop.jpg").open("rb") as file, Image.open(file) as image:
        return max((rgb for _, rgb in image.getcolors(1 << 24)), key=luminance)


@cache
def seen_through(boxes):
    """The extremes of what shows through these boxes: each gradient's ends, and its light."""
    if not boxes:
        return {(0, 0, 0), brightest_night()}
    top, bottom, light = boxes[-1]
    found = {over(end, below) for end in (top, bottom) for below in seen_through(boxes[:-1])}
    return found | {over(light, below) for below in found}


@cache
def least_contrast(colour, boxes):
    return min(contrast(over(colour, ground), ground) for ground in seen_through(boxes))


def too_faint(frame):
    """Each label and icon of the top layer that doesn't stand out, with its contrast."""
    boxes = []
    for index, mark in enumerate(frame.marks):
        if isinstance(mark, Box):
            boxes.append(mark)
        elif index >= frame.layer_start and isinstance(mark, Label | Icon):
            x, y = mark.rect.cx, mark.rect.cy
            behind = tuple(
                (box.top, box.bottom, box.light) for box in boxes if box.rect.holds(x, y)
            )
            colour, least = (mark.span.colour, 4.5) if isinstance(mark, Label) else (mark.colour, 3)
            if (worst := least_contrast(colour, behind)) < least:
                yield mark, round(worst, 2)


def test_the_contrast_formula_gives_the_published_figures():
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    assert contrast((0x76,) * 3, (255, 255, 255)) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("theme", [NIGHT, HIGH_CONTRAST])
def test_the_focus_ring_and_the_marker_stand_out(theme):
    def rgb(colour):
        return over(colour, brightest_night())

    # Both are edged with ink, which is what parts them from gold.
    for ground in (theme.ink, theme.board.top, theme.sheet.top, theme.cell.top, 0):
        assert contrast(rgb(theme.focus), rgb(ground)) >= 3
        assert contrast(rgb(theme.marker), rgb(ground)) >= 3
    assert contrast(rgb(theme.ink), rgb(theme.winning_cell.bottom)) >= 3


def test_the_intended_fonts_are_the_ones_that_load():
    loaded = {}
    for font in Font:
        ((path, _),) = fonts.runs(
            "Zoë Екатерина Ελένη ✓ − · › … –" if font is not Font.SERIF else "Zoë", font
        )
        loaded[font] = fonts.face(path, 14).getname()
    assert loaded == {
        Font.REGULAR: ("Source Sans Pro", "Regular"),
        Font.SEMIBOLD: ("Source Sans Pro", "Semibold"),
        Font.BOLD: ("Source Sans Pro", "Bold"),
        Font.SERIF: ("Source Serif Pro", "Semibold"),
    }


def test_numerals_are_of_equal_width():
    assert all(
        len({fonts.measure(digit, font, 14) for digit in "0123456789"}) == 1 for font in Font
    )


@pytest.mark.parametrize("letters", ["李龍", "مع"])
def test_letters_that_our_font_lacks_are_drawn_by_the_system_and_not_as_boxes(letters):
    pictures = {label_mask(c, Font.REGULAR, 20).image.tobytes() for c in (*letters, "\U0010fffe")}
    assert len(pictures) == 3


@pytest.mark.parametrize("size", [14, 21, 63])
def test_drawn_text_is_as_wide_as_it_was_measured(size):
    text = "Wilhelmina 李小龍 1,040"
    mask = label_mask(text, Font.BOLD, size)
    left, _, right, _ = mask.image.getbbox()
    assert left + mask.left == pytest.approx(0, abs=size * 0.1 + 1)
    assert right + mask.left == pytest.approx(
        fonts.measure(text, Font.BOLD, size), abs=size * 0.1 + 1
    )


@pytest.mark.parametrize("width", [30, 75, 200])
def test_wrapping_and_shortening_fit_and_wrapping_loses_no_letter(width):
    span = Span(f"one two{DOT}{'W' * 40} three", 0)
    lines = wrap((span,), width)
    assert max(map(width_of, lines)) <= width
    assert (
        re.sub(r"\W", "", "".join(s.text for line in lines for s in line))
        == f"onetwo{'W' * 40}three"
    )
    assert shortened(span, width).width <= width
    assert shortened(span, width).text.endswith("…")


def test_a_name_whose_spaces_are_another_fonts_never_widens_a_line_past_its_room():
    span = Span("It says that محمد علي حسن won with 1,010 points.", 0)
    for width in range(60, 320):
        assert max(map(width_of, wrap((span,), width))) <= width
