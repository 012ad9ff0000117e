"""Every recorded session, newest first."""

from functools import cache, partial
from typing import TYPE_CHECKING

from lantern.protocol.endings import seat_label
from lantern.storage import history
from lantern.transcript.verify import check_file
from lantern.ui.kit.frame import CENTRE, Frame
from lantern.ui.kit.text import DOT, Span, serif, strong
from lantern.ui.screen import Screen
from lantern.ui.screens.summary import standing
from lantern.ui.widgets.listing import Item, Listing
from lantern.ui.widgets.page import page
from lantern.ui.wording.game import listed

if TYPE_CHECKING:
    from lantern.ui.app import App


class History(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._entries = history.entries()
        self._ids = [f"game-{number}" for number in range(len(self._entries))]
        self._listing = Listing(self)
        self._check = cache(check_file)
        self.focus = "game-0"

    def _item(self, frame: Frame, index: int) -> Item:
        theme, entry = frame.theme, self._entries[index]
        verdict, when = self._check(entry.path), f"{entry.when.day} {entry.when:%b %Y, %H:%M}"
        watch = partial(self.app.go.replay, entry.path)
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
        foot, body = page(frame, "History", self.close).cut_bottom(20, 2)
        frame.text(
            foot, Span("Drop a transcript on this window to watch it.", theme.quiet), align=CENTRE
        )
        if self._entries:
            self._listing.draw(frame, body, self._ids, partial(self._item, frame))
            return
        empty = [
            serif("No games yet", theme.gold, 24),
            Span("Every session you play is recorded here, ready to replay.", theme.quiet, 16),
        ]
        frame.paragraphs(body.inset(16), empty, align=CENTRE, gap=8)
