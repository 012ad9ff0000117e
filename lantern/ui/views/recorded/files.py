"""Finds a transcript to open, or several to compare, among the player's files."""

import os
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from lantern.phrases import tr, trc, trn
from lantern.play.ownership import Ownership
from lantern.play.recorded_game import RecordedGame
from lantern.protocol.names import harmless
from lantern.storage import copies, folders, history
from lantern.transcript.compare import LABELS
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.views.base import View, ViewContext
from lantern.ui.views.recorded.tags import game_tag
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.fitting import page_size
from lantern.ui.widgets.item_list import Item, ItemList, row_height
from lantern.ui.widgets.labels import split_row
from lantern.ui.widgets.page import page, spacing
from lantern.ui.wording.storage import cause
from lantern.ui.wording.verdicts import headline

_LEAST_ROWS, _MOST_ROWS = 2, 7
_PATH_LINE = 22
_OPEN = trc("verb, beside a folder", "Open")


class FilesView(View):
    default_focus = "file-0"

    def __init__(
        self,
        context: ViewContext,
        take: Callable[[list[Path]], None],
        marked: Sequence[Path] | None = None,
    ) -> None:
        """With `marked`, a press marks a file for comparing. Without, it takes that one file."""
        super().__init__(context)
        self._take, self._several, self._marked = take, marked is not None, list(marked or ())
        # Loading checks every signature, which takes longer than a frame.
        self._load = cache(partial(RecordedGame.load, ownership=Ownership()))
        start = folders.downloads()
        self._enter(start if os.path.lexists(start) else start.parent)

    @property
    def title(self) -> str:
        return tr("Compare files") if self._several else tr("Open a file")

    def _enter(self, folder: Path) -> None:
        self._folder, self._list, self.focus = folder, ItemList(self), self.default_focus
        self._notice = tr("There is nothing in this folder.")
        try:
            self._folders, self._files = copies.browse(folder)
        except OSError as error:
            self._folders, self._files = [], []
            self._notice = tr("This folder can’t be listed: {cause}.", cause=cause(error))
        self._ids = [f"file-{n}" for n in range(len(self._folders) + len(self._files))]

    def _choose(self, path: Path) -> None:
        if not self._several:
            self._take([path])
        elif path in self._marked:
            self._marked.remove(path)
        elif len(self._marked) < len(LABELS):
            self._marked.append(path)

    def draw(self, frame: Frame) -> None:
        theme, gap, target = frame.theme, spacing(frame), frame.viewport.target
        places, body = self._draw_page(frame).cut_top(target, gap)
        self._draw_places(frame, places.inset(3, 0))
        where, body = body.cut_top(_PATH_LINE)
        whole, last = harmless(str(self._folder)), harmless(self._folder.name)
        fits = Span(whole, theme.quiet).width <= where.w - 8
        frame.name(where.inset(4, 0), Span(whole if fits else f"…/{last}", theme.quiet))
        if self._several:
            foot, body = body.cut_bottom(target, gap)
        if self._ids:
            self._list.draw(frame, body, self._ids, partial(self._item, frame))
        else:
            frame.speech.announce(self._notice)
            frame.paragraphs(body.inset(8), [Span(self._notice, theme.text, 16)], align=CENTRE)
        if self._several:
            ready = len(self._marked) > 1
            label = self._next_step()
            take, place = partial(self._take, list(self._marked)), foot.at_most(300, foot.h)
            button(frame, "compare", place, label, take, look=theme.primary, enabled=ready)

    def _draw_page(self, frame: Frame) -> Rect:
        """It grows downwards with the folder, so that Up stays under the pointer."""

        def size(rows: int) -> tuple[float, float]:
            return page_size(frame, _PATH_LINE + rows * row_height(frame), 1 + self._several)

        fitted = size(max(_LEAST_ROWS, min(len(self._ids), _MOST_ROWS)))
        margins = 32 if frame.layout is LayoutKind.WIDE else 8
        tallest = frame.rect.at_most(frame.rect.w, size(_MOST_ROWS)[1] + margins)
        within = tallest.cut_top(min(tallest.h, fitted[1] + margins))[0]
        return page(frame, self.title, self.close, size=fitted, within=within)

    def _next_step(self) -> str:
        if len(self._marked) > 1:
            return trn("Compare {n} file", "Compare {n} files", len(self._marked))
        # Translators: copies of one game's transcript, to compare.
        return tr("Choose another copy") if self._marked else tr("Choose two or more copies")

    def _draw_places(self, frame: Frame, row: Rect) -> None:
        places = (
            ("up", trc("small button: to the parent folder", "Up"), self._folder.parent),
            ("downloads", trc("a folder", "Downloads"), folders.downloads()),
            ("desktop", trc("a folder", "Desktop"), folders.desktop()),
            ("history", trc("past games", "History"), folders.transcripts()),
        )
        columns = split_row(row, [label for _, label, _ in places], 4, (3, 6, 5, 5))
        for (id_, label, folder), place in zip(places, columns, strict=True):
            enter, elsewhere = partial(self._enter, folder), folder != self._folder
            button(frame, id_, place, label, enter, enabled=elsewhere)

    def _item(self, frame: Frame, index: int) -> Item:
        theme = frame.theme
        if index >= len(self._files):
            folder = self._folders[index - len(self._files)]
            name, tag = harmless(folder.name or str(folder)), strong(_OPEN, theme.quiet)
            return Item(name, [tr("Folder")], tag, partial(self._enter, folder))
        path = self._files[index]
        # Reading every file in view could fetch a whole folder from the cloud.
        detail: str = tr("Not named as a transcript")
        tag = Span("", theme.quiet)
        if history.is_transcript(path.name):
            detail, tag = headline(self._load(path)), game_tag(theme, self._load(path))
        marked = path in self._marked
        if marked:
            # Translators: one of the files to compare, as in "Copy A".
            copy = tr("✓ Copy {letter}", letter=LABELS[self._marked.index(path)])
            tag = strong(copy, theme.text)
        chosen = marked if self._several else None
        return Item(harmless(path.name), [detail], tag, partial(self._choose, path), chosen=chosen)
