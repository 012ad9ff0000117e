"""Finding a table: those on the network, those joined before, or one by its code."""

import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from lantern.phrases import Name, tr, trc, trn
from lantern.play.online import Online
from lantern.protocol.charter import MAX_SEATS
from lantern.protocol.messages import WIRE_VERSION
from lantern.storage.settings import RecentTable
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, serif, strong
from lantern.ui.drawing.theme import Theme
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.field import Field
from lantern.ui.widgets.item_list import Item, ItemList
from lantern.ui.widgets.labels import split_row
from lantern.ui.widgets.page import page, spacing
from lantern.ui.wording.joining import NOT_LISTED, TYPOS
from lantern.ui.wording.lobby import table_name
from signalling.entry import LENGTH_LIMIT, BadInvite, Typo, mentioned, parse
from signalling.messages import Advert

_FIELD_LIMIT = 120

_PLACEHOLDER = tr("Code, address or computer’s name")
_PASTE, _JOIN = tr("Paste"), trc("button: join a table", "Join")
_PLAYING = trc("a table that is playing", "In a game")
_OTHER_VERSION = trc("a table whose game is older or newer", "Other version")
_RECENT = trc("a table that was joined before", "Recent")


def _fitted(text: str) -> str:
    """A long message is cut down to its codes and addresses, lest 192.168.1.20 lose its 0."""
    if len(text) <= _FIELD_LIMIT:
        return text
    words = " ".join(mentioned(text).values()) or text
    return textwrap.shorten(words, _FIELD_LIMIT, placeholder="", break_on_hyphens=False)


def _title(table: Advert) -> str:
    """What another version announces may not be a host's name, so it is shown as it is."""
    return table_name(table.host) if table.version == WIRE_VERSION else Name(table.host)


