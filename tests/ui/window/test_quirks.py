"""The workarounds for Windows and macOS, over an X11 window with stand-ins for system calls."""

import importlib
import runpy
import sys
import threading
import time
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock, Mock

import pyglet
import pytest
from arcade import key

PYGLET = Path(pyglet.__file__).parent


@pytest.fixture
def load(window, monkeypatch):
    """Imports one system's workarounds afresh, over these stand-ins for pyglet's modules."""

    def load(system, modules):
        for name, module in modules.items():
            monkeypatch.setitem(sys.modules, name, module)
        name = f"lantern.ui.window.quirks.{system}"
        importlib.import_module(name)
        return sys.modules.pop(name)

    return load


def heard(window, *events):
    """A list that fills with these events as the window sends them."""
    sent = []
    window.push_handlers(**{name: lambda *a, name=name: sent.append((name, *a)) for name in events})
    return sent


# Windows


@pytest.fixture
def win32():
    return MagicMock()


@pytest.fixture
def windows(load, second_window, win32):
    return second_window(load("windows", {"pyglet.libs.win32": win32}).WindowsWindow, 64, 64, "")


def test_on_windows_full_screen_fills_the_monitor_that_the_window_is_on(windows, win32):
    second = Mock(rcMonitor=Mock(left=-1280, top=56, right=0, bottom=1080))
    windows.get_window_screen = lambda: Mock(_get_monitor_info=lambda: second)
    windows._hwnd, windows._ws_style = 7, 0
    windows.set_full_screen(True)
    assert win32._user32.SetWindowPos.call_args.args[2:6] == (-1280, 56, 1280, 1024)


def test_on_windows_an_emoji_typed_as_two_halves_arrives_whole(windows):
    sent = heard(windows, "on_text")
    for half in ("\ud83c", "\udfb2", "\udfb2", "a"):
        windows.dispatch_event("on_text", half)
    assert [text for _, text in sent] == ["", "🎲", "", "a"]


def test_on_windows_every_frame_sees_an_even_step_of_a_coarse_clock(windows, monkeypatch):
    true = SimpleNamespace(time=5000.0, lost=0)
    monkeypatch.setattr(time, "monotonic", lambda: true.time // 0.015625 * 0.015625)
    monkeypatch.setattr(time, "perf_counter", lambda: true.time - 4321 - true.lost)

    def frames():
        for _ in range(120):
            true.time += 1 / 60
            yield windows.now()

    for true.lost in (0, 600, -600):  # The clocks may part, as when the machine sleeps.
        steps = [later - earlier for earlier, later in pairwise(frames())]
        assert steps[60:] == pytest.approx([1 / 60] * 59, abs=0.001)
        assert windows.now() == pytest.approx(true.time, abs=0.02)


def test_on_windows_nothing_is_pasted_from_a_program_that_has_hung(windows, monkeypatch):
    answer = threading.Event()
    monkeypatch.setattr(pyglet.window.Window, "get_clipboard_text", lambda _: answer.wait() * "Ann")
    assert windows.get_clipboard_text() == ""
    answer.set()
    assert windows.get_clipboard_text() == "Ann"


# macOS


@pytest.fixture
def mac(load, second_window):
    """For what we make of pyglet's events. What Cocoa does can be tested only on a Mac."""
    keys = runpy.run_path(str(PYGLET / "libs/darwin/quartzkey.py"))
    cocoapy = Mock(cfstring_to_string=str, NSPoint=lambda *point: point)
    darwin = Mock(quartzkey=SimpleNamespace(**keys), cocoapy=cocoapy)
    module = load("macos", {"pyglet.libs.darwin": darwin, "pyglet.app.cocoa": Mock()})

    class Mac(module.MacWindow):
        _nswindow = Mock(spec=["setCollectionBehavior_"])
        _nsview = SimpleNamespace(_textview=Mock(hasMarkedText=Mock(return_value=False)))

    return second_window(Mac, 64, 64, "")


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("window/cocoa/__init__.py", "self._nswindow ="),
        ("window/cocoa/__init__.py", "self._nsview ="),
        ("window/cocoa/__init__.py", "self._nswindow.zoom_("),
        ("window/cocoa/pyglet_view.py", 'self.associate("_textview"'),
        ("display/cocoa.py", "self._ns_screen ="),
        ("app/cocoa.py", "class _AppDelegate_Implementation"),
        ("app/cocoa.py", "class CocoaAlternateEventLoop"),
    ],
)
def test_the_private_parts_that_we_use_on_macos_are_in_pyglets_source(file, source):
    assert source in (PYGLET / file).read_text(encoding="utf-8")


