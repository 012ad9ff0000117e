"""Changing one's emblem and colour from the lobby. Each is saved as it is picked."""

from collections.abc import Callable

from lantern.phrases import tr
from lantern.play.status import Lobby
from lantern.protocol.looks import Look
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.text import Span, bold
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.look_picker import draw_look_picker, draw_own_chip, picker_height
from lantern.ui.widgets.page import page
from lantern.ui.wording.looks import YOUR_LOOK, look_name

_ONE_OWNER = tr("Each emblem and colour has one owner here. Yours is fixed by your first game.")
_FIXED = tr("This is yours until the table closes. What you pick now is for your next table.")


class LookView(View):
    title = YOUR_LOOK
    opaque = False

    def __init__(
        self, context: ViewContext, lobby: Callable[[], Lobby], wish_for: Callable[[Look], None]
    ) -> None:
        """`lobby` gives the lobby as it goes on."""
        super().__init__(context)
        self._lobby, self._wish_for = lobby, wish_for
        first = lobby()
        self._picked = self.settings.look if _is_fixed(first) else first.looks[first.me]
        """Kept here, since the host takes a moment to grant it."""
        self.focus = f"look-{self._picked.emblem}"

    @property
    def summary(self) -> str:
        return _FIXED if _is_fixed(self._lobby()) else _ONE_OWNER

    def _pick(self, look: Look) -> None:
        self._picked = look
        self.store.change(emblem=look.emblem, colour=look.colour)
        self._wish_for(look)

    def draw(self, frame: Frame) -> None:
        theme, lobby, height = frame.theme, self._lobby(), picker_height(frame)
        mine = lobby.looks[lobby.me]
        width = 580 if frame.layout is LayoutKind.WIDE else 640
        body = page(frame, self.title, self.close, size=(width, height + 190)).inset(3)
        picker, about = body.cut_bottom(height, 8)
        sign, about = about.cut_left(64, 12)
        draw_own_chip(frame, sign, mine)
        name = bold(look_name(mine), theme.text, 18)
        frame.paragraphs(about, [name, Span(self.summary, theme.quiet)])
        others = {*lobby.looks, *lobby.tally.looks.values()} - {mine}
        taken = () if _is_fixed(lobby) else others
        draw_look_picker(frame, picker, self._picked, self._pick, taken)


def _is_fixed(lobby: Lobby) -> bool:
    return lobby.seats[lobby.me].key in lobby.tally.looks
