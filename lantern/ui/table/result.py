"""A round in the panel under the board: first what everyone chose, then how it came out."""

from functools import lru_cache

from lantern.phrases import tr, trc, trn
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Round
from lantern.rules.predictions import BY_ID, Group
from lantern.rules.scoring import lines
from lantern.ui import language
from lantern.ui.drawing.abridging import abridged, abridgements
from lantern.ui.drawing.frame import CENTRE, Frame, Notice
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import DOT, SMALLEST, Line, Span, bold, serif, strong
from lantern.ui.drawing.theme import CLEAR, Colour, Theme, faded
from lantern.ui.table.choices import draw_choices
from lantern.ui.table.panel import draw_panel
from lantern.ui.table.state import TableState
from lantern.ui.widgets.labels import draw_label
from lantern.ui.wording.game import roll_heading, signed, unbroken, winner_names
from lantern.ui.wording.rounds import TRIPLE, Fortune, fortune, headline, jackpot, why_lost


def draw_result(frame: Frame, rect: Rect, table: TableState, notice: Notice | None) -> None:
    theme, result = frame.theme, table.result
    surface = theme.paying_cell if result and jackpot(result) else theme.panel
    inside = draw_panel(frame, rect, notice, surface)
    if result is None:
        draw_choices(frame, inside, table)
        return
    title = headline(table.game, result, table.you)
    colour = theme.gold if jackpot(result) or result.nets[table.shown] > 0 else theme.text
    if inside.w > 600:
        plaque, inside = inside.inset(-8, 2).cut_left(172, 14)
        head, inside = inside.cut_top(min(inside.h * 0.32, 34) if inside.h > 70 else 20)
        heads = [serif(title, colour, min(size, head.h - 2)) for size in (28, 22, 16)]
        frame.text(head, *heads, *abridgements(title, heads[-1]))
    else:
        head, inside = inside.cut_top(min(inside.h, 42 if inside.h < 150 else 62), 1)
        plaque, head = head.inset(-3, 2).cut_left(128, 10)
        _draw_title(frame, head.inset(0, -2), title, colour)
    _draw_plaque(frame, plaque, table, result)
    stories = _stories(language.current, theme, result, table.shown, led_by_triple=title == TRIPLE)
    if inside.h >= 18:
        rolled = [[strong(roll_heading(result.dice), theme.text)]] if notice else []
        frame.paragraphs(inside, *stories, *rolled, gap=3)


def _draw_title(frame: Frame, rect: Rect, title: str, colour: Colour) -> None:
    """In large type where it fits. A very long name is cut, and never the lines below it."""
    large = (serif(title, colour, size) for size in (24, 21, 17))
    choices = *large, *abridgements(title, serif("", colour, SMALLEST))
    frame.paragraphs(rect, *([choice] for choice in choices))


def _draw_plaque(frame: Frame, rect: Rect, table: TableState, result: Round) -> None:
    """Bright with a rising arrow, dark with a falling one, or hollow: no colour is needed."""
    theme, luck = frame.theme, fortune(result, table.shown)
    won = luck in (Fortune.WIN, Fortune.BIG_WIN)
    surface = theme.prize if won else theme.well._replace(edge=theme.bad, ink=theme.bad)
    if luck in (Fortune.SAT_OUT, Fortune.LEVEL):
        surface = theme.panel._replace(top=CLEAR, bottom=CLEAR, edge=theme.quiet, ink=theme.quiet)
    if luck is Fortune.BIG_WIN:
        frame.glow(rect, faded(theme.gold, 0.8), 12, 14)
    frame.surface(rect, surface, 9, 1 + (luck is Fortune.LOSS))
    row = rect.inset(6, 0)
    if rect.h > 54:
        caption, row = row.inset(0, 4).cut_bottom(17)
        whose: str = trc("under the points gained or lost", "this round")
        if table.shown != table.you:
            whose = seat_label(table.game.players, table.shown)
        frame.text(caption, abridged(whose, Span("", surface.soft_ink), caption.w), align=CENTRE)
    if luck is Fortune.SAT_OUT:
        words = trc("in place of the points gained or lost", "Sat out")
        sizes = (min(size, row.h - 2) for size in (26, 20, 16, SMALLEST))
        draw_label(frame, row, *(serif(words, surface.ink, size) for size in sizes))
        return
    final = bold(signed(result.nets[table.shown]), surface.ink, 1)
    size = max(14, int(min(row.h - 4, 46, row.w / (final.width + 0.85))))
    sign, number = row.centred((final.width + 0.85) * size, row.h).cut_left(size * 0.7, size * 0.15)
    symbol = Symbol.RISE if won else Symbol.FALL if luck is Fortune.LOSS else Symbol.LEVEL
    frame.marks.append(Icon(sign.centred(sign.w, sign.w), symbol, surface.ink))
    counted = table.points[table.shown] - table.game.points_after(result.number - 1)[table.shown]
    counted = counted if won else result.nets[table.shown]
    if counted or not won:
        frame.text(number, bold(signed(counted), surface.ink, size))


@lru_cache(maxsize=8)
def _stories(
    _language: language.Language, theme: Theme, result: Round, seat: int, led_by_triple: bool
) -> list[list[Line]]:
    """The roll, why the largest loss lost, each line, and all that pays. From the fullest."""
    draft = result.drafts[seat]
    paid = lines(draft, result.dice)
    lost = sorted((id_ for id_, net in paid.items() if net < 0), key=paid.__getitem__)
    is_triple = "any-triple" in result.winners
    to_triple = [id_ for id_ in lost if is_triple and BY_ID[id_].group is Group.SMALL_BIG]
    explained = ([] if led_by_triple else to_triple[:1]) + [i for i in lost if i not in to_triple]
    whys = [Span(why_lost(BY_ID[id_], result.dice), theme.text) for id_ in explained]
    rolled = strong(unbroken(roll_heading(result.dice)), theme.text)
    pays = Span(tr("This roll pays: {winners}.", winners=winner_names(result)), theme.quiet)
    each = {BY_ID[id_].name: net for id_, net in paid.items()}
    merged = {name: net for name, net in each.items() if net > 0}
    if lost:
        # Translators: {n} predictions lost. What they cost follows, as in "3 lost  −60".
        merged[trn("{n} lost", "{n} lost", len(lost))] = sum(paid[id_] for id_ in lost)

    def story(reasons: int, nets: dict[str, int]) -> list[Line]:
        why = Span("".join(f"   {why.text}" for why in whys[:reasons]), theme.text)
        return [(rolled, why), *([_breakdown(theme, nets)] if nets else []), (pays,)]

    fullest = [story(2, each), story(1, each), story(0, each), story(1, merged)]
    large = [tuple(span._replace(size=16) for span in line) for line in fullest[0]]
    return [large, *fullest, story(0, merged), story(0, merged)[:-1]]


def _breakdown(theme: Theme, nets: dict[str, int]) -> Line:
    spans: list[Span] = []
    for name, net in nets.items():
        label = Span(unbroken(f"{language.read(name)}  "), theme.text)
        spans += [Span(DOT, theme.quiet), label, bold(signed(net), theme.net(net))]
    return tuple(spans[1:])
