"""The open views, from the menu up. Arcade knows only the top one, so this serves the rest."""

from typing import TypeVar

import arcade

from lantern.ui.drawing.frame import Frame, Note
from lantern.ui.views.base import View

V = TypeVar("V", bound=View)


class Stack:
    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self.views: tuple[View, ...] = ()

    def show(self, *views: View) -> None:
        self.views = views
        if self._window.current_view is not views[-1]:
            self._window.show_view(views[-1])

    def replace(self, *views: View) -> None:
        """Show these in place of all but the menu."""
        self.show(self.views[0], *views)

    def open(self, view: View) -> None:
        self.show(*self.views, view)

    def close(self, view: arcade.View) -> None:
        """Close the view, and any above it."""
        if view in self.views:
            self.show(*self.views[: self.views.index(view)])

    def find(self, kind: type[V]) -> V | None:
        return next((view for view in self.views if isinstance(view, kind)), None)

    def draw_beneath(self, view: arcade.View, frame: Frame) -> bool:
        *below, top = self.views[: self.views.index(view) + 1]
        shown = next((other for other in reversed(below) if other.opaque), None)
        if top.opaque:
            shown = next((other for other in below if other.shows_through), None)
        if shown:
            shown.draw(frame)
        return shown is not None

    def live_note(self, now: float) -> Note | None:
        return next(filter(None, (view.live_note(now) for view in self.views[:-1])), None)

    @property
    def parting(self) -> str | None:
        return next(filter(None, (view.parting for view in self.views)), None)

    def update_covered(self, delta_time: float) -> None:
        for view in self.views[:-1]:
            if view in self.views:  # An earlier one's update may have closed it.
                view.on_update(delta_time)
