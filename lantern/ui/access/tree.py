"""A frame as a screen reader sees it: plain values, made from the same controls that are drawn."""

from collections import Counter
from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import cache, lru_cache, partial, reduce
from itertools import chain, count
from typing import NamedTuple

from lantern.phrases import series
from lantern.ui.drawing.controls import Control, Role
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.speech import Passage
from lantern.ui.language.caching import cached_by_language
from lantern.ui.wording.speech import spoken

ROOT = "window"

_SETS = {
    Role.CELL: Role.ROW,
    Role.LIST_ITEM: Role.LIST,
    Role.RADIO_BUTTON: Role.RADIO_GROUP,
    Role.TAB: Role.TAB_LIST,
}
"""What stands round neighbours of one role."""
_HOLDERS = {Role.ROW: Role.GRID, Role.LIST_ITEM: Role.LIST, Role.TEXT: Role.DOCUMENT}
"""The control that holds whatever follows it in this role."""
_WITH_A_VALUE = (Role.TEXT_FIELD, Role.COMBO_BOX)


class Request(Enum):
    """What a reader can ask of a control."""

    PRESS = auto()
    FOCUS = auto()
    SET_TEXT = auto()


class Node(NamedTuple):
    id: str
    """The same from frame to frame, and never the same in two views."""
    role: Role
    name: str
    rect: Rect
    """In units, of which `Tree.unit` gives the size."""
    children: tuple[str, ...] = ()
    description: str = ""
    value: str = ""
    enabled: bool = True
    chosen: bool | None = None
    requests: frozenset[Request] = frozenset()
    caret: tuple[int, int] | None = None
    """Of a text field: where its selection begins, and where it ends in the caret."""


class Tree(NamedTuple):
    nodes: dict[str, Node]
    """By id. `ROOT` is the window, and its one child the view."""
    focus: str
    unit: float


def node_id(frame: Frame, id_: str) -> str:
    return f"{frame.speech.page.id}/{id_}"


def tree_of(frame: Frame, last: Tree | None = None) -> Tree:
    """`last` is the tree that a reader has, from which this one differs as little as it can."""
    page = frame.speech.page
    nodes = {
        ROOT: Node(ROOT, Role.WINDOW, "Triad Lantern", frame.rect, (page.id,)),
        page.id: Node(page.id, page.role, spoken(page.title), frame.rect, (), spoken(page.summary)),
    }
    members: dict[str, list[Node]] = {}
    latest: dict[Role | None, str] = {}

    def place(node: Node, parent: str | None) -> None:
        nodes[node.id], latest[node.role] = node, node.id
        members.setdefault(parent or page.id, []).append(node)

    for node, group in _leaves(frame, last.nodes if last else {}):
        parent = latest.get(_HOLDERS.get(node.role))
        if parent is None and (role := _SETS.get(node.role)):
            parent = node_id(frame, f"{role.name} {group}")
            if parent not in nodes:
                place(Node(parent, role, group, node.rect), latest.get(_HOLDERS.get(role)))
        place(node, parent)
    for id_, held in reversed(members.items()):
        rect = _around(nodes[id_].rect, *(nodes[node.id].rect for node in held))
        nodes[id_] = nodes[id_]._replace(rect=rect, children=tuple(node.id for node in held))
    return Tree(nodes, _focus(frame, nodes), frame.viewport.unit)


@lru_cache(maxsize=64)
def _around(*rects: Rect) -> Rect:
    return reduce(Rect.union, rects)


def _focus(frame: Frame, nodes: dict[str, Node]) -> str:
    """What is active in a list may have been scrolled out of it."""
    focused = frame.input.focused
    wanted = (frame.speech.reading or focused.active or "", focused.id) if focused else ()
    return next(
        (id_ for each in wanted if (id_ := node_id(frame, each)) in nodes), frame.speech.page.id
    )


