"""The six groups' tabs. Where only one group shows, each tells what is behind it."""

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
from lantern.ui.table.board import TABLE
from lantern.ui.table.selection import Selection
from lantern.ui.table.state import TableState
from lantern.ui.widgets.buttons import button_face
from lantern.ui.widgets.labels import draw_label, split_row
from lantern.ui.widgets.pieces import marker
from lantern.ui.wording.game import signed

_LINE = 17.1


def draw_tabs(frame: Frame, rect: Rect, table: TableState, selection: Selection) -> None:
    theme, active = frame.theme, selection.prediction.group
    # Beside a result, only what won is bright.
    lit = theme.button._replace(edge=theme.chosen.edge) if table.revealed else theme.chosen
    names, gap = [_tight(group) for group in Group], 2 if rect.w < 400 else 3
    places = split_row(rect, names, gap, (1.15, 1, 1, 1, 1, 1))
    for group, name, place in zip(Group, names, places, strict=True):
        show, state = partial(selection.show_group, group), State(chosen=group is active)
        control = Control(f"tab-{group}", Role.TAB, group.label, place, show, state, focus=TABLE)
        surface = button_face(frame, control, lit if group is active else theme.tile)
        labels, title = (
            (strong(group.label, surface.ink), strong(name, surface.ink)),
            place.inset(1, 0),
        )
        if frame.layout is not LayoutKind.WIDE:
            title = _draw_hidden(
                frame, title, table, group, surface, 1 + (labels[-1].width > title.w)
            )
        elif group is active:
            frame.fill(Rect(place.cx - 10, place.bottom - 4, 20, 2), surface.ink, 1)
        draw_label(frame, title, *labels)


def _tight(group: Group) -> str:
    return language.read(group.label).replace(" / ", "/")


def _draw_hidden(
    frame: Frame, rect: Rect, table: TableState, group: Group, surface: Surface, name_lines: int
) -> Rect:
    """The points, the winners and the net behind a tab. Returns the place for its name."""
    theme, draft = frame.theme, table.drafts[table.shown]
    ids = [prediction.id for prediction in BY_GROUP[group]]
    points = sum(held for id_, held in draft.choices if id_ in ids)
    won = sum(id_ in ids for id_ in table.result.winners) if table.result else 0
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
