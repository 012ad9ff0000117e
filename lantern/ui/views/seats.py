"""Every seat by its whole name, to pick one from. A wide table picks by its cards."""

from collections.abc import Callable
from functools import partial

from lantern.phrases import tr
from lantern.protocol.labels import seat_label
from lantern.ui.drawing.controls import Control, Role, State
from lantern.ui.drawing.frame import RIGHT, Frame
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.cards import shown_points
from lantern.ui.table.state import TableState
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import button_face
from lantern.ui.widgets.page import page
from lantern.ui.widgets.pieces import draw_seat_name, emblem
from lantern.ui.wording.rounds import ordinal


class SeatsView(View):
    # Translators: over a list of players, to pick one whose chips are then shown alone.
    title = tr("Whose chips?")
    opaque = False

    def __init__(
        self, context: ViewContext, table: TableState, pick: Callable[[int], None]
    ) -> None:
        super().__init__(context)
        self._table, self._pick = table, pick
        self.focus = f"seat-{table.shown}"

    def _choose(self, seat: int) -> None:
        self.close()
        self._pick(seat)

    def draw(self, frame: Frame) -> None:
        theme, table, ranked = frame.theme, self._table, self._table.ranked_points
        order = sorted(range(len(table.points)), key=lambda seat: -ranked[seat] if ranked else 0)
        across = 1 if frame.layout is LayoutKind.PORTRAIT else 2
        body = page(frame, self.title, self.close, size=(620, 100 + 54 * -(-len(order) // across)))
        ranks = [
            Span(ordinal(ranked, seat) if ranked else "", theme.button.soft_ink) for seat in order
        ]
        widest = max(26, *(rank.width for rank in ranks))
        places = body.inset(2).grid(len(order), across, 5)
        for seat, rank, place in zip(order, ranks, places, strict=True):
            points, chosen = shown_points(table, seat), seat == table.picked
            name, choose = seat_label(table.game.players, seat), partial(self._choose, seat)
            state = State(chosen=chosen, value=points)
            control = Control(f"seat-{seat}", Role.LIST_ITEM, name, place, choose, state, True)
            button_face(frame, control, theme.button._replace(edge=theme.text) if chosen else None)
            first, rest = place.inset(10, 0).cut_left(widest, 4)
            frame.text(first, rank)
            sign, rest = rest.cut_left(14, 6)
            emblem(frame, sign, seat)
            total, rest = rest.cut_right(52, 4)
            frame.text(total, bold(points, theme.text), align=RIGHT)
            draw_seat_name(frame, rest, table.game.players, seat, strong("", theme.text))
