"""What the selection pays, and apart from that, what the whole draft can expect."""

from collections.abc import Sequence

from lantern.phrases import sentences, tr, trc
from lantern.rules import chances
from lantern.rules.draft import Draft
from lantern.rules.predictions import ROLLS, Prediction
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.abridging import abridgements
from lantern.ui.drawing.frame import Frame, Notice
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.remembering import remembered
from lantern.ui.drawing.text import DOT, Line, Span, bold, serif, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.layout import Layout
from lantern.ui.table.panel import make_room
from lantern.ui.table.state import TableState
from lantern.ui.widgets.figures import draw_figures
from lantern.ui.widgets.page import notice_height
from lantern.ui.wording import odds
from lantern.ui.wording.game import signed, unbroken
from lantern.ui.wording.rounds import last_round

# Translators: "Allocate" and "Confirm and roll" are buttons.
_GUIDE = tr("Choose a cell, Allocate, then Confirm and roll.")
# Translators: in the last round, such cells carry a green arrow.
_MARKED = tr("A marked cell could close the gap.")

Paragraphs = Sequence[Span | Line]


def draw_preview(
    frame: Frame,
    layout: Layout,
    table: TableState,
    selected: Prediction,
    in_hand: int,
    notice: Notice | None,
) -> None:
    """A notice takes the draft's room first, which is beside Confirm."""
    selection, draft, rule = layout.selection, layout.draft, frame.theme.panel.edge
    if frame.layout is LayoutKind.WIDE:
        for x in selection.right + 7, draft.x - 7:
            frame.fill(Rect(x, draft.y + 4, 1, draft.h - 8), rule)
    elif notice and notice_height(notice, draft.w) > draft.h:
        selection, notice = make_room(frame, selection.union(draft), notice), None
        draft = draft._replace(h=0)
    else:
        frame.fill(Rect(draft.x, draft.y - 1.5, draft.w, 1), rule)
    _draw_selection(frame, selection, selected, in_hand, not draft.h)
    draft = make_room(frame, draft, notice)
    if draft.h >= 18 and table.draft:
        is_alone = len(table.points) == 1
        _draw_draft(frame, draft, table.draft, table.gap, is_alone, notice is not None)
    elif draft.h >= 18:
        _draw_advice(frame, draft, table, notice is not None)


@remembered(64)
def _draw_selection(
    frame: Frame, rect: Rect, prediction: Prediction, in_hand: int, is_crowded: bool
) -> None:
    theme, gap = frame.theme, Span("   ", frame.theme.text)
    pays = bold(unbroken(odds.payout(prediction)), theme.text)
    ways = Span(unbroken(odds.chance(prediction)), theme.quiet)
    brief = Span(unbroken(odds.chance(prediction, brief=True)), theme.quiet)
    wins = strong(unbroken(odds.wins(prediction, in_hand)), theme.gold)
    when = Span(prediction.condition, theme.text)
    large, small = (serif(unbroken(prediction.name), theme.text, size) for size in (21, 16))
    least = small._replace(size=14), gap, pays
    roomy: Paragraphs = [
        (large, gap, pays._replace(size=16)),
        *(s._replace(size=16) for s in (when, wins, ways)),
    ]
    choices: list[Paragraphs] = [
        *[roomy] * (rect.w > 300),
        [(large, gap, pays), when, wins, ways],
        [(large, gap, pays), when, (wins, gap, brief)],
        [(*least, gap, wins), when, ways],
        [(*least, gap, brief), (when, gap, wins)],
        [(*least, gap, when, gap, wins, gap, brief)],
    ]
    if is_crowded:
        choices += [[least], [least[:1]]]
    if rect.h >= 18:
        frame.paragraphs(rect, *choices, gap=2)


def _draw_advice(frame: Frame, rect: Rect, table: TableState, is_crowded: bool) -> None:
    theme = frame.theme
    head = bold(tr("Your draft is empty."), theme.quiet)
    if table.round != ROUNDS:
        choices: list[Paragraphs] = [[head, Span(_GUIDE, theme.good)], [head]]
    else:
        gap = last_round(table.game, table.me)
        whole = sentences(gap, _MARKED if table.gap else None)
        style = strong("", theme.text)
        choices = [[cut] for words in (whole, gap) for cut in abridgements(words, style)]
    frame.paragraphs(rect, *choices, *[[head]] * is_crowded, gap=2)


@remembered(16)
def _draw_draft(
    frame: Frame, rect: Rect, draft: Draft, gap: int | None, is_alone: bool, is_crowded: bool
) -> None:
    theme, seen = frame.theme, chances.outlook(draft)
    heads = [bold(words, theme.text) for words in odds.your_draft(draft)]
    gains = [strong(unbroken(each), theme.text) for each in odds.chance_to_gain(seen.ways_ahead)]
    if gap:
        ways = chances.ways_to_gain(draft, more_than=gap)
        passes = odds.passing(ways, len(ROLLS), alone=is_alone)
    else:
        passes = []
    figures = (
        # Translators: these three captions share one narrow row, so keep them very short.
        (signed(seen.best), trc("under what a draft can gain or lose", "best")),
        (signed(seen.worst), trc("under what a draft can gain or lose", "worst")),
        (signed(float(seen.average), 1), trc("under what a draft can gain or lose", "average")),
    )
    dot = Span(DOT, theme.quiet)
    lasts: list[Paragraphs] = [[strong(each, theme.good)] for each in passes] or [[]]
    tops: list[Paragraphs] = [[head, gain] for head in heads for gain in gains]
    tops += ([(head, dot, gain)] for head in heads for gain in gains)
    if rect.h >= 80:
        foot, rect = rect.cut_bottom(32)
        draw_figures(frame, foot, figures)
        choices: list[Paragraphs] = [[*top, *last] for last in lasts for top in tops]
    else:
        row: list[Span] = []
        for value, caption in figures:
            row += [
                Span("  ", 0),
                Span(f"{unbroken(caption)}\u00a0", theme.quiet),
                bold(value, theme.text),
            ]
        choices = [[*top, tuple(row[1:]), *last] for last in lasts for top in tops]
        # The last round's line may have to share the figures' row, or at worst take its place.
        choices += (
            [*top, (*row[1:], row[0], strong(unbroken(passes[-1]), theme.good))]
            for top in tops
            if passes
        )
        choices += ([*top, *last] for last in lasts for top in tops if last)
    if is_crowded:
        choices += [[*top] for top in tops] + [[head] for head in heads]
    frame.paragraphs(rect, *choices, gap=1)
