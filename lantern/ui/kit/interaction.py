"""Turns keys and pointer into presses and focus moves, so that nothing happens by accident.

A press acts on release, and only if the same control is still there, still legal, and was armed
when the press began. Anything that disturbs it cancels it.
"""

from math import dist
from typing import NamedTuple, Protocol

from lantern.ui.kit.controls import ARROWS, Control, Key
from lantern.ui.kit.frame import Frame
from lantern.ui.kit.navigation import neighbour

DOUBLE_PRESS = 0.4
"""Seconds after a step in which the same key, or a click in the same place, is its echo."""
ARMING = 1.0
"""Seconds for which a step that appeared by itself ignores presses."""
_SAME_PLACE = 24

Point = tuple[float, float]


class Focused(Protocol):
    focus: str


class _Press(NamedTuple):
    control: str
    source: Key | Point
    began: float
    owner: Focused


class Interaction:
    def __init__(self) -> None:
        self.hovered: str | None = None
        self._press: _Press | None = None
        self._last_step: Key | Point | None = None
        self._step_shown: float | None = None

    @property
    def pressed(self) -> str | None:
        """The control that would act if the press ended now."""
        press = self._press
        if press and (isinstance(press.source, Key) or self.hovered == press.control):
            return press.control
        return None

    def is_held(self, key: Key) -> bool:
        return self._press is not None and self._press.source is key

    def cancel(self) -> None:
        self._press = None

    def shown(self, now: float) -> None:
        """A frame is on screen. Echoes are timed from here, so a slow frame lets none through."""
        if self._step_shown is None:
            self._step_shown = now

    def key_down(self, frame: Frame, owner: Focused, key: Key, now: float) -> None:
        if self._is_echo(key, now) or self.is_held(key):
            return
        self.cancel()
        if frame.skip:
            frame.skip()
            if key in (Key.ENTER, Key.SPACE):
                self._stepped(key)
                return
        focused = frame.controls.get(owner.focus)
        if focused and focused.on_key and focused.on_key(key):
            return
        if key in (Key.ENTER, Key.SPACE):
            if focused:
                self._begin(
                    frame.controls.get(focused.presses.get(key, focused.id)), key, now, owner
                )
        elif key in frame.shortcuts:
            frame.shortcuts[key]()
        elif key in (Key.TAB, Key.BACK_TAB):
            owner.focus = _next_stop(frame, owner.focus, backwards=key is Key.BACK_TAB)
        elif key in ARROWS and focused:
            stops = {c.id: c.rect for c in frame.controls.values() if c.tab_stop and c.enabled}
            owner.focus = neighbour(stops, focused.rect, ARROWS[key]) or owner.focus

    def roll_over(self, frame: Frame, owner: Focused, key: Key) -> bool:
        """Quick fingers press the next key before Space is up. That still allocates."""
        if self._press and self.is_held(Key.SPACE) and (key in ARROWS or key is Key.ENTER):
            control = frame.controls.get(self._press.control)
            if control and not control.step:
                self.release(frame, owner)
                return True
        return False

    def pointer_move(self, frame: Frame, point: Point | None) -> None:
        control = frame.control_at(*point) if point else None
        self.hovered = control.id if control else None

    def pointer_down(self, frame: Frame, owner: Focused, point: Point, now: float) -> None:
        self.cancel()
        self.pointer_move(frame, point)
        if self._is_echo(point, now):
            return
        if frame.skip:
            frame.skip()
            self._stepped(point)
        elif frame.on_click_away and not frame.on_click_away[0].holds(*point):
            frame.on_click_away[1]()
            self._stepped(point)
        else:
            self._begin(frame.control_at(*point), point, now, owner)

    def pointer_up(self, frame: Frame, owner: Focused, point: Point) -> None:
        self.pointer_move(frame, point)
        if self._press and not isinstance(self._press.source, Key):
            if self.pressed:
                self.release(frame, owner)
            self.cancel()

    def _begin(
        self, control: Control | None, source: Key | Point, now: float, owner: Focused
    ) -> None:
        if control and control.enabled and now >= control.armed_at:
            self._press = _Press(control.id, source, now, owner)

    def release(self, frame: Frame, owner: Focused) -> None:
        press, self._press = self._press, None
        if press is None or press.owner is not owner:
            return
        control = frame.controls.get(press.control)
        if control is None or not control.enabled or press.began < control.armed_at:
            return
        if not isinstance(press.source, Key):
            owner.focus = control.focus or owner.focus
            if control.on_point:
                control.on_point(press.source[0] - control.rect.x)
        if control.step:
            self._stepped(press.source)
        if control.action:
            control.action()

    def _stepped(self, source: Key | Point) -> None:
        self._last_step, self._step_shown = source, None

    def _is_echo(self, source: Key | Point, now: float) -> bool:
        last = self._last_step
        if last is None or source is Key.OTHER:
            return False
        if isinstance(source, Key) or isinstance(last, Key):
            same = source is last
        else:
            same = dist(source, last) <= _SAME_PLACE
        if same and (self._step_shown is None or now < self._step_shown + DOUBLE_PRESS):
            return True
        self._last_step = None
        return False


def _next_stop(frame: Frame, focus: str, *, backwards: bool) -> str:
    order = list(frame.controls)[:: -1 if backwards else 1]
    after = order.index(focus) + 1 if focus in order else 0
    for name in order[after:] + order[:after]:
        if frame.controls[name].tab_stop and frame.controls[name].enabled:
            return name
    return focus
