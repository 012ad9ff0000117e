"""The panel, title and Back button that most screens share."""

from lantern.ui.drawing.abridging import abridged
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import CENTRE, LEFT, Frame, Notice
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import serif, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.labels import draw_label, height_for, width_for
from lantern.ui.widgets.question import BACK
from lantern.ui.wording import keys


def spacing(frame: Frame) -> float:
    return 10 if frame.layout is LayoutKind.WIDE else 6


def page_margin(frame: Frame) -> float:
    """Between the window's edge and a page."""
    return 16 if frame.layout is LayoutKind.WIDE else 4


def sheet_padding(frame: Frame) -> tuple[float, float]:
    """Inside a sheet, across and down."""
    return (24, 20) if frame.layout is LayoutKind.WIDE else (9, 8)


def sheet(frame: Frame, rect: Rect) -> Rect:
    """Draw a raised panel. Returns the room inside it."""
    frame.glow(rect._replace(y=rect.y + 6), frame.theme.shadow, 24, 24)
    frame.surface(rect, frame.theme.sheet, 14)
    return rect.inset(*sheet_padding(frame))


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
    theme, wide = frame.theme, frame.layout is LayoutKind.WIDE
    shown = frame.live_notice or (Notice(note) if note else None)
    room = (within or frame.rect).inset(page_margin(frame))
    inside = sheet(frame, room.at_most(size[0], size[1] + (40 if shown else 0)))
    head, body = inside.cut_top(frame.viewport.target, spacing(frame))
    least = 64 if frame.layout is LayoutKind.PORTRAIT else 84
    corner, head = head.cut_right(width_for(back_label, least), 4)
    frame.mute_sign, head = head.cut_right(24, 2)
    sizes = [serif(title, theme.text, size) for size in ((28, 22) if wide else (21, 17))]
    head = head.inset(2, 0)
    draw_label(frame, head, *sizes, abridged(title, sizes[-1], head.w), align=LEFT)
    button(frame, "back", corner, back_label, back, hint=keys.ESCAPE)
    frame.input.keys[Key.ESCAPE] = back
    frame.speech.announce(note or "")
    return draw_notice_strip(frame, body, shown) if shown else body


def notice_height(note: Notice, width: float) -> float:
    return height_for(strong(note.text, 0), width - 16) + 9


def draw_notice_strip(frame: Frame, rect: Rect, note: Notice) -> Rect:
    """A strip across the top of the rectangle. Returns the room below it."""
    strip, rest = rect.cut_top(notice_height(note, rect.w), 6)
    surface = frame.theme.alarm if note.urgent else frame.theme.well
    frame.surface(strip, surface, 8)
    frame.paragraphs(strip.inset(8, 4), [strong(note.text, surface.ink)], align=CENTRE)
    return rest
