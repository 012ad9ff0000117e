"""What can be checked of the desktop without a window manager."""

import sys
from unittest.mock import Mock

import pytest

from lantern.ui.drawing.geometry import Rect
from lantern.ui.window.placement import opening_position, opening_size

SCREENS = [Rect(0, 0, 1920, 1080), Rect(-1280, 0, 1280, 1024)]


def test_the_window_opens_no_larger_than_the_screen_and_no_smaller_than_its_least():
    assert opening_size(None, (1920, 1080)) == (1280, 720)
    assert opening_size((3840, 2160), (1366, 768)) == (1366, 768)
    assert opening_size((1, 1), (1366, 768)) == (360, 360)


@pytest.mark.parametrize(
    ("saved", "opens_at"),
    [
        ((-1200, 100), (-1200, 100)),
        ((2500, 100), (320, 180)),
        ((0, -500), (320, 180)),
        (None, (320, 180)),
    ],
)
def test_a_saved_position_is_kept_only_while_it_is_on_a_screen(saved, opens_at):
    assert opening_position(saved, (1280, 720), SCREENS) == opens_at


def test_on_windows_an_emoji_typed_as_two_halves_arrives_whole(window, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyglet.libs.win32", Mock())
    from lantern.ui.window.quirks.windows import WindowsWindow

    opened, typed = WindowsWindow(64, 64, ""), []
    opened.push_handlers(on_text=typed.append)
    for half in ("\ud83c", "\udfb2", "\udfb2", "a"):
        opened.dispatch_event("on_text", half)
    opened.dispatch_events()
    opened.close()
    assert typed == ["", "🎲", "", "a"]
