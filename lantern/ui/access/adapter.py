"""What every system's adapter does: it keeps the library's copy of the tree up to date."""

from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import count
from typing import Any

import accesskit

from lantern.ui import language
from lantern.ui.access.nodes import ACTIONS, ROLES, Placed, converted, placed
from lantern.ui.access.tree import ROOT, Node, Request, Tree
from lantern.ui.drawing.controls import Role
from lantern.ui.drawing.geometry import Rect

_NO_TREE = Tree({}, "", 1)
_NEWS_KEPT = 3
"""Windows tells a reader only which node has news, so the node must outlast the next few."""


class Adapter:
    toolkit: tuple[str, str] | None = None
    roles = ROLES

    def __init__(self) -> None:
        # An id that comes back gets a new number, since Orca remembers the old one as dead.
        self._fresh_number = count(1).__next__
        self._numbers = defaultdict[str, int](self._fresh_number)
        self._news = deque[int](maxlen=_NEWS_KEPT)
        self._visit: int | None = None
        self.tree = _NO_TREE
        """The last that was sent."""
        self._sent: dict[str, Placed] = {}
        self._is_hushed = False

    def begin(self, visit: int | None) -> None:
        """A reader has come or gone. The library keeps no tree between visits."""
        self._visit, self.tree, self._sent = visit, _NO_TREE, {}
        self._numbers.clear()
        self._news.clear()

    def send(self, tree: Tree, *, has_news: bool) -> None:
        last, was, self.tree = self.tree, self._sent, tree
        if tree == last:
            return
        nodes = {id_: self._worded(node) for id_, node in tree.nodes.items()}
        if tree.focus == last.focus:
            before = self._worded(last.nodes[last.focus])
            nodes[tree.focus] = self._hushed(nodes[tree.focus], before, has_news=has_news)
        else:
            self._is_hushed = False
        self._sent = placed(nodes)
        changed = {id_: each for id_, each in self._sent.items() if each != was.get(id_)}
        for id_ in was.keys() - nodes.keys():
            del self._numbers[id_]
        # A reader says any change in the node that it is on, and hears of the focus last.
        if tree.focus != last.focus and (left := changed.get(last.focus)):
            old = was[last.focus].node
            as_it_was = left.node._replace(name=old.name, description=old.description)
            changed[last.focus] = left._replace(node=as_it_was)
            self._update(self._converted(changed.values()))
            changed = {last.focus: left}
        self._update(self._converted(changed.values()), is_first=not was)

    def say(self, text: str) -> None:
        """In a live region. It is a new one each time, or the same words would be no change."""
        if self._sent:
            news = accesskit.Node(accesskit.Role.LABEL)
            news.set_value(text)
            news.set_live(accesskit.Live.POLITE)
            self._news.append(self._fresh_number())
            self._update({self._news[-1]: news})

    def action_for(self, asked: Any) -> tuple[str, Request, str] | None:
        """None if its node has gone since, or doesn't take that request."""
        id_ = next((id_ for id_, number in self._numbers.items() if number == asked.target), "")
        for request in self._sent[id_].node.requests if id_ in self._sent else ():
            if ACTIONS[request] == asked.action:
                text = asked.data[1] if asked.data else ""
                return (id_, request, text) if isinstance(text, str) else None
        return None

    def _hushed(self, focused: Node, before: Node, *, has_news: bool) -> Node:
        """A new description would be said ahead of the news, and the old one is no longer true.
        So there is none, until it changes again or the focus moves. Whatever changes a cell has
        news of its own, a moment before or after."""
        if focused.description != before.description:
            self._is_hushed = has_news or focused.role is Role.CELL
        return focused._replace(description="") if self._is_hushed else focused

    def _converted(self, nodes: Iterable[Placed]) -> dict[int, Any]:
        number = self._numbers.__getitem__
        return dict(p for n in nodes for p in converted(n, self.roles[n.node.role], number))

    def _update(self, nodes: dict[int, Any], *, is_first: bool = False) -> None:
        root, unit = self._numbers[ROOT], self.tree.unit
        nodes = self._converted([self._sent[ROOT]]) | nodes
        nodes[root].set_children([*nodes[root].children, *self._news])
        nodes[root].set_transform(accesskit.Affine([unit, 0, 0, unit, 0, 0]))
        nodes[root].set_language(language.current.code.replace("_", "-"))
        update = accesskit.TreeUpdate(self._numbers[self.tree.focus])
        update.nodes = [*nodes.items()]
        if is_first:
            update.tree = accesskit.Tree(root)
            if self.toolkit:
                update.tree.toolkit_name, update.tree.toolkit_version = self.toolkit
        self._apply(update)

    # What differs between systems

    def report_window(self, place: Rect, *, focused: bool) -> None:
        """Tell the library whichever of these it can't find out for itself."""

    def _worded(self, node: Node) -> Node:
        """With whatever this system's readers would miss moved to where they will find it."""
        return node

    def _apply(self, update: Any) -> None:
        raise NotImplementedError
