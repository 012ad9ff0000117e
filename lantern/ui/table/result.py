"""A round's result at rest: the net, the headline, why, and a table of the seat's lines."""

from lantern.phrases import tr, trc, trn
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Round
from lantern.rules.predictions import BY_ID
from lantern.rules.scoring import lines
from lantern.ui.drawing.abridging import abridged, abridgements
from lantern.ui.drawing.frame import CENTRE, RIGHT, Frame, Notice
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import LEADING, SMALLEST, Span, bold, serif, wrap
from lantern.ui.drawing.theme import CLEAR, faded
from lantern.ui.table.panel import make_room
from lantern.ui.table.show import BIG_WIN
from lantern.ui.table.state import TableState
from lantern.ui.widgets.labels import draw_label, height_for
from lantern.ui.wording.game import signed, winner_names
from lantern.ui.wording.rounds import headline, reasons

_ROW = SMALLEST * LEADING
_COLUMN_GAP = 14

Lines = list[tuple[Span, Span]]
"""Each prediction's name and net."""


def table_headline(table: TableState, result: Round) -> str:
    return headline(table.game, result, table.you, ranked=table.ranked_points is not None)


def draw_result(frame: Frame, rect: Rect, table: TableState, notice: Notice | None) -> None:
    """Its parts come in turn, and the headline last."""
    result, told = table.paid_out, table.progress.summary
    assert result
    choices = _lines(frame, result, table.shown)
    if rect.w > 560:
        plaque, rest = rect.cut_left(min(150, rect.w * 0.18), 12)
        rest = make_room(frame, rest, notice)
        nets = next((each for each in choices if _fits(each, rest.w * 0.46, rest.h)), [])
        down = min(len(nets), int(rest.h / _ROW))
        sheet, rest = rest.cut_right(_width(nets, down) if nets else 0, 16)
        head, words = rest.cut_top(min(rest.h, 36 if rest.h > 90 else 27))
    else:
        rest = make_room(frame, rect, notice)
        head, rest = rest.cut_top(
            min(rest.h, 56 if rest.h > 150 else 36 if rest.h > 110 else 31), 2
        )
        plaque, head = head.cut_left(104, 8)
        room = rest.h - min(2 * _ROW, height_for(_pays(frame, result), rest.w)) * (not notice)
        nets = next((each for each in choices if _fits(each, rest.w, room)), [])
        down = next((n for n in range(1, len(nets) + 1) if _width(nets, n) <= rest.w), 0)
        sheet, words = rest.cut_top(down * _ROW, 1)
    _draw_plaque(frame, plaque, table, result)
    if nets and told > 0.2:
        _draw_lines(frame, sheet, nets, down)
    if told > 0.5:
        _draw_reasons(frame, words, result, table.shown)
    if told > 0.9:
        title = table_headline(table, result)
        colour = frame.theme.gold if result.nets[table.shown] > 0 else frame.theme.text
        large = (serif(title, colour, size) for size in (28, 22, 18, 16))
        cut = abridgements(title, serif("", colour, SMALLEST))
        frame.paragraphs(head, *([each] for each in (*large, *cut)))


