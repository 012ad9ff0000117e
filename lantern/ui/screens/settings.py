"""Settings. Each takes effect and is saved as it is changed."""

from collections.abc import Callable
from functools import partial

from lantern.storage.settings import DisplayMode
from lantern.ui.kit.controls import Control
from lantern.ui.kit.frame import CENTRE, Frame
from lantern.ui.kit.geometry import Rect
from lantern.ui.kit.text import bold, strong
from lantern.ui.kit.viewport import Form
from lantern.ui.screen import Screen
from lantern.ui.widgets.buttons import button, option, pad
from lantern.ui.widgets.page import page, spacing

_MODES = {
    DisplayMode.STANDARD: "Standard",
    DisplayMode.THEATER: "Theater",
    DisplayMode.FULLSCREEN: "Full screen",
}


class SettingsPage(Screen):
    focus = "name"

    def draw(self, frame: Frame) -> None:
        note = self.app.live_note(frame.now) or self.app.settings_warning
        height = 520 if frame.form is Form.WIDE else 480
        body = page(frame, "Settings", self.close, size=(640, height), note=note)
        rows: tuple[tuple[str, Callable[[Frame, Rect], None]], ...] = (
            ("Name", self._name),
            ("Display", self._display),
            ("Interface scale", partial(self._stepper, "scale", 100, 200, 25)),
            ("Volume", partial(self._stepper, "volume", 0, 100, 10)),
            ("Mute", partial(self._switch, "muted")),
            ("Reduced motion", partial(self._switch, "reduced_motion")),
            ("High contrast", partial(self._switch, "high_contrast")),
        )
        places = body.inset(3, 2).rows(len(rows), spacing(frame))
        for (label, draw), place in zip(rows, places, strict=True):
            caption = strong(label, frame.theme.text, 16)
            width = 260 if place.w < 400 and draw == self._display else min(place.w * 0.6, 360)
            control, words = place.cut_right(width, 4)
            frame.text(words, caption)
            draw(frame, control)

    def _name(self, frame: Frame, rect: Rect) -> None:
        surface = pad(frame, Control("name", rect, self.app.go.name, step=True))
        name = strong(self.app.settings.name or "Choose a name", surface.ink, 16)
        frame.name(rect.inset(10, 0), name, align=CENTRE)

    def _display(self, frame: Frame, rect: Rect) -> None:
        for (mode, label), place in zip(_MODES.items(), rect.columns(3, 4), strict=True):
            choose = partial(self.app.change, display=mode)
            option(frame, mode.value, place, label, choose, mode is self.app.settings.display)

    def _stepper(self, name: str, low: int, high: int, step: int, frame: Frame, rect: Rect) -> None:
        value = getattr(self.app.settings, name)
        less, shown, more = rect.columns(3, 4)
        frame.text(shown, bold(f"{value}%", frame.theme.gold, 18), align=CENTRE)
        for way, label, place, to in (
            ("less", "Less", less, max(low, value - step)),
            ("more", "More", more, min(high, value + step)),
        ):
            change = partial(self.app.change, **{name: to})
            # A new scale moves every control, so a double click must not land on another.
            moves = name == "scale"
            button(frame, f"{name}-{way}", place, label, change, enabled=to != value, step=moves)

    def _switch(self, name: str, frame: Frame, rect: Rect) -> None:
        theme, on = frame.theme, getattr(self.app.settings, name)
        surface = pad(frame, Control(name, rect, partial(self.app.change, **{name: not on})))
        track, words = rect.centred(76, 20).cut_left(38, 10)
        frame.surface(track, theme.jade if on else theme.well, 10)
        knob = (track.cut_right if on else track.cut_left)(20)[0].inset(3)
        frame.fill(knob, theme.text if on else theme.quiet, 7)
        frame.text(words, strong("On" if on else "Off", surface.ink, 16))
