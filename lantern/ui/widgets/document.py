"""Headings, paragraphs, tables and pictures that wrap to any width and scroll."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import zip_longest
from typing import NamedTuple

from lantern.phrases import series, trc
from lantern.ui.drawing.controls import Action, Control, Key, Role
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Line, Span, height_of, serif, words_of, wrap
from lantern.ui.drawing.viewport import LayoutKind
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
    spoken: str = ""
    """For a screen reader, if the text as it is drawn won't do."""


def body_size(frame: Frame) -> float:
    return 17 if frame.layout is LayoutKind.WIDE else 14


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
    block: int
    height: float
    space_before: float
    cells: tuple[tuple[Rect, Line], ...]
    picture: Picture | None = None


@lru_cache(maxsize=8)  # Wrapping a whole page takes longer than all the rest of its frame.
def _rows(blocks: tuple[Block, ...], width: float) -> list[_Row]:
    rows: list[_Row] = []
    for index, block in enumerate(blocks):
        if block.picture:
            space = block.space_before
            rows.append(_Row(index, block.picture.height + space, space, (), block.picture))
            continue
        places = Rect(0, 0, width, 0).columns(block.weights, _GUTTER)
        wrapped = [wrap(text, place.w) for text, place in zip(block.columns, places, strict=True)]
        for number, lines in enumerate(zip_longest(*wrapped, fillvalue=())):
            space = block.space_before if rows and not number else 0
            height = max(map(height_of, lines)) + 2 + space
            rows.append(_Row(index, height, space, tuple(zip(places, lines, strict=True))))
    return rows


def document_height(blocks: Sequence[Block], width: float) -> float:
    return sum(row.height for row in _rows(tuple(blocks), width))


def draw_document(frame: Frame, rect: Rect, blocks: Sequence[Block], scroller: Scroller) -> None:
    rows = _rows(tuple(blocks), rect.w)
    if sum(row.height for row in rows) > rect.h:
        rows = _rows(tuple(blocks), rect.w - bar_width(frame))
    shown = scroller.lay_out(frame, rect, [row.height for row in rows])
    for index, place in shown.rows:
        _, place = place.cut_top(rows[index].space_before)
        if drawing := rows[index].picture:
            drawing.draw(frame, place)
        for column, line in rows[index].cells:
            if line:
                frame.text(Rect(place.x + column.x, place.y, column.w, place.h), line)
    shown.take_keys(frame, arrows=True)
    if frame.speech.reader_attached:
        places = {rows[index].block: place for index, place in reversed(shown.rows)}
        _let_read(frame, rect, blocks, places, scroller)


def _let_read(
    frame: Frame,
    rect: Rect,
    blocks: Sequence[Block],
    places: Mapping[int, Rect],
    scroller: Scroller,
) -> None:
    """Not every reader can review text by itself, so the keys that scroll also take it from one
    paragraph to the next. On screen they do just what they do with no reader, since a desktop may
    say that one is attached when none is."""
    worded = [index for index, block in enumerate(blocks) if block.columns]
    in_view = next((index for index in worded if index in places), worded[0])
    reading = scroller.reading if scroller.reading in worded else None
    at = worded.index(in_view if reading is None else reading)
    step = reading is not None
    goes_to = {
        Key.UP: worded[max(0, at - step)],
        Key.DOWN: worded[min(at + step, len(worded) - 1)],
        Key.HOME: worded[0],
        Key.END: worded[-1],
        Key.PAGE_UP: None,
        Key.PAGE_DOWN: None,
    }

    def scroll_and_read(scroll: Action, block: int | None) -> None:
        scroll()
        scroller.reading = block

    for key, block in goes_to.items():
        frame.input.keys[key] = partial(scroll_and_read, frame.input.keys[key], block)
    if frame.input.last_key in goes_to:
        frame.speech.reading = f"block-{worded[at]}"
    name = trc("a page’s words", "Text")
    frame.add(Control("page-text", Role.DOCUMENT, name, rect, tab_stop=False, pointer=False))
    for index in worded:
        words = blocks[index].spoken or series(map(words_of, blocks[index].columns))
        frame.speech.describe(f"block-{index}", places.get(index, rect._replace(h=0)), words)