def _draw_plaque(frame: Frame, rect: Rect, table: TableState, result: Round) -> None:
    """Bright with a rising arrow, dark with a falling one, or hollow: no colour is needed."""
    theme, net = frame.theme, result.nets[table.shown]
    surface = theme.prize if net > 0 else theme.well._replace(edge=theme.bad, ink=theme.bad)
    if not net:
        surface = theme.panel._replace(top=CLEAR, bottom=CLEAR, edge=theme.quiet, ink=theme.quiet)
    if net >= BIG_WIN:
        frame.glow(rect, faded(theme.gold, 0.8), 12, 8)
    frame.surface(rect, surface, 9, 1 + (net < 0))
    row = rect.inset(5, 0)
    if rect.h > 54:
        caption, row = row.inset(0, 4).cut_bottom(17)
        whose: str = trc("under the points gained or lost", "this round")
        if table.shown != table.you:
            whose = seat_label(table.game.players, table.shown)
        frame.text(caption, abridged(whose, Span("", surface.soft_ink), caption.w), align=CENTRE)
    if not result.drafts[table.shown]:
        words = trc("in place of the points gained or lost", "Sat out")
        sizes = (min(size, row.h - 2) for size in (26, 20, 16, SMALLEST))
        draw_label(frame, row, *(serif(words, surface.ink, size) for size in sizes))
        return
    ems = bold(signed(net), 0, 1).width + 0.85
    size = max(14, int(min(row.h - 4, 46, row.w / ems)))
    sign, number = row.centred(ems * size, row.h).cut_left(size * 0.7, size * 0.15)
    symbol = Symbol.RISE if net > 0 else Symbol.FALL if net else Symbol.LEVEL
    frame.marks.append(Icon(sign.centred(sign.w, sign.w), symbol, surface.ink))
    frame.text(number, bold(signed(net), surface.ink, size))


def _pays(frame: Frame, result: Round) -> Span:
    return Span(tr("This roll pays: {winners}.", winners=winner_names(result)), frame.theme.quiet)


def _draw_reasons(frame: Frame, rect: Rect, result: Round, seat: int) -> None:
    """Why the best line won and the worst lost, and all that the roll pays, as far as they fit."""
    whys = [Span(why, frame.theme.text) for why in reasons(result.drafts[seat], result.dice)]
    pays, space = _pays(frame, result), Span(" ", 0)
    both = [(whys[0], space, *whys[1:])] if whys[1:] else whys
    for choice in [*both, pays], [*whys[:1], pays], [pays], whys[:1]:
        lines_ = [(each,) if isinstance(each, Span) else each for each in choice]
        if choice and sum(_height(line, rect.w) for line in lines_) <= rect.h:
            frame.paragraphs(rect, lines_, gap=2, place=0.3)
            return


def _height(line: tuple[Span, ...], width: float) -> float:
    return len(wrap(line, width)) * _ROW + 0.01


def _lines(frame: Frame, result: Round, seat: int) -> list[Lines]:
    """Wins first. Then, for less room, the same with the losers in one line."""
    theme = frame.theme
    nets = sorted(lines(result.drafts[seat], result.dice).items(), key=lambda line: -line[1])
    each = [(BY_ID[id_].name, net) for id_, net in nets]
    lost = [net for _, net in nets if net < 0]
    # Translators: {n} predictions lost. What they cost follows, as in "3 lost  −60".
    merged = [*each[: len(each) - len(lost)], (trn("{n} lost", "{n} lost", len(lost)), sum(lost))]
    return [
        [(Span(name, theme.text), bold(signed(net), theme.net(net))) for name, net in rows]
        for rows in (each, merged)[: 1 + bool(lost)]
        if rows
    ]


def _columns(nets: Lines, down: int) -> list[Lines]:
    return [nets[start : start + down] for start in range(0, len(nets), down)]


def _column_width(column: Lines) -> float:
    return max(name.width + 8 + net.width for name, net in column)


def _width(nets: Lines, down: int) -> float:
    return sum(_column_width(column) + _COLUMN_GAP for column in _columns(nets, down)) - _COLUMN_GAP


def _fits(nets: Lines, width: float, height: float) -> bool:
    return height >= _ROW and _width(nets, int(height / _ROW)) <= width


def _draw_lines(frame: Frame, rect: Rect, nets: Lines, down: int) -> None:
    x, top = rect.x, rect.cy - down * _ROW / 2
    for column in _columns(nets, down):
        width = _column_width(column)
        for index, (name, net) in enumerate(column):
            row = Rect(x, top + index * _ROW, width, _ROW)
            frame.speech.describe(f"line-{name.text}", row, f"{name.text} {net.text}")
            frame.text(row, name)
            frame.text(row, net, align=RIGHT)
        x += width + _COLUMN_GAP
