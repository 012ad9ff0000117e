"""Settings. Each takes effect and is saved as it is changed."""

from collections.abc import Callable
from functools import partial

from lantern.storage.settings import DisplayMode
from lantern.ui.drawing.controls import Action, Control, Role, State
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import bold, strong
from lantern.ui.drawing.viewport import Form
from lantern.ui.sound import Cue, Sounds
from lantern.ui.views.base import View
from lantern.ui.views.shell import Shell
from lantern.ui.widgets.buttons import button, option, pad
from lantern.ui.widgets.page import page, spacing
from lantern.ui.wording.storage import file_problem

_MODES = {
    DisplayMode.STANDARD: "Standard",
    DisplayMode.THEATER: "Theater",
    DisplayMode.FULLSCREEN: "Full screen",
}


class SettingsView(View):
    title = "Settings"
    home = "name"
    outlasts_game = True

    def __init__(self, shell: Shell, sounds: Sounds, *, rename: Action) -> None:
        super().__init__(shell)
        self._sounds, self._rename = sounds, rename

    def draw(self, frame: Frame) -> None:
        problem = file_problem(self.store.problem) if self.store.problem else None
        height = 520 if frame.form is Form.WIDE else 480
        body = page(frame, self.title, self.close, size=(640, height), note=problem)
        rows: tuple[tuple[str, Callable[[Frame, Rect, str], None]], ...] = (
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
            draw(frame, control, label)

    def _set(self, name: str, value: int) -> None:
        self.store.change(**{name: value})
        if name in ("volume", "muted"):
            self._sounds.stop()
            self._sounds.play(Cue.WIN)

    def _name(self, frame: Frame, rect: Rect, caption: str) -> None:
        state = State(value=self.settings.name)
        surface = pad(frame, Control("name", Role.BUTTON, caption, rect, self._rename, state, True))
        name = strong(self.settings.name or "Choose a name", surface.ink, 16)
        frame.name(rect.inset(10, 0), name, align=CENTRE)

    def _display(self, frame: Frame, rect: Rect, caption: str) -> None:
        for (mode, label), place in zip(_MODES.items(), rect.columns(3, 4), strict=True):
            choose = partial(self.store.change, display=mode)
            chosen = mode is self.settings.display
            option(frame, mode.value, place, label, choose, chosen, Role.RADIO_BUTTON)

    def _stepper(
        self, name: str, low: int, high: int, step: int, frame: Frame, rect: Rect, caption: str
    ) -> None:
        value = getattr(self.settings, name)
        less, shown, more = rect.columns(3, 4)
        frame.text(shown, bold(f"{value}%", frame.theme.text, 18), align=CENTRE)
        for way, label, place, to in (
            ("less", "Less", less, max(low, value - step)),
            ("more", "More", more, min(high, value + step)),
        ):
            change = partial(self._set, name, to)
            # A new scale moves every control, so a double click must not land on another.
            moves = name == "scale"
            button(
                frame,
                f"{name}-{way}",
                place,
                label,
                change,
                enabled=to != value,
                advances=moves,
                name=f"{caption}: {label}",
            )

    def _switch(self, name: str, frame: Frame, rect: Rect, caption: str) -> None:
        theme, on = frame.theme, getattr(self.settings, name)
        flip = partial(self._set, name, not on)
        surface = pad(frame, Control(name, Role.SWITCH, caption, rect, flip, State(chosen=on)))
        track, words = rect.centred(76, 20).cut_left(38, 10)
        frame.surface(track, theme.jade if on else theme.well, 10)
        knob = (track.cut_right if on else track.cut_left)(20)[0].inset(3)
        frame.fill(knob, theme.text if on else theme.quiet, 7)
        frame.text(words, strong("On" if on else "Off", surface.ink, 16))
