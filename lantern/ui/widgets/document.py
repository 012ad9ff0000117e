"""Headings, paragraphs, tables and pictures that wrap to any width and scroll."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Line, Span, height_of, serif, wrap
from lantern.ui.drawing.viewport import Form
from lantern.ui.widgets.scroller import Scroller, bar_width

_GUTTER = 8


class Picture(NamedTuple):
    height: float
    draw: Callable[[Frame, Rect], None]


class Block(NamedTuple):
    """Columns of text side by side. A paragraph has one."""

    columns: tuple[Line, ...]
    weights: tuple[float, ...] = (1,)
    space_before: float = 6
    picture: Picture | None = None


def body_size(frame: Frame) -> float:
    return 17 if frame.form is Form.WIDE else 14


def heading(frame: Frame, text: str) -> Block:
    return Block(((serif(text, frame.theme.text, body_size(frame) + 4),),), space_before=14)


def paragraph(frame: Frame, *parts: str | Span) -> Block:
    plain = Span("", frame.theme.text, body_size(frame))
    return Block((tuple(plain.saying(p) if isinstance(p, str) else p for p in parts),))


def picture(height: float, draw: Callable[[Frame, Rect], None]) -> Block:
    return Block((), (), picture=Picture(height, draw))


def table_row(weights: tuple[float, ...], *cells: Span) -> Block:
    return Block(tuple((cell,) for cell in cells), weights)


class _Row(NamedTuple):
    height: float
    space_before: float
    cells: tuple[tuple[Rect, Line], ...]
    picture: Picture | None = None


@lru_cache(maxsize=8)
def _rows(blocks: tuple[Block, ...], width: float) -> list[_Row]:
    rows: list[_Row] = []
    for block in blocks:
        if block.picture:
            space = block.space_before
            rows.append(_Row(block.picture.height + space, space, (), block.picture))
            continue
        places = Rect(0, 0, width, 0).columns(block.weights, _GUTTER)
        wrapped = [wrap(text, place.w) for text, place in zip(block.columns, places, strict=True)]
        for number, lines in enumerate(zip_longest(*wrapped, fillvalue=())):
            space = block.space_before if rows and not number else 0
            height = max(map(height_of, lines)) + 2 + space
            rows.append(_Row(height, space, tuple(zip(places, lines, strict=True))))
    return rows


def document_height(blocks: Sequence[Block], width: float) -> float:
    return sum(row.height for row in _rows(tuple(blocks), width))


def draw_document(frame: Frame, rect: Rect, blocks: Sequence[Block], scroller: Scroller) -> None:
    rows = _rows(tuple(blocks), rect.w)
    if sum(row.height for row in rows) > rect.h:
        rows = _rows(tuple(blocks), rect.w - bar_width(frame))
    for index, place in scroller.lay_out(frame, rect, [row.height for row in rows]):
        _, place = place.cut_top(rows[index].space_before)
        if drawing := rows[index].picture:
            drawing.draw(frame, place)
        for column, line in rows[index].cells:
            if line:
                frame.text(Rect(place.x + column.x, place.y, column.w, place.h), line)
    scroller.take_keys(frame, arrows=True)
