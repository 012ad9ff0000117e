"""The rules of a press, by which nothing happens by accident.

A press acts on release, and only if the same control is still there, still legal, and was armed
when the press began. Anything that disturbs it cancels it.
"""

from math import dist
from typing import NamedTuple

from lantern.ui.drawing.controls import Control, Key
from lantern.ui.drawing.geometry import Point

DOUBLE_PRESS = 0.4
"""Seconds after an advance in which the same key, or a click in the same place, is its echo."""
ARMING = 1.0
"""Seconds for which something that appeared by itself ignores presses."""
DRAG_START = 10
"""How far the pointer must move for a press to become a drag. A click often slips a little."""
_SAME_PLACE = 24

Source = Key | Point
"""The key that makes a press, or where the pointer went down."""


class Press(NamedTuple):
    control: str
    source: Source
    began: float
    is_right_click: bool = False

    def may_act_on(self, control: Control) -> bool:
        """A frame disables a control until it is armed. This is for a press that spans then."""
        return control.state.enabled and self.began >= control.armed_at


class Guard:
    """Keeps a press that was meant for one view from acting on the next. All views share one."""

    def __init__(self) -> None:
        self._advance: Source | None = None
        self._advance_shown: float | None = None
        self._text_from = 0.0
        self.rests_at = 0.0
        """Until this time no key or click acts."""

    def hold(self, now: float) -> None:
        """Something came unasked, so what is pressed next was meant for what it replaced."""
        self.rests_at = now + ARMING

    def advanced(self, source: Source) -> None:
        """A press took the player onward."""
        self._advance, self._advance_shown = source, None

    def skipped(self, key: Key, now: float) -> None:
        """A key cut an animation short, so neither its echo nor what it types may do more."""
        self.advanced(key)
        self._text_from = now + DOUBLE_PRESS

    def blocks_text(self, now: float) -> bool:
        return now < max(self.rests_at, self._text_from)

    def shown(self, now: float) -> None:
        """A frame is on screen. Echoes are timed from here, so a slow frame lets none through."""
        if self._advance_shown is None:
            self._advance_shown = now

    def blocks(self, source: Source, now: float) -> bool:
        if now < self.rests_at:
            if isinstance(source, Key):
                self.hold(now)
            return True
        last, shown = self._advance, self._advance_shown
        if last is None or source in (Key.OTHER, Key.LETTER):
            return False
        if isinstance(source, Key) or isinstance(last, Key):
            same = source is last
        else:
            same = dist(source, last) <= _SAME_PLACE
        if same and (shown is None or now < shown + DOUBLE_PRESS):
            return True
        self._advance = None
        return False
