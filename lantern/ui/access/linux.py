"""The adapter for AT-SPI, and so for Orca."""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any

import accesskit

from lantern.phrases import tr
from lantern.ui.access.adapter import Adapter
from lantern.ui.access.calls import Calls
from lantern.ui.access.nodes import ROLES, Placed, rect_of, with_all_in_name
from lantern.ui.access.tree import ROOT, Node
from lantern.ui.drawing.controls import Role
from lantern.ui.drawing.geometry import Rect
from lantern.ui.wording.speech import spoken

_ATSPI = "libatspi.so.0"
# Translators: spoken after the name of a button that can't be pressed now
_UNAVAILABLE = tr("unavailable")
# Translators: spoken after the name of the chosen item of a list
_SELECTED = tr("selected")


@cache
def _orca_is_old() -> bool:
    """Before 45, which came with the release of its library that has live regions."""
    try:
        return not hasattr(ctypes.CDLL(_ATSPI), "atspi_live_get_type")
    except OSError:
        return False


def _ignore(*_: object) -> None:
    pass


def _noted(node: Node, state: str) -> Node:
    return node._replace(description=", ".join(filter(None, (spoken(state), node.description))))


class LinuxAdapter(Adapter):
    # Up to 45, Orca expects any other toolkit to pass it the keys. It would hear none of ours, and
    # its own "where am I", the keypad's Enter, would confirm the round.
    toolkit = "GTK", "4.0"
    roles = ROLES | {
        # On entering a page, Orca reads out every label in it. Of this role it says nothing.
        Role.TEXT: accesskit.Role.UNKNOWN,
        # Orca leaves the focus for whatever is selected in these two, anywhere in the window.
        Role.TAB_LIST: accesskit.Role.RADIO_GROUP,
        Role.LIST: accesskit.Role.LIST,
        # It says that a radio button was chosen only if that was with Space.
        Role.RADIO_BUTTON: accesskit.Role.BUTTON,
    }

    def __init__(self, calls: Calls) -> None:
        super().__init__()
        self._calls = calls
        self._native = accesskit.unix.Adapter(
            calls.on_arrival, calls.on_request, calls.on_departure
        )

    def report_window(self, place: Rect, *, focused: bool) -> None:
        self._call(self._native.set_root_window_bounds, rect_of(place), rect_of(place))
        self._call(self._native.update_window_focus_state, focused)

    def say(self, text: str) -> None:
        """Old Orca ignores live regions, but says each new name of the window, unless it is empty.

        A control's description would do too, but putting the real one back has that said again.
        """
        if not _orca_is_old():
            super().say(text)
        elif window := self._sent.get(ROOT):
            self._update(self._converted([Placed(window.node._replace(name=text))]))
            self._update({})

    def _worded(self, node: Node) -> Node:
        match node.role:
            case Role.WINDOW if _orca_is_old():  # With no name, Orca says the description.
                node = node._replace(name="", description=node.name)
            case Role.TEXT_FIELD if _orca_is_old():  # It asks for text in a way the library lacks.
                node = node._replace(description=node.value, caret=None)
            case Role.PAGE | Role.DIALOG:
                # Orca takes a dialog for the active window, and then drops the real window's news.
                # It describes only what has the focus, and adds "panel" to a page not chosen.
                node = with_all_in_name(node)._replace(role=Role.PAGE, chosen=True)
            case Role.COMBO_BOX:  # The library passes on no value but a number.
                node = node._replace(description=node.value)
            case Role.TAB:  # Orca wouldn't say whether a tab is chosen, nor what page it is on.
                node = node._replace(role=Role.RADIO_BUTTON)
            case Role.LIST_ITEM:  # It would say nothing of the chosen one, and much of the rest.
                node = (_noted(node, _SELECTED) if node.chosen else node)._replace(chosen=None)
        # The library reports a disabled button as enabled.
        return node if node.enabled else _noted(node, _UNAVAILABLE)

    def _apply(self, update: Any) -> None:
        self._call(self._native.update_if_active, lambda: update)

    def _call(self, method: Callable[..., object], *arguments: object) -> None:
        """Soon, in order, and on the library's own thread.

        That thread holds the adapter's locks while it waits for Python's, as it does when a reader
        arrives or moves a caret. A call from here holds Python's while it waits for those, so the
        game would hang. The only way onto the thread is as a new adapter's activation callback.
        """
        calls, visit = self._calls, self._visit

        def call() -> None:
            try:
                if calls.visit == visit:
                    method(*arguments)
            except BaseException as error:
                calls.on_failure(error)
                # An adapter that has panicked can't withdraw its tree. This ends the library's
                # thread, which takes the game off the bus, so that no reader waits for an answer.
                raise

        accesskit.unix.Adapter(call, _ignore, _ignore)