def _leaves(frame: Frame, before: dict[str, Node]) -> Iterator[tuple[Node, str]]:
    """Each control and passage, with the name of its set.

    Drawn text counts too, unless it lies on something that has words of its own.
    """
    is_worded = _lying_on(frozenset(each.rect for each in frame.speech.contents if each.id))
    contents = [each for each in frame.speech.contents if each.id or not is_worded(each.rect)]
    drawn = [spoken(each.text) for each in contents if isinstance(each, Passage) and not each.id]
    texts = zip(_text_ids(node_id(frame, "text "), drawn, before), drawn, strict=True)
    for each in contents:
        if isinstance(each, Control):
            yield _control(frame, each), _said(each.id, each.group)
        else:
            id_, words = (node_id(frame, each.id), spoken(each.text)) if each.id else next(texts)
            yield Node(id_, Role.TEXT, words, each.rect), ""


def _text_ids(prefix: str, texts: list[str], before: dict[str, Node]) -> list[str]:
    """A text that stays keeps its id, and a new one takes that of one that has gone.

    If they were numbered in order, one new line would change all after it, and Orca drops the news
    while it is flooded with changes.
    """
    old = {id_: node.name for id_, node in before.items() if id_.startswith(prefix)}
    left, kept = dict(old), []
    for text in texts:
        kept.append(next((id_ for id_, name in left.items() if name == text), ""))
        left.pop(kept[-1], None)
    spare = chain(left, (id_ for n in count() if (id_ := f"{prefix}{n}") not in old))
    return [id_ or next(spare) for id_ in kept]


@lru_cache(maxsize=8)
def _lying_on(rects: frozenset[Rect]) -> Callable[[Rect], bool]:
    """A test that keeps its answers, since little moves from one frame to the next."""

    @lru_cache(maxsize=512)
    def lies_on(text: Rect) -> bool:
        x, y = text.cx, text.cy
        return any(rect.holds(x, y) for rect in rects)

    return lies_on


@cached_by_language(1024)
def _said(_control: str, text: str) -> str:
    """Kept for each control apart, since a phrase equals any name that is spelt like it."""
    return spoken(text)


def _control(frame: Frame, control: Control) -> Node:
    role, name, (enabled, chosen, about) = control.role, control.name, control.state
    value, said = "", partial(_said, control.id)
    if role in _WITH_A_VALUE:
        value, about = about, ""
    elif role is Role.LIST_ITEM and about:  # Two items often have the same first line.
        name, about = series([name, about]), ""
    return Node(
        node_id(frame, control.id),
        role,
        said(name),
        control.rect,
        description=said(about),
        value=value if role is Role.TEXT_FIELD else said(value),
        # A reader would say that it is unavailable, and then say it all again a second later.
        enabled=enabled or control.is_arming,
        chosen=chosen,
        requests=_requests(
            role, bool(control.action), control.tab_stop or bool(control.on_reader_focus)
        ),
        caret=control.caret,
    )


@cache
def _requests(role: Role, acts: bool, takes_focus: bool) -> frozenset[Request]:
    taken = {
        Request.PRESS: acts,
        Request.FOCUS: takes_focus,
        Request.SET_TEXT: role is Role.TEXT_FIELD,
    }
    return frozenset(filter(taken.get, Request))


def faults(tree: Tree) -> Iterator[str]:
    """Whatever would make the library panic."""
    yield from _faults_of_shape(*((id_, node.children) for id_, node in tree.nodes.items()))
    if tree.focus not in tree.nodes:
        yield f"the focus, {tree.focus}, is missing"


@lru_cache(maxsize=4)
def _faults_of_shape(*shape: tuple[str, tuple[str, ...]]) -> list[str]:
    children, reached, edge = dict(shape), Counter([ROOT]), [ROOT]
    while edge:
        held = children.get(edge.pop(), ())
        edge += (child for child in held if child not in reached)
        reached.update(held)
    return [
        *(f"{id_} is missing" for id_ in reached if id_ not in children),
        *(f"{id_} has {count} parents" for id_, count in reached.items() if count > 1),
        *(f"{id_} has no parent" for id_ in children if id_ not in reached),
    ]
