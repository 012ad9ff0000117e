"""Every recorded session, newest first."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from lantern.protocol.labels import seat_label
from lantern.storage import history
from lantern.transcript.verify import check_file
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.text import DOT, Span, serif, strong
from lantern.ui.views.base import View
from lantern.ui.views.shell import Shell
from lantern.ui.widgets.item_list import Item, ItemList
from lantern.ui.widgets.page import page
from lantern.ui.wording.game import listed
from lantern.ui.wording.verdicts import standing


class HistoryView(View):
    title = "History"
    home = "game-0"

    def __init__(self, shell: Shell, *, watch: Callable[[Path], None]) -> None:
        super().__init__(shell)
        self._watch = watch
        self._entries = history.entries()
        self._ids = [f"game-{number}" for number in range(len(self._entries))]
        self._list = ItemList(self)
        self._check = cache(check_file)

    def _item(self, frame: Frame, index: int) -> Item:
        theme, entry = frame.theme, self._entries[index]
        verdict, when = self._check(entry.path), entry.stamp
        watch = partial(self._watch, entry.path)
        if (game := verdict.game) is None:
            return Item(when, verdict.message, strong("Unreadable", theme.bad), watch)
        word, sound = standing(game, verdict)
        who = listed([seat_label(game.players, seat) for seat in range(len(game.players))])
        if len(game.players) == 1:
            who = f"Solo{DOT}{game.points[0]:,} points"
        return Item(
            when, f"{game.code}{DOT}{who}", strong(word, theme.good if sound else theme.bad), watch
        )

    def draw(self, frame: Frame) -> None:
        theme = frame.theme
        foot, body = page(frame, self.title, self.close).cut_bottom(20, 2)
        frame.text(
            foot, Span("Drop a transcript on this window to watch it.", theme.quiet), align=CENTRE
        )
        if self._entries:
            self._list.draw(frame, body, self._ids, partial(self._item, frame))
            return
        empty = [
            serif("No games yet", theme.gold, 24),
            Span("Every session you play is recorded here, ready to replay.", theme.quiet, 16),
        ]
        frame.paragraphs(body.inset(16), empty, align=CENTRE, gap=8)
