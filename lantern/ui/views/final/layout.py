"""Draws the final screen: the winner and the ranks, or who ended the game and why."""

from collections.abc import Sequence
from typing import NamedTuple

from lantern.phrases import figure, sentences, tr, trc, trn
from lantern.play.solo_record import SoloRecord
from lantern.play.status import InSession
from lantern.protocol.snapshot import Snapshot
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.abridging import abridgements
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import LANTERN_ASPECT, Dice, Icon, Symbol
from lantern.ui.drawing.text import Span, serif, strong
from lantern.ui.drawing.theme import faded
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.widgets.banner import unrolled
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.celebration import draw_stars
from lantern.ui.widgets.chart import draw_chart
from lantern.ui.widgets.figures import draw_figures
from lantern.ui.widgets.labels import draw_label, split_row
from lantern.ui.widgets.page import sheet, spacing
from lantern.ui.widgets.ranking import draw_ranking
from lantern.ui.wording import keys
from lantern.ui.wording.endings import ending_text, quiet_text
from lantern.ui.wording.finals import CASUAL, evening_news, no_rematch
from lantern.ui.wording.tally import counted_after_all, no_result_news

_NOTE = 19
_ACTIONS_HEIGHT = {LayoutKind.WIDE: 56, LayoutKind.LANDSCAPE: 42, LayoutKind.PORTRAIT: 100}

_AGAIN, _WATCH = trc("button: play another game", "New session"), tr("Watch replay")
_MENU = trc("button: to the first screen", "Menu")


class Finale(NamedTuple):
    """What the final screen shows."""

    snapshot: Snapshot
    headlines: Sequence[str]
    """Alternative wordings, longest first."""
    table: InSession | None
    """None in solo."""
    record: SoloRecord | None
    burst: float | None
    """How far the stars have flown, from 0 to 1. None if there is nothing to cheer."""


class NextSteps(NamedTuple):
    """The buttons' actions. One that is None is disabled."""

    again: Action | None = None
    watch: Action | None = None
    menu: Action | None = None


def draw_finale(frame: Frame, finale: Finale, steps: NextSteps) -> None:
    game, gap = finale.snapshot.game, spacing(frame)
    wide, room = frame.layout is LayoutKind.WIDE, frame.rect.inset(4).at_most(700, 760)
    charted = False
    if wide and game.ranks:
        side, room = frame.rect.inset(16).at_most(1180, 640).columns((44, 56), 24)
        if charted := len(game.players) > 5:
            side, chart = side.rows((50, 50), 8)
            frame.surface(chart, frame.theme.panel, 14)
            draw_chart(frame, chart.inset(16), game, finale.snapshot.me)
        lantern = side.fitted(LANTERN_ASPECT)
        frame.marks.append(Dice(lantern, game.rounds[-1].dice))
        if finale.burst is not None:
            draw_stars(frame, lantern, 36, finale.burst)
    elif wide:
        room = room.at_most(700, 520)
    title, body = sheet(frame, room).cut_top(56 if wide else 40, gap)
    _draw_headline(frame, title, finale.headlines, finale.burst is not None)
    actions, body = body.cut_bottom(_ACTIONS_HEIGHT[frame.layout], gap)
    body = _draw_notes(frame, body, finale)
    if game.ranks:
        _draw_ranks(frame, body, finale, charted)
    else:
        _draw_no_ranks(frame, body, finale)
    _draw_actions(frame, actions, steps)


def _draw_ranks(frame: Frame, rect: Rect, finale: Finale, charted: bool) -> None:
    game, me, table = finale.snapshot.game, finale.snapshot.me, finale.table
    row = 50 if frame.layout is LayoutKind.WIDE else 34
    height = len(game.players) * row if table else 52
    if not charted and rect.h - height > 110:
        chart, rect = rect.cut_top(rect.h - height - 8, 8)
        draw_chart(frame, chart.inset(6, 0), game, me)
    if table:
        wins = table.tally.wins
        draw_ranking(frame, rect, game, me, [wins[p.key] for p in game.players] if wins else None)
    else:
        _draw_record(frame, rect, game.points[0], finale.record)


def _draw_actions(frame: Frame, rect: Rect, steps: NextSteps) -> None:
    if frame.layout is LayoutKind.PORTRAIT:
        again, row = rect.rows(2, 6)
        watch, menu = split_row(row, (_WATCH, _MENU), 6)
    else:
        again, watch, menu = split_row(rect, (_AGAIN, _WATCH, _MENU), 8, (4, 3, 3))
    for name, place, label, action, hint, look in (
        ("again", again, _AGAIN, steps.again, Key.ENTER, frame.theme.primary),
        ("watch", watch, _WATCH, steps.watch, "", None),
        ("menu", menu, _MENU, steps.menu, keys.ESCAPE, None),
    ):
        press = action or (lambda: None)
        button(frame, name, place, label, press, hint=hint, look=look, enabled=bool(action))
    if steps.menu:
        frame.input.keys[Key.ESCAPE] = steps.menu


