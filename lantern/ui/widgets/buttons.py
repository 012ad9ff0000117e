"""Buttons, with their key hints."""

from lantern.ui.kit.controls import Action, Control
from lantern.ui.kit.frame import CENTRE, Frame
from lantern.ui.kit.geometry import Rect
from lantern.ui.kit.marks import Icon, Symbol
from lantern.ui.kit.text import SMALLEST, Line, Span, bold, strong
from lantern.ui.kit.theme import Surface, mixed

RADIUS = 9
_TWO_LINES = 38


def touched(frame: Frame, name: str, surface: Surface) -> Surface:
    """The surface as it looks under the pointer, or pressed."""
    if frame.pressed == name:
        return surface._replace(top=mixed(surface.bottom, frame.theme.ink, 0.14))
    if frame.hovered == name:
        return surface._replace(edge=frame.theme.text)
    return surface


def pad(frame: Frame, control: Control, look: Surface | None = None) -> Surface:
    """Add a control and draw its blank face. Returns the surface, for the inks to write on it."""
    frame.add(control)
    surface = frame.theme.disabled
    if control.enabled:
        surface = touched(frame, control.id, look or frame.theme.button)
    frame.surface(control.rect, surface, RADIUS)
    return surface


def button(
    frame: Frame,
    name: str,
    rect: Rect,
    label: str | tuple[str, ...],
    action: Action,
    *,
    hint: str = "",
    look: Surface | None = None,
    enabled: bool = True,
    step: bool = True,
    armed_at: float = 0,
) -> None:
    """`label` may be several wordings, longest first. A hint is shown where there is room."""
    surface = pad(frame, Control(name, rect, action, enabled, step, armed_at), look)
    inside = rect.inset(3, 0)
    stacked = bool(hint) and rect.h >= _TWO_LINES
    sizes = (18, 16, SMALLEST) if rect.h >= 52 else (16, SMALLEST) if rect.h >= 42 else (SMALLEST,)
    if rect.w < 100 and rect.h < 52:
        sizes = (SMALLEST,)  # Narrow buttons stand in rows, which look ragged in mixed sizes.
    write = bold if look else strong
    wordings = (label,) if isinstance(label, str) else label
    labels = [write(text, surface.ink, size) for text in wordings for size in sizes]
    labels = [span for span in labels if span.width <= inside.w - 8] + labels[-1:]
    if stacked:
        upper, lower = inside.centred(inside.w, labels[0].size + 20).cut_top(labels[0].size + 3)
        frame.text(upper, *labels, align=CENTRE)
        frame.text(lower, Span(hint, surface.soft_ink), align=CENTRE)
    else:
        hinted: list[Line] = [(labels[0], Span(f"  {hint}", surface.soft_ink))] if hint else []
        frame.text(inside, *hinted, *labels, align=CENTRE)


def icon_button(
    frame: Frame, name: str, rect: Rect, symbol: Symbol, action: Action, *, enabled: bool = True
) -> None:
    surface = pad(frame, Control(name, rect, action, enabled))
    frame.marks.append(Icon(rect.centred(16, 16), symbol, surface.ink))


def option(
    frame: Frame, name: str, rect: Rect, label: str | tuple[str, ...], action: Action, chosen: bool
) -> None:
    """One of a set. The chosen one is underlined as well as gold."""
    look = frame.theme.primary if chosen else None
    button(frame, name, rect, label, action, look=look, step=False)
    if chosen:
        frame.fill(Rect(rect.cx - 10, rect.bottom - 5, 20, 2), frame.theme.primary.ink, 1)
