"""What a fault of layout is, and the table at the sizes that matter."""

import re
from collections import Counter
from functools import cache
from itertools import chain, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, PREDICTIONS, Group
from lantern.ui import language
from lantern.ui.drawing import fonts
from lantern.ui.drawing.controls import ARROWS
from lantern.ui.drawing.marks import Box, Icon, Label, Symbol
from lantern.ui.drawing.viewport import LayoutKind, viewport_for
from lantern.ui.language.choice import NAMES
from lantern.ui.table import grid
from lantern.ui.table.layout import lay_out
from tests.ui.user import User
from tools.gallery.at_table import SPREAD, choosing
from tools.gallery.posing import CROWD
from tools.gallery.scenes import SCENES

pytestmark = pytest.mark.slow

SUPPORTED = [((360, 1300), (640, 2160)), ((640, 1400), (360, 800)), ((640, 3840), (360, 2160))]
"""Ranges of width and height."""
SCALES = 100, 125, 150, 175, 200
NAMED = set("".join(CROWD))
"""Whether these can be drawn depends on the system's fonts."""


def collisions(labels, controls):
    """The pairs that overlap by more than rounding, but for a label inside a control."""
    things = [*labels, *controls]
    numbers = np.fromiter(chain.from_iterable([thing.rect for thing in things]), float)
    x, y, w, h = numbers.reshape(-1, 4).T
    reach = np.less.outer(x + 0.01, x + w) & np.less.outer(y + 0.01, y + h)
    first, second = np.divmod(np.flatnonzero(reach & reach.T), len(things))
    edges = np.array([x, y, -x - w, -y - h])
    inside = (edges[:, second] <= edges[:, first] + 0.01).all(0)
    found = (first < second) & ~(inside & (first < len(labels)) & (second >= len(labels)))
    return [(things[a], things[b]) for a, b in zip(first[found], second[found], strict=True)]


@cache
def missing_glyphs(text, font, script):
    return set(fonts.missing(text, font, script)) - NAMED


def faults(frame, density=1):
    zoom, window = frame.viewport.unit / density, frame.rect.inset(-0.01)
    controls = [c for c in frame.input.controls.values() if c.pointer]
    labels, floating = [], []
    for index, mark in list(enumerate(frame.marks))[frame.layer_start :]:
        if isinstance(mark, Label):
            (floating if index in frame.floating_marks else labels).append(mark)
        elif isinstance(mark, Box) and mark.rect == frame.input.cover:
            # A caption stands over these for a moment, and takes every click.
            labels = [label for label in labels if not mark.rect.overlaps(label.rect)]
            controls = [control for control in controls if not mark.rect.overlaps(control.rect)]
    least = 44 if frame.layout is LayoutKind.PORTRAIT else 24
    # A name that is wider than its line has to break.
    yield from (f"cut: {text}" for text in frame.misfits if text not in CROWD)
    for thing in (*controls, *labels, *floating):
        if not window.covers(thing.rect):
            yield f"outside the window: {thing}"
    for control in controls:
        if min(control.rect.w, control.rect.h) * zoom < least - 0.01:
            yield f"small target: {control.id} {control.rect}"
    for label in (*labels, *floating):
        if label.span.size * zoom < 14 - 0.01:
            yield f"small text: {label.span}"
        if boxes := missing_glyphs(label.span.text, label.span.font, label.span.script):
            yield f"no glyph for {boxes} in {label.span.text!r}"
    for a, b in collisions(labels, controls):
        if isinstance(b, Label):
            yield f"{a.span.text!r} overlaps {b.span.text!r}"
        elif not isinstance(a, Label):
            yield f"{a.id} overlaps {b.id}"
        else:
            yield f"{a.span.text!r} crosses the edge of {b.id}"


def test_each_kind_of_overlap_is_found_and_touching_is_none():
    frame = User().frame
    solo, other = frame.input.controls["solo"], frame.input.controls["host"]
    label = next(m for m in frame.marks if isinstance(m, Label) and solo.rect.covers(m.rect))
    text, marks = repr(label.span.text), frame.marks

    def with_a_copy_at(**place):
        frame.marks = [*marks, label._replace(rect=label.rect._replace(**place))]
        return list(faults(frame))

    assert with_a_copy_at(x=label.rect.right, w=1) == []
    assert with_a_copy_at(x=label.rect.right - 1, w=1) == [f"{text} overlaps {text}"]
    assert with_a_copy_at(x=solo.rect.right - 1, w=2) == [f"{text} crosses the edge of solo"]
    frame.marks = marks
    frame.input.controls["host"] = other._replace(rect=other.rect.union(solo.rect))
    assert "solo overlaps host" in faults(frame)


def speak(user, code):
    user.store.override(language=code)
    language.use(code)
    assert language.current.code == code, "its catalogue or its font is missing"


