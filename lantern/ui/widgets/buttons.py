"""Buttons, with their key hints."""

from itertools import product

from lantern.ui.drawing.controls import Action, Control, Key, Role, State
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.remembering import remembered
from lantern.ui.drawing.text import SMALLEST, Span, bold, strong, width_of
from lantern.ui.drawing.theme import Surface, Theme, mixed
from lantern.ui.widgets.labels import draw_label
from lantern.ui.wording import keys

RADIUS = 9
_TWO_LINES = 38
_KEY_NAMES = {Key.ENTER: keys.ENTER, Key.SPACE: keys.SPACE}


def touched_style(theme: Theme, surface: Surface, *, hovered: bool, pressed: bool) -> Surface:
    """The surface as it looks under the pointer, or pressed."""
    if pressed:
        return surface._replace(top=mixed(surface.bottom, theme.ink, 0.14))
    return surface._replace(edge=theme.text) if hovered else surface


def hover_style(frame: Frame, id_: str, surface: Surface) -> Surface:
    """The surface of this control, as the frame's pointer makes it look."""
    hovered, pressed = frame.input.hovered == id_, frame.input.pressed == id_
    return touched_style(frame.theme, surface, hovered=hovered, pressed=pressed)


def button_face(frame: Frame, control: Control, look: Surface | None = None) -> Surface:
    """Add a control and draw its blank face. Returns the surface, for the inks to write on it."""
    surface = frame.theme.disabled
    if frame.add(control).state.enabled:
        surface = hover_style(frame, control.id, look or frame.theme.button)
    frame.surface(control.rect, surface, RADIUS)
    return surface


def button(
    frame: Frame,
    id_: str,
    rect: Rect,
    label: str | tuple[str, ...],
    action: Action,
    *,
    hint: str | Key = "",
    look: Surface | None = None,
    enabled: bool = True,
    advances: bool = True,
    armed_at: float = 0,
    name: str = "",
    role: Role = Role.BUTTON,
    chosen: bool | None = None,
    value: str = "",
    group: str = "",
) -> None:
    """`label` may be several wordings, longest first.

    The hint is the shortcut that does the same, unless one is given. It is shown where there is
    room, and Enter or Space only while that key would press this button.

    The last five are for a screen reader: see `Control`. `name` is for a label that makes sense
    only beside its neighbours.
    """
    wordings, state = (label,) if isinstance(label, str) else label, State(enabled, chosen, value)
    name, hint = name or wordings[0], hint or frame.input.key_for(action)
    control = Control(id_, role, name, rect, action, state, advances, armed_at, group=group)
    surface = button_face(frame, control, look)
    inside = rect.inset(3, 0)
    if isinstance(hint, Key):
        hint = _KEY_NAMES[hint] if frame.input.pressed_by(hint) == id_ else ""
    sizes = (18, 16, SMALLEST) if rect.h >= 52 else (16, SMALLEST) if rect.h >= 42 else (SMALLEST,)
    if rect.w < 100 and rect.h < 52:
        sizes = (SMALLEST,)  # Narrow buttons stand in rows, which look ragged in mixed sizes.
    write = bold if look else strong
    for text, size in product(wordings, sizes):
        if (words := write(text, surface.ink, size)).width <= inside.w - 8:
            break
    _draw_face(frame, inside, words, Span(hint, surface.soft_ink))


@remembered(128)
def _draw_face(frame: Frame, rect: Rect, label: Span, hint: Span) -> None:
    """The hint goes under the label, or else beside it, unless the label needs the room."""
    beside = label, hint.saying(f"  {hint.text}")
    if hint.text and rect.h >= _TWO_LINES and max(label.width, hint.width) <= rect.w:
        upper, lower = rect.centred(rect.w, label.size + 20).cut_top(label.size + 3)
        frame.text(upper, label, align=CENTRE)
        frame.text(lower, hint, align=CENTRE)
    elif hint.text and width_of(beside) <= rect.w:
        frame.text(rect, beside, align=CENTRE)
    else:
        draw_label(frame, rect, label)


def icon_button(
    frame: Frame, id_: str, name: str, rect: Rect, symbol: Symbol, action: Action, enabled: bool
) -> None:
    surface = button_face(frame, Control(id_, Role.BUTTON, name, rect, action, State(enabled)))
    frame.marks.append(Icon(rect.centred(16, 16), symbol, surface.ink))


def option(
    frame: Frame,
    id_: str,
    rect: Rect,
    label: str | tuple[str, ...],
    action: Action,
    chosen: bool,
    role: Role = Role.TAB,
    group: str = "",
) -> None:
    """One of a set. The chosen one is underlined as well as pale."""
    look = frame.theme.chosen if chosen else None
    button(
        frame,
        id_,
        rect,
        label,
        action,
        look=look,
        advances=False,
        role=role,
        chosen=chosen,
        group=group,
    )
    if chosen:
        frame.fill(Rect(rect.cx - 10, rect.bottom - 5, 20, 2), frame.theme.chosen.ink, 1)
