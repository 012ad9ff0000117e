"""An evening's summary: its view, its parts, and the picture that it saves."""

from lantern.ui.views.evening.view import EveningView

__all__ = ["EveningView"]
