"""What every ending has: a headline, a few lines on the table and the game, and the next steps."""

from collections.abc import Sequence
from typing import NamedTuple

from lantern.phrases import tr
from lantern.play.status import InSession
from lantern.protocol.snapshot import Game
from lantern.ui import language
from lantern.ui.drawing.abridging import abridgements
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import DOT, Span, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.reacting import Reacting
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.labels import draw_label, split_row
from lantern.ui.widgets.page import spacing
from lantern.ui.wording.finals import CASUAL, evening_news, no_rematch, waiting_to_join
from lantern.ui.wording.tally import no_result_news

_NOTE = 18
_HEADLINE = {LayoutKind.WIDE: 56, LayoutKind.LANDSCAPE: 32, LayoutKind.PORTRAIT: 42}
_ACTIONS = {LayoutKind.WIDE: 52, LayoutKind.LANDSCAPE: 38, LayoutKind.PORTRAIT: 94}


class Note(NamedTuple):
    """One line under the result."""

    wordings: Sequence[Span]
    """Alternatives, longest first."""
    news: str = ""
    """What to say as it is first shown."""


class Step(NamedTuple):
    id: str
    label: str
    action: Action | None
    """None disables it."""
    hint: str | Key = ""


class Rooms(NamedTuple):
    headline: Rect
    body: Rect
    notes: Rect
    steps: Rect


def lay_out(frame: Frame, notes: Sequence[Note]) -> Rooms:
    gap, wide = spacing(frame), frame.layout is LayoutKind.WIDE
    room = (
        frame.rect.inset(16).at_most(1240, 760) if wide else frame.rect.inset(6).at_most(760, 820)
    )
    headline, body = room.cut_top(_HEADLINE[frame.layout], gap)
    steps, body = body.cut_bottom(_ACTIONS[frame.layout], gap)
    steps = steps.at_most(820, steps.h)
    foot, body = body.cut_bottom(sum(_heights(notes, steps.w)), gap)
    return Rooms(headline, body, foot.at_most(steps.w, foot.h), steps)


def notes_on(frame: Frame, game: Game, table: InSession | None) -> list[Note]:
    quiet = Span("", frame.theme.quiet)
    labelled = game.code and tr("Session code  {code}", code=game.code)
    lines = [Note([quiet.saying(labelled), quiet.saying(game.code)])]
    both = quiet.saying(DOT.join(map(language.read, (labelled, CASUAL))))
    if game.ranks and both.width <= min(frame.rect.w, 760) - 32:
        lines = [Note([both])]
    elif game.ranks:
        lines.append(Note([quiet.saying(CASUAL)]))
    return [*_news(frame, table), *lines] if table else lines


def _news(frame: Frame, table: InSession) -> list[Note]:
    """A line or two on how the evening stands."""
    theme, game, me = frame.theme, table.snapshot.game, table.snapshot.me
    asking = (s for s, player in enumerate(game.players) if player.key in table.wanting_another)
    keen = [seat for seat in asking if seat != me]
    news = evening_news(game, table.tally, keen)
    if table.why_no_rematch:
        news = [no_rematch(table.why_no_rematch)]
    spans = [strong(words, theme.good if keen else theme.text) for words in news]
    lines = [Note(spans, news[0] if keen or table.why_no_rematch else "")]
    if table.waiting:
        waiting = waiting_to_join(table.waiting)
        lines.append(Note([strong(words, theme.good) for words in waiting], waiting[0]))
    if table.tally.no_result:
        wordings = no_result_news(table.tally, game.players[me].key)
        style = Span("", theme.text)
        lines.append(Note([choice for words in wordings for choice in abridgements(words, style)]))
    return lines


def _heights(notes: Sequence[Note], width: float) -> list[float]:
    return [_NOTE if note.wordings[-1].width <= width else 2 * _NOTE for note in notes]


def draw_notes(frame: Frame, rect: Rect, notes: Sequence[Note]) -> None:
    for place, note in zip(rect.rows(_heights(notes, rect.w)), notes, strict=True):
        draw_label(frame, place, *note.wordings)
        frame.speech.announce(note.news)


def draw_steps(
    frame: Frame, rect: Rect, steps: Sequence[Step], armed_at: float, reacting: Reacting | None
) -> None:
    """The first is the way onward."""
    labels = [step.label for step in steps]
    if frame.layout is LayoutKind.PORTRAIT:
        first, row = rect.rows(2, 6)
        square, beside = first.cut_right(first.h, 6)
        places = [beside if reacting else first, *split_row(row, labels[1:], 6)]
    else:
        square, beside = rect.cut_right(rect.h, 8)
        places = split_row(beside if reacting else rect, labels, 8, [4, *[3] * len(labels[1:])])
    for step, place in zip(steps, places, strict=True):
        look = frame.theme.primary if step is steps[0] else None
        button(
            frame,
            step.id,
            place,
            step.label,
            step.action or (lambda: None),
            hint=step.hint,
            look=look,
            enabled=bool(step.action),
            armed_at=armed_at,
        )
    if reacting:
        reacting.draw_button(frame, square)
