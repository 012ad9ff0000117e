"""What is said aloud: each piece of news once, as it is first shown, and the answers to keys."""

from collections import deque
from collections.abc import Hashable, Sequence

from lantern.phrases import sentences, series
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.speech import Page
from lantern.ui.drawing.text import height_of, strong, width_of, wrap

_CAPTION, _OVER_NEWS = 8, 1
"""Seconds for which an answer stays on screen, and for which it may then hide any news."""
_LETTERS_A_SECOND = 14
"""A slow voice. No system tells when a reader has finished speaking."""
_MARGIN = 14


class Announcer:
    """All views share one, so that news is not said again when a dialog opens over it."""

    def __init__(self) -> None:
        self.last = ""
        """The latest news."""
        self._known: set[Hashable] = set()
        self._page, self._was_heard = Page(), False
        self._answers: list[str] = []
        self._caption: Sequence[str] = ()
        self._caption_until = self._speaks_until = 0.0
        self._mentioned = deque[Hashable](maxlen=8)
        """The last few asides, which a show or a dialog may hide for a while."""

    def say(self, text: str) -> None:
        """With the next frame."""
        self._answers.append(text)

    def show_and_say(self, lines: Sequence[str], now: float) -> None:
        self._caption, self._caption_until = lines, now + _CAPTION
        self.say(sentences(*lines))

    def dismiss(self) -> None:
        self._caption_until = 0

    def due(self, frame: Frame) -> str:
        """What to say as this frame is shown. A reader that has just come hears all of its news."""
        if frame.speech.reader_attached and not self._was_heard:
            self._known.clear()
        fresh = sentences(
            *(text for key, text in frame.speech.news.items() if key not in self._known)
        )
        news = series(filter(None, (*self._turn_to(frame.speech.page), fresh)))
        self._known, self._was_heard = set(frame.speech.news), frame.speech.reader_attached
        if news:
            self.last = news
        if news and self._caption_until > frame.now + _OVER_NEWS:
            self._caption_until = frame.now + _OVER_NEWS
            frame.changes_at = min(frame.changes_at, self._caption_until)
        answers, self._answers = self._answers, []
        said = sentences(news, *answers) or self._aside(frame)
        if said:
            seconds = len(said) / _LETTERS_A_SECOND
            self._speaks_until = min(max(self._speaks_until, frame.now), frame.now + 6) + seconds
        if frame.speech.reader_attached and frame.speech.asides.keys() - set(self._mentioned):
            frame.changes_at = min(frame.changes_at, self._speaks_until)
        return said

    def _aside(self, frame: Frame) -> str:
        """One at a time, so that news never waits behind more than one."""
        asides = frame.speech.asides
        key = next((key for key in asides if key not in self._mentioned), None)
        if key is None or frame.now < self._speaks_until:
            return ""
        self._mentioned.append(key)
        return asides[key]

    def _turn_to(self, page: Page) -> list[str]:
        """What has changed in a view's title and summary. A reader introduces a new view itself."""
        before, self._page = self._page, page
        if page.id != before.id:
            self.last = page.summary or self.last
            return []
        pairs = (page.title, before.title), (page.summary, before.summary)
        return [now for now, was in pairs if now != was]

    def draw_caption(self, frame: Frame) -> None:
        """In the middle, which at a table leaves the clock and the buttons in view."""
        if frame.now >= self._caption_until:
            return
        frame.changes_at = min(frame.changes_at, self._caption_until)
        theme, room = frame.theme, frame.rect.inset(10).at_most(620, frame.rect.h).inset(_MARGIN)
        for size in (22, 18, 14):
            words = [strong(text, theme.text, size) for text in self._caption]
            lines = [line for span in words for line in wrap((span,), room.w)]
            if (height := sum(map(height_of, lines))) <= room.h * 0.4:
                break
        place = room.at_most(max(map(width_of, lines)) + 2, height + 1)
        frame.input.cover = panel = place.inset(-_MARGIN)
        frame.glow(panel, theme.shadow, 20, 20)
        frame.surface(panel, theme.sheet._replace(edge=theme.text), 12, 1.5)
        frame.paragraphs(place._replace(w=room.w), words)
