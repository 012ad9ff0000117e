"""The seats in order of rank, or in seat order when a game has no result."""

from collections.abc import Sequence
from math import ceil

from lantern.phrases import figure
from lantern.protocol.snapshot import Game
from lantern.rules.scoring import STARTING_POINTS
from lantern.ui.drawing.frame import CENTRE, RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.widgets.pieces import YOU, draw_seat_name, emblem
from lantern.ui.wording.announcements import standing
from lantern.ui.wording.game import games_won, signed

_LEAST_ROW = 24


def draw_ranking(
    frame: Frame, rect: Rect, game: Game, me: int | None, wins: Sequence[int] | None = None
) -> None:
    """`wins` gives each seat's wins at this table, to show in place of its gain."""
    theme, ranks, count = frame.theme, game.ranks, len(game.players)
    order = sorted(range(count), key=lambda seat: ranks[seat] if ranks else seat)
    across = 1 if rect.h / count >= _LEAST_ROW else 2
    down = ceil(count / across)
    gap = 6 if rect.h / down > 38 else 2
    columns = rect.at_most(rect.w, down * 60).columns(across, 4)
    places = [place for column in columns for place in column.rows(down, gap)]
    for seat, place in zip(order, places, strict=False):
        first = ranks is not None and ranks[seat] == 1 and count > 1
        frame.surface(place, theme.tile._replace(edge=theme.gold) if first else theme.tile, 8)
        if ranks:
            frame.speech.describe(f"rank-{seat}", place, standing(game, game.points, seat, me))
        roomy = place.w > 300
        size = 18 if roomy and place.h > 34 else 14
        rest = place.inset(10 if roomy else 5, 0)
        if ranks and count > 1:
            disc, rest = rest.cut_left(min(size + 8, place.h - 4), 8)
            if first:
                frame.surface(disc.centred(disc.w, disc.w), theme.prize, disc.w)
            ink = theme.prize.ink if first else theme.quiet
            frame.text(disc, bold(figure(ranks[seat]), ink, size), align=CENTRE)
        sign, rest = rest.cut_left(size, 8 if roomy else 4)
        emblem(frame, sign, seat, size - 2)
        total, rest = rest.cut_right(
            bold(figure(max(game.points)), 0, size).width + 1, 18 if roomy else 6
        )
        frame.text(total, bold(figure(game.points[seat]), theme.text, size), align=RIGHT)
        if wins and wins[seat] and place.w > 240:
            won = Span(games_won(wins[seat]), theme.gold)
            count_place, rest = rest.cut_right(won.width, 6)
            frame.text(count_place, won)
        elif roomy and not wins:
            change, rest = rest.cut_right(54, 6)
            net = signed(game.points[seat] - STARTING_POINTS)
            frame.text(change, Span(net, theme.quiet), align=RIGHT)
        if seat == me:
            frame.text(rest, bold(YOU, theme.text, size))
        else:
            draw_seat_name(frame, rest, game.players, seat, strong("", theme.text, size))
