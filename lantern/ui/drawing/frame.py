"""One picture of the window: what is drawn, what can be pressed, and when that changes."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from math import inf
from typing import NamedTuple

from lantern.ui.drawing.controls import Action, Control, Key, Passage, Role
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import BASELINE, Box, Glow, Label, Mark
from lantern.ui.drawing.text import (
    Line,
    Span,
    height_of,
    shortened,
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


class Note(NamedTuple):
    """A line across the top of a page or a dialog."""

    text: str
    urgent: bool = False


class Page(NamedTuple):
    """The top view, as a screen reader introduces it."""

    id: str = ""
    role: Role = Role.PAGE
    title: str = ""
    summary: str = ""


class Frame:
    def __init__(self, viewport: Viewport, theme: Theme, now: float) -> None:
        self.viewport = viewport
        self.form = viewport.form
        self.rect = viewport.rect
        self.theme = theme
        self.now = now
        self.marks: list[Mark] = []
        self.misfits: list[str] = []
        """Words that were cut or broken for want of room. Tests allow none of our own."""
        self.focus: str | None = None
        self.hovered: str | None = None
        self.pressed: str | None = None
        self.live_note: Note | None = None
        """News of the game that this view covers."""
        self.armed_at = 0.0
        """Until this time every control ignores presses."""
        self.changes_at = inf
        """When it will look different with no event, as when a control is armed."""
        self.page = Page()
        self.cover: Rect | None = None
        """A caption lies here, over everything, and no click goes through it."""
        self.heard = False
        """Whether a screen reader is attached."""
        self.news: dict[Hashable, str] = {}
        self.begin_layer({})

    def begin_layer(self, shortcuts: Mapping[Key, Action]) -> None:
        """Start a view over what is drawn so far. Only the last layer takes input."""
        self.layer_start = len(self.marks)
        self.controls: dict[str, Control] = {}
        self.contents: list[Control | Passage] = []
        """All that a screen reader can visit, in order."""
        self.shortcuts = dict(shortcuts)
        self.on_text: Callable[[str], None] | None = None
        """Takes what is typed, unless the focused control does."""
        self.mute_sign: Rect | None = self.rect.inset(10).cut_top(24)[0].cut_right(24)[0]
        """Where to show that the sound is off. None if the view shows that itself."""
        self.on_wheel: Callable[[int], None] | None = None
        self.on_click_away: tuple[Rect, Action] | None = None
        self.skip: Action | None = None
        """Set during an animation that any key or click cuts short."""

    def add(self, control: Control) -> None:
        armed_at = max(control.armed_at, self.armed_at)
        if control.state.enabled and self.now < armed_at:
            control.state, control.is_arming = control.state._replace(enabled=False), True
            self.changes_at = min(self.changes_at, armed_at)
        self.controls[control.id] = control
        self.contents.append(control)

    def describe(self, id_: str, rect: Rect, text: str) -> None:
        """Give a screen reader these words for whatever is drawn here."""
        if self.heard and text.strip():
            self.contents.append(Passage(id_, rect, text))

    def announce(self, text: str, key: Hashable = None) -> None:
        """News that this frame shows. It is said unless the last frame had it too.

        Give a key for news whose words go on changing, as with a count of seconds.
        """
        if text:
            self.news[key or text] = text

    def pressed_by(self, key: Key) -> str | None:
        """The control that Enter or Space would press now."""
        focused = self.controls.get(self.focus or "")
        return focused.presses.get(key, focused.id) if focused else None

    def control_at(self, x: float, y: float) -> Control | None:
        if self.cover and self.cover.holds(x, y):
            return None
        return next((c for c in self.controls.values() if c.pointer and c.rect.holds(x, y)), None)

    def dismissal_at(self, x: float, y: float) -> Action | None:
        """What a click here does in place of pressing anything."""
        if self.on_click_away and not self.on_click_away[0].holds(x, y):
            return self.on_click_away[1]
        return self.skip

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
        if self.heard:
            self.describe("", taken, words_of(line))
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
        baseline = rect.cy + max(span.size for span in line) * (BASELINE - 0.5)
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
            if self.heard:
                place_of = rect._replace(y=y, h=sum(map(height_of, block)))
                self.describe("", place_of, words_of(_as_line(paragraph)))
            for line in block:
                if y + height_of(line) > rect.bottom + 0.01:
                    self.misfits.append(words_of(line))
                    return
                self._line(Rect(rect.x, y, rect.w, height_of(line)), (line,), align)
                y += height_of(line)
            y += gap
