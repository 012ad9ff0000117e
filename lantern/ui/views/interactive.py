"""The half of a view that takes the input: keys, the pointer and a screen reader's actions."""

import arcade
from pyglet.window import mouse

from lantern.phrases import series, trc
from lantern.ui.access.tree import Request, node_id
from lantern.ui.drawing.controls import ARROWS, FACT_KEYS, Control, Key, Role
from lantern.ui.drawing.frame import Frame
from lantern.ui.views.shell import Shell
from lantern.ui.widgets import focus
from lantern.ui.widgets.presses import Point, Press, Source
from lantern.ui.window import keymap
from lantern.ui.window.game_window import GameWindow

_PRESSING_KEYS = (Key.ENTER, Key.SPACE, Key.READER)
_NOT_YET = trc("spoken, of a button that is pressed too soon", "Not yet.")
_UNAVAILABLE = trc("spoken after a button’s name", "unavailable")


class Interactive(arcade.View):
    window: GameWindow

    def __init__(self, shell: Shell, home: str) -> None:
        super().__init__(shell.window)
        self.navigation, self._guard, self._announcer = (
            shell.navigation,
            shell.guard,
            shell.announcer,
        )
        self.focus = home
        self._press: Press | None = None
        self._hovered: str | None = None
        self._wheel = 0.0

    @property
    def frame(self) -> Frame:
        raise NotImplementedError

    def _changed(self) -> None:
        raise NotImplementedError

    def hold_keys(self) -> None:
        """Something came unasked: ignore presses until the keys have rested."""
        self._guard.hold(self.window.now())
        self._press = None

    # The keyboard

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        # F11 waits for its release, which a change of mode could lose.
        if key := keymap.pressed(symbol, modifiers):
            self._take_key(Key.OTHER if key is Key.FULL_SCREEN else key)

    def on_text_motion(self, motion: int) -> None:
        if key := keymap.MOTIONS.get(motion):
            self._take_key(key)

    on_text_motion_select = on_text_motion

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        key = keymap.released(symbol)
        if key is Key.FULL_SCREEN:
            self.navigation.shortcuts[key]()
            self.on_deactivate()
        elif self._press and self._press.source is key:
            self._release()

    def on_text(self, text: str) -> None:
        text, frame = text.strip("\r\n\t"), self.frame
        focused = frame.controls.get(self.focus)
        take = (focused and focused.on_text) or frame.on_text
        if text and take and self.window.now() >= self._guard.rests_at:
            take(text)
            self._changed()

    def _take_key(self, key: Key) -> None:
        if key in FACT_KEYS:  # It changes nothing, so it needs no guard and disturbs no press.
            self._announcer.show_and_say(self.navigation.fact(key), self.window.now())
            self._changed()
            return
        self._announcer.dismiss()
        held = self._press and self._press.source
        if held is Key.SPACE and (key in ARROWS or key is Key.ENTER):
            # Quick fingers press the next key before Space is up. That still allocates.
            self._release(may_advance=False)
        if held is not key and not self._guard.blocks(key, self.window.now()):
            frame, self._press = self.frame, None
            self._act_on(key, frame)
        self._changed()

    def _skips(self, key: Key, frame: Frame) -> bool:
        """Any key cuts an animation short. True if that is all that this one may do."""
        if frame.skip:
            frame.skip()
            if key in _PRESSING_KEYS:
                self._guard.advanced(key)
                return True
        return False

    def _act_on(self, key: Key, frame: Frame) -> None:
        if self._skips(key, frame):
            return
        focused = frame.controls.get(self.focus)
        if focused and focused.on_key and focused.on_key(key):
            return
        if focused and key in _PRESSING_KEYS:
            self._begin(frame.controls.get(frame.pressed_by(key) or ""), key)
        elif key in frame.shortcuts:
            frame.shortcuts[key]()
        else:
            self.focus = focus.moved(frame.controls, self.focus, key)

    # The pointer

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._hover(self.frame.control_at(*self._in_units(x, y)))

    def on_mouse_leave(self, x: int, y: int) -> None:
        self._hover(None)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button != mouse.LEFT:
            return
        frame, point, self._press = self.frame, self._in_units(x, y), None
        self.on_mouse_motion(x, y, 0, 0)
        self._announcer.dismiss()
        if not self._guard.blocks(point, self.window.now()):
            if dismiss := frame.dismissal_at(*point):
                dismiss()
                self._guard.advanced(point)
            else:
                self._begin(frame.control_at(*point), point)
        self._changed()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == mouse.LEFT and self._press and not isinstance(self._press.source, Key):
            self.on_mouse_motion(x, y, 0, 0)
            if not self._pressed:
                self._press = None
            self._release()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._wheel -= scroll_y  # A touchpad sends fractions of a notch, which add up.
        notches = int(self._wheel)
        self._wheel -= notches
        if notches and (scroll := self.frame.on_wheel):
            scroll(notches)
            self.on_deactivate()

    def _in_units(self, x: int, y: int) -> Point:
        across, down = self.window.to_pixels(x, y)
        unit = self.frame.viewport.unit
        return across / unit, down / unit

    def _hover(self, control: Control | None) -> None:
        if (hovered := control.id if control else None) != self._hovered:
            self._hovered = hovered
            self._changed()

    # A screen reader

    def on_reader_action(self, node: str, request: Request, text: str = "") -> None:
        """By the rules of a key. One that was meant for an earlier view names no control."""
        frame, self._press = self.frame, None
        control = next((c for c in frame.controls.values() if node_id(frame, c.id) == node), None)
        source = Key.READER if request is Request.PRESS else Key.OTHER
        if control is None or self._guard.blocks(source, self.window.now()):
            return
        if request is Request.PRESS and not self._skips(source, frame):
            self._begin(control, source)
            self._release()
        elif request is Request.FOCUS and control.role is Role.CELL and control.action:
            control.action()  # That only selects it.
            self.focus = control.focus or self.focus
        elif request is Request.FOCUS and control.tab_stop:
            self.focus = control.id
        elif request is Request.SET_TEXT and control.on_key and control.on_text and control.caret:
            control.on_key(Key.SELECT_ALL)
            control.on_text(text)
        self._changed()

    # Presses

    def on_deactivate(self) -> None:
        """Cancel any press: the window lost the focus, or things moved under the pointer."""
        self._press = self._hovered = None
        self._changed()

    on_hide_view = on_background = on_deactivate

    @property
    def _pressed(self) -> str | None:
        """The control that would act if the press ended now."""
        press = self._press
        if press and (isinstance(press.source, Key) or self._hovered == press.control):
            return press.control
        return None

    def _begin(self, control: Control | None, source: Source) -> None:
        if control and (press := Press(control.id, source, self.window.now())).may_act_on(control):
            self._press = press
        elif control and isinstance(source, Key):  # A listener can't see that it is dim.
            self._announcer.say(
                _NOT_YET if control.is_arming else series((control.name, _UNAVAILABLE))
            )

    def _release(self, *, may_advance: bool = True) -> None:
        press, self._press = self._press, None
        control = self.frame.controls.get(press.control) if press else None
        if control and control.advances and not may_advance:
            control = None
        if press and control and press.may_act_on(control):
            if not isinstance(press.source, Key):
                self.focus = control.focus or self.focus
                if control.on_point:
                    control.on_point(press.source[0] - control.rect.x)
            if control.advances:
                self._guard.advanced(press.source)
            if control.action:
                control.action()
        self._changed()
