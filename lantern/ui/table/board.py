"""Where each cell and tab lies, and where the arrows lead from a cell."""

from collections.abc import Mapping
from functools import lru_cache

from lantern.rules.predictions import BY_GROUP, BY_ID, Group, Prediction
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.widgets.focus import neighbour

Cells = Mapping[Prediction, Rect]

_GAP = 4
_ACROSS = {
    LayoutKind.PORTRAIT: dict(zip(Group, (2, 3, 3, 5, 5, 3), strict=True)),
    LayoutKind.LANDSCAPE: dict(zip(Group, (2, 3, 4, 7, 8, 3), strict=True)),
}


def cells(form: LayoutKind, board: Rect, group: Group) -> Cells:
    """The whole classic board in a wide window. Otherwise, this group alone."""
    return _classic(board) if form is LayoutKind.WIDE else _one_group(form, board, group)


def tabs(strip: Rect, board: Rect) -> list[Rect]:
    """The classic board's, by group. They label it: over the top row, and beside the rest."""
    places = _classic(board)

    def over(first: str, last: str) -> Rect:
        span = places[BY_ID[first]].union(places[BY_ID[last]])
        return strip._replace(x=span.x, w=span.w)

    rows = (places[BY_GROUP[group][0]] for group in (Group.TOTALS, Group.PAIRS, Group.SINGLES))
    return [
        *(over("small", "small"), over("double-1", "double-3"), over("triple-1", "triple-4")),
        *(row._replace(x=board.x, w=row.x - board.x - _GAP) for row in rows),
    ]


@lru_cache(maxsize=4)
def _classic(board: Rect) -> Cells:
    top, *lower = board.rows((35, 21, 23, 21), _GAP)
    totals, pairs, singles = (row.cut_left(board.w * 0.058, _GAP)[1] for row in lower)
    small, *middle, big = top.columns((2.1, 1, 1, 1, 2.7, 1.45, 2.7, 1, 1, 1, 2.1), _GAP)
    triples = [*middle[3].rows(3, _GAP), *middle[5].rows(3, _GAP), middle[4]]
    places = {
        Group.SMALL_BIG: [small, big],
        Group.DOUBLES: middle[:3] + middle[6:],
        Group.TRIPLES: triples,
        Group.TOTALS: totals.columns(14, _GAP),
        Group.PAIRS: pairs.columns(15, _GAP),
        Group.SINGLES: singles.columns(6, _GAP),
    }
    return {p: rect for g in Group for p, rect in zip(BY_GROUP[g], places[g], strict=True)}


@lru_cache(maxsize=12)
def _one_group(form: LayoutKind, board: Rect, group: Group) -> Cells:
    across = _ACROSS[form][group]
    if form is LayoutKind.LANDSCAPE and board.h > 170:
        across = _ACROSS[LayoutKind.PORTRAIT][group]
    members = BY_GROUP[group]
    places = dict(zip(members, board.grid(len(members), across, _GAP), strict=True))
    if group is Group.TRIPLES:
        last = places[BY_ID["any-triple"]]
        places[BY_ID["any-triple"]] = last._replace(w=board.right - last.x)
    return places


def moved(
    form: LayoutKind, board: Rect, start: Prediction, direction: tuple[int, int]
) -> Prediction:
    """The cell that an arrow leads to. Beyond a lone group's edge lies the next group."""
    dx, dy = direction
    shown = cells(form, board, start.group)
    found = neighbour(shown, shown[start], direction, in_line=bool(dx))
    groups = list(Group)
    beyond = groups.index(start.group) + dx + dy
    if found is None and form is not LayoutKind.WIDE and 0 <= beyond < len(groups):
        beside = board._replace(x=board.x + dx * board.w, y=board.y + dy * board.h)
        found = neighbour(cells(form, beside, groups[beyond]), shown[start], direction)
    return found or start
