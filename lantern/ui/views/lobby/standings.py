"""Who has won how many of the table's games, with those who have left."""

from collections.abc import Callable, Collection
from math import ceil

from lantern.net.lobby.tally import Tally
from lantern.phrases import figure, series, trc, trn
from lantern.play.status import Lobby
from lantern.protocol.labels import seat_label
from lantern.rules.scoring import ranks
from lantern.ui.drawing.frame import CENTRE, RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import Span, bold, serif, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.reacting import Reacting
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.page import page
from lantern.ui.widgets.pieces import YOU, draw_look, draw_seat_name
from lantern.ui.wording.game import games_won

STANDINGS = trc("short button and heading: each player’s wins at this table", "Standings")
_GONE = trc("beside the name of a player who has left the table", "left")
_LEAST_ROW, ROW = 24, 42


class StandingsView(View):
    """For a window with no room for them beside the seats."""

    title = STANDINGS
    opaque = False

    def __init__(self, context: ViewContext, lobby: Callable[[], Lobby]) -> None:
        super().__init__(context)
        self._lobby = lobby

    def draw(self, frame: Frame) -> None:
        lobby = self._lobby()
        margins = 104 if frame.layout is LayoutKind.WIDE else 72
        height = margins + ROW * len(lobby.tally.players)
        body = page(frame, self.title, self.close, size=(560, height))
        draw_standings(frame, body, lobby.tally, lobby.seats[lobby.me].key, _away(lobby))


def panel_height(lobby: Lobby) -> float:
    return 64 + ROW * len(lobby.tally.players)


def draw_standings_panel(frame: Frame, panel: Rect, lobby: Lobby) -> None:
    frame.surface(panel, frame.theme.panel, 14)
    heading, rows = panel.inset(16, 12).cut_top(34, 6)
    taken = frame.text(heading, serif(STANDINGS, frame.theme.text, 22))
    after = trn("after {n} game", "after {n} games", lobby.tally.games)
    frame.text(heading.cut_left(taken.w, 8)[1], Span(after, frame.theme.quiet), align=RIGHT)
    draw_standings(frame, rows, lobby.tally, lobby.seats[lobby.me].key, _away(lobby))


def draw_standings(
    frame: Frame,
    rect: Rect,
    tally: Tally,
    me: str,
    away: Collection[str] = (),
    reacting: Reacting | None = None,
) -> None:
    """From the top, as many as there is room for. `me` and `away` are keys."""
    theme, players, looks, wins = frame.theme, tally.players, tally.looks, tally.wins
    placed = ranks([wins[player.key] for player in players])
    down = min(len(players), int(rect.h // _LEAST_ROW))
    across = 2 if down < len(players) and rect.w > 500 else 1
    down = min(down, ceil(len(players) / across))
    columns = rect.at_most(rect.w, down * ROW).columns(across, 6)
    rows = (row for column in columns for row in column.rows(down, 3))
    for number, row in zip(sorted(range(len(players)), key=placed.__getitem__), rows, strict=False):
        key, size = players[number].key, 16 if row.h > 30 else 14
        leads, won = bool(wins[key]) and placed[number] == 1, games_won(wins[key])
        facts = [seat_label(players, number), won, *[_GONE] * (key in away)]
        frame.speech.describe(f"standing-{key}", row, series(facts))
        frame.surface(row, theme.tile._replace(edge=theme.gold) if leads else theme.tile, 7)
        rank, rest = row.inset(8, 1).cut_left(18, 6)
        if leads:
            frame.marks.append(Icon(rank.centred(size, size), Symbol.CROWN, theme.gold))
        else:
            frame.text(rank, Span(figure(placed[number]), theme.quiet, size), align=CENTRE)
        sign, rest = rest.cut_left(size + 4, 6)
        draw_look(frame, sign, looks[key], sign.w)
        count = bold(won, theme.gold, size) if wins[key] else Span(won, theme.quiet)
        rest = rest.cut_right(frame.text(rest, count, align=RIGHT).w, 10)[1]
        if key in away:
            rest = rest.cut_right(frame.text(rest, Span(_GONE, theme.quiet), align=RIGHT).w, 6)[1]
        if reacting:
            name, spare = rest.cut_left(min(70, rest.w - row.h - 6))
            rest = name.union(reacting.draw_bubble(frame, spare, key))
        if key == me:
            frame.text(rest, bold(YOU, theme.text, size))
        else:
            ink = theme.quiet if key in away else theme.text
            draw_seat_name(frame, rest, players, number, strong("", ink, size))


def _away(lobby: Lobby) -> set[str]:
    return lobby.tally.looks.keys() - {seat.key for seat in lobby.seats}
