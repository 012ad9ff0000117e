"""The part of a frame that input is judged against: its controls, keys and other handlers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lantern.ui.drawing.controls import Action, Control, Key
from lantern.ui.drawing.geometry import Point, Rect
from lantern.ui.drawing.shortcuts import Binding


class Drag(NamedTuple):
    """A control that is being dragged from, and where the pointer is."""

    source: str
    at: Point


@dataclass(slots=True)
class Input:
    # What the view knows before it draws
    focus: str | None = None
    hovered: str | None = None
    pressed: str | None = None
    drag: Drag | None = None
    armed_at: float = 0
    """Until this time every control ignores presses."""
    shortcuts: Sequence[Binding] = ()
    last_key: Key | None = None

    # What drawing adds
    controls: dict[str, Control] = field(default_factory=dict)
    """By id, in the order that Tab visits them."""
    keys: dict[Key, Action] = field(default_factory=dict)
    """What Esc or a scrolling key does, wherever the focus is."""
    on_text: Callable[[str], None] | None = None
    """Takes what is typed, unless the focused control does."""
    on_wheel: Callable[[int], None] | None = None
    on_click_away: tuple[Rect, Action] | None = None
    skip: Action | None = None
    """Set during an animation that any key or click cuts short."""
    cover: Rect | None = None
    """A caption lies here, over everything, and no click goes through it."""

    @property
    def focused(self) -> Control | None:
        return self.controls.get(self.focus or "")

    def pressed_by(self, key: Key) -> str | None:
        """The control that Enter or Space would press now."""
        focused = self.focused
        return focused.presses.get(key, focused.id) if focused else None

    def shortcut(self, chord: str) -> Binding | None:
        return next((binding for binding in self.shortcuts if binding.chord == chord), None)

    def key_for(self, action: Action) -> str:
        """The name of the shortcut that does this, if there is one."""
        return next((each.key_name for each in self.shortcuts if each.action == action), "")

    def control_at(self, x: float, y: float) -> Control | None:
        if self.cover and self.cover.holds(x, y):
            return None
        return next((c for c in self.controls.values() if c.pointer and c.rect.holds(x, y)), None)

    def dismissal_at(self, x: float, y: float) -> Action | None:
        """What a click here does in place of pressing anything."""
        if self.on_click_away and not self.on_click_away[0].holds(x, y):
            return self.on_click_away[1]
        return self.skip
