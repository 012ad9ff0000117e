"""An evening's summary: its champion, each game's winner, and its best moment."""

from collections.abc import Callable
from pathlib import Path

from lantern.phrases import Text, full_stop, sentences, tr
from lantern.storage import copies, folders
from lantern.storage.evenings import StoredEvening
from lantern.storage.problems import FileError, FileProblem
from lantern.ui.drawing.abridging import abridgements
from lantern.ui.drawing.controls import Key
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.show import FRAME
from lantern.ui.views.base import View, ViewContext
from lantern.ui.views.evening.parts import best_moment, game_rows, standings
from lantern.ui.views.evening.picture import as_png, picture_frame
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.celebration import BURST
from lantern.ui.widgets.headline import draw_headline
from lantern.ui.widgets.labels import draw_label, split_row
from lantern.ui.widgets.page import spacing
from lantern.ui.widgets.podium import draw_podium, rows_under
from lantern.ui.widgets.question import BACK
from lantern.ui.widgets.scroller import Scroller
from lantern.ui.widgets.story import Tile, draw_column
from lantern.ui.wording import evening as words
from lantern.ui.wording import keys
from lantern.ui.wording.finals import MENU

_MOST_PLAYERS = 9
_SAVE = tr("Save as a picture")


class EveningView(View):
    title = words.TITLE
    default_focus = "save"

    def __init__(
        self,
        context: ViewContext,
        evening: StoredEvening,
        *,
        saved: Callable[[Path | FileProblem], None],
        has_just_ended: bool = False,
    ) -> None:
        super().__init__(context)
        self.evening, self._saved, self._has_just_ended = evening, saved, has_just_ended
        self._opened_at, self._scroller = self.window.now(), Scroller()

    @property
    def summary(self) -> str:
        return sentences(words.champions(self.evening, self.evening.me)[0], self._line)

    @property
    def _line(self) -> Text:
        score = words.score(self.evening, self.evening.me)
        if self._has_just_ended:
            return sentences(tr("That’s the evening."), score)
        return sentences(full_stop(words.date(self.evening)), score)

    def update(self, now: float) -> float | None:
        return now + FRAME if self._burst(now) < 1 else None

    def _burst(self, now: float) -> float:
        if self.settings.reduced_motion or not self._has_just_ended:
            return 1
        return min(1, (now - self._opened_at + FRAME) / BURST)

    def draw(self, frame: Frame) -> None:
        evening, theme, gap = self.evening, frame.theme, spacing(frame)
        wide, portrait = frame.layout is LayoutKind.WIDE, frame.layout is LayoutKind.PORTRAIT
        room = (
            frame.rect.inset(16).at_most(1080, 700)
            if wide
            else frame.rect.inset(6).at_most(760, 820)
        )
        headline, body = room.cut_top(56 if wide else 42 if portrait else 32, gap)
        line, body = body.cut_top(36 if wide or portrait else 20, gap)
        actions, body = body.cut_bottom(52 if wide else 48 if portrait else 38, 2 * gap)
        self._draw_actions(frame, actions.at_most(520, actions.h))
        draw_headline(frame, headline, words.champions(evening, evening.me), cheered=True)
        style = strong("", theme.text, 20 if wide else 14)
        draw_label(frame, line, *abridgements(self._line, style))
        places, pillars = standings(evening, evening.me, _MOST_PLAYERS)
        if portrait:
            stage, column = body.cut_top(body.h * 0.42 + 20 * rows_under(len(places), pillars), gap)
        else:
            stage, column = body.columns((54, 46), 3 * gap)
        draw_podium(frame, stage, places, self._burst(frame.now), pillars)
        games = game_rows(evening, evening.games, evening.me, 42 if wide else 26)
        tiles: list[Tile] = [*best_moment(evening, evening.me), *games]
        draw_column(frame, column, tiles, self._scroller, is_news=True)

    def _draw_actions(self, frame: Frame, row: Rect) -> None:
        way_out = MENU if self._has_just_ended else BACK
        save, back = split_row(row, (_SAVE, way_out), 8, (3, 2))
        button(frame, "save", save, _SAVE, self._save, hint=Key.ENTER, look=frame.theme.primary)
        button(frame, "back", back, way_out, self.close, hint=keys.ESCAPE)
        frame.input.keys[Key.ESCAPE] = self.close

    def _save(self) -> None:
        # No player's name goes into a file's, where it could mean something to the system.
        name = f"triad-lantern_evening_{self.evening.began.astimezone():%Y-%m-%d}.png"
        try:
            self._saved(copies.save(name, as_png(self.window.ctx, picture_frame(self.evening))))
        except OSError as error:
            self._saved(FileProblem(FileError.COPY_NOT_SAVED, folders.downloads(), error))
