"""The dropdown of all fifty predictions when it is closed, and its keys whether open or closed."""

import re
import unicodedata
from collections.abc import Callable

from lantern.rules.predictions import PREDICTIONS, Prediction
from lantern.ui import language
from lantern.ui.drawing.controls import Control, Key
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import Span, strong
from lantern.ui.widgets.buttons import pad

_TYPING_PAUSE = 1.0
_KEY_LETTERS = ("m", "r")
"""These are letters only in the middle of a word. Outside one they are Mute and Repeat."""


class Cursor:
    """Moves through the list by key and by typing, whether the list is open or closed."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._typed, self._typed_at = "", 0.0

    def attach(
        self, control: Control, at: Prediction, move: Callable[[Prediction], None], page: int = 10
    ) -> None:
        index = PREDICTIONS.index(at)
        steps = {Key.UP: -1, Key.DOWN: 1, Key.PAGE_UP: -page, Key.PAGE_DOWN: page}
        steps |= {Key.HOME: -len(PREDICTIONS), Key.END: len(PREDICTIONS)}

        def on_key(key: Key) -> bool:
            if key in steps:
                self._typed = ""
                move(PREDICTIONS[max(0, min(index + steps[key], len(PREDICTIONS) - 1))])
            return key in steps or (key in (Key.MUTE, Key.REPEAT) and bool(self._word()))

        control.on_key = on_key
        control.on_text = lambda text: move(self._find(text, index) or at)

    def _word(self) -> str:
        return self._typed if self._clock() - self._typed_at < _TYPING_PAUSE else ""

    def _find(self, text: str, index: int) -> Prediction | None:
        typed = self._word() + _bare(text)
        if not _bare(text) or typed in _KEY_LETTERS:
            return None
        # One letter, pressed again and again, steps through the names that begin with it.
        word = typed[0] if typed[0].isalpha() and len(set(typed)) == 1 else typed
        start = index + (len(word) == 1)
        # The English names serve too, since Chinese ones can't be typed without an input method.
        for read in (language.read, str):
            for prediction in PREDICTIONS[start:] + PREDICTIONS[:start]:
                if any(each.startswith(word) for each in _spellings(read(prediction.name))):
                    self._typed, self._typed_at = typed, self._clock()
                    return prediction
        return None


def _bare(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("đ", "d"))
    return "".join(filter(str.isalnum, decomposed))


def _spellings(name: str) -> set[str]:
    """It may be typed without the "and" of a pair, or without a first letter that is a key."""
    whole = _bare(name)
    tail = whole[1:] if whole.startswith(_KEY_LETTERS) else whole
    return {whole, tail, re.sub(r"(?<=\d)\D+(?=\d)", "", whole)}


def draw_closed(frame: Frame, control: Control, selection: Prediction) -> None:
    surface = pad(frame, control)
    arrow, words = control.rect.inset(10, 0).cut_right(14, 4)
    frame.marks.append(Icon(arrow.centred(14, 14), Symbol.DOWN, surface.ink))
    group = Span(f"{language.read(selection.group.label)} › ", surface.soft_ink)
    name = strong(selection.name, surface.ink)
    odds = Span(f" · {selection.odds}", surface.soft_ink)
    frame.text(words, (group, name, odds), (group, name), name)
