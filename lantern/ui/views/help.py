"""Help, with a tab for each topic."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from operator import attrgetter

from lantern.phrases import series, tr, trc
from lantern.rules.predictions import BY_GROUP, Group
from lantern.ui.drawing.controls import Key
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.table import example
from lantern.ui.views.base import View
from lantern.ui.views.shell import Shell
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
from lantern.ui.widgets.labels import shared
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


def _keys(frame: Frame) -> Iterator[Block]:
    theme, size = frame.theme, body_size(frame)
    for key, effect in words.KEYS.items():
        row = table_row((3, 7), bold(key, theme.text, size), Span(effect, theme.text, size))
        yield row._replace(space_before=12)


_TOPICS: dict[str, tuple[str, Callable[[Frame], Iterator[Block]]]] = {
    "playing": (trc("tab of Help: how to play", "Playing"), _playing),
    "pay-table": (trc("tab of Help", "Pay table"), _pay_table),
    "keys": (trc("tab of Help: the keyboard", "Keys"), _keys),
    "fairness": (trc("tab of Help", "Fairness"), partial(_prose, words.FAIRNESS)),
}


class HelpView(View):
    title = tr("Help")
    home = "playing"
    outlasts_game = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._turn_to(self.home)

    def _turn_to(self, topic: str) -> None:
        self._topic, self._scroller = topic, Scroller()

    def draw(self, frame: Frame) -> None:
        body = page(frame, self.title, self.close)
        tabs, body = body.cut_top(frame.viewport.target, spacing(frame) + 4)
        places = shared(tabs, [label for label, _ in _TOPICS.values()], 4)
        for topic, place in zip(_TOPICS, places, strict=True):
            turn = partial(self._turn_to, topic)
            option(frame, topic, place, _TOPICS[topic][0], turn, topic == self._topic)
        draw_document(frame, body.inset(2, 0), list(_TOPICS[self._topic][1](frame)), self._scroller)
        frame.shortcuts[Key.HELP] = self.close
