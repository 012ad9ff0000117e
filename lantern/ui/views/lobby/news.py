"""The lobby's news: what it waits for, trouble, and the games with no result."""

from collections.abc import Sequence

from lantern.ui.drawing.abridging import abridgements
from lantern.ui.drawing.controls import Action, Control, Role
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, strong
from lantern.ui.drawing.theme import Colour
from lantern.ui.widgets.buttons import button_face


def draw_notice(
    frame: Frame, rect: Rect, wordings: Sequence[str], colour: Colour, *, is_news: bool = True
) -> None:
    frame.speech.announce(wordings[0] if is_news else "")
    choices = ([strong(text, colour, size)] for text in wordings for size in (16, 14))
    frame.paragraphs(rect.inset(2, 0), *choices, align=CENTRE)


def draw_no_results(frame: Frame, rect: Rect, wordings: Sequence[str], show_all: Action) -> None:
    """Takes alternative wordings, longest first. Pressing it shows the whole of the first."""
    control = Control("last-game", Role.BUTTON, wordings[0], rect, show_all)
    button_face(frame, control, frame.theme.well)
    style = Span("", frame.theme.text)
    choices = (choice for text in wordings for choice in abridgements(text, style))
    frame.paragraphs(rect.inset(10, 2), *([choice] for choice in choices), align=CENTRE)
