"""What every view does with an event."""

import pytest
from arcade import key

from lantern.ui.drawing.frame import Frame
from lantern.ui.views import base
from tests.ui.user import BACK_TAB, UNDO, User
from tools.gallery.scenes import SCENES

KEYS = [key.RIGHT, key.SPACE, key.KEY_5, key.R, UNDO, key.TAB, BACK_TAB, key.END, key.F2, key.M]
KEYS += [key.BACKSPACE, key.SPACE, key.DELETE, key.ENTER, key.F1, key.PAGEDOWN, key.ESCAPE]


@pytest.fixture
def built(monkeypatch):
    """Every frame that a view builds."""
    frames = []

    def build(*arguments):
        frames.append(Frame(*arguments))
        return frames[-1]

    monkeypatch.setattr(base, "Frame", build)
    return frames


@pytest.mark.parametrize(
    "scene", ["menu", "name", "settings", "choosing", "dropdown", "result", "show-dice"]
)
def test_a_key_or_a_click_builds_one_frame_to_go_down_and_one_to_come_up(scene, built):
    user = User()
    SCENES[scene](user.navigator)
    steps = [(user.key_down, user.key_up, keys) for keys in KEYS]
    steps += [(user.pointer_down, user.pointer_up, (x, 300)) for x in (200, 640, 1000)]
    for down, up, what in steps:
        user.wait(2)
        for event in (down, up):
            built.clear()
            event(what)
            user.window.pump()
            assert len(built) == 1, (event.__name__, what)


def test_an_event_that_comes_before_the_next_frame_sees_what_the_last_one_did(solo, built):
    solo.key_down(key.RIGHT)
    solo.key_down(key.KEY_5)
    solo.key_down(key.RIGHT)
    solo.key_down(key.SPACE)
    solo.key_up(key.SPACE)
    assert solo.draft == {"double-1": 50, "double-2": 10}
    assert len(built) <= 5


@pytest.mark.parametrize("scene", ["help-playing", "dropdown", "history", "choosing"])
def test_building_a_frame_changes_nothing(scene):
    """A window that was small for a frame is scrolled and focused as it was before."""
    user = User()
    SCENES[scene](user.navigator)
    user.press(key.PAGEDOWN, key.DOWN)
    before, view = user.frame.marks, user.view
    for pixels in (360, 640), (3000, 2000), (1280, 720):
        user.window.resize(pixels)
        assert view.frame.viewport.pixels == pixels
    assert user.frame.marks == before


def test_help_lists_every_shortcut_by_its_declaration(user):
    user.click("help", "keys")
    text = ""
    while user.can("scroll-down"):
        text += " " + user.sees
        user.press(key.PAGEDOWN)
    text += " " + user.sees
    for row in ("Ctrl+Z Undo", "R Repeat", "Backspace, Delete Reset", "F3 Say the clock", "M Mute"):
        assert row in text.replace("Cmd+", "Ctrl+")
