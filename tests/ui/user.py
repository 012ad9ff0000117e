"""Speaks in a player's actions, as the events that pyglet would send to the views."""

from arcade import MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT, key

from lantern.ui.views.play import PlayView
from tests.ui.words import words
from tools.gallery.stand_ins import StillWindow

# A key is one of pyglet's symbols, which Arcade repeats, or a symbol and its modifiers.
BACK_TAB = key.TAB, key.MOD_SHIFT
UNDO, COPY, PASTE, SELECT_ALL = ((s, key.MOD_ACCEL) for s in (key.Z, key.C, key.V, key.A))

_MOTIONS = {
    key.UP: key.MOTION_UP,
    key.DOWN: key.MOTION_DOWN,
    key.LEFT: key.MOTION_LEFT,
    key.RIGHT: key.MOTION_RIGHT,
    key.HOME: key.MOTION_BEGINNING_OF_LINE,
    key.END: key.MOTION_END_OF_LINE,
    key.PAGEUP: key.MOTION_PREVIOUS_PAGE,
    key.PAGEDOWN: key.MOTION_NEXT_PAGE,
    key.BACKSPACE: key.MOTION_BACKSPACE,
    key.DELETE: key.MOTION_DELETE,
}


def listening(size=(1280, 720), settings=None):
    """Someone at the menu, with a screen reader."""
    user = User(size, settings)
    user.window.reader.attached = True
    return user


def pages(user):
    """Each frame, from the top of whatever scrolls to its end."""
    frame = user.frame
    for way in ("scroll-up", "scroll-down"):
        while way in frame.input.controls and frame.input.controls[way].state.enabled:
            if way == "scroll-down":
                yield frame
            frame.input.controls[way].action()
            frame = user.frame
    yield frame


def read_through(user):
    text = user.sees
    while user.can("scroll-down"):
        user.press(key.PAGEDOWN, pause=0)
        text += " " + user.sees
    return text


def _chord(keys):
    return keys if isinstance(keys, tuple) else (keys, 0)


class User:
    def __init__(self, size=(1280, 720), settings=None):
        self.window = StillWindow(size, 1, settings)
        self.navigator, self.store = self.window.navigator, self.window.store
        self.send = self.window.dispatch_event

    # What the player sees. Each look builds a frame, so keep the answer to use it in a loop.

    @property
    def frame(self):
        self.window.pump()
        return self.window.painted

    @property
    def view(self):
        self.window.pump()
        return self.window.current_view

    @property
    def screen(self):
        return type(self.view).__name__.removesuffix("View")

    @property
    def focus(self):
        return self.frame.input.focus

    @property
    def sees(self):
        return words(self.frame)

    @property
    def heard(self):
        return self.window.sounds.played

    def told(self):
        """What a screen reader was given to say since this was last asked."""
        self.window.pump()
        said, self.window.reader.said = self.window.reader.said, []
        return said

    @property
    def play(self):
        return self.navigator.find(PlayView)

    @property
    def selection(self):
        return self.play.table.selection.prediction.id

    @property
    def draft(self):
        return dict(self.play.drafting.draft.choices)

    @property
    def rounds(self):
        return self.play.seat.snapshot.game.rounds

    def can(self, control):
        controls = self.frame.input.controls
        return control in controls and controls[control].state.enabled

    def wait(self, seconds=0.5):
        self.window.pump()
        if seconds:
            self.window.time += seconds
            self.window.pump()

    # The keyboard

    def key_down(self, keys):
        symbol, modifiers = _chord(keys)
        self.send("on_key_press", symbol, modifiers)
        if symbol in _MOTIONS:
            self.send("on_text_motion", _MOTIONS[symbol])
        elif symbol < 0x7F and not modifiers:
            self.send("on_text", chr(symbol))

    def key_up(self, keys):
        self.send("on_key_release", *_chord(keys))

    def press(self, *keys, pause=0.5):
        for each in keys:
            self.key_down(each)
            self.key_up(each)
            self.wait(pause)

    def type(self, text):
        for character in text:
            symbol = ord(character.lower())
            self.send("on_key_press", symbol, key.MOD_SHIFT * character.isupper())
            self.send("on_text", character)
            self.key_up(symbol)
            self.wait(0.1)

    def tab_to(self, control):
        for _ in range(len(self.frame.input.controls) + 1):
            if self.focus == control:
                return
            self.press(key.TAB, pause=0)
        raise AssertionError(f"Tab never reaches {control}")

    # The pointer. Points are pyglet's: from the bottom left.

    def point(self, control):
        frame = self.frame
        rect, unit = frame.input.controls[control].rect, frame.viewport.unit
        return rect.cx * unit, self.window.pixels[1] - rect.cy * unit

    def pointer_down(self, point):
        self.send("on_mouse_press", *point, MOUSE_BUTTON_LEFT, 0)

    def drag(self, point):
        self.send("on_mouse_drag", *point, 0, 0, MOUSE_BUTTON_LEFT, 0)

    def pointer_up(self, point):
        self.send("on_mouse_release", *point, MOUSE_BUTTON_LEFT, 0)

    def drag_between(self, source, target):
        """Each is a control, or else a point."""
        start, end = (self.point(at) if isinstance(at, str) else at for at in (source, target))
        self.pointer_down(start)
        self.drag(end)
        self.wait(0)
        self.pointer_up(end)
        self.wait()

    def right_click(self, control):
        for event in ("on_mouse_press", "on_mouse_release"):
            self.send(event, *self.point(control), MOUSE_BUTTON_RIGHT, 0)
        self.wait()

    def hover(self, control):
        self.send("on_mouse_motion", *self.point(control), 0, 0)

    def watch_the_show(self):
        """To its end, and no longer."""
        self.wait(0)
        self.wait(self.play.show.ends - self.window.time + 0.001)

    def wheel(self, notches):
        """Positive is down the page."""
        self.send("on_mouse_scroll", 0, 0, 0, -notches)

    def click_at(self, point, pause=0.5):
        self.pointer_down(point)
        self.pointer_up(point)
        self.wait(pause)

    def click(self, *controls, pause=0.5):
        for control in controls:
            self.click_at(self.point(control), pause)