@pytest.mark.parametrize("code", NAMES)
@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1000, 560)])
def test_every_preview_and_chip_fits_the_smallest_layouts(size, code):
    user = User(size)
    speak(user, code)
    choosing(CROWD, "small", SPREAD, user.navigator)
    for prediction in PREDICTIONS:
        user.play.table.selection.pick(prediction)
        drafts = Draft.of({prediction.id: 100}), SPREAD, Draft.of({})
        for draft in drafts if code == "en" else drafts[:1]:  # The rest differ only in chips.
            user.play.drafting.change(draft)
            frame = user.frame
            assert list(faults(frame)) == [], prediction.id
            ways = (
                {"75", "15", "1"} if prediction.group is Group.SINGLES else {str(prediction.ways)}
            )
            preview = lay_out(frame.layout, frame.rect).selection
            labels = (m for m in frame.marks if isinstance(m, Label) and preview.covers(m.rect))
            assert ways <= set(re.findall(r"\d+", " ".join(label.span.text for label in labels)))


@pytest.mark.parametrize(
    ("scene", "size", "scale"),
    [
        ("solo-goal", (360, 884), 100),
        ("result-triple", (1366, 707), 125),
        ("reactions-crowded", (647, 514), 100),
    ],
)
def test_a_card_fits_at_the_heights_where_its_lines_change(scene, size, scale):
    user = User(size)
    speak(user, "vi")
    user.store.override(scale=scale)
    SCENES[scene](user.navigator)
    assert list(faults(user.frame)) == []


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (5, 3000), (3000, 5), (360, 360), (500, 500)])
def test_below_the_supported_sizes_everything_shrinks_to_fit(size):
    user = User(size)
    SCENES["result-crowded"](user.navigator)
    assert [fault for fault in faults(user.frame) if not fault.startswith("small")] == []


def test_text_grows_with_the_window_and_with_the_scale():
    units = [viewport_for(size).unit for size in ((1280, 720), (1920, 1080), (3840, 2160))]
    assert units == [1, 1.5, 3]
    assert viewport_for((1280, 720), scale=200).unit == 2
    assert viewport_for((2560, 1440), density=2) == (LayoutKind.WIDE, (2560, 1440), 2)


@given(
    st.one_of(st.tuples(st.integers(*wide), st.integers(*high)) for wide, high in SUPPORTED),
    st.sampled_from(SCALES),
)
def test_every_cell_can_be_reached_from_every_other_by_arrows(size, scale):
    viewport = viewport_for(size, scale=scale)
    rect = lay_out(viewport.layout, viewport.rect).board
    leads_to = {
        p: {grid.moved(viewport.layout, rect, p, way) for way in ARROWS.values()}
        for p in PREDICTIONS
    }
    for start in PREDICTIONS:
        reached, edge = {start}, {start}
        while edge := {there for here in edge for there in leads_to[here]} - reached:
            reached |= edge
        assert len(reached) == 50


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1000, 560), (1920, 1080)])
@pytest.mark.parametrize(
    "scene", ["choosing-pairs", "deadline", "show-chips", "result-clock", "result-jackpot"]
)
def test_every_total_the_leader_and_my_rank_show_at_a_full_table(scene, size):
    user = User(size)
    SCENES[scene](user.navigator)
    staged = scene.startswith("show")
    points = user.play.seat.snapshot.game.points_after(2 + scene.startswith("result"))
    shown = Counter(user.sees.split())
    assert staged == bool(user.frame.input.skip) and len(points) == 8
    assert Counter(f"{total:,}" for total in points) <= shown
    rank = 1 + sum(total > points[0] for total in points)
    assert re.search(rf"\b{rank}(st|nd|rd|th)\b", user.sees)
    crowns = [m for m in user.frame.marks if isinstance(m, Icon) and m.shape is Symbol.CROWN]
    assert len(crowns) == points.count(max(points))


@pytest.mark.parametrize("size", [(1000, 560), (1280, 720)])
def test_a_wide_window_shows_the_classic_board_under_one_toolbar(size):
    frame = at_table(size).frame
    toolbar = [frame.input.controls[id_].rect for id_ in (*(f"tab-{g}" for g in Group), "dropdown")]
    assert all(a.right <= b.x and a.y == b.y for a, b in pairwise(toolbar))
    cell = {
        name[5:]: c.rect for name, c in frame.input.controls.items() if name.startswith("cell-")
    }
    top = ["small", "double-1", "double-2", "double-3", "triple-1", "any-triple", "triple-4"]
    top += ["double-4", "double-5", "double-6", "big"]
    assert len(cell) == 50
    assert all(cell[a].right < cell[b].x and cell[a].y == cell[b].y for a, b in pairwise(top))
    down = ["triple-1", "triple-2", "triple-3", "total-4", "pair-1-2", "single-1"]
    assert all(cell[a].bottom < cell[b].y for a, b in pairwise(down))


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_a_small_window_shows_the_active_group_alone(size):
    user = at_table(size)
    user.click("tab-doubles")
    shown = [BY_ID[name[5:]] for name in user.frame.input.controls if name.startswith("cell-")]
    assert [p.group for p in shown] == [Group.DOUBLES] * 6


def at_table(size):
    user = User(size)
    user.click("solo")
    return user
