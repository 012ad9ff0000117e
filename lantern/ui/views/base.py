"""The Arcade view that every screen is: it takes the input, picks its viewport and draws."""

from itertools import count
from typing import ClassVar

import arcade
from pyglet.window import mouse

from lantern.storage.settings import DisplayMode, Settings
from lantern.ui import language
from lantern.ui.access.tree import Request, node_id
from lantern.ui.drawing.controls import ARROWS, Control, Key, Role
from lantern.ui.drawing.frame import Frame, Note, Page
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.theme import HIGH_CONTRAST, NIGHT
from lantern.ui.drawing.viewport import Viewport, viewport_for
from lantern.ui.views.shell import Shell
from lantern.ui.widgets import focus
from lantern.ui.widgets.presses import Point, Press, Source
from lantern.ui.window import keymap
from lantern.ui.window.game_window import GameWindow
from lantern.ui.wording.speech import spoken

_PRESSING_KEYS = (Key.ENTER, Key.SPACE, Key.READER)
_serials = count(1)


class View(arcade.View):
    window: GameWindow
    home = ""
    """The control that has the focus at first, and if the focused one goes. Else the first one."""
    opaque: ClassVar[bool] = True
    """False for a view that is drawn over the one beneath."""
    dims_beneath: ClassVar[bool] = True
    shows_through: ClassVar[bool] = False
    """True for a game in play, which no view over it may hide."""
    outlasts_game: ClassVar[bool] = False
    """True if it stays open when the game beneath it ends."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self.store, self.navigation, self._guard = shell.settings, shell.navigation, shell.guard
        self._announcer, self._id = shell.announcer, f"view {next(_serials)}"
        self.focus = self.home
        self._press: Press | None = None
        self._hovered: str | None = None
        self._wheel = 0.0
        self._frame: Frame | None = None
        self._fitted = self._fit()

    # What each screen supplies

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def summary(self) -> str:
        """What a screen reader says after the title, as the view opens."""
        return ""

    def draw(self, frame: Frame) -> None:
        """Add marks and controls to the frame. This changes nothing else, and plays no sound."""
        raise NotImplementedError

    def follow(self, now: float) -> float | None:
        """Keep up with the clock and the network, covered or not. Returns when to do so next."""
        return None

    def live_note(self, now: float) -> Note | None:
        """What a view that covers this one must keep showing."""
        return None

    @property
    def parting(self) -> str | None:
        """What leaving now would cost other people, if anything."""
        return None

    def backgrounded(self) -> None:
        """The window was minimised or hidden."""

    # What each screen can use

    @property
    def settings(self) -> Settings:
        return self.store.current

    @property
    def is_covered(self) -> bool:
        return self.window.current_view is not self

    def close(self) -> None:
        self.navigation.close(self)

    def hold_keys(self) -> None:
        """Something came unasked: ignore presses until the keys have rested."""
        self._guard.hold(self.window.now())
        self._press = None

    # Scaling and drawing

    @property
    def viewport(self) -> Viewport:
        return self._fitted[0]

    @property
    def frame(self) -> Frame:
        """What is drawn, and what input is judged against."""
        language.follow(self.settings.language)
        if self._frame is None:
            frame = self._build()
            if frame.controls and self.focus not in frame.controls:
                first = next(iter(frame.controls))
                self.focus = self.home if self.home in frame.controls else first
                frame = self._build()
            self._frame = frame
        return self._frame

    def on_resize(self, width: int, height: int) -> None:
        if (fitted := self._fit()) != self._fitted:
            self._fitted = fitted
            self.on_deactivate()

    def on_update(self, delta_time: float) -> None:
        # The language, the scale, the display mode and the density change with no event to say so.
        language.follow(self.settings.language)
        self.on_resize(*self.window.get_size())
        self._frame, top = None, self.window.current_view
        if (when := self.follow(self.window.now())) is not None:
            self.window.update_at(when)
        if self.window.current_view is not top:
            self.hold_keys()

    def on_draw(self) -> None:
        if news := self._announcer.due(self.frame):
            self.window.reader.announce(spoken(news))
        self.window.paint(self.frame)
        self.window.update_at(self.frame.changes_at)
        self._guard.shown(self.window.now())

    def on_show_view(self) -> None:
        self._fitted = self._fit()
        self._changed()

    def _fit(self) -> tuple[Viewport, DisplayMode]:
        pixels, settings = self.window.get_framebuffer_size(), self.settings
        return viewport_for(pixels, self.window.density, settings.scale), settings.display

    def _build(self) -> Frame:
        theme = HIGH_CONTRAST if self.settings.high_contrast else NIGHT
        frame = Frame(self.viewport, theme, self.window.now())
        frame.begin_layer(self.navigation.shortcuts)
        if self.window.reader.attached:
            role = Role.PAGE if self.opaque else Role.DIALOG
            frame.heard, frame.page = True, Page(self._id, role, self.title, self.summary)
        if theme.veil:
            frame.fill(frame.rect.inset(-2), theme.veil)
        if self.navigation.draw_beneath(self, frame):
            if self.dims_beneath:
                frame.fill(frame.rect.inset(-2), theme.scrim)
            frame.begin_layer(self.navigation.shortcuts)
        frame.live_note, frame.armed_at = self.navigation.live_note(frame.now), self._guard.rests_at
        frame.focus, frame.hovered, frame.pressed = self.focus, self._hovered, self._pressed
        self.draw(frame)
        if self.settings.muted and frame.mute_sign:
            frame.marks.append(Icon(frame.mute_sign.centred(22, 22), Symbol.MUTED, theme.text))
        if (focused := frame.controls.get(self.focus)) and focused.ring:
            frame.focus_ring(focused.rect)
        return frame

    def _changed(self) -> None:
        self._frame = None
        self.window.update_soon()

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
        return across / self.viewport.unit, down / self.viewport.unit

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
