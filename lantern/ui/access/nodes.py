"""Our nodes, as the library's."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import accesskit

from lantern.ui.access.tree import ROOT, Node, Request
from lantern.ui.drawing.controls import Role
from lantern.ui.drawing.geometry import Rect

ACTIONS = {
    Request.PRESS: accesskit.Action.CLICK,
    Request.FOCUS: accesskit.Action.FOCUS,
    Request.SET_TEXT: accesskit.Action.SET_VALUE,
}
ROLES = {
    Role.BUTTON: accesskit.Role.BUTTON,
    Role.TAB: accesskit.Role.TAB,
    Role.RADIO_BUTTON: accesskit.Role.RADIO_BUTTON,
    Role.SWITCH: accesskit.Role.CHECK_BOX,
    Role.TEXT_FIELD: accesskit.Role.TEXT_INPUT,
    Role.GRID: accesskit.Role.GRID,
    Role.CELL: accesskit.Role.CELL,
    Role.COMBO_BOX: accesskit.Role.COMBO_BOX,
    Role.LIST: accesskit.Role.LIST_BOX,
    Role.LIST_ITEM: accesskit.Role.LIST_BOX_OPTION,
    # A reader may browse a document by itself, and keep the arrow keys from the game.
    Role.DOCUMENT: accesskit.Role.GROUP,
    Role.TEXT: accesskit.Role.LABEL,
    Role.ROW: accesskit.Role.ROW,
    Role.TAB_LIST: accesskit.Role.TAB_LIST,
    Role.RADIO_GROUP: accesskit.Role.RADIO_GROUP,
    Role.PAGE: accesskit.Role.PANE,
    Role.DIALOG: accesskit.Role.DIALOG,
    Role.WINDOW: accesskit.Role.WINDOW,
}
_TOGGLED = (Role.BUTTON, Role.RADIO_BUTTON, Role.SWITCH)

Numbering = Callable[[str], int]
"""Gives the library's id for one of ours."""


class Placed(NamedTuple):
    """A node, with all else that the library is told of it."""

    node: Node
    position: int = 0
    parent_position: int = 0


def placed(nodes: dict[str, Node]) -> dict[str, Placed]:
    found = {ROOT: Placed(nodes[ROOT])}
    edge = [found[ROOT]]
    for parent in edge:
        for index, id_ in enumerate(parent.node.children):
            found[id_] = child = Placed(nodes[id_], index, parent.position)
            edge.append(child)
    return found


def with_all_in_name(node: Node) -> Node:
    name = ", ".join(filter(None, (node.name, node.description)))
    return node._replace(name=name, description="")


def rect_of(rect: Rect) -> Any:
    return accesskit.Rect(rect.x, rect.y, rect.right, rect.bottom)


def converted(each: Placed, role: Any, number: Numbering) -> Iterator[tuple[int, Any]]:
    node, made = each.node, accesskit.Node(role)
    made.set_bounds(rect_of(node.rect))
    made.set_children([*map(number, node.children)])
    if role == accesskit.Role.LABEL:
        made.set_value(node.name)
    elif node.name:
        made.set_label(node.name)
    if node.description:
        made.set_description(node.description)
    if node.value:
        made.set_value(node.value)
    if not node.enabled:
        made.set_disabled()
    for request in node.requests:
        made.add_action(ACTIONS[request])
    if node.chosen is not None and node.role in _TOGGLED:
        made.set_toggled(accesskit.Toggled.TRUE if node.chosen else accesskit.Toggled.FALSE)
    elif node.chosen is not None:
        made.set_selected(node.chosen)
    _set_place(made, *each)
    if node.caret:  # The run goes when its field does, so its number can follow from the field's.
        yield _text_run(made, node, node.caret, -number(node.id) % 2**64)
    yield number(node.id), made


def _set_place(made: Any, node: Node, index: int, row: int) -> None:
    match node.role:
        case Role.GRID:
            made.set_row_count(len(node.children))
        case Role.ROW:
            made.set_row_index(index)
        case Role.CELL:
            made.set_row_index(row)
            made.set_column_index(index)
        case Role.LIST | Role.TAB_LIST | Role.RADIO_GROUP:
            made.set_size_of_set(len(node.children))
        case Role.LIST_ITEM | Role.TAB | Role.RADIO_BUTTON:
            made.set_position_in_set(index)
        case Role.DIALOG:
            made.set_modal()


def _text_run(field: Any, node: Node, caret: tuple[int, int], number: int) -> tuple[int, Any]:
    """The child through which a reader follows a field's characters and its caret."""
    run = accesskit.Node(accesskit.Role.TEXT_RUN)
    run.set_value(node.value)
    run.set_bounds(rect_of(node.rect))
    run.set_character_lengths([len(character.encode()) for character in node.value])
    run.set_word_lengths([len(word) for word in re.findall(r"\S{1,200}\s?|\s", node.value)])
    field.set_children([number])
    ends = (accesskit.TextPosition(number, end) for end in caret)
    field.set_text_selection(accesskit.TextSelection(*ends))
    return number, run
