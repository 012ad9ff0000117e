"""The parts of the final screen: its headline, a solo record, an ending, and the notes beneath."""

from collections.abc import Sequence

from lantern.phrases import figure, sentences, tr, trc, trn
from lantern.play.seat import Seat
from lantern.play.solo_record import SoloRecord
from lantern.protocol.snapshot import Outcome, Snapshot
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import LANTERN_ASPECT, Icon, Symbol
from lantern.ui.drawing.text import Span, serif, strong
from lantern.ui.drawing.theme import faded
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.widgets.banner import unrolled
from lantern.ui.widgets.figures import draw_figures
from lantern.ui.widgets.labels import draw_label
from lantern.ui.widgets.page import spacing
from lantern.ui.wording.endings import ending_text, quiet_text
from lantern.ui.wording.finals import CASUAL, evening_news

_NOTE = 19


def draw_headline(frame: Frame, rect: Rect, wordings: Sequence[str], cheered: bool) -> None:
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


def draw_record(frame: Frame, rect: Rect, points: int, record: SoloRecord | None) -> None:
    figures: list[tuple[str, str]] = [(figure(points), trc("under final points", "this game"))]
    if record and record.best is not None and record.average is not None:
        ahead = trc("a count of games", "{some} of {all}", some=record.ahead, all=record.games)
        figures += [
            (figure(record.best), trc("under final points", "your best")),
            (figure(record.average), trc("under final points", "average")),
            # Translators: games that ended with more points than they began. Keep it short.
            (ahead, trc("under a count of games", "finished up")),
        ]
    draw_figures(frame, rect, figures, 26 if frame.layout is LayoutKind.WIDE else 16, CENTRE)


def draw_no_ranks(frame: Frame, rect: Rect, snapshot: Snapshot) -> None:
    """Why the game ended, or what its ranks are waiting for."""
    theme, game = frame.theme, snapshot.game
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
        after = [Span(sentences(tr("There are no ranks and no winner."), rolled), theme.quiet)]
    choices = ([Span(why, theme.text, size), *after] for size in (20, 16, 14))
    frame.paragraphs(rect.inset(10, 0), *choices, align=CENTRE, gap=10)


def draw_notes(frame: Frame, rect: Rect, seat: Seat, snapshot: Snapshot) -> Rect:
    """Along the bottom. Returns the room above them."""
    theme, game = frame.theme, snapshot.game
    code = game.code
    lines = [_news(frame, seat, snapshot)] if seat.is_online else []
    labelled = code and tr("Session code  {code}", code=code)
    lines.append([Span(labelled, theme.quiet), Span(code, theme.quiet)])
    lines.append([Span(CASUAL if game.ranks else "", theme.quiet)])
    heights = [_NOTE if choices[-1].width <= rect.w else 2 * _NOTE for choices in lines]
    foot, rest = rect.cut_bottom(sum(heights), spacing(frame))
    for place, choices in zip(foot.rows(heights), lines, strict=True):
        draw_label(frame, place, *choices)
    return rest


def _news(frame: Frame, seat: Seat, snapshot: Snapshot) -> list[Span]:
    """How the evening stands, from the longest wording."""
    game, again = snapshot.game, seat.evening.again
    keen = [s for s, player in enumerate(game.players) if player.key in again and s != snapshot.me]
    news = evening_news(game, seat.evening.games, keen)
    if game.outcome is not Outcome.UNFINISHED and not seat.can_play_again:
        news = [tr("The host has gone, so this table is closed.")]
    frame.speech.announce(news[0] if keen or not seat.can_play_again else "")
    return [strong(words, frame.theme.good if keen else frame.theme.text) for words in news]
