"""What can be checked of the desktop without a window manager."""

import ast
from pathlib import Path

import pyglet
import pytest
from arcade import key
from pyglet.app.base import PlatformEventLoop

import lantern.ui.window
from lantern.storage.settings import Store
from lantern.ui.drawing.controls import Key
from lantern.ui.drawing.geometry import Rect
from lantern.ui.window import keymap
from lantern.ui.window.game_window import GameWindow
from lantern.ui.window.placement import opening_position, opening_size

WORK_AREAS = [Rect(0, 0, 1920, 1080), Rect(-1280, 0, 1280, 1024)]


def test_the_window_opens_at_its_saved_size_if_that_fits_and_no_smaller_than_its_least():
    assert opening_size(None, WORK_AREAS[0], 1) == (1280, 720)
    assert opening_size((700, 500), WORK_AREAS[0], 2) == (700, 486)
    assert opening_size((1, 1), WORK_AREAS[0], 1) == (360, 360)


@pytest.mark.parametrize("saved", [None, (3840, 2160)])
@pytest.mark.parametrize(
    ("area", "scale"),
    [
        (Rect(0, 0, 1920, 1008), 1.5),
        (Rect(0, 0, 1366, 728), 1),
        (Rect(70, 32, 1850, 1048), 1.75),
        (Rect(0, 25, 1280, 705), 1),
    ],
)
def test_the_window_opens_inside_the_work_area_with_room_for_a_title_bar(saved, area, scale):
    width, height = (round(side * scale) for side in opening_size(saved, area, scale))
    x, y = opening_position(None, (width, height), [area], scale)
    title_bar = 37 * scale  # GNOME's, the tallest
    assert area.covers(Rect(x, y - title_bar, width, height + title_bar))


@pytest.mark.parametrize(
    ("saved", "opens_at"),
    [
        ((-1200, 100), (-1200, 100)),
        ((2500, 100), (320, 201)),
        ((0, 0), (320, 201)),
        (None, (320, 201)),
    ],
)
def test_a_saved_position_is_kept_only_while_the_title_bar_is_on_a_screen(saved, opens_at):
    assert opening_position(saved, (1280, 720), WORK_AREAS, 1) == opens_at


@pytest.mark.parametrize("letter", [key.A, key.C, key.V, key.Z, key.M, key.R])
def test_a_letter_typed_with_altgr_is_no_shortcut(letter):
    assert keymap.pressed(letter, key.MOD_CTRL | key.MOD_ALT) == (Key.OTHER, "")


class SleepyLoop(PlatformEventLoop):
    """Takes its steps as pyglet's loops do on Windows and macOS."""

    notified = False

    def notify(self):
        self.notified = True

    def would_sleep(self):
        self.dispatch_posted_events()
        return not self.notified


def test_news_from_the_network_cuts_short_the_sleep_that_was_planned(second_window, monkeypatch):
    window, loop = second_window(GameWindow, Store()), SleepyLoop()
    monkeypatch.setattr(pyglet.app, "platform_event_loop", loop)
    window.wake()
    loop.notified = False  # That ended the step before.
    assert not loop.would_sleep()


def names_in(*paths):
    """The methods and attributes that these files' classes define."""
    names = set()
    for path in paths:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef) and node.name.endswith("Window"):
                for member in node.body:
                    targets = getattr(member, "targets", [getattr(member, "target", member)])
                    names |= {getattr(t, "id", getattr(t, "name", None)) for t in targets}
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                names.add(node.attr if getattr(node.value, "id", "") == "self" else None)
    return names - {None}


@pytest.mark.parametrize(
    ("ours", "back_end", "meant"),
    [
        (
            "x11",
            "xlib",
            "close _event_text_symbol _event_drag_enter _event_drag_drop _x_ic set_location",
        ),
        ("windows", "win32", "_get_modifiers _ws_style"),
        ("macos", "cocoa", "get_location set_location"),
    ],
)
def test_no_name_of_ours_clashes_with_one_of_pyglets_or_arcades(ours, back_end, meant):
    here, libraries = Path(*lantern.ui.window.__path__), Path(pyglet.__file__).parents[1]
    system = [*here.glob(f"quirks/{ours}.py"), *here.glob(f"quirks/{ours}/*.py")]
    mine = names_in(here / "game_window.py", here / "quirks/common.py", *system)
    theirs = names_in(
        libraries / "arcade/application.py",
        libraries / "pyglet/window/__init__.py",
        libraries / f"pyglet/window/{back_end}/__init__.py",
    )
    meant += " __init__ _create _file_drops dispatch_event draw get_clipboard_text"
    clashes = {name for name in mine & theirs if not name.startswith(("on_", "_xdnd"))}
    assert system and len(mine) > 30 and clashes - set(meant.split()) == set()