def _draw_headline(frame: Frame, rect: Rect, wordings: Sequence[str], cheered: bool) -> None:
    theme, ink = frame.theme, frame.theme.text
    frame.mute_sign = rect.cut_right(24)[0]
    sizes = (40, 30) if frame.layout is LayoutKind.WIDE else (27, 21)
    if cheered:
        frame.mute_sign, ink = frame.mute_sign.moved(0, rect.h), theme.prize.ink
        frame.glow(rect, faded(theme.gold, 0.6), 14, 14)
        frame.surface(rect, theme.prize, 12)
        for end in (rect.cut_left(rect.h)[0], rect.cut_right(rect.h)[0]):
            frame.marks.append(Icon(end.inset(rect.h * 0.22), Symbol.CROWN, ink))
    choices = (serif(words, ink, size) for words in wordings for size in sizes)
    smallest = serif(wordings[-1], ink, rect.h * 0.4)
    draw_label(frame, rect.inset(rect.h * 0.85, 0), *choices, smallest)


def _draw_record(frame: Frame, rect: Rect, points: int, record: SoloRecord | None) -> None:
    figures: list[tuple[str, str]] = [(figure(points), trc("under final points", "this game"))]
    if record and record.best is not None and record.average is not None:
        ahead = trc("a count of games", "{some} of {all}", some=record.ahead, all=record.games)
        figures += [
            (figure(record.best), trc("under final points", "your best")),
            (figure(record.average), trc("under final points", "average")),
            # Translators: games that ended with more points than they began. Keep it short.
            (ahead, trc("under a count of games", "games ahead")),
        ]
    draw_figures(frame, rect, figures, 26 if frame.layout is LayoutKind.WIDE else 16, CENTRE)


def _draw_no_ranks(frame: Frame, rect: Rect, finale: Finale) -> None:
    """Why the game ended, or what its ranks are waiting for."""
    theme, snapshot, game = frame.theme, finale.snapshot, finale.snapshot.game
    if rect.h > 250:
        lantern, rect = rect.cut_top(min(rect.h * 0.5, rect.h - 170))
        frame.marks.append(unrolled(lantern.fitted(LANTERN_ASPECT)))
    why = quiet_text(snapshot, frame.now) or tr("Every seat must sign the same points.")
    after = []
    if game.ending:
        why = ending_text(game, snapshot.me, snapshot.finding)
        rolled = trn(
            "{n} of {rounds} rounds was rolled.",
            "{n} of {rounds} rounds were rolled.",
            len(game.rounds),
            rounds=ROUNDS,
        )
        late = counted_after_all(finale.table.tally, snapshot) if finale.table else ""
        no_ranks = sentences(tr("There are no ranks and no winner."), rolled)
        after = [Span(late or no_ranks, theme.quiet)]
    choices = ([Span(why, theme.text, size), *after] for size in (20, 16, 14))
    frame.paragraphs(rect.inset(10, 0), *choices, align=CENTRE, gap=10)


def _draw_notes(frame: Frame, rect: Rect, finale: Finale) -> Rect:
    """Along the bottom. Returns the room above them."""
    theme, game = frame.theme, finale.snapshot.game
    lines = _news(frame, finale.table) if finale.table else []
    labelled = game.code and tr("Session code  {code}", code=game.code)
    lines.append([Span(labelled, theme.quiet), Span(game.code, theme.quiet)])
    if game.ranks:
        lines.append([Span(CASUAL, theme.quiet)])
    heights = [_NOTE if choices[-1].width <= rect.w else 2 * _NOTE for choices in lines]
    foot, rest = rect.cut_bottom(sum(heights), spacing(frame))
    for place, choices in zip(foot.rows(heights), lines, strict=True):
        draw_label(frame, place, *choices)
    return rest


def _news(frame: Frame, table: InSession) -> list[list[Span]]:
    """A line or two on how the evening stands, each in alternative wordings, longest first."""
    theme, game, me = frame.theme, table.snapshot.game, table.snapshot.me
    asking = (s for s, player in enumerate(game.players) if player.key in table.wanting_another)
    keen = [seat for seat in asking if seat != me]
    news = evening_news(game, table.tally, keen)
    if table.why_no_rematch:
        news = [no_rematch(table.why_no_rematch)]
    frame.speech.announce(news[0] if keen or table.why_no_rematch else "")
    lines = [[strong(words, theme.good if keen else theme.text) for words in news]]
    if table.tally.no_result:
        wordings = no_result_news(table.tally, game.players[me].key)
        style = Span("", theme.text)
        lines.append([choice for words in wordings for choice in abridgements(words, style)])
    return lines
