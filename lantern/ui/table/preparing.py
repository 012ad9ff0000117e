"""What the table will soon show, so that its words can be drawn in the time between frames."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from lantern.rules.draft import STEP, Draft
from lantern.rules.predictions import PREDICTIONS
from lantern.ui.drawing.frame import Notice, Part
from lantern.ui.drawing.theme import NIGHT
from lantern.ui.table.caption import draw_caption
from lantern.ui.table.dropdown import draw_name
from lantern.ui.table.fanfare import draw_fanfare
from lantern.ui.table.layout import Layout
from lantern.ui.table.preview import draw_preview
from lantern.ui.table.result import draw_result
from lantern.ui.table.state import AT_REST, TableState


def previews(layout: Layout, table: TableState) -> Iterator[Part]:
    for each in PREDICTIONS:
        backed = replace(table, draft=Draft().allocate(each.id))
        yield partial(
            draw_preview, layout=layout, table=backed, selected=each, in_hand=STEP, notice=None
        )
        yield partial(draw_name, rect=layout.dropdown, selection=each, surface=NIGHT.button)


def rest_of_show(
    layout: Layout, table: TableState, later: Callable[[], Notice | None]
) -> Iterator[Part]:
    """`later` gives the notice that the result will make room for, once the clock runs."""
    outs = replace(table, progress=AT_REST._replace(last_die=0.5))
    fanfare = replace(table, progress=AT_REST._replace(fanfare=0.5))
    over = replace(table, progress=AT_REST)
    yield lambda frame: draw_caption(frame, layout.caption, outs, None)
    yield lambda frame: draw_result(frame, layout.result, over, None)
    yield lambda frame: draw_fanfare(frame, layout, fanfare)
    yield lambda frame: draw_result(frame, layout.result, over, later())
