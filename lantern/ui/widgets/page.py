"""The panel, title and Back button that most screens share."""

from lantern.ui.drawing.abridging import abridged
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import CENTRE, LEFT, Frame, Note
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import serif, strong
from lantern.ui.drawing.viewport import Form
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.labels import draw_label, height_for, width_for
from lantern.ui.widgets.question import BACK
from lantern.ui.wording import keys


def spacing(frame: Frame) -> float:
    return 10 if frame.form is Form.WIDE else 6


def sheet(frame: Frame, rect: Rect) -> Rect:
    """Draw a raised panel. Returns the room inside it."""
    frame.glow(rect._replace(y=rect.y + 6), frame.theme.shadow, 24, 24)
    frame.surface(rect, frame.theme.sheet, 14)
    return rect.inset(24, 20) if frame.form is Form.WIDE else rect.inset(9, 8)


def page(
    frame: Frame,
    title: str,
    back: Action,
    *,
    size: tuple[float, float] = (820, 620),
    note: str | None = None,
    back_label: str = BACK,
    within: Rect | None = None,
) -> Rect:
    """Draw a titled panel. Returns the room under its title and any note."""
    theme, wide = frame.theme, frame.form is Form.WIDE
    shown = frame.live_note or (Note(note) if note else None)
    room = (within or frame.rect).inset(16 if wide else 4)
    inside = sheet(frame, room.at_most(size[0], size[1] + (40 if shown else 0)))
    head, body = inside.cut_top(frame.viewport.target, spacing(frame))
    least = 64 if frame.form is Form.PORTRAIT else 84
    corner, head = head.cut_right(width_for(back_label, least), 4)
    frame.mute_sign, head = head.cut_right(24, 2)
    sizes = [serif(title, theme.text, size) for size in ((28, 22) if wide else (21, 17))]
    head = head.inset(2, 0)
    draw_label(frame, head, *sizes, abridged(title, sizes[-1], head.w), align=LEFT)
    button(frame, "back", corner, back_label, back, hint=keys.ESCAPE)
    frame.shortcuts[Key.ESCAPE] = back
    frame.announce(note or "")
    return draw_note(frame, body, shown) if shown else body


def note_height(note: Note, width: float) -> float:
    return height_for(strong(note.text, 0), width - 16) + 9


def draw_note(frame: Frame, rect: Rect, note: Note) -> Rect:
    """A strip across the top of the rectangle. Returns the room below it."""
    strip, rest = rect.cut_top(note_height(note, rect.w), 6)
    surface = frame.theme.alarm if note.urgent else frame.theme.well
    frame.surface(strip, surface, 8)
    frame.paragraphs(strip.inset(8, 4), [strong(note.text, surface.ink)], align=CENTRE)
    return rest
