"""The adapter for VoiceOver. It follows from the library's source, and has never run on a Mac."""

from functools import cache
from typing import Any

import accesskit

from lantern.ui.access.adapter import Adapter
from lantern.ui.access.calls import Calls
from lantern.ui.access.nodes import with_all_in_name
from lantern.ui.access.tree import Node
from lantern.ui.drawing.controls import Role
from lantern.ui.drawing.geometry import Rect


def _raise(events: Any) -> None:
    if events:
        events.raise_events()


@cache
def _forward_focus() -> None:
    """pyglet gives the keys to a hidden text view, and VoiceOver would stay on that. The library
    panics if it is asked twice."""
    accesskit.macos.add_focus_forwarder_to_window_class("PygletWindow")


class MacAdapter(Adapter):
    def __init__(self, calls: Calls, view: int) -> None:
        """Before the view is first shown."""
        super().__init__()
        _forward_focus()
        self._native = accesskit.macos.SubclassingAdapter(view, calls.on_arrival, calls.on_request)

    def report_window(self, place: Rect, *, focused: bool) -> None:
        _raise(self._native.update_view_focus_state(focused))

    def _worded(self, node: Node) -> Node:
        """A description is at best a hint, which VoiceOver says late or not at all.

        A list's item is static text to VoiceOver, which reads only the value of that.
        """
        node = with_all_in_name(node)
        return node._replace(value=node.name) if node.role is Role.LIST_ITEM else node

    def _apply(self, update: Any) -> None:
        _raise(self._native.update_if_active(lambda: update))
