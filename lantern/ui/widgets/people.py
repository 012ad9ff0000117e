"""A player as an ending shows them: a medallion of their emblem, and their name."""

from collections.abc import Sequence
from typing import NamedTuple

from lantern.phrases import Text
from lantern.protocol.labels import seat_label
from lantern.protocol.looks import Look
from lantern.protocol.snapshot import Player
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span
from lantern.ui.widgets.pieces import YOU, draw_look, draw_seat_name


class Person(NamedTuple):
    among: Sequence[Player]
    """Those from whom a name must be told apart."""
    seat: int
    look: Look
    is_me: bool = False

    @property
    def key(self) -> str:
        return self.among[self.seat].key

    @property
    def label(self) -> Text:
        return YOU if self.is_me else seat_label(self.among, self.seat)


def draw_medallion(frame: Frame, rect: Rect, look: Look) -> None:
    edge = frame.theme.hue(look)
    frame.surface(rect, frame.theme.well._replace(edge=edge), rect.w / 2, max(1.5, rect.w / 26))
    draw_look(frame, rect, look, round(rect.w * 0.62))


def draw_name(
    frame: Frame, rect: Rect, person: Person, style: Span, *, centred: bool = False
) -> None:
    if centred:
        rect = rect.at_most(style.saying(person.label).width + 1, rect.h)
    if person.is_me:
        frame.text(rect, style.saying(YOU))
    else:
        draw_seat_name(frame, rect, person.among, person.seat, style)
