"""Draws the wait for a table: to be found, to admit the player, or to reopen."""

from collections.abc import Sequence

from lantern.phrases import sentences, tr
from lantern.play.status import Returning
from lantern.ui.drawing.controls import Action
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, serif
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.reacting import Reacting
from lantern.ui.views.lobby.standings import ROW, draw_standings
from lantern.ui.views.lobby.tools import Tool, draw_tools
from lantern.ui.widgets.banner import draw_banner
from lantern.ui.widgets.page import page, spacing
from lantern.ui.widgets.question import LEAVE
from lantern.ui.wording.lobby import last_ending


def draw_waiting(
    frame: Frame, title: str, cancel: Action, tools: Sequence[Tool], news: Sequence[str]
) -> None:
    """`news` is a heading, and then its paragraphs."""
    body = _draw_page(frame, title, cancel, tr("Cancel"), tools, 620)
    if body.h > 400:
        body, art = body.cut_bottom(250 if frame.layout is LayoutKind.PORTRAIT else 190)
        draw_banner(frame, art.inset(12, 0))
    _draw_news(frame, body, *news)


def draw_returning(
    frame: Frame,
    title: str,
    leave: Action,
    tools: Sequence[Tool],
    status: Returning,
    reacting: Reacting,
) -> None:
    ending, me = last_ending(status) or "", status.players[status.me].key
    top = 220 if ending else 90
    height = max(360, top + 170 + ROW * len(status.tally.players))
    body = _draw_page(frame, title, leave, LEAVE, tools, height)
    if frame.layout is LayoutKind.LANDSCAPE:
        news, standings = body.columns(2, 8)
    else:
        news, standings = body.cut_top(top, 6)
    waiting = tr("Waiting for the host to reopen the table.")
    _draw_news(frame, news, tr("Going back to the lobby…"), waiting, ending)
    if status.tally.entries:
        draw_standings(frame, standings, status.tally, me, reacting=reacting)


def _draw_page(
    frame: Frame, title: str, back: Action, label: str, tools: Sequence[Tool], height: float
) -> Rect:
    body = page(frame, title, back, size=(640, height), back_label=label)
    if tools:
        row, body = body.cut_bottom(frame.viewport.target, spacing(frame))
        draw_tools(frame, row, tools)
    return body


def _draw_news(frame: Frame, rect: Rect, heading: str, *texts: str) -> None:
    theme = frame.theme
    frame.speech.announce(sentences(heading, *texts))
    choices = (
        [serif(heading, theme.text, large), *(Span(t, theme.quiet, size) for t in texts if t)]
        for large, size in ((22, 16), (22, 14), (17, 14))
    )
    frame.paragraphs(rect.inset(8, 0), *choices, align=CENTRE, gap=6)
