"""The Arcade view that every screen is. It takes input, follows the clock, scales and draws.

A screen overrides the hooks at the top of `View`. Each event is judged against the frame that is
on screen, so it builds none of its own unless an earlier event has just outdated that one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from math import dist
from typing import TYPE_CHECKING, ClassVar, Protocol

import arcade
from pyglet.window import mouse

from lantern.phrases import Text, series, trc
from lantern.storage.settings import DisplayMode, Settings, Store
from lantern.ui import language
from lantern.ui.access.tree import Request, node_id
from lantern.ui.drawing.controls import ARROWS, Action, Control, Key, Role
from lantern.ui.drawing.frame import Frame, Notice
from lantern.ui.drawing.geometry import Point
from lantern.ui.drawing.input import Drag, Input
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.shortcuts import Binding, When
from lantern.ui.drawing.speech import Page
from lantern.ui.drawing.theme import HIGH_CONTRAST, NIGHT
from lantern.ui.drawing.viewport import Viewport, viewport_for
from lantern.ui.widgets import focus
from lantern.ui.widgets.announcer import Announcer
from lantern.ui.widgets.presses import DRAG_START, Guard, Press, Source
from lantern.ui.widgets.question import Question
from lantern.ui.window import keymap
from lantern.ui.window.game_window import GameWindow
from lantern.ui.wording.speech import spoken

if TYPE_CHECKING:  # The menu must not wait for the rules to load.
    from lantern.ui.table.state import TableState

_PRESSING_KEYS = (Key.ENTER, Key.SPACE, Key.READER)
_NOT_YET = trc("spoken, of a button that is pressed too soon", "Not yet.")
_UNAVAILABLE = trc("spoken after a button’s name", "unavailable")

_serials = count(1)


class Navigation(Protocol):
    """What a view may ask of the `Navigator`, which imports the views and so can't be imported."""

    views: tuple["View", ...]
    shortcuts: Sequence[Binding]

    def close(self, view: "View") -> None: ...
    def ask(self, question: Question) -> None: ...
    def toggle_help(self) -> None: ...
    def toggle_mute(self) -> None: ...


@dataclass(frozen=True)
class ViewContext:
    """What all the views of one window share."""

    window: GameWindow
    settings: Store
    navigator: Navigation
    guard: Guard = field(default_factory=Guard)
    announcer: Announcer = field(default_factory=Announcer)


