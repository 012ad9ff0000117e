"""Players in order of rank, as rows. A game with no result has them in seat order, unranked."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from lantern.phrases import figure
from lantern.protocol.looks import Look
from lantern.protocol.snapshot import Game
from lantern.rules.scoring import STARTING_POINTS
from lantern.ui.drawing.frame import CENTRE, RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.widgets.people import Person, draw_name
from lantern.ui.widgets.pieces import draw_look
from lantern.ui.wording.announcements import standing, total
from lantern.ui.wording.game import signed

Aside = Callable[[Frame, Rect, str], Rect]
"""Draws something of the player with that key at a rectangle's right end, and returns the rest."""

_LEAST_NAME = 80


class Place(NamedTuple):
    """One player's line of a ranking."""

    person: Person
    rank: int | None
    score: str
    note: str
    """Shown if there is room."""
    spoken: str
    risen: float = 1
    """How far it has been revealed. At 0 nothing tells whose it is."""
    suspense: float = 0
    """How far it has been raised before that, as one of the last to be named."""


def places_in(game: Game, looks: Sequence[Look], me: int | None) -> list[Place]:
    def place(seat: int) -> Place:
        points, rank = game.points[seat], game.ranks[seat] if game.ranks else None
        said = standing(game, game.points, seat, me) if rank else total(game, points, seat, me)
        person = Person(game.players, seat, looks[seat], seat == me)
        gain = points - STARTING_POINTS
        return Place(person, rank, figure(points), signed(gain) if gain else "", said)

    places = map(place, range(len(game.players)))
    return sorted(places, key=lambda place: place.rank or 0)


def draw_ranking(
    frame: Frame,
    rect: Rect,
    places: Sequence[Place],
    least_row: float = 24,
    aside: Aside | None = None,
) -> None:
    """In two columns if one would make the rows lower than `least_row`."""
    across = 1 if rect.h / len(places) >= least_row else 2
    down = ceil(len(places) / across)
    gap = 6 if rect.h / down > 38 else 3
    columns = rect.at_most(rect.w, down * 60).columns(across, gap)
    rows = [row for column in columns for row in column.rows(down, gap)]
    for place, row in zip(places, rows, strict=False):
        if place.risen:
            _draw_row(frame, row, place, max((each.score for each in places), key=len), aside)
        else:
            frame.surface(row, frame.theme.panel, 8)


def _draw_row(frame: Frame, row: Rect, place: Place, widest: str, aside: Aside | None) -> None:
    theme, person, first = frame.theme, place.person, place.rank == 1
    edge = theme.gold if first else theme.hue(person.look) if person.is_me else theme.tile.edge
    frame.surface(row, theme.tile._replace(edge=edge), 8)
    frame.speech.describe(f"rank-{person.seat}", row, place.spoken)
    roomy = row.w > 300
    size = 18 if roomy and row.h > 34 else 14
    rest = row.inset(10 if roomy else 5, 0)
    if place.rank:
        disc, rest = rest.cut_left(min(size + 8, row.h - 2), 8 if roomy else 2)
        if first:
            frame.surface(disc.centred(disc.w, disc.w), theme.prize, disc.w)
        ink = theme.prize.ink if first else theme.quiet
        frame.text(disc, bold(figure(place.rank), ink, size), align=CENTRE)
    sign, rest = rest.cut_left(size + 2, 8 if roomy else 4)
    draw_look(frame, sign, person.look, size + 2)
    width = max(bold(score, 0, size).width for score in (widest * roomy, place.score))
    score, rest = rest.cut_right(width + 1, 18 if roomy else 6)
    frame.text(score, bold(place.score, theme.text, size), align=RIGHT)
    if aside:
        name, spare = rest.cut_left(min(_LEAST_NAME, rest.w - row.h - 8))
        rest = name.union(aside(frame, spare, person.key))
    note = Span(place.note, theme.quiet)
    if place.note and rest.w > note.width + 110:
        corner, rest = rest.cut_right(note.width, 6)
        frame.text(corner, note)
    draw_name(frame, rest, person, strong("", theme.text, size))
