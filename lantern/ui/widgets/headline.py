"""An ending's first line, on a gold banner if there is something to cheer."""

from collections.abc import Sequence

from lantern.ui.drawing.abridging import abridgements
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import serif
from lantern.ui.drawing.theme import faded
from lantern.ui.widgets.labels import draw_label

MUTE_ROOM = 26
"""Kept free at both ends, for the sign that the sound is off."""


def draw_headline(frame: Frame, rect: Rect, wordings: Sequence[str], cheered: bool) -> None:
    """`wordings` are alternatives, longest first."""
    theme, margin = frame.theme, rect.h * (0.85 if cheered else 0)
    frame.mute_sign, rect = rect.cut_right(24)[0], rect.inset(MUTE_ROOM, 0)
    ink, sizes = theme.prize.ink if cheered else theme.text, (0.7, 0.6, 0.52, 0.45, 0.38)
    styles = [serif("", ink, max(14, round(rect.h * share))) for share in sizes]
    choices = [
        choice
        for words in wordings
        for choice in (*(style.saying(words) for style in styles), *abridgements(words, styles[-1]))
    ]
    if cheered:
        words = next((each for each in choices if each.width + 2 * margin <= rect.w), choices[-1])
        rect = rect.at_most(max(words.width + 4 * margin, rect.h * 8), rect.h)
        frame.glow(rect, faded(theme.gold, 0.6), 14, 14)
        frame.surface(rect, theme.prize, 12)
        for end in (rect.cut_left(rect.h)[0], rect.cut_right(rect.h)[0]):
            frame.marks.append(Icon(end.inset(rect.h * 0.25), Symbol.CROWN, ink))
    draw_label(frame, rect.inset(margin, 0), *choices)
