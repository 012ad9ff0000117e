"""Help, with a tab for each topic."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any

from lantern.phrases import series, tr, trc
from lantern.rules.predictions import BY_GROUP, Group
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.shortcuts import Shortcut
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.table import example
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import option
from lantern.ui.widgets.document import (
    Block,
    body_size,
    draw_document,
    heading,
    paragraph,
    picture,
    table_row,
)
from lantern.ui.widgets.labels import split_row
from lantern.ui.widgets.page import page, spacing
from lantern.ui.widgets.scroller import Scroller
from lantern.ui.wording import help as words
from lantern.ui.wording.announcements import payout

_ways = attrgetter("ways")


def _prose(sections: words.Sections, frame: Frame) -> Iterator[Block]:
    for title, paragraphs in sections.items():
        yield heading(frame, title)
        yield from (paragraph(frame, text) for text in paragraphs)


def _playing(frame: Frame) -> Iterator[Block]:
    yield paragraph(frame, words.WHAT_IT_IS)
    yield picture(example.height(frame), example.draw_example)
    yield from _prose(words.FLOW, frame)


def _pay_table(frame: Frame) -> Iterator[Block]:
    theme, size = frame.theme, body_size(frame)
    yield paragraph(frame, words.PAY_TABLE)
    for group in Group:
        yield heading(frame, group.label)
        rule = Span(words.WINS_WHEN[group], theme.quiet, size)
        yield paragraph(frame, rule)._replace(space_before=0)
        for ways, alike in groupby(sorted(BY_GROUP[group], key=_ways), key=_ways):
            predictions = list(alike)
            names, count = words.names(predictions), words.ways(ways)
            yield table_row(
                (48, 29, 23),
                strong(names, theme.text, size),
                bold(predictions[0].odds, theme.text, size),
                Span(count, theme.text, size),
            )._replace(space_before=2, spoken=series((names, payout(predictions[0]), count)))


def _keys(sections: Mapping[str, Sequence[Shortcut[Any]]], frame: Frame) -> Iterator[Block]:
    theme, size = frame.theme, body_size(frame)

    def row(names: str, effect: str) -> Block:
        cells = bold(names, theme.text, size), Span(effect, theme.text, size)
        return table_row((3, 7), *cells)._replace(space_before=10)

    yield from (row(*each) for each in words.KEYS.items())
    for title, shortcuts in sections.items():
        yield heading(frame, title)
        yield from (row(series(shortcut.key_names), shortcut.help) for shortcut in shortcuts)


class HelpView(View):
    title = tr("Help")
    default_focus = "playing"
    outlasts_game = True

    def __init__(
        self, context: ViewContext, shortcuts: Mapping[str, Sequence[Shortcut[Any]]]
    ) -> None:
        """`shortcuts` are by the heading that says where they work."""
        super().__init__(context)
        self._topics: dict[str, tuple[str, Callable[[Frame], Iterator[Block]]]] = {
            "playing": (trc("tab of Help: how to play", "Playing"), _playing),
            "pay-table": (trc("tab of Help", "Pay table"), _pay_table),
            "keys": (trc("tab of Help: the keyboard", "Keys"), partial(_keys, shortcuts)),
            "fairness": (trc("tab of Help", "Fairness"), partial(_prose, words.FAIRNESS)),
        }
        self._turn_to(self.default_focus)

    def _turn_to(self, topic: str) -> None:
        self._topic, self._scroller = topic, Scroller()

    def draw(self, frame: Frame) -> None:
        body = page(frame, self.title, self.close)
        tabs, body = body.cut_top(frame.viewport.target, spacing(frame) + 4)
        places = split_row(tabs, [label for label, _ in self._topics.values()], 4)
        for topic, place in zip(self._topics, places, strict=True):
            turn = partial(self._turn_to, topic)
            option(frame, topic, place, self._topics[topic][0], turn, topic == self._topic)
        _, blocks = self._topics[self._topic]
        draw_document(frame, body.inset(2, 0), list(blocks(frame)), self._scroller)
