"""Settings. Each takes effect and is saved as it is changed."""

from collections.abc import Callable
from functools import partial

from lantern.phrases import Name, series, tr, trc
from lantern.storage.settings import DisplayMode
from lantern.ui import language
from lantern.ui.drawing.abridging import abridged
from lantern.ui.drawing.controls import Action, Control, Role, State
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import bold, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.sound import Cue, Sounds
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import button, button_face, option
from lantern.ui.widgets.labels import split_row
from lantern.ui.widgets.language_name import language_name
from lantern.ui.widgets.page import page, spacing
from lantern.ui.widgets.pieces import draw_look
from lantern.ui.wording.languages import name_of
from lantern.ui.wording.looks import look_name
from lantern.ui.wording.storage import file_problem

_MODES = {
    DisplayMode.STANDARD: trc("short button: an ordinary window", "Standard"),
    DisplayMode.THEATER: trc("short button: a window as large as the desktop", "Theater"),
    DisplayMode.FULLSCREEN: trc("short button", "Full screen"),
}
_SWITCHED = {True: trc("a switch's state", "On"), False: trc("a switch's state", "Off")}


class SettingsView(View):
    title = tr("Settings")
    default_focus = "name"
    outlasts_game = True

    def __init__(
        self, context: ViewContext, sounds: Sounds, *, rename: Action, languages: Action
    ) -> None:
        super().__init__(context)
        self._sounds, self._rename, self._languages = sounds, rename, languages

    def draw(self, frame: Frame) -> None:
        problem = file_problem(self.store.problem) if self.store.problem else None
        height = 610 if frame.layout is LayoutKind.WIDE else 570
        body = page(frame, self.title, self.close, size=(640, height), note=problem)
        rows: tuple[tuple[str, Callable[[Frame, Rect, str], None]], ...] = (
            (trc("setting: the player's name, emblem and colour", "Name and look"), self._name),
            (tr("Language"), self._language),
            (trc("setting: window or full screen. One short word", "Display"), self._display),
            (tr("Interface scale"), partial(self._stepper, "scale", 100, 200, 25)),
            (trc("of the sound", "Volume"), partial(self._stepper, "volume", 0, 100, 10)),
            (trc("setting: no sound", "Mute"), partial(self._switch, "muted")),
            (
                trc("setting: other players’ reactions and nudges", "Reactions"),
                partial(self._switch, "reactions"),
            ),
            (tr("Reduced motion"), partial(self._switch, "reduced_motion")),
            (tr("High contrast"), partial(self._switch, "high_contrast")),
        )
        places = body.inset(3, 2).rows(len(rows), spacing(frame) / 2)
        for (label, draw), place in zip(rows, places, strict=True):
            captions = [strong(label, frame.theme.text, size) for size in (16, 14)]
            width = min(place.w * 0.6, 360)
            if place.w < 400 and draw == self._display:
                width = place.w - captions[0].width - 10
            control, words = place.cut_right(width, 4)
            frame.paragraphs(words, *([caption] for caption in captions))
            draw(frame, control, label)

    def _set(self, name: str, value: int) -> None:
        self.store.change(**{name: value})
        if name in ("volume", "muted"):
            self._sounds.stop()
            self._sounds.play(Cue.WIN)

    def _name(self, frame: Frame, rect: Rect, caption: str) -> None:
        name, look = Name(self.settings.name), self.settings.look
        state = State(value=series(filter(None, (name, look_name(look)))))
        control = Control("name", Role.BUTTON, caption, rect, self._rename, state, True)
        style = strong("", button_face(frame, control).ink, 16)
        words = abridged(name or tr("Choose a name"), style, rect.w - 44)
        sign, place = rect.centred(words.width + 28, 20).cut_left(20, 8)
        draw_look(frame, sign, look, 20)
        frame.text(place, words)

    def _language(self, frame: Frame, rect: Rect, caption: str) -> None:
        """The globe is for someone who can't read the caption."""
        code = language.current.code
        state = State(value=name_of(code))
        control = Control("language", Role.BUTTON, caption, rect, self._languages, state, True)
        name = language_name(code, button_face(frame, control).ink, 16)
        globe, words = rect.centred(name.width + 28, 20).cut_left(20, 8)
        frame.marks.append(Icon(globe, Symbol.GLOBE, name.colour))
        frame.text(words, name)

    def _display(self, frame: Frame, rect: Rect, caption: str) -> None:
        places = split_row(rect, list(_MODES.values()), 4)
        for (mode, label), place in zip(_MODES.items(), places, strict=True):
            choose = partial(self.store.change, display=mode)
            chosen = mode is self.settings.display
            option(frame, mode.value, place, label, choose, chosen, Role.RADIO_BUTTON, caption)

    def _stepper(
        self, name: str, low: int, high: int, step: int, frame: Frame, rect: Rect, caption: str
    ) -> None:
        value = getattr(self.settings, name)
        percent = tr("{number}%", number=value)
        less, shown, more = rect.columns(3, 4)
        frame.text(shown, bold(percent, frame.theme.text, 18), align=CENTRE)
        for way, label, place, to in (
            ("less", trc("very short button: lower a setting", "Less"), less, value - step),
            ("more", trc("very short button: raise a setting", "More"), more, value + step),
        ):
            to = max(low, min(to, high))
            id_, change = f"{name}-{way}", partial(self._set, name, to)
            # Translators: A button's spoken name, as in "Volume: Less".
            spoken = tr("{setting}: {change}", setting=caption, change=label)
            # A new scale moves every control, so a double click must not land on another.
            moves = name == "scale"
            button(
                *(frame, id_, place, label, change),
                enabled=to != value,
                advances=moves,
                name=spoken,
                value=percent,
            )

    def _switch(self, name: str, frame: Frame, rect: Rect, caption: str) -> None:
        theme, on = frame.theme, getattr(self.settings, name)
        flip = partial(self._set, name, not on)
        surface = button_face(
            frame, Control(name, Role.SWITCH, caption, rect, flip, State(chosen=on))
        )
        widest = max(strong(label, 0, 16).width for label in _SWITCHED.values())
        track, words = rect.centred(48 + widest, 20).cut_left(38, 10)
        frame.surface(track, theme.jade if on else theme.well, 10)
        knob = (track.cut_right if on else track.cut_left)(20)[0].inset(3)
        frame.fill(knob, theme.text if on else theme.quiet, 7)
        frame.text(words, strong(_SWITCHED[on], surface.ink, 16))
