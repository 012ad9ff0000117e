"""Speaks in a player's actions, through the app's real input handling."""

from lantern.ui.kit.controls import Key
from lantern.ui.kit.marks import Label
from lantern.ui.table.play import Play
from tools.gallery.stand_ins import Desk

LETTERS = {"m": Key.MUTE, "r": Key.REPEAT, " ": Key.SPACE}


def words(frame):
    """The top layer's text. Labels side by side on one line are joined."""
    text, last = "", None
    for mark in frame.marks[frame.layer_start :]:
        if isinstance(mark, Label):
            touching = last and abs(last.right - mark.rect.x) < 0.01
            text += ("" if touching else " ") + mark.span.text
            last = mark.rect
    return " ".join(text.split())


class User:
    def __init__(self, size=(1280, 720), settings=None):
        self.desk = Desk()
        self.app = self.desk.app(settings)
        self.app.resize(size, 1)

    @property
    def frame(self):
        return self.app.refresh()

    @property
    def screen(self):
        self.app.refresh()
        return type(self.app.top).__name__

    @property
    def focus(self):
        return self.frame.focus

    @property
    def sees(self):
        return words(self.frame)

    @property
    def table(self):
        return next(screen for screen in self.app.stack if isinstance(screen, Play))

    @property
    def draft(self):
        return dict(self.table.drafting.draft.choices)

    @property
    def rounds(self):
        return self.table.seat.snapshot.game.rounds

    def can(self, control):
        return control in self.frame.controls and self.frame.controls[control].enabled

    def wait(self, seconds=0.5):
        self.app.refresh()
        self.app.input.shown(self.desk.now)
        self.desk.now += seconds
        self.app.refresh()

    def press(self, *keys, pause=0.5):
        for key in keys:
            self.app.key_down(key)
            self.app.key_up(key)
            self.wait(pause)

    def type(self, text):
        for character in text:
            key = LETTERS.get(character.lower(), Key.OTHER)
            self.app.key_down(key)
            self.app.type(character)
            self.app.key_up(key)
            self.wait(0.1)

    def point(self, control):
        rect, unit = self.frame.controls[control].rect, self.app.viewport.unit
        return rect.cx * unit, rect.cy * unit

    def click_at(self, point, pause=0.5):
        self.app.pointer_down(point)
        self.app.pointer_up(point)
        self.wait(pause)

    def click(self, *controls, pause=0.5):
        for control in controls:
            self.click_at(self.point(control), pause)

    def tab_to(self, control):
        for _ in range(len(self.frame.controls) + 1):
            if self.focus == control:
                return
            self.press(Key.TAB, pause=0)
        raise AssertionError(f"Tab never reaches {control}")