def test_on_macos_ctrl_cmd_f_is_f11_though_its_release_never_comes(mac):
    sent = heard(mac, "on_key_press", "on_key_release")
    mac.dispatch_event("on_key_press", key.F, key.MOD_COMMAND)
    mac.dispatch_event("on_key_press", key.F, key.MOD_COMMAND | key.MOD_CTRL | key.MOD_CAPSLOCK)
    assert [event[:2] for event in sent] == [
        ("on_key_press", key.F),
        ("on_key_press", key.F11),
        ("on_key_release", key.F11),
    ]


def test_on_macos_the_window_is_drawn_again_when_it_comes_forward(mac):
    sent = heard(mac, "on_activate", "on_expose")
    mac.dispatch_event("on_activate")
    assert sent == [("on_activate",), ("on_expose",)]


@pytest.mark.parametrize(("typed", "symbol"), [("я", key.Z), ("ζ", key.Z), ("à", None), ("", None)])
def test_on_macos_a_letter_of_another_script_goes_by_its_place(mac, monkeypatch, typed, symbol):
    event = Mock(keyCode=lambda: 6, charactersIgnoringModifiers=lambda: typed)
    application = Mock(currentEvent=lambda: event)
    monkeypatch.setattr(pyglet.app.platform_event_loop, "NSApp", application, raising=False)
    sent = heard(mac, "on_key_press")
    mac.dispatch_event("on_key_press", None, key.MOD_COMMAND)
    assert sent == [("on_key_press", symbol, key.MOD_COMMAND)]


def test_on_macos_the_keys_that_pinyin_uses_do_nothing_more(mac):
    def type_(symbol, text, *, in_hand):
        """In the order of pyglet's text view: the input method, its text, and then the key."""
        mac._nsview._textview.hasMarkedText.return_value = in_hand
        if text:
            mac.dispatch_event("on_text", text)
        if symbol:
            mac.dispatch_event("on_key_press", symbol, 0)
        pyglet.clock.tick()

    mac.set_typing(True)
    sent = heard(mac, "on_key_press", "on_text")
    type_(key.N, "", in_hand=True)
    type_(key.ENTER, "n", in_hand=False)
    type_(key.N, "", in_hand=True)
    type_(key.ESCAPE, "", in_hand=False)
    type_(key.N, "", in_hand=True)
    type_(None, "你", in_hand=False)  # A click on a candidate.
    type_(key.ENTER, "", in_hand=False)
    mac.set_typing(False)
    type_(key.R, "", in_hand=True)
    assert [event[1] for event in sent] == ["n", "你", key.ENTER, key.R]


def test_on_macos_a_dropped_file_wakes_the_loop(mac):
    mac.update_loop_timeout = Mock()
    mac.dispatch_event("on_draw")
    assert not mac.update_loop_timeout.called
    mac.dispatch_event("on_file_drop", 0, 0, ["game.jsonl"])
    assert mac.update_loop_timeout.called


def test_on_macos_a_place_on_a_second_monitor_is_measured_from_the_main_one(mac, monkeypatch):
    """The main screen is 900 high. The window is 600 high, and its top is 100 above that one's."""
    monkeypatch.setattr(mac.display, "get_default_screen", lambda: Mock(height=900))
    content = Mock(origin=Mock(x=1500, y=400), size=Mock(height=600))
    mac._nswindow = Mock(contentRectForFrameRect_=lambda _: content)
    assert mac.get_location() == (1500, -100)
    mac.set_location(1500, -100)
    mac._nswindow.setFrameOrigin_.assert_called_once_with((1500, 400))
