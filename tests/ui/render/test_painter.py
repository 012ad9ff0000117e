"""Real OpenGL."""

import sys
from itertools import pairwise

import pytest
from arcade import key
from PIL import Image, ImageChops

from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Dice, Label
from lantern.ui.drawing.text import Span
from lantern.ui.drawing.viewport import viewport_for
from tests.ui.table.test_show import BIG, show, until
from tests.ui.user import BACK_TAB, User
from tools.gallery.at_table import DRAFT
from tools.gallery.scenes import SCENES


@pytest.fixture
def new_painter(window):
    from lantern.ui.render.painter import Painter

    window.switch_to()
    return lambda: Painter(window.ctx)


def differ(a, b):
    """By more than rounding."""
    return max(high for _, high in ImageChops.difference(a, b).getextrema()) > 1


@pytest.mark.parametrize("size", [(1280, 720), (431, 777)])
def test_repainting_only_what_changed_gives_the_same_picture_as_repainting_all(new_painter, size):
    user, painter = User(size), new_painter()
    keys = (key.ENTER, key.RIGHT, key.SPACE, key.TAB, key.ENTER, key.END, key.ENTER, BACK_TAB)
    steps = [lambda symbol=symbol: user.press(symbol) for symbol in (*keys, key.ENTER)]
    steps += [lambda: user.wait(0.4)] * 3 + [lambda: user.press(key.ESCAPE)] * 2
    steps += [
        lambda: SCENES["summary-crowded"](user.navigator),
        lambda: SCENES["final"](user.navigator),
    ]
    for step in steps:
        step()
        frame, fresh = user.frame, new_painter()
        assert painter.paint(frame.marks, frame.viewport)
        fresh.paint(frame.marks, frame.viewport)
        assert not differ(painter.canvas.picture(), fresh.canvas.picture())
    assert not painter.paint(user.frame.marks, user.frame.viewport)


@pytest.mark.parametrize("seed", range(3))
def test_tumbling_dice_leave_no_trace_of_where_they_were(new_painter, seed):
    painter, fresh, viewport = new_painter(), new_painter(), viewport_for((640, 360))
    for step in range(41):
        marks = [Dice(Rect(40, 20, 560, 320), (1, 5, 6), step / 40, seed=seed)]
        painter.paint(marks, viewport)
        if step % 4 == 0:
            fresh.paint([], viewport)
            fresh.paint(marks, viewport)
            assert not differ(painter.canvas.picture(), fresh.canvas.picture()), step


def test_text_survives_the_atlas_filling_up(new_painter):
    painter, viewport = new_painter(), viewport_for((640, 360))

    def show(text):
        painter.paint([Label(Rect(0, 0, 600, 300), Span(text, 0xFFFFFFFF, 300))], viewport)
        return painter.canvas.picture()

    first = show("100")
    assert all(differ(show(str(number)), first) for number in range(101, 140))
    assert not differ(show("100"), first)


def test_a_full_atlas_repaints_only_what_changed_and_the_rest_comes_back_whole(new_painter):
    painter, fresh, viewport = new_painter(), new_painter(), viewport_for((640, 360))
    beneath = Label(Rect(0, 100, 600, 40), Span("beneath " * 4, 0x00FF00FF, 40))
    aside = Label(Rect(600, 340, 40, 14), Span("aside", 0xFFFFFFFF))
    painter.paint([beneath, aside], viewport)
    painter.canvas.framebuffer.clear(color=(255, 0, 255), viewport=(610, 345, 4, 4))
    for number in range(100, 140):
        marks = [beneath, aside, Label(Rect(0, 0, 500, 300), Span(str(number), 0xFFFFFFFF, 300))]
        painter.paint(marks, viewport)
    fresh.paint(marks, viewport)
    pictures = [each.canvas.picture() for each in (painter, fresh)]
    assert not differ(*(picture.crop((0, 0, 640, 345)) for picture in pictures))
    assert pictures[0].getpixel((612, 347)) == (255, 0, 255)


def test_text_on_a_dense_screen_is_drawn_afresh_and_not_enlarged(new_painter):
    def picture(density):
        painter = new_painter()
        viewport = viewport_for((640 * density, 360 * density), density)
        painter.paint([Label(Rect(0, 300, 600, 20), Span("Hill " * 9, 0x00FF00FF, 20))], viewport)
        return painter.canvas.picture().getchannel("G")

    def half_lit(image):
        return sum(image.histogram()[90:200])

    enlarged = picture(1).resize((1280, 720), Image.Resampling.BILINEAR)
    assert half_lit(picture(2)) < 0.7 * half_lit(enlarged)


@pytest.mark.skipif(sys.platform != "linux", reason="it expects Noto's fonts")
def test_a_change_of_script_redraws_the_characters_that_both_have(new_painter):
    painter, fresh, viewport = new_painter(), new_painter(), viewport_for((640, 360))
    traditional, simplified = (
        [Label(Rect(9, 9, 120, 40), Span("骨角。", 0xFFFFFFFF, 40)._replace(script=script))]
        for script in ("zh_TW", "zh_CN")
    )
    painter.paint(traditional, viewport)
    before = painter.canvas.picture()
    painter.paint(simplified, viewport)
    fresh.paint(simplified, viewport)
    assert differ(painter.canvas.picture(), before)
    assert not differ(painter.canvas.picture(), fresh.canvas.picture())


def test_a_results_words_are_drawn_one_a_step_before_it_shows(new_painter, monkeypatch):
    from lantern.ui.render import painter as module
    from lantern.ui.render.masks import word_mask
    from lantern.ui.render.quads import words_of

    user, painter, drawn = User((1280, 720)), new_painter(), []
    monkeypatch.setattr(module, "word_mask", lambda word: drawn.append(word) or word_mask(word))
    show(user, (DRAFT, BIG), (4, 6, 4))
    until(user, "first_die", 0.3)
    frame = user.frame
    counts = [len(drawn) for _ in painter.prepare(map(frame.rehearsed, frame.coming.parts))]
    assert {more - fewer for fewer, more in pairwise(counts)} == {0, 1}
    user.watch_the_show()
    [headline] = (m for m in user.frame.marks if isinstance(m, Label) and "lead" in m.span.text)
    assert {word for _, word in words_of(headline, frame.viewport.unit)} <= set(drawn)
