"""Every scene, at the sizes that matter and at random ones."""

from itertools import combinations, pairwise

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, PREDICTIONS, Group
from lantern.ui.drawing.controls import ARROWS
from lantern.ui.drawing.marks import Label
from lantern.ui.drawing.viewport import Form, viewport_for
from lantern.ui.table import board
from lantern.ui.table.layout import lay_out
from tests.ui.user import User
from tools.gallery.scenes import CROWD, SCENES, SPREAD, choosing

CORNERS = [(360, 640), (640, 360), (640, 640), (768, 1024), (1199, 900), (1200, 630), (1280, 720)]
CORNERS += [(3840, 2160), (3840, 360), (360, 2160)]
supported = st.one_of(
    st.tuples(st.integers(360, 1300), st.integers(640, 2160)),
    st.tuples(st.integers(640, 1400), st.integers(360, 800)),
    st.tuples(st.integers(640, 3840), st.integers(360, 2160)),
)
scales = st.sampled_from([100, 125, 150, 175, 200])


def faults(frame, density=1):
    zoom, window = frame.viewport.unit / density, frame.rect.inset(-0.01)
    controls = [c for c in frame.controls.values() if c.pointer]
    labels = [m for m in frame.marks[frame.layer_start :] if isinstance(m, Label)]
    least = 44 if frame.form is Form.PORTRAIT else 24
    yield from (f"cut: {text}" for text in frame.misfits)
    for thing in (*controls, *labels):
        if not window.covers(thing.rect):
            yield f"outside the window: {thing}"
    for control in controls:
        if min(control.rect.w, control.rect.h) * zoom < least - 0.01:
            yield f"small target: {control.id} {control.rect}"
    for a, b in combinations(controls, 2):
        if a.rect.inset(0.01).overlaps(b.rect):
            yield f"{a.id} overlaps {b.id}"
    for a, b in combinations(labels, 2):
        if a.rect.inset(0.01).overlaps(b.rect):
            yield f"{a.span.text!r} overlaps {b.span.text!r}"
    for label in labels:
        if label.span.size * zoom < 14 - 0.01:
            yield f"small text: {label.span}"
        ink = label.rect.inset(0.01)
        for control in controls:
            if control.rect.overlaps(ink) and not control.rect.covers(ink):
                yield f"{label.span.text!r} crosses the edge of {control.id}"


@pytest.mark.parametrize("scene", SCENES)
def test_nothing_overlaps_is_cut_or_leaves_the_window(scene):
    user = User()
    SCENES[scene](user.go)

    @settings(max_examples=12, suppress_health_check=list(HealthCheck))
    @given(supported, scales, st.sampled_from([1, 1.5, 2]))
    def holds(size, scale, density):
        user.store.override(scale=scale)
        user.window.resize((round(size[0] * density), round(size[1] * density)), density)
        assert list(faults(user.frame, density)) == []

    for size in CORNERS:
        holds = example(size, 100, 1)(holds)
    holds()


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1200, 630)])
def test_every_preview_and_token_fits_the_smallest_layouts(size):
    user = User(size)
    choosing(CROWD, "small", SPREAD, user.go)
    for prediction in PREDICTIONS:
        user.play.table.select(prediction)
        for draft in (SPREAD, Draft.of({prediction.id: 100}), Draft.of({})):
            user.play.drafting.change(draft)
            assert list(faults(user.frame)) == [], prediction.id
            assert f"{prediction.ways} way" in user.sees


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (5, 3000), (3000, 5), (360, 360), (500, 500)])
def test_below_the_supported_sizes_everything_shrinks_to_fit(size):
    user = User(size)
    SCENES["result-crowded"](user.go)
    assert [fault for fault in faults(user.frame) if not fault.startswith("small")] == []


def test_text_grows_with_the_window_and_with_the_scale():
    units = [viewport_for(size).unit for size in ((1280, 720), (1920, 1080), (3840, 2160))]
    assert units == [1, 1.5, 3]
    assert viewport_for((1280, 720), scale=200).unit == 2
    assert viewport_for((2560, 1440), density=2) == (Form.WIDE, (2560, 1440), 2)


@given(supported, scales)
def test_every_cell_can_be_reached_from_every_other_by_arrows(size, scale):
    viewport = viewport_for(size, scale=scale)
    rect = lay_out(viewport.form, viewport.rect).board
    leads_to = {
        p: {board.moved(viewport.form, rect, p, way) for way in ARROWS.values()}
        for p in PREDICTIONS
    }
    for start in PREDICTIONS:
        reached, edge = {start}, {start}
        while edge := {there for here in edge for there in leads_to[here]} - reached:
            reached |= edge
        assert len(reached) == 50


def test_a_wide_window_shows_the_classic_board():
    frame = at_table((1280, 720)).frame
    cell = {name[5:]: c.rect for name, c in frame.controls.items() if name.startswith("cell-")}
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
    shown = [BY_ID[name[5:]] for name in user.frame.controls if name.startswith("cell-")]
    assert [p.group for p in shown] == [Group.DOUBLES] * 6


def at_table(size):
    user = User(size)
    user.click("solo")
    return user
