"""What is said aloud: each piece of news once, as it is first shown, and the answers to keys."""

from collections.abc import Hashable

from lantern.phrases import sentences
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.text import height_of, strong, width_of, wrap

CAPTION_SECONDS = 8
_MARGIN = 14


class Announcer:
    """All views share one, so that news is not said again when a dialog opens over it."""

    def __init__(self) -> None:
        self.last = ""
        """The latest news."""
        self._known: set[Hashable] = set()
        self._was_heard = False
        self._answers: list[str] = []
        self._caption, self._caption_until = "", 0.0

    def say(self, text: str) -> None:
        """With the next frame."""
        self._answers.append(text)

    def show_and_say(self, text: str, now: float) -> None:
        self._caption, self._caption_until = text, now + CAPTION_SECONDS
        self.say(text)

    def dismiss(self) -> None:
        self._caption = ""

    def due(self, frame: Frame) -> str:
        """What to say as this frame is shown. A reader that has just come hears all of its news."""
        if frame.heard and not self._was_heard:
            self._known.clear()
        fresh = [text for key, text in frame.news.items() if key not in self._known]
        self._known, self._was_heard = set(frame.news), frame.heard
        if fresh:
            self.last = sentences(*fresh)
            # It would hide the news.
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
