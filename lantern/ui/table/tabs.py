"""The six groups' tabs. Where only one group shows, each tells what is behind it."""

from collections.abc import Callable
from functools import partial

from lantern.phrases import figure
from lantern.rules.predictions import BY_GROUP, Group
from lantern.rules.scoring import lines
from lantern.ui import language
from lantern.ui.drawing.controls import Control, Role, State
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.drawing.theme import Colour, Surface
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table import board
from lantern.ui.table.layout import Layout
from lantern.ui.table.picker import TABLE
from lantern.ui.table.state import TableState
from lantern.ui.widgets.buttons import button_face
from lantern.ui.widgets.labels import draw_label, split_row
from lantern.ui.widgets.pieces import marker
from lantern.ui.wording.game import signed

_LINE = 17.1


def draw_tabs(
    frame: Frame, layout: Layout, table: TableState, active: Group, select: Callable[[Group], None]
) -> None:
    theme, wide = frame.theme, frame.layout is LayoutKind.WIDE
    idle = theme.board._replace(edge=theme.cell.edge) if wide else theme.tile
    # Beside a result, only what won is bright.
    lit = theme.button._replace(edge=theme.chosen.edge) if table.result else theme.chosen
    for group, place in zip(Group, _places(layout, wide), strict=True):
        control = Control(
            f"tab-{group}",
            Role.TAB,
            group.label,
            place,
            partial(select, group),
            State(chosen=group is active),
            focus=TABLE,
        )
        surface = button_face(frame, control, lit if group is active else idle)
        labels = strong(group.label, surface.ink), strong(_tight(group), surface.ink)
        title = place.inset(1, 0)
        if not wide:
            lines_taken = 1 + (labels[-1].width > title.w)
            title = _draw_hidden(frame, title, table, group, surface, lines_taken)
        draw_label(frame, title, *labels)


def _tight(group: Group) -> str:
    return language.read(group.label).replace(" / ", "/")


def _places(layout: Layout, wide: bool) -> list[Rect]:
    if wide:
        return board.tabs(layout.tabs, layout.board)
    gap = 2 if layout.tabs.w < 400 else 4
    return split_row(layout.tabs, [_tight(group) for group in Group], gap, (1.15, 1, 1, 1, 1, 1))


def _draw_hidden(
    frame: Frame, rect: Rect, table: TableState, group: Group, surface: Surface, name_lines: int
) -> Rect:
    """The points, the winners and the net behind a tab. Returns the place for its name."""
    theme, draft = frame.theme, table.drafts[table.shown]
    ids = [prediction.id for prediction in BY_GROUP[group]]
    points = sum(held for id_, held in draft.choices if id_ in ids)
    won = sum(id_ in ids for id_ in table.lit_winners)
    has_net = bool(points and table.result)
    # Of the three lines, the net takes the last, and a long name may leave no other.
    has_counts = bool(points or won) and name_lines + has_net < 3
    weights = [name_lines] + [1] * (has_counts + has_net)
    title, *rows = rect.centred(rect.w, _LINE * sum(weights)).rows(weights)
    if has_counts:
        winners = bold(figure(won), surface.ink) if won else None
        _draw_counts(frame, rows[0], points, theme.seats[table.shown], winners)
    if has_net and table.result:
        net = sum(gain for id_, gain in lines(draft, table.result.dice).items() if id_ in ids)
        frame.text(rows[-1].inset(-1, 0), bold(signed(net), surface.ink), align=CENTRE)
    return title


def _draw_counts(frame: Frame, rect: Rect, points: int, colour: Colour, won: Span | None) -> None:
    amount = bold(figure(points), frame.theme.ink)
    widths = [amount.width + 5] * bool(points) + ([14 + won.width] if won else [])
    spots = rect.centred(sum(widths) + 2, 15).columns(widths, 2)
    if won:
        disc, number = spots.pop().cut_left(13.5)
        marker(frame, disc.centred(13, 13))
        frame.text(number, won)
    if points:
        frame.fill(spots[0], colour, 8)
        frame.text(spots[0], amount, align=CENTRE)
