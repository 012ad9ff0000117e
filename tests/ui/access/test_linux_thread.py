"""On Linux the library is called only from its own thread, or the game could deadlock.

A stand-in for the library holds each new adapter's activation callback, as that thread does.
tests/e2e/test_reader.py tries the same against the real library.
"""

from collections import deque
from types import SimpleNamespace
from unittest.mock import Mock, call

import accesskit
import pytest

from lantern.ui.access.calls import Calls
from lantern.ui.access.linux import LinuxAdapter
from lantern.ui.drawing.geometry import Rect

WINDOW = Rect(0, 0, 640, 360)


class Library:
    def __init__(self):
        self.native, self._activations = Mock(), deque()

    def new_adapter(self, activate, on_request, on_departure):
        self._activations.append(activate)
        return self.native

    def run_its_thread(self):
        while self._activations:
            self._activations.popleft()()


@pytest.fixture
def library(monkeypatch):
    library = Library()
    unix = SimpleNamespace(Adapter=library.new_adapter)
    monkeypatch.setattr(accesskit, "unix", unix, raising=False)
    return library


@pytest.fixture
def calls():
    return Calls(wake=lambda: None)


@pytest.fixture
def adapter(library, calls):
    """One that a reader has just come to."""
    adapter = LinuxAdapter(calls)
    library.run_its_thread()
    adapter.begin(calls.visit)
    return adapter


def test_calls_wait_for_the_librarys_thread_and_keep_their_order(library, adapter):
    adapter.report_window(WINDOW, focused=True)
    adapter.report_window(WINDOW, focused=False)
    assert library.native.mock_calls == []
    library.run_its_thread()
    assert library.native.update_window_focus_state.mock_calls == [call(True), call(False)]


def test_a_call_that_was_meant_for_an_earlier_reader_is_dropped(library, calls, adapter):
    adapter.report_window(WINDOW, focused=True)
    calls.on_departure()
    calls.on_arrival()
    library.run_its_thread()
    assert library.native.mock_calls == []


def test_a_panic_is_noted_and_still_ends_the_librarys_thread(library, calls, adapter):
    panic = type("Panic", (BaseException,), {})()
    library.native.set_root_window_bounds.side_effect = panic
    adapter.report_window(WINDOW, focused=True)
    with pytest.raises(type(panic)):
        library.run_its_thread()
    assert calls.failure is panic
