"""The lobby's row of lesser buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from lantern.ui.drawing.controls import Action, Control, Role
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Shape
from lantern.ui.drawing.text import strong
from lantern.ui.drawing.theme import Colour
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.widgets.buttons import button, button_face
from lantern.ui.widgets.labels import split_row, width_for

_ICON = 20
_ICON_ONLY = 44


class Tool(NamedTuple):
    id: str
    label: str
    action: Action
    icon: Shape | None = None
    """It stands for the label where room is short."""
    colour: Colour = 0


def draw_tools(frame: Frame, rect: Rect, tools: Sequence[Tool]) -> None:
    """Those with an icon must come last."""
    needs = [width_for(tool.label, 0) + (_ICON + 6 if tool.icon else 0) for tool in tools]
    gap = 8 if frame.layout is LayoutKind.WIDE else 4
    if (spare := rect.w - sum(needs) - gap * len(tools)) >= 0:
        places = rect.columns([need + spare / len(tools) for need in needs], gap)
    else:
        worded = [tool.label for tool in tools if not tool.icon]
        icons = len(tools) - len(worded)
        right, left = rect.cut_right(icons * (_ICON_ONLY + gap) - gap, gap)
        places = [*split_row(left, worded, gap), *right.columns(icons, gap)]
    for tool, place in zip(tools, places, strict=True):
        _draw_tool(frame, place, tool)


def _draw_tool(frame: Frame, rect: Rect, tool: Tool) -> None:
    if tool.icon is None:
        button(frame, tool.id, rect, tool.label, tool.action)
        return
    control = Control(tool.id, Role.BUTTON, tool.label, rect, tool.action, advances=True)
    label = strong(tool.label, button_face(frame, control).ink)
    if label.width + _ICON + 12 <= rect.w:
        rect, words = rect.centred(label.width + _ICON + 6, rect.h).cut_left(_ICON, 6)
        frame.text(words, label)
    frame.marks.append(Icon(rect.centred(_ICON, _ICON), tool.icon, tool.colour or label.colour))
