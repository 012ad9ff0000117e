"""The first places on pillars, with the winner's in the middle, and the rest in rows beneath."""

from collections.abc import Sequence
from math import ceil

from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import Span, bold, serif, strong
from lantern.ui.drawing.theme import Surface, faded, mixed
from lantern.ui.widgets.celebration import draw_stars
from lantern.ui.widgets.people import draw_medallion, draw_name
from lantern.ui.widgets.ranking import Aside, Place, draw_ranking
from lantern.ui.wording.rounds import nth

PILLARS = 3
_HEIGHTS = {1: 1.0, 2: 0.76}
"""By rank, as a share of the tallest. Any other is as low as a pillar in suspense."""
_LOW, _UNREVEALED = 0.56, 0.16


def rows_under(places: int, pillars: int = PILLARS) -> int:
    """How many rows the places with no pillar take. More than two stand in two columns."""
    rest = max(0, places - pillars)
    return rest if rest < 3 else ceil(rest / 2)


def draw_podium(
    frame: Frame,
    rect: Rect,
    places: Sequence[Place],
    burst: float,
    pillars: int = PILLARS,
    aside: Aside | None = None,
) -> None:
    """`places` are in order of rank, and `burst` is how far the winner's stars have flown."""
    top, rest = places[:pillars], places[pillars:]
    down = rows_under(len(places), pillars)
    row = min(44, max(21, rect.h / (6.5 + down)))
    below, stage = rect.cut_bottom(down * row, 6 * bool(rest))
    floor, stage = stage.cut_bottom(4)
    slots = stage.at_most(len(top) * 180, stage.h).inset(6, 0).columns(len(top), 4)
    slots[:2] = slots[:2][::-1]
    medallion = round(min(88, max(26, stage.h * 0.23), slots[0].w * 0.62))
    for place, slot in zip(top, slots, strict=True):
        if burst and place.rank == 1 and place.risen == 1:
            sky = slot.cut_top(medallion * 1.4)[0]
            halo = sky.cut_bottom(medallion)[0].centred(medallion, medallion)
            frame.glow(halo, faded(frame.theme.gold, 0.5), medallion, medallion * 0.7)
            draw_stars(frame, sky.inset(4, 0), 12 if medallion > 50 else 6, burst, sides_only=True)
    for place, slot in zip(top, slots, strict=True):
        _draw_pillar(frame, slot, place, medallion, aside)
    frame.fill(floor, frame.theme.board.edge, 2)
    if rest:
        draw_ranking(frame, below, rest, row - 1, aside)


def _draw_pillar(frame: Frame, slot: Rect, place: Place, side: int, aside: Aside | None) -> None:
    theme, person = frame.theme, place.person
    size = 22 if side > 70 else 18 if side > 44 else 14
    tallest = slot.h - side * 1.4 - size * 1.5

    def of_height(share: float) -> Rect:
        return slot.cut_bottom(tallest * share)[0]

    pillar = of_height(_UNREVEALED).towards(of_height(_LOW), place.suspense)
    pillar = pillar.towards(of_height(_HEIGHTS.get(place.rank or 0, _LOW)), place.risen)
    name = Rect(slot.x, pillar.y - size * 1.5, slot.w, size * 1.5)
    disc = Rect(slot.cx - side / 2, name.y - side, side, side)
    if not place.risen:
        edge = theme.gold if place.suspense else theme.well.edge
        frame.surface(pillar, theme.button._replace(edge=edge), 6)
        frame.surface(disc, theme.well._replace(edge=edge), side / 2, max(1.5, side / 26))
        with frame.floating():
            frame.text(disc, serif("?", theme.gold, max(14, side * 3 // 5)), align=CENTRE)
        return
    surface = theme.prize if place.rank == 1 else _tinted(frame, place)
    frame.surface(pillar, surface, 6)
    draw_medallion(frame, disc, person.look)
    draw_name(frame, name, person, strong("", theme.text, size), centred=True)
    frame.speech.describe(f"rank-{person.seat}", disc.union(pillar), place.spoken)
    if place.risen < 1:
        return
    if place.rank == 1:
        crown = disc.moved(0, -side * 0.7).centred(side // 2, side // 2)
        frame.marks.append(Icon(crown, Symbol.CROWN, theme.gold))
    _draw_figures(frame, pillar.inset(3, 0), place, surface, size)
    if aside and pillar.h > 8.5 * size:
        aside(frame, pillar.inset(5).cut_bottom(30)[0], person.key)
    elif aside:
        aside(frame, Rect(disc.right, disc.cy - 13, slot.right - disc.right, 26), person.key)


def _tinted(frame: Frame, place: Place) -> Surface:
    tile, hue = frame.theme.tile, frame.theme.hue(place.person.look)
    return tile._replace(top=mixed(tile.top, hue, 0.16), edge=mixed(tile.edge, hue, 0.6))


def _draw_figures(frame: Frame, face: Rect, place: Place, surface: Surface, size: int) -> None:
    """The rank, the score and the note, as far as the pillar has room."""
    rank = serif(
        nth(place.rank or 1), surface.ink, size * 2 if face.h > 6 * size else size * 3 // 2
    )
    score = bold(place.score, surface.ink, size + (6 if face.h > 6 * size else 2))
    lines = [rank, score, Span(place.note, surface.soft_ink, max(14, size - 6))]
    while len(lines) > 1 and sum(line.size * 1.2 for line in lines) > face.h - 4:
        lines.pop()
    if len(lines) == 1:
        small = bold(place.score, surface.ink)
        beside = Span(f"{rank.text}  ", surface.soft_ink), small
        frame.text(face.cut_top(min(face.h, 30))[0], beside, small, align=CENTRE)
        return
    heights = [line.size * 1.2 for line in lines]
    block = face.cut_top(min(face.h, sum(heights) + size))[0].centred(face.w, sum(heights))
    for line, row in zip(lines, block.rows(heights), strict=True):
        frame.text(row, line, line._replace(size=14), align=CENTRE)
