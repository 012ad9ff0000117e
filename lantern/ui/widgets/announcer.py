"""What is said aloud: each piece of news once, as it is first shown, and the answers to keys."""

from collections.abc import Hashable

from lantern.phrases import sentences, series
from lantern.ui.drawing.frame import CENTRE, Frame, Page
from lantern.ui.drawing.text import height_of, strong, width_of, wrap

CAPTION_SECONDS = 8
_MARGIN = 14


class Announcer:
    """All views share one, so that news is not said again when a dialog opens over it."""

    def __init__(self) -> None:
        self.last = ""
        """The latest news."""
        self._known: set[Hashable] = set()
        self._page, self._was_heard = Page(), False
        self._answers: list[str] = []
        self._caption, self._caption_until = "", 0.0

    def say(self, text: str) -> None:
        """With the next frame."""
        self._answers.append(text)

    def show_and_say(self, text: str, now: float) -> None:
        self._caption, self._caption_until = text, now + CAPTION_SECONDS
        self.say(text)

    def dismiss(self) -> bool:
        """Take the caption away. True if there was one, which a click must not go through."""
        shown, self._caption = bool(self._caption), ""
        return shown

    def due(self, frame: Frame) -> str:
        """What to say as this frame is shown. A reader that has just come hears all of its news."""
        if frame.heard and not self._was_heard:
            self._known.clear()
        fresh = [text for key, text in frame.news.items() if key not in self._known]
        if frame.now >= self._caption_until:
            self.dismiss()
        page, before = frame.page, self._page
        self._known, self._page, self._was_heard = set(frame.news), page, frame.heard
        if page.id != before.id:
            self.last = page.summary or self.last  # A reader introduces a new view by itself.
        elif changed := [now for now, was in zip(page[2:], before[2:], strict=True) if now != was]:
            fresh.insert(0, series(filter(None, changed)))
        if any(fresh):
            self.last = sentences(*fresh)
            # A caption would hide the news.
            self._caption_until = min(self._caption_until, frame.now + CAPTION_SECONDS / 4)
        answers, self._answers = self._answers, []
        return sentences(*fresh, *answers)

    def draw_caption(self, frame: Frame) -> None:
        """In the middle, which at a table leaves the clock and the buttons in view."""
        if not self._caption or frame.now >= self._caption_until:
            return
        frame.changes_at = min(frame.changes_at, self._caption_until)
        theme, room = frame.theme, frame.rect.inset(10).at_most(620, frame.rect.h).inset(_MARGIN)
        for size in (22, 18, 14):
            words = strong(self._caption, theme.text, size)
            lines = wrap((words,), room.w)
            if (height := sum(map(height_of, lines))) <= room.h / 3:
                break
        place = room.at_most(max(map(width_of, lines)) + 2, height + 1)
        panel = place.inset(-_MARGIN)
        frame.glow(panel, theme.shadow, 20, 20)
        frame.surface(panel, theme.sheet._replace(edge=theme.text), 12, 1.5)
        frame.paragraphs(room.at_most(room.w, place.h), [words], align=CENTRE)
