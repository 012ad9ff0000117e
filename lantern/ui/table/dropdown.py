"""The dropdown of all fifty predictions when it is closed, and its keys whether open or closed."""

import re
import unicodedata
from collections.abc import Callable

from lantern.rules.predictions import PREDICTIONS, Prediction
from lantern.ui import language
from lantern.ui.drawing.controls import Control, Key
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import Span, strong
from lantern.ui.drawing.theme import Surface
from lantern.ui.widgets.buttons import button_face

_TYPING_PAUSE = 1.0


class Cursor:
    """Moves through the list by key and by typing, whether the list is open or closed."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._typed, self._typed_at = "", 0.0

    def steering(
        self,
        frame: Frame,
        control: Control,
        at: Prediction,
        move: Callable[[Prediction], None],
        page: int = 10,
    ) -> Control:
        """The control, with the keys that move on from that prediction."""
        index = PREDICTIONS.index(at)
        steps = {Key.UP: -1, Key.DOWN: 1, Key.PAGE_UP: -page, Key.PAGE_DOWN: page}
        steps |= {Key.HOME: -len(PREDICTIONS), Key.END: len(PREDICTIONS)}
        # A letter that is a shortcut, as M is, is typed only in the middle of a word.
        chords = (shortcut.chord for shortcut in frame.input.shortcuts)
        taken = tuple(chord.lower() for chord in chords if chord.isalpha() and len(chord) == 1)

        def on_key(key: Key) -> bool:
            if key not in (Key.LETTER, Key.SPACE, Key.OTHER):
                self._typed = ""
            if key in steps:
                move(PREDICTIONS[max(0, min(index + steps[key], len(PREDICTIONS) - 1))])
            return key in steps or (key in (Key.LETTER, Key.SPACE) and bool(self._word()))

        def on_text(text: str) -> None:
            if found := self._find(text, index, taken):
                move(found)

        return control._replace(on_key=on_key, on_text=on_text)

    def _word(self) -> str:
        return self._typed if self._clock() - self._typed_at < _TYPING_PAUSE else ""

    def _find(self, text: str, index: int, taken: tuple[str, ...]) -> Prediction | None:
        typed = self._word() + _bare(text)
        if text == " " and typed:  # As in "total 12".
            self._typed_at = self._clock()
        if not _bare(text) or typed in taken:
            return None
        # One letter, pressed again and again, steps through the names that begin with it.
        word = typed[0] if typed[0].isalpha() and len(set(typed)) == 1 else typed
        start = index + (len(word) == 1)
        # The English names serve too, since Chinese ones can't be typed without an input method.
        for read in (language.read, str):
            for prediction in PREDICTIONS[start:] + PREDICTIONS[:start]:
                spellings = _spellings(read(prediction.name), taken)
                if any(each.startswith(word) for each in spellings):
                    self._typed, self._typed_at = typed, self._clock()
                    return prediction
        return None


def _bare(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("đ", "d"))
    return "".join(filter(str.isalnum, decomposed))


def _spellings(name: str, taken: tuple[str, ...]) -> set[str]:
    """It may be typed without the "and" of a pair, or without a first letter that is a key."""
    whole = _bare(name)
    tail = whole[1:] if whole.startswith(taken) else whole
    return {whole, tail, re.sub(r"(?<=\d)\D+(?=\d)", "", whole)}


def draw_closed(frame: Frame, control: Control, selection: Prediction) -> None:
    draw_name(frame, control.rect, selection, button_face(frame, control))


def draw_name(frame: Frame, rect: Rect, selection: Prediction, surface: Surface) -> None:
    """What the closed dropdown has on its face."""
    arrow, words = rect.inset(10, 0).cut_right(14, 4)
    frame.marks.append(Icon(arrow.centred(14, 14), Symbol.DOWN, surface.ink))
    group = Span(f"{language.read(selection.group.label)} › ", surface.soft_ink)
    name = strong(selection.name, surface.ink)
    odds = Span(f" · {selection.odds}", surface.soft_ink)
    frame.text(words, (group, name, odds), (group, name), name)
