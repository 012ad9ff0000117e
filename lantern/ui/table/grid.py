"""Where each cell lies, and where the arrows lead from a cell."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil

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


@lru_cache(maxsize=8)  # Each frame asks twice.
def cells(kind: LayoutKind, board: Rect, group: Group) -> Cells:
    """The whole classic board in a wide window. Otherwise, this group alone."""
    return _classic(board) if kind is LayoutKind.WIDE else _one_group(kind, board, group)


def packed(rect: Rect, predictions: Sequence[Prediction]) -> Cells:
    """Only these cells, as large as they will go."""
    count = len(predictions)

    def size(across: int) -> tuple[float, float]:
        return min(rect.w / across, 150), min(rect.h / ceil(count / across), 120)

    if not count:
        return {}
    across = max(range(1, count + 1), key=lambda n: (min(size(n)[0], 1.3 * size(n)[1]), n))
    width, height = size(across)
    block = rect.centred(width * across, height * ceil(count / across))
    return dict(zip(predictions, block.grid(count, across, 3), strict=True))


def _classic(board: Rect) -> Cells:
    top, totals, pairs, singles = board.rows((35, 23, 24, 18), _GAP)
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


def _one_group(kind: LayoutKind, board: Rect, group: Group) -> Cells:
    across = _ACROSS[kind][group]
    if kind is LayoutKind.LANDSCAPE and board.h > 170:
        across = _ACROSS[LayoutKind.PORTRAIT][group]
    members = BY_GROUP[group]
    places = dict(zip(members, board.grid(len(members), across, _GAP), strict=True))
    if group is Group.TRIPLES:
        last = places[BY_ID["any-triple"]]
        places[BY_ID["any-triple"]] = last._replace(w=board.right - last.x)
    return places


def moved(
    kind: LayoutKind, board: Rect, start: Prediction, direction: tuple[int, int]
) -> Prediction:
    """The cell that an arrow leads to. Beyond a lone group's edge lies the next group."""
    dx, dy = direction
    shown = cells(kind, board, start.group)
    found = neighbour(shown, shown[start], direction, in_line=bool(dx))
    groups = list(Group)
    beyond = groups.index(start.group) + dx + dy
    if found is None and kind is not LayoutKind.WIDE and 0 <= beyond < len(groups):
        beside = board._replace(x=board.x + dx * board.w, y=board.y + dy * board.h)
        found = neighbour(cells(kind, beside, groups[beyond]), shown[start], direction)
    return found or start
