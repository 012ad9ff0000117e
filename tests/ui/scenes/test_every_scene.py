"""What must hold in every scene of the gallery. Posing one is costly, so these share it."""

import gc
import random
import re
import weakref
from collections import Counter

import arcade
import pytest

from lantern.storage.settings import Settings
from lantern.ui.access import tree as access
from lantern.ui.drawing.controls import Role
from lantern.ui.drawing.marks import Box, Label
from lantern.ui.drawing.theme import HIGH_CONTRAST
from lantern.ui.language.choice import NAMES
from tests.ui.scenes.test_layout import SCALES, SUPPORTED, faults, speak
from tests.ui.scenes.test_looks import too_faint
from tests.ui.user import User, pages
from tests.ui.words import words
from tools.gallery.posing import CROWD
from tools.gallery.scenes import SCENES

CORNERS = [(360, 640), (640, 360), (640, 640), (768, 1024), (999, 900), (1000, 560), (1280, 720)]
CORNERS += [(3840, 360), (360, 2160)]
LARGEST = 3840, 2160
"""It is 1280×720 magnified, so its words break in the same places, and one language will do."""
LAYOUTS = (1280, 720), (640, 360), (360, 640), (1280, 720)
"""It ends as it began, so that a reader's frame of each layout is seen to be freed."""
NAMED_BY_WHAT_THEY_HOLD = {Role.LIST, Role.TAB_LIST, Role.RADIO_GROUP}


@pytest.mark.parametrize("scene", SCENES)
def test_it_is_named_legible_sound_for_a_reader_takes_tab_and_fits(scene):
    user = User(settings=Settings(language="zh_TW"))
    SCENES[scene](user.navigator)
    a_change_of_language_leaves_nothing_stale(user)
    speak(user, "en")
    has_a_title_and_every_control_a_name_of_its_own(user.view)
    assert not re.search(
        r"\b(money|bets?|wager|dealer|ranked|cheat-proof)\b", words(user.window.painted), re.I
    )
    as_posed = user.store.current
    text_and_markers_stand_out(user)
    user.store.current, user.window.reader.attached = as_posed, True
    for size in LAYOUTS:
        the_frame_is_freed_as_soon_as_the_next_replaces_it(user, size)
        the_tree_is_valid_names_every_control_and_has_the_focus(user.window)
    user.window.reader.attached = False
    for size in [] if scene.startswith("show") else [(1280, 720), (360, 640)]:  # A key ends a show.
        user.window.resize(size)
        every_button_can_be_reached_by_tab_with_a_visible_ring(user)
    nothing_overlaps_is_cut_or_leaves_the_window_in_any_language(user)
    nor_at_sizes_that_no_other_scene_tries(user, random.Random(scene))


def a_change_of_language_leaves_nothing_stale(user):
    traditional = user.sees
    user.store.override(language="es")
    spanish = user.sees
    assert spanish != traditional
    names = "".join((*CROWD, *NAMES.values()))
    assert {character for character in spanish if character >= "\u2e80"} <= {*names}
    spans = [mark.span for mark in user.window.painted.marks if isinstance(mark, Label)]
    assert [span for span in spans if span.script and span.text not in NAMES.values()] == []


def has_a_title_and_every_control_a_name_of_its_own(view):
    assert isinstance(view, arcade.View) and view.title
    controls = view.frame.input.controls.values()
    assert all(control.name and " " not in control.id for control in controls)
    spoken = [(control.role, control.name, control.state.value) for control in controls]
    assert len(set(spoken)) == len(spoken)


def text_and_markers_stand_out(user):
    assert list(too_faint(user.window.painted)) == []
    user.store.override(high_contrast=True)
    frame = user.frame
    assert frame.theme.panel is HIGH_CONTRAST.panel and list(too_faint(frame)) == []


def the_frame_is_freed_as_soon_as_the_next_replaces_it(user, size):
    """A frame is a few thousand objects, so the collector would stall an animation to free it."""
    gc.disable()
    try:
        old = weakref.ref(user.window.painted)
        user.window.resize(size)
        assert user.frame.viewport.pixels == size
        assert old() is None
    finally:
        gc.enable()


def the_tree_is_valid_names_every_control_and_has_the_focus(window):
    frame = window.painted
    tree = access.tree_of(frame)
    assert list(access.faults(tree)) == []
    assert tree.nodes[tree.nodes[access.ROOT].children[0]].name
    nodes = [tree.nodes[access.node_id(frame, id_)] for id_ in frame.input.controls]
    assert [each.role for each in nodes] == [c.role for c in frame.input.controls.values()]
    assert all(any(map(str.isalnum, each.name)) for each in nodes)
    assert [n for n, count in Counter((e.role, e.name) for e in nodes).items() if count > 1] == []
    assert all(n.name or n.role in NAMED_BY_WHAT_THEY_HOLD for n in tree.nodes.values())
    focused = tree.nodes[access.node_id(frame, window.current_view.focus)]
    inside = {*focused.children, *(c for row in focused.children for c in tree.nodes[row].children)}
    assert tree.focus in (inside or {focused.id})


def every_button_can_be_reached_by_tab_with_a_visible_ring(user):
    buttons = {c.id for c in user.frame.input.controls.values() if c.state.enabled and c.tab_stop}
    if user.screen == "Dropdown":  # Tab closes it, as it does the system's.
        buttons = {"list"}
    reached = set()
    for _ in buttons:
        user.press(*[arcade.key.TAB] * (len(buttons) > 1), pause=0)
        frame = user.window.painted
        reached.add(frame.input.focus)
        rings = [m.rect for m in frame.marks if isinstance(m, Box) and m.edge == frame.theme.focus]
        assert [ring.overlaps(frame.input.focused.rect) for ring in rings] == [True]
    assert reached == buttons


def nothing_overlaps_is_cut_or_leaves_the_window_in_any_language(user):
    for code in NAMES:
        speak(user, code)
        for size in [*CORNERS, LARGEST] if code == "en" else CORNERS:
            user.window.resize(size)
            # The narrowest is scrolled through, which also brings every glyph into view.
            for frame in pages(user) if size == CORNERS[0] else [user.frame]:
                assert list(faults(frame)) == [], (code, size)


def nor_at_sizes_that_no_other_scene_tries(user, chance):
    for code in NAMES:
        scale, density = chance.choice(SCALES), chance.choice([1, 1.5, 2])
        size = [round(chance.randint(*limits) * density) for limits in chance.choice(SUPPORTED)]
        user.store.override(scale=scale, language=code)
        user.window.resize(tuple(size), density)
        assert list(faults(user.frame, density)) == [], (code, size, scale, density)
