"""Help: the flow, the pay table, the keys, and what fairness here does and doesn't mean."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import groupby
from operator import attrgetter

from lantern.protocol.charter import Limits
from lantern.rules.draft import ROUND_LIMIT, STEP
from lantern.rules.predictions import BY_GROUP, ROLLS, Group
from lantern.rules.scoring import ROUNDS, STARTING_POINTS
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
from lantern.ui.widgets.page import page, spacing
from lantern.ui.widgets.scroller import Scroller
from lantern.ui.wording.game import UNDO_HINT

_WHAT_IT_IS = (
    "Sic Bo is a game of three dice. You put points on what you think they will show, and the less "
    f"likely it is, the more it pays. Whoever has the most after {ROUNDS} rounds wins."
)

_FLOW = {
    "A round": (
        "1. Choose a prediction: a cell, a tab or the list. The preview says when it wins and "
        "what it pays.",
        f"2. Allocate puts {STEP} points on it, and a chip or a digit sets its amount at once. "
        f"Spread up to {ROUND_LIMIT} a round over any mix.",
        "3. Confirm and roll seals your draft for good. With an empty draft you sit the round out.",
        f"Until you confirm, Take back removes {STEP}, Reset empties the draft, Undo takes back a "
        "change, and Repeat drafts your last choices again.",
    ),
    "Winning": (
        "A winning prediction gives back its points, plus its payout. A losing one gives back "
        f"nothing. Everyone starts each game with {STARTING_POINTS:,} points. They are free, and "
        "worth nothing outside the game.",
    ),
    "With other people": (
        "One person hosts, and the rest join from the same network. You have "
        f"{Limits().confirm:g} seconds to confirm each round. Leaving, minimising the window or "
        "running out of time ends the game for everyone, with no result.",
    ),
}

_FAIRNESS = {
    "Nobody controls the dice": (
        "Every seat commits to its choices and a fresh secret before any seat reveals. The dice "
        "come from all the secrets together. Each computer checks every reveal and derives the "
        "same unbiased dice. Solo play works the same way, with one seat.",
    ),
    "What that doesn’t stop": (
        "Results are casual, and no authority verifies them. The last seat to reveal can see "
        "the roll first and quit. Any seat can void a game by withholding its receipt, which is "
        "its signature on the final points. Players can collude, and software can be modified. "
        "A solo transcript proves nothing about luck.",
    ),
    "What a transcript proves": (
        "It proves what its keys signed, not who held them: anyone can make one up with new keys "
        "and the same names. So compare the session code. Every seat, History and “lantern "
        "verify” show the same one.",
    ),
}

_WINS_WHEN = {
    Group.SMALL_BIG: "Small is a total of 4–10, and Big 11–17. A triple loses both.",
    Group.DOUBLES: "The number is on two or three dice. It pays once.",
    Group.TRIPLES: "The number is on all three dice. For Any triple, any number.",
    Group.TOTALS: "The dice add up to it, triples included. 3 and 18 win no total.",
    Group.PAIRS: "Both numbers appear. It pays once.",
    Group.SINGLES: "The number is on one, two or three dice, and pays more for each.",
}
_ways = attrgetter("ways")

_KEYS = {
    "Arrows": "Move to the next cell, or the next button",
    "Tab, Shift+Tab": "Move the focus ring",
    "Space": "On the table, Allocate. On a button, press it",
    "Enter": "On the table, Confirm and roll, or Next round. On a button, press it",
    "1 to 9, 0": "Put 10 to 90, or 100, on the selection",
    "Minus": f"Take {STEP} back from the selection",
    "Backspace, Delete": "Reset",
    f"{UNDO_HINT}, R": "Undo, Repeat",
    "Esc": "Close, go back, pause, or ask before leaving",
    "F1, M, F11": "Help, mute, full screen",
    "In a replay": "Enter goes forward, Backspace back, and Space plays",
}


def _prose(sections: Mapping[str, tuple[str, ...]], frame: Frame) -> Iterator[Block]:
    for title, paragraphs in sections.items():
        yield heading(frame, title)
        yield from (paragraph(frame, text) for text in paragraphs)


def _playing(frame: Frame) -> Iterator[Block]:
    yield paragraph(frame, _WHAT_IT_IS)
    yield picture(example.HEIGHT, example.draw_example)
    yield from _prose(_FLOW, frame)


def _pay_table(frame: Frame) -> Iterator[Block]:
    theme, size = frame.theme, body_size(frame)
    yield paragraph(
        frame,
        "This is the pay table of Maryland’s standard rules. Other Sic Bo tables pay differently. "
        "Payouts are net: a winner also keeps its points. Ways are winning rolls out of "
        f"{len(ROLLS)}.",
    )
    for group in Group:
        yield heading(frame, group.label)
        yield paragraph(frame, Span(_WINS_WHEN[group], theme.quiet, size))._replace(space_before=0)
        for ways, alike in groupby(sorted(BY_GROUP[group], key=_ways), key=_ways):
            first, *rest = alike
            last = f"{' to' if len(rest) > 1 else ','} {rest[-1].name}" if rest else ""
            yield table_row(
                (48, 29, 23),
                strong(first.name + last, theme.text, size),
                bold(first.odds, theme.text, size),
                Span(f"{ways} way{'s' * (ways > 1)}", theme.text, size),
            )._replace(space_before=2)


def _keys(frame: Frame) -> Iterator[Block]:
    theme, size = frame.theme, body_size(frame)
    for key, effect in _KEYS.items():
        row = table_row((3, 7), bold(key, theme.text, size), Span(effect, theme.text, size))
        yield row._replace(space_before=12)


_TOPICS: dict[str, tuple[str, Callable[[Frame], Iterator[Block]]]] = {
    "playing": ("Playing", _playing),
    "pay-table": ("Pay table", _pay_table),
    "keys": ("Keys", _keys),
    "fairness": ("Fairness", partial(_prose, _FAIRNESS)),
}


class HelpView(View):
    title = "Help"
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
        for topic, place in zip(_TOPICS, tabs.columns(len(_TOPICS), 4), strict=True):
            turn = partial(self._turn_to, topic)
            option(frame, topic, place, _TOPICS[topic][0], turn, topic == self._topic)
        draw_document(frame, body.inset(2, 0), list(_TOPICS[self._topic][1](frame)), self._scroller)
        frame.shortcuts[Key.HELP] = self.close