class View(arcade.View):
    window: GameWindow

    default_focus = ""
    """The control that has the focus at first, and if the focused one goes. Else the first one."""
    opaque: ClassVar[bool] = True
    """False for a view that is drawn over the one beneath."""
    dims_beneath: ClassVar[bool] = True
    shows_through: ClassVar[bool] = False
    """True for a game in play, which no view over it may hide."""
    outlasts_game: ClassVar[bool] = False
    """True if it stays open when the game beneath it ends."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__(context.window)
        self.navigator, self.store = context.navigator, context.settings
        self._guard, self._announcer = context.guard, context.announcer
        self.focus, self._id = self.default_focus, f"view {next(_serials)}"
        self._frame: Frame | None = None
        """None once it is out of date."""
        self._scaling = self._current_scaling()
        self._press: Press | None = None
        self._drag: Drag | None = None
        self._hovered: str | None = None
        self._wheel = 0.0
        self._last_key: Key | None = None
        self._was_shortcut = False
        """The last key has acted as one, and what it also types or erases is still to come."""

    # The hooks that a screen overrides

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

    def update(self, now: float) -> float | None:
        """Keep up with the clock and the network, covered or not. Returns when to do so next."""
        return None

    @property
    def shortcuts(self) -> Sequence[Binding]:
        """This screen's own, as far as they are in force now."""
        return ()

    def live_notice(self, now: float) -> Notice | None:
        """News of a game in play, which any view that covers this one must show."""
        return None

    @property
    def leave_warning(self) -> Text | None:
        """What leaving now would cost other people, if anything."""
        return None

    @property
    def table_state(self) -> "TableState | None":
        """The game that F2 to F5 describe."""
        return None

    def backgrounded(self) -> None:
        """The window was minimised or hidden."""

    # What a screen can use

    @property
    def settings(self) -> Settings:
        return self.store.current

    @property
    def viewport(self) -> Viewport:
        return self._scaling[0]

    @property
    def is_covered(self) -> bool:
        return self.window.current_view is not self

    def close(self) -> None:
        self.navigator.close(self)

    def hold_keys(self) -> None:
        """Something came unasked: ignore presses until the keys have rested."""
        self._guard.hold(self.window.now())
        self._press = self._drag = None

    # Updating and drawing

    @property
    def frame(self) -> Frame:
        """What is drawn, and what input is judged against."""
        if self._frame is None:
            self._frame = self._build_frame()
        return self._frame

    def on_show_view(self) -> None:
        self._scaling = self._current_scaling()
        self._outdate_frame()

    def on_resize(self, width: int, height: int) -> None:
        if (scaling := self._current_scaling()) != self._scaling:
            self._scaling = scaling
            self.on_deactivate()
            self._outdate_frame()

    def on_update(self, delta_time: float) -> None:
        # The language, the scale, the display mode and the density change with no event to say so.
        language.use(self.settings.language)
        self.on_resize(*self.window.get_size())
        self._frame, top = None, self.window.current_view
        if (when := self.update(self.window.now())) is not None:
            self.window.update_at(when)
        if self.window.current_view is not top:
            self.hold_keys()

    def on_draw(self) -> None:
        frame = self.frame
        self.focus = frame.input.focus or self.focus
        if news := self._announcer.due(frame):
            self.window.reader.announce(spoken(news))
        self.window.paint(frame)
        self.window.update_at(frame.changes_at)
        self._guard.shown(self.window.now())

    def _current_scaling(self) -> tuple[Viewport, DisplayMode]:
        pixels, settings = self.window.get_framebuffer_size(), self.settings
        return viewport_for(pixels, self.window.density, settings.scale), settings.display

    def _build_frame(self) -> Frame:
        theme = HIGH_CONTRAST if self.settings.high_contrast else NIGHT
        frame = Frame(self.viewport, theme, self.window.now())
        role = Role.PAGE if self.opaque else Role.DIALOG
        frame.speech.page = Page(self._id, role, self.title, self.summary)
        frame.speech.reader_attached = self.window.reader.attached
        if theme.veil:
            frame.fill(frame.rect.inset(-2), theme.veil)
        self._draw_beneath(frame)
        shortcuts = (*self.shortcuts, *self.navigator.shortcuts)
        pointer = self._hovered, self._pressed, self._drag
        frame.begin_layer(
            Input(self.focus, *pointer, self._guard.rests_at, shortcuts, self._last_key)
        )
        self.draw(frame)
        if self.settings.muted and frame.mute_sign:
            frame.marks.append(Icon(frame.mute_sign.centred(22, 22), Symbol.MUTED, theme.text))
        if (controls := frame.input.controls) and self.focus not in controls:
            has_default = self.default_focus in controls
            frame.input.focus = self.default_focus if has_default else next(iter(controls))
        if (focused := frame.input.focused) and focused.ring:
            frame.focus_ring(focused.rect)
        self._announcer.draw_caption(frame)
        return frame

    def _draw_beneath(self, frame: Frame) -> None:
        """Arcade draws one view, so that one draws whichever shows through it."""
        below = self.navigator.views[: self.navigator.views.index(self)]
        if self.opaque:
            shown = next((view for view in below if view.shows_through), None)
        else:
            shown = next((view for view in reversed(below) if view.opaque), None)
        if shown:
            frame.begin_layer(Input(shortcuts=(*shown.shortcuts, *self.navigator.shortcuts)))
            shown.draw(frame)
            if self.dims_beneath:
                frame.fill(frame.rect.inset(-2), frame.theme.scrim)
        notices = (view.live_notice(frame.now) for view in below)
        frame.live_notice = next(filter(None, notices), None)

    def _outdate_frame(self) -> None:
        self._frame = None
        self.window.update_soon()

    def _run(self, action: Action) -> None:
        """Whatever a control or a key does may change what the frame should hold."""
        action()
        self._outdate_frame()

    # The keyboard

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if stroke := keymap.pressed(symbol, modifiers):
            self._take_key(*stroke)

    def on_text_motion(self, motion: int) -> None:
        was_shortcut, self._was_shortcut = self._was_shortcut, False
        stroke = keymap.moved(motion)
        if stroke and not (was_shortcut and stroke.key in keymap.ERASING.values()):
            self._take_key(*stroke)

    on_text_motion_select = on_text_motion

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        key, chord = keymap.released(symbol)
        if self._press and self._press.source is key:
            self._release()
        # Only the navigator's act on release, and asking the frame might build one for nothing.
        for shortcut in self.navigator.shortcuts:
            if (shortcut.chord, shortcut.when) == (chord, When.RELEASED):
                self._run(shortcut.action)
                self.on_deactivate()

    def on_text(self, text: str) -> None:
        text = text.strip("\r\n\t")
        was_shortcut, self._was_shortcut = self._was_shortcut, False
        if not text or was_shortcut or self._guard.blocks_text(self.window.now()):
            return
        input_ = self.frame.input
        if take := (input_.focused and input_.focused.on_text) or input_.on_text:
            self._run(lambda: take(text))
        elif shortcut := input_.shortcut(keymap.typed(text)):
            self._run(shortcut.action)

    def _take_key(self, key: Key, chord: str) -> None:
        shortcut, self._was_shortcut = self.frame.input.shortcut(chord), False
        if shortcut and shortcut.when is When.ALWAYS:
            self._run(shortcut.action)
            return
        self._announcer.dismiss()
        self._last_key = key
        self.window.update_soon()
        held = self._press and self._press.source
        if held is Key.SPACE and (key in ARROWS or key is Key.ENTER):
            # Quick fingers press the next key before Space is up. That still allocates.
            self._release(may_advance=False)
        if held is not key and not self._guard.blocks(key, self.window.now()):
            self._press = self._drag = None
            if key in ARROWS:
                self._hover(None)  # A resting pointer's tip would cover where the keys go.
            works_anywhere = key is Key.ESCAPE or shortcut in self.navigator.shortcuts
            if works_anywhere or not self._skips(key):
                self._act_on(key, shortcut)

    def _skips(self, key: Key) -> bool:
        """A key that would act on an animation cuts it short, and does no more."""
        if skip := self.frame.input.skip:
            self._run(skip)
            self._guard.skipped(key, self.window.now())
        return bool(skip)

    def _act_on(self, key: Key, shortcut: Binding | None) -> None:
        input_ = self.frame.input
        focused = input_.focused
        if focused and focused.on_key and focused.on_key(key):
            if key not in (Key.LETTER, Key.SPACE):  # These only wait for their text.
                self._outdate_frame()
        elif focused and key in _PRESSING_KEYS:
            self._begin(input_.controls.get(input_.pressed_by(key) or ""), key)
        elif key in input_.keys:
            self._run(input_.keys[key])
        elif shortcut and shortcut.when is When.PRESSED:
            self._was_shortcut = key is Key.LETTER or shortcut.chord in keymap.ERASING
            self._run(shortcut.action)
        elif focused and (to := focus.moved(input_.controls, focused.id, key)) != focused.id:
            self.focus = to
            self._outdate_frame()

    # The pointer

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        point, press, input_ = self._in_units(x, y), self._press, self.frame.input
        self._hover(input_.control_at(*point))
        if press and not isinstance(press.source, Key) and not press.is_right_click:
            source = input_.controls.get(press.control)
            if source and source.on_drop and (self._drag or dist(point, press.source) > DRAG_START):
                self._drag = Drag(press.control, point)
                self.window.update_soon()

    def on_mouse_leave(self, x: int, y: int) -> None:
        self._hover(None)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button not in (mouse.LEFT, mouse.RIGHT):
            return
        input_, point = self.frame.input, self._in_units(x, y)
        self._press = self._drag = None
        self._hover(control := input_.control_at(*point))
        self._announcer.dismiss()
        self.window.update_soon()
        if self._guard.blocks(point, self.window.now()):
            return
        if dismiss := input_.dismissal_at(*point):
            self._run(dismiss)
            self._guard.advanced(point)
        elif button == mouse.LEFT or (control and control.on_right_click):
            self._begin(control, point, is_right_click=button == mouse.RIGHT)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        press = self._press
        if not press or isinstance(press.source, Key):
            return
        if button == (mouse.RIGHT if press.is_right_click else mouse.LEFT):
            self.on_mouse_motion(x, y, 0, 0)
            if not (self._pressed or self._drag):
                self._press = None
            self._release()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._wheel -= scroll_y  # A touchpad sends fractions of a notch, which add up.
        notches = int(self._wheel)
        self._wheel -= notches
        if notches and (scroll := self.frame.input.on_wheel):
            self._run(lambda: scroll(notches))
            self.on_deactivate()

    def _in_units(self, x: int, y: int) -> Point:
        across, down = self.window.to_pixels(x, y)
        return across / self.viewport.unit, down / self.viewport.unit

    def _hover(self, control: Control | None) -> None:
        if (hovered := control.id if control else None) != self._hovered:
            self._hovered = hovered
            self.window.update_soon()

    # A screen reader

    def on_reader_action(self, node: str, request: Request, text: str = "") -> None:
        """By the rules of a key. One that was meant for an earlier view names no control."""
        frame, self._press, self._last_key = self.frame, None, None
        controls = frame.input.controls.values()
        control = next((each for each in controls if node_id(frame, each.id) == node), None)
        source = Key.READER if request is Request.PRESS else Key.OTHER
        if control is None or self._guard.blocks(source, self.window.now()):
            return
        if request is Request.PRESS and not self._skips(source):
            self._begin(control, source)
            self._release()
        elif request is Request.FOCUS and control.on_reader_focus:
            control.on_reader_focus()
            self.focus = control.focus or self.focus
        elif request is Request.FOCUS and control.tab_stop:
            self.focus = control.id
        elif request is Request.SET_TEXT and control.on_key and control.on_text and control.caret:
            control.on_key(Key.SELECT_ALL)
            control.on_text(text)
        self._outdate_frame()

    # Presses

    def on_deactivate(self) -> None:
        """Cancel any press or drag: the window lost the focus, or things moved under it."""
        self._press = self._drag = self._hovered = None
        self.window.update_soon()

    on_hide_view = on_background = on_deactivate

    @property
    def _pressed(self) -> str | None:
        """The control that would act if the press ended now."""
        press = self._press
        if not press or self._drag:
            return None
        is_still_on_it = isinstance(press.source, Key) or self._hovered == press.control
        return press.control if is_still_on_it else None

    def _begin(self, control: Control | None, source: Source, is_right_click: bool = False) -> None:
        if control and control.state.enabled:
            self._press = Press(control.id, source, self.window.now(), is_right_click)
        elif control and isinstance(source, Key):  # A listener can't see that it is dim.
            refusal = _NOT_YET if control.is_arming else series((control.name, _UNAVAILABLE))
            self._announcer.say(refusal)

    def _release(self, *, may_advance: bool = True) -> None:
        press, drag, self._press, self._drag = self._press, self._drag, None, None
        self.window.update_soon()
        control = self.frame.input.controls.get(press.control) if press else None
        if not (press and control and press.may_act_on(control)):
            return
        if control.advances and not may_advance:
            return
        action = control.on_right_click if press.is_right_click else control.action
        if not isinstance(press.source, Key):
            self.focus = control.focus or self.focus
            if control.on_click_at:
                control.on_click_at(press.source[0] - control.rect.x)
        if drag and control.on_drop:
            control.on_drop(drag.at)
        elif action and not drag:
            if control.advances:
                self._guard.advanced(press.source)
            action()
        self._outdate_frame()