class JoinView(View):
    title = tr("Join a table")
    default_focus = "code"

    def __init__(
        self,
        context: ViewContext,
        online: Online,
        target: str,
        *,
        knock: Callable[[str], None],
        leave: Action,
    ) -> None:
        super().__init__(context)
        self._online, self._knock, self._leave = online, knock, leave
        self._list = ItemList(self)
        self._suggested = self.default_focus
        self._refusal: tuple[str, Typo] | None = None
        """Shown for as long as the field keeps this text."""
        self.field = Field(self, _FIELD_LIMIT, _fitted(target[:LENGTH_LIMIT]))

    def update(self, now: float) -> float | None:
        """Until the player does something else, the focus is on the top of the list."""
        if self.focus == self._suggested and not self.field.text:
            tables: list[Advert | RecentTable] = [*self._online.listing.tables, *self._recent()]
            self.focus = self._suggested = (
                f"table-{tables[0].address}" if tables else self.default_focus
            )
        return None

    # The field

    def get_clipboard_text(self) -> str:
        try:
            return _fitted(self.window.get_clipboard_text())
        except BadInvite as error:
            self._refusal = self.field.text, error.typo
            return ""

    def set_clipboard_text(self, text: str) -> None:
        self.window.set_clipboard_text(text)

    def _enter_field(self) -> None:
        self.focus = "code"

    def _type(self, text: str) -> None:
        if not text.isspace():
            self._enter_field()
            self.field.insert(text)

    def _paste(self) -> None:
        self._enter_field()
        self.field.paste_over()

    def _submit(self) -> None:
        try:
            parse(self.field.text)
        except BadInvite as error:
            self._refusal = self.field.text, error.typo
            self.focus = next(iter(self._choices(self.frame.theme)), "code")
        else:
            self._knock(self.field.text.strip())

    # The list

    def _items(self, theme: Theme) -> dict[str, Item]:
        return self._choices(theme) or self._tables(theme)

    def _choices(self, theme: Theme) -> dict[str, Item]:
        """The tables that the field's text mentions, if there are several."""
        found = mentioned(self.field.text)
        names = {table.address: _title(table) for table in self._online.listing.tables}
        choices = {
            f"choice-{address}": Item(
                written,
                [names.get(address) or (str(address) if "-" in written else address.code)],
                strong(_JOIN, theme.good),
                partial(self._knock, str(address)),
            )
            for address, written in found.items()
        }
        return choices if len(choices) > 1 else {}

    def _tables(self, theme: Theme) -> dict[str, Item]:
        items = {}
        for table in self._online.listing.tables:
            seats = trn("{taken} of {n} seat", "{taken} of {n} seats", MAX_SEATS, taken=table.seats)
            tag = strong(_PLAYING, theme.text) if table.playing else strong(seats, theme.good)
            if table.version != WIRE_VERSION:
                tag = strong(_OTHER_VERSION, theme.quiet)
            details = tr("Badge {badge}", badge=table.badge), str(table.address)
            knock = partial(self._knock, str(table.address))
            items[f"table-{table.address}"] = Item(_title(table), details, tag, knock)
        for recent in self._recent():
            knock = partial(self._knock, recent.address)
            tag = strong(_RECENT, theme.quiet)
            item = Item(table_name(recent.name), [recent.address], tag, knock)
            items.setdefault(f"table-{recent.address}", item)
        return items

    def _recent(self) -> Iterator[RecentTable]:
        """Once by name, as addresses change.

        Version 1 saved whatever had been typed, and the table's English name for the host's.
        """
        names = {table.host for table in self._online.listing.tables}
        for recent in self.settings.recent:
            host = recent.name.removesuffix("’s table")
            with suppress(BadInvite):
                if host not in names:
                    yield RecentTable(host, str(parse(recent.address)))
                    names.add(host)

    # Drawing

    def _note(self, theme: Theme) -> str | None:
        if self._choices(theme):
            return TYPOS[Typo.SEVERAL]
        if self._refusal and self._refusal[0] == self.field.text:
            return TYPOS[self._refusal[1]]
        obstacle = self._online.listing.obstacle
        return NOT_LISTED[obstacle] if obstacle else None

    def draw(self, frame: Frame) -> None:
        body = page(frame, self.title, self._leave, size=(720, 600), note=self._note(frame.theme))
        if body.w > 480:
            row, body = body.cut_bottom(48, spacing(frame))
            buttons, entry = row.inset(3, 1).cut_right(200, 8)
        else:
            rows, body = body.cut_bottom(102, spacing(frame))
            entry, buttons = rows.inset(3, 1).rows(2, 8)
        if items := self._items(frame.theme):
            self._draw_list(frame, body, items)
        else:
            self._draw_looking(frame, body)
        self.field.draw(frame, "code", entry, _PLACEHOLDER, submit="knock")
        frame.input.keys[Key.PASTE] = self._paste
        paste, knock = split_row(buttons, (_PASTE, _JOIN), 8, (2, 3))
        button(frame, "paste", paste, _PASTE, self._paste, advances=False)
        look, typed = frame.theme.primary, bool(self.field.text.strip())
        button(frame, "knock", knock, _JOIN, self._submit, hint=Key.ENTER, look=look, enabled=typed)

    def _draw_list(self, frame: Frame, rect: Rect, items: dict[str, Item]) -> None:
        self._list.draw(frame, rect, list(items), list(items.values()).__getitem__)
        # The list can take the focus unasked, so what is typed there still goes to the field.
        if self.focus in items:
            frame.input.on_text = self._type
            frame.input.keys[Key.LETTER] = self._enter_field

    def _draw_looking(self, frame: Frame, rect: Rect) -> None:
        title = tr("Looking for tables…")
        advice = tr("Tables on this network appear here. If none does, ask the host for the code.")
        if self._online.listing.obstacle:
            title, advice = tr("Join by code"), tr("Ask the host for it, and type it below.")
        frame.speech.announce(title)
        lines = [serif(title, frame.theme.text, 24), Span(advice, frame.theme.quiet, 16)]
        frame.paragraphs(rect.inset(16, 0), lines, align=CENTRE, gap=8)
