"""The adapter for UI Automation, and so for NVDA, JAWS and Narrator."""

from typing import Any

import accesskit

from lantern.ui.access.adapter import Adapter
from lantern.ui.access.calls import Calls


class WindowsAdapter(Adapter):
    """It follows the window's place and focus by itself, and is never told that a reader left."""

    def __init__(self, calls: Calls, window: int) -> None:
        """The library panics if the window has been shown."""
        super().__init__()
        self._native = accesskit.windows.SubclassingAdapter(
            window, calls.on_arrival, calls.on_request
        )

    def _apply(self, update: Any) -> None:
        if events := self._native.update_if_active(lambda: update):
            events.raise_events()
