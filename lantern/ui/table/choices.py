"""While the dice roll: what each seat has on the board, which a small window partly hides."""

from functools import lru_cache
from math import ceil

from lantern.phrases import figure, series, tr, trn
from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID
from lantern.ui import language
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.drawing.theme import Colour
from lantern.ui.table.state import TableState
from lantern.ui.widgets.pieces import YOU, draw_seat_name, emblem
from lantern.ui.wording.odds import on_the_board, points_on


def draw_choices(frame: Frame, rect: Rect, table: TableState) -> None:
    theme, drafts = frame.theme, table.revealed.drafts if table.revealed else ()
    hint, rect = rect.cut_bottom(16)
    # Translators: it skips the animation of the dice.
    frame.text(hint, Span(tr("Any key or click skips."), theme.quiet), align=CENTRE)
    if rect.h < 16:
        return
    across = min(2, ceil(len(drafts) / int(rect.h / 16)))
    down = min(int(rect.h / 16), ceil(len(drafts) / across))
    columns = rect.at_most(rect.w, down * 24).columns(across, 12)
    places = [place for column in columns for place in column.rows(down)]
    for seat, (draft, place) in enumerate(zip(drafts, places, strict=False)):
        sign, place = place.cut_left(12, 4)
        emblem(frame, sign, seat, 12)
        name, place = place.cut_left(min(110, place.w * 0.28), 6)
        if seat == table.you:
            frame.text(name, bold(YOU, theme.text))
        else:
            draw_seat_name(frame, name, table.game.players, seat, strong("", theme.text))
        frame.text(place, *_wordings(language.current, draft, theme.quiet))


@lru_cache(maxsize=16)
def _wordings(_language: language.Language, draft: Draft, colour: Colour) -> list[Span]:
    """Every choice, then only the largest, and at last their sum."""
    largest_first = sorted(draft.choices, key=lambda choice: -choice[1])
    each = [points_on(BY_ID[id_], points) for id_, points in largest_first]
    wordings = [series(each)] if each else []
    for shown in range(len(each) - 1, 0, -1):
        named, rest = series(each[:shown]), len(each) - shown
        # Translators: {choices} is as "30 on Big, 10 on Two", and {n} more predictions have points.
        more = trn("{choices}, +{n} more", "{choices}, +{n} more", rest, choices=named)
        wordings.append(more)
    return [Span(text, colour) for text in (*wordings, on_the_board(draft), figure(draft.total))]
