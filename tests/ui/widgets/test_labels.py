"""Room for longer words: shared rows, labels on two lines, and sentences whose names are cut."""

import pytest

from lantern.phrases import Name, tr
from lantern.ui.drawing.abridging import abridged
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Label
from lantern.ui.drawing.text import bold
from lantern.ui.drawing.theme import NIGHT
from lantern.ui.drawing.viewport import viewport_for
from lantern.ui.widgets.labels import draw_label, split_row
from lantern.ui.widgets.page import page

ROW = Rect(0, 0, 308, 30)
LONG = "Pantalla completa"


@pytest.fixture
def frame():
    return Frame(viewport_for((360, 640)), NIGHT, 0)


def drawn(frame):
    return [mark.span.text for mark in frame.marks if isinstance(mark, Label)]


def test_a_row_goes_by_its_weights_while_every_label_fits():
    assert [place.w for place in split_row(ROW, ("A", "B", "C"), 4, (1, 1, 2))] == [75, 75, 150]


def test_a_long_label_takes_what_it_needs_from_the_others_alike():
    first, long, last = split_row(ROW, ("A", ("B", LONG), "C"), 4)
    assert long.w > bold(LONG, 0).width > 100
    assert first.w == last.w and last.right == pytest.approx(ROW.right)


def test_a_label_takes_two_lines_only_if_it_must_and_there_is_the_height(frame):
    for width, height in ((150, 44), (80, 44), (80, 30)):
        draw_label(frame, Rect(0, 0, width, height), bold(LONG, 0))
    assert drawn(frame)[:3] == [LONG, "Pantalla", "completa"]
    assert frame.misfits == [LONG]


def test_a_word_is_never_broken_to_make_a_label_fit(frame):
    draw_label(frame, Rect(0, 0, 40, 44), bold("Restablecer", 0))
    assert frame.misfits == ["Restablecer"]


def test_a_sentence_is_shortened_in_its_names_alone():
    sentence = tr("{name} takes the lead", name=Name("W" * 24))
    span = abridged(sentence, bold("", 0), 200)
    assert span.width <= 200 and span.text.lstrip("W") == "… takes the lead"
    assert abridged(sentence, bold("", 0), 20).text.endswith("takes the lead")


def test_a_title_of_ours_that_is_cut_is_a_misfit_and_a_name_is_not(frame):
    page(frame, Name("W" * 24), print)
    assert frame.misfits == []
    page(frame, tr("W" * 24), print)
    assert frame.misfits == ["W" * 24]
