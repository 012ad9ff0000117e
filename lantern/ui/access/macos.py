"""The adapter for VoiceOver. It follows from the library's source, and has never run on a Mac."""

from typing import Any

import accesskit

from lantern.ui.access.adapter import Adapter
from lantern.ui.access.calls import Calls
from lantern.ui.access.nodes import with_all_in_name
from lantern.ui.access.tree import Node
from lantern.ui.drawing.geometry import Rect


def _raise(events: Any) -> None:
    if events:
        events.raise_events()


class MacAdapter(Adapter):
    def __init__(self, calls: Calls, view: int) -> None:
        """Before the view is first shown."""
        super().__init__()
        self._native = accesskit.macos.SubclassingAdapter(view, calls.on_arrival, calls.on_request)

    def report_window(self, place: Rect, *, focused: bool) -> None:
        _raise(self._native.update_view_focus_state(focused))

    def _worded(self, node: Node) -> Node:
        """A description is at best a hint, which VoiceOver says late or not at all."""
        return with_all_in_name(node)

    def _apply(self, update: Any) -> None:
        _raise(self._native.update_if_active(lambda: update))
