"""The final screen: its view, and its layout."""

from lantern.ui.views.final.view import FinalView

__all__ = ["FinalView"]
