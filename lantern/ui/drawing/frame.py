"""One picture of the window: what is drawn, what can be pressed, and what a listener is told."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from typing import NamedTuple

from lantern.ui.drawing.controls import Control
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.input import Input
from lantern.ui.drawing.marks import BASELINE, Box, Glow, Label, Mark
from lantern.ui.drawing.speech import Speech
from lantern.ui.drawing.text import (
    Line,
    Span,
    height_of,
    shortened,
    size_of,
    too_wide,
    width_of,
    words_of,
    wrap,
)
from lantern.ui.drawing.theme import CLEAR, Colour, Surface, Theme, faded
from lantern.ui.drawing.viewport import Viewport

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


def _as_line(text: Span | Line) -> Line:
    return (text,) if isinstance(text, Span) else text


class Notice(NamedTuple):
    """A line across the top of a page or a dialog."""

    text: str
    urgent: bool = False


Part = Callable[["Frame"], object]


class Coming(NamedTuple):
    """What later frames will draw. Its words are made ready in spare time, once for each `key`."""

    key: object
    parts: Iterator[Part]


class Frame:
    """A view draws into one of these. The painter takes its marks, input is judged against
    `input`, and a screen reader gets `speech`, so the three can't drift apart."""

    def __init__(self, viewport: Viewport, theme: Theme, now: float) -> None:
        self.viewport, self.layout, self.rect = viewport, viewport.layout, viewport.rect
        self.theme, self.now = theme, now
        self.marks: list[Mark] = []
        self.coming: Coming | None = None
        self.misfits: list[str] = []
        """Words that were cut or broken for want of room. Tests allow none of our own."""
        self.changes_at = inf
        """When it will look different with no event, as when a control is armed."""
        self.live_notice: Notice | None = None
        """News of the game that this view covers."""
        self.speech = Speech()
        self.begin_layer(Input())

    def begin_layer(self, input_: Input) -> None:
        """Start a view over what is drawn so far. Only the last layer takes input."""
        self.layer_start, self.input, self.speech.contents = len(self.marks), input_, []
        self.floating_marks = range(0)
        """These pass over the rest for a moment: see `floating`."""
        self.mute_sign: Rect | None = self.rect.inset(10).cut_top(24)[0].cut_right(24)[0]
        """Where to show that the sound is off. None if the view shows that itself."""

    def add(self, control: Control) -> Control:
        """Returns the control as it was added, which is disabled until it is armed."""
        armed_at = max(control.armed_at, self.input.armed_at)
        if control.state.enabled and self.now < armed_at:
            control = control._replace(state=control.state._replace(enabled=False), is_arming=True)
            self.changes_at = min(self.changes_at, armed_at)
        self.input.controls[control.id] = control
        self.speech.contents.append(control)
        return control

    @contextmanager
    def floating(self) -> Iterator[None]:
        """For what passes over the finished picture, as a flying chip or a tip does. It only
        repeats what a screen reader has already."""
        first, speech, self.speech = len(self.marks), self.speech, Speech()
        yield
        self.floating_marks, self.speech = range(first, len(self.marks)), speech

    def rehearsed(self, part: Part) -> "Frame":
        """Another frame of this size, with only that part on it."""
        part(later := Frame(self.viewport, self.theme, self.now))
        return later

    def fill(self, rect: Rect, colour: Colour, radius: float = 0) -> None:
        self.marks.append(Box(rect, radius, colour, colour))

    def surface(self, rect: Rect, surface: Surface, radius: float = 10, edge: float = 1) -> None:
        top, bottom, edge_colour, _, _, light = surface
        self.marks.append(Box(rect, radius, top, bottom, edge_colour, edge, light))

    def outline(self, rect: Rect, colour: Colour, radius: float, width: float) -> None:
        self.marks.append(Box(rect, radius, CLEAR, CLEAR, colour, width))

    def glow(self, rect: Rect, colour: Colour, radius: float, spread: float) -> None:
        self.marks.append(Glow(rect, radius, colour, spread))

    def focus_ring(self, rect: Rect, radius: float = 9) -> None:
        # The dark line inside keeps the ring distinct against gold.
        self.outline(rect.inset(-5), faded(self.theme.focus, 0.25), radius + 5, 3)
        self.outline(rect.inset(-1), self.theme.ink, radius + 1, 2)
        self.outline(rect.inset(-3), self.theme.focus, radius + 3, 2.5)

    def text(self, rect: Rect, *choices: Span | Line, align: float = LEFT) -> Rect:
        """Draw the first choice that fits, on one line. Returns the room that it took."""
        taken, line = self._line(rect, choices, align)
        if self.speech.reader_attached:
            self.speech.describe("", taken, words_of(line))
        return taken

    def _line(self, rect: Rect, choices: Sequence[Span | Line], align: float) -> tuple[Rect, Line]:
        for choice in choices:
            line = _as_line(choice)
            if (width := width_of(line)) <= rect.w + 0.01:
                break
        else:
            self.misfits.append(words_of(line))
            line = (shortened(line[0].saying(self.misfits[-1]), rect.w),)
            width = line[0].width
        x = left = rect.x + (rect.w - width) * align
        baseline = rect.cy + size_of(line) * (BASELINE - 0.5)
        for span in line:
            box = Rect(x, baseline - span.size * BASELINE, span.width, span.size)
            if span.text.strip():
                self.marks.append(Label(box, span))
            x += box.w
        return Rect(left, rect.y, width, rect.h), line

    def name(self, rect: Rect, name: Span, *after: Span, align: float = LEFT) -> Rect:
        """Draw text that a player wrote, shortened to leave room for what follows it."""
        return self.text(rect, (shortened(name, rect.w - width_of(after)), *after), align=align)

    def paragraphs(
        self,
        rect: Rect,
        *choices: Sequence[Span | Line],
        align: float = LEFT,
        gap: float = 0,
        place: float = 0.5,
    ) -> None:
        """Wrap the first choice of paragraphs that fits. `place` is 0 for the top, 1 the bottom."""
        for choice in choices:
            blocks = [wrap(_as_line(p), rect.w) for p in choice]
            spare = rect.h - sum(height_of(line) for block in blocks for line in block)
            # A path or a digest may be broken anywhere, but a word may not.
            broken = [w for p in choice for w in too_wide(_as_line(p), rect.w) if w.isalpha()]
            if spare >= 0 and not broken:
                break
        self.misfits += broken
        gap = max(0, min(gap, spare / len(blocks)))
        y = rect.y + max(0, spare - gap * (len(blocks) - 1)) * place
        for paragraph, block in zip(choice, blocks, strict=True):
            if self.speech.reader_attached:
                place_of = rect._replace(y=y, h=sum(map(height_of, block)))
                self.speech.describe("", place_of, words_of(_as_line(paragraph)))
            for line in block:
                if y + height_of(line) > rect.bottom + 0.01:
                    self.misfits.append(words_of(line))
                    return
                self._line(Rect(rect.x, y, rect.w, height_of(line)), (line,), align)
                y += height_of(line)
            y += gap
