"""The emblems and the colours, to pick one of each from."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from lantern.phrases import tr
from lantern.protocol.looks import Emblem, Hue, Look
from lantern.ui.drawing.controls import Action, Control, Role, State
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.widgets.buttons import button_face
from lantern.ui.widgets.pieces import chip, disc, draw_look
from lantern.ui.wording.looks import EMBLEM_NAMES, HUE_NAMES

_EMBLEM, _COLOUR = tr("Emblem"), tr("Colour")


def picker_height(frame: Frame) -> float:
    return {LayoutKind.WIDE: 204, LayoutKind.LANDSCAPE: 92, LayoutKind.PORTRAIT: 218}[frame.layout]


def draw_look_picker(
    frame: Frame, rect: Rect, look: Look, pick: Callable[[Look], None], taken: Collection[Look] = ()
) -> None:
    """The emblems and the colours of the `taken` looks can't be picked."""
    is_low, is_narrow = frame.layout is LayoutKind.LANDSCAPE, frame.layout is LayoutKind.PORTRAIT
    colours, emblems = rect.cut_bottom(
        92 if is_narrow else 36 if is_low else 48, 8 if is_low else 14
    )
    theme, places = frame.theme, emblems.grid(len(Emblem), 12 if is_low else 6, 4)
    for emblem, place in zip(Emblem, places, strict=True):
        option, is_free = replace(look, emblem=emblem), all(t.emblem is not emblem for t in taken)
        state, choose = State(is_free, option == look), partial(pick, option)
        _draw_face(frame, place, emblem, EMBLEM_NAMES[emblem], _EMBLEM, choose, state)
        side = min(place.w, place.h) * 0.7
        draw_look(frame, place, option, side, 0 if is_free else theme.disabled.ink)
    for colour, place in zip(Hue, colours.grid(len(Hue), 5 if is_narrow else 10, 4), strict=True):
        option, is_free = replace(look, colour=colour), all(t.colour is not colour for t in taken)
        state, choose = State(is_free, option == look), partial(pick, option)
        _draw_face(frame, place, colour, HUE_NAMES[colour], _COLOUR, choose, state)
        swatch = place.centred(place.h - 14, place.h - 14)
        disc(frame, swatch, theme.hue(option))
        if state.chosen or not is_free:
            sign = Symbol.TICK if is_free else Symbol.CROSS
            frame.marks.append(Icon(swatch.inset(swatch.w * 0.18), sign, theme.ink))


def draw_own_chip(frame: Frame, rect: Rect, look: Look) -> None:
    """The look as the others will see it on the board."""
    face = rect.fitted(1)
    chip(frame, face, frame.theme.hue(look), None)
    draw_look(frame, face, look, face.w * 0.5, frame.theme.ink)


def _draw_face(
    frame: Frame, rect: Rect, id_: str, name: str, group: str, choose: Action, state: State
) -> None:
    control = Control(f"look-{id_}", Role.RADIO_BUTTON, name, rect, choose, state, group=group)
    button_face(frame, control, frame.theme.tile)
    if state.chosen:
        frame.outline(rect, frame.theme.chosen.top, 9, 2.5)
