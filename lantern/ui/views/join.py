"""Finding a table: those on the network, those joined before, or one by its code."""

from collections.abc import Callable
from functools import partial

from lantern.play.online import Online
from lantern.protocol.charter import MAX_SEATS
from lantern.ui.drawing.controls import Action
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.text import DOT, Span, serif, strong
from lantern.ui.views.base import View
from lantern.ui.views.shell import Shell
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.field import Field
from lantern.ui.widgets.item_list import Item, ItemList
from lantern.ui.widgets.page import page, spacing
from lantern.ui.wording.network import NOT_BROWSING

_ADDRESS_LIMIT = 100


class JoinView(View):
    title = "Join a table"
    home = "code"

    def __init__(
        self,
        shell: Shell,
        online: Online,
        target: str,
        *,
        knock: Callable[[str], None],
        leave: Action,
    ) -> None:
        super().__init__(shell)
        self._online, self._knock, self._leave = online, knock, leave
        self._list = ItemList(self)
        self.field = Field(self.window, _ADDRESS_LIMIT, target)

    def _items(self, frame: Frame) -> dict[str, Item]:
        theme, items = frame.theme, {}
        for table in self._online.status.tables:
            seats = f"{table.seats} of {MAX_SEATS} seats"
            tag = strong("Playing", theme.quiet) if table.playing else strong(seats, theme.good)
            detail = f"Badge {table.badge}{DOT}{table.address}"
            knock = partial(self._knock, str(table.address))
            items[f"table-{table.address}"] = Item(
                table.name, detail, tag, knock, not table.playing
            )
        for recent in self.settings.recent:
            knock = partial(self._knock, recent.address)
            item = Item(recent.name, recent.address, strong("Recent", theme.quiet), knock)
            items.setdefault(f"table-{recent.address}", item)
        return items

    def draw(self, frame: Frame) -> None:
        theme, gap, items = frame.theme, spacing(frame), self._items(frame)
        problem = NOT_BROWSING if self._online.status.discovery_blocked else None
        body = page(frame, self.title, self._leave, size=(720, 600), note=problem)
        if body.w > 480:
            row, body = body.cut_bottom(48, gap)
            buttons, entry = row.inset(3, 1).cut_right(200, 8)
        else:
            rows, body = body.cut_bottom(102, gap)
            entry, buttons = rows.inset(3, 1).rows(2, 8)
        if items:
            self._list.draw(frame, body, list(items), list(items.values()).__getitem__)
        else:
            advice = "Tables on this network appear here. If none does, ask the host for the code."
            looking = [serif("Looking for tables…", theme.gold, 24), Span(advice, theme.quiet, 16)]
            frame.paragraphs(body.inset(16, 0), looking, align=CENTRE, gap=8)
        self.field.draw(frame, "code", entry, "Invite code or address", submit="knock")
        paste, knock = buttons.columns((2, 3), 8)
        target = self.field.text.strip()
        button(frame, "paste", paste, "Paste", self.field.paste_over, advances=False)
        button(
            frame,
            "knock",
            knock,
            "Join",
            partial(self._knock, target),
            hint="Enter",
            look=theme.primary,
            enabled=bool(target),
        )
