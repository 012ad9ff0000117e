"""The first screen."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lantern.phrases import tr, trc
from lantern.storage import background, folders
from lantern.ui.drawing.controls import Action, Control, Role, State
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import Span, bold
from lantern.ui.drawing.theme import Surface
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.banner import draw_banner
from lantern.ui.widgets.buttons import button, button_face
from lantern.ui.widgets.labels import width_for

if TYPE_CHECKING:  # The launch must not wait for what checks a game.
    from lantern.play.solo_record import SoloRecord

_SETTLING = 0.2
"""Seconds for which the menu is on screen before it looks the record up."""
_MOTTO = tr("Sic Bo for free, fictional points")
_WAYS = {
    "solo": (tr("Play solo"), tr("Five rounds, at your own pace")),
    "host": (tr("Host a table"), tr("For 2 to 8 people on this network")),
    "join": (tr("Join a table"), tr("Find one here, or use its code")),
}


def _draw_way(frame: Frame, control: Control, look: Surface) -> None:
    surface, size = button_face(frame, control, look), 22 if frame.layout is LayoutKind.WIDE else 19
    arrow, words = control.rect.inset(18, 0).cut_right(18)
    upper, lower = words.centred(words.w, size + 24).cut_top(size + 5)
    frame.text(upper, bold(control.name, surface.ink, size))
    frame.text(lower, Span(control.state.value, surface.soft_ink))
    frame.marks.append(Icon(arrow.centred(18, 18), Symbol.RIGHT, surface.soft_ink))


class MenuView(View):
    title = "Triad Lantern"
    default_focus = "solo"

    def __init__(
        self,
        context: ViewContext,
        *,
        solo: Action,
        host: Action,
        join: Action,
        history: Action,
        settings: Action,
        record: Callable[["SoloRecord"], None],
    ) -> None:
        super().__init__(context)
        self._ways = {"solo": solo, "host": host, "join": join}
        self._history, self._settings = history, settings
        self._show_record = record
        self._record: SoloRecord | None = None
        self._look_at: float | None = None

    def on_show_view(self) -> None:
        super().on_show_view()
        self._look_at = self.window.now() + _SETTLING if folders.transcripts().is_dir() else None

    def update(self, now: float) -> float | None:
        if self.is_covered or self._look_at is None:
            return None
        if now < self._look_at:
            return self._look_at
        self._look_at = None
        background.start("solo record", self._look_up)
        return None

    def _look_up(self) -> None:
        """On a thread of its own, which also does the importing."""
        from lantern.play import solo_record

        self._record = solo_record.work_out()
        self.window.wake()

    def draw(self, frame: Frame) -> None:
        theme, wide = frame.theme, frame.layout is LayoutKind.WIDE
        if frame.layout is LayoutKind.PORTRAIT:
            actions, art = frame.rect.inset(14).at_most(460, 720).cut_bottom(322, 12)
        else:
            room, gap = frame.rect.inset(16).at_most(1140, 520), 40 if wide else 14
            needed = max(Span(caption, 0).width for _, caption in _WAYS.values()) + 55
            actions, art = room.cut_right(max(needed, (room.w - gap) * 0.42), gap)
            actions = actions.at_most(400, 380 if wide else 322)
        banner = draw_banner(frame, art.cut_bottom(80)[1])
        mottoes = (Span(_MOTTO, theme.quiet, size) for size in ((20, 16) if wide else (16, 14)))
        frame.text(Rect(art.x, banner.bottom + 2, art.w, 26), *mottoes, align=CENTRE)
        self._draw_actions(frame, actions)
        self._draw_best(frame, Rect(art.x, banner.bottom + 34, art.w, frame.viewport.target))

    def _draw_best(self, frame: Frame, row: Rect) -> None:
        """Its room is always kept, so that nothing moves when History has been read."""
        if (record := self._record) and record.best is not None:
            label = trc(
                "the highest final points in solo", "Your best: {points}", points=record.best
            )
            place = row.at_most(width_for(label, 0) + 90, row.h)
            button(frame, "record", place, label, partial(self._show_record, record))
            star, arrow = place.inset(12, 0).cut_left(16)[0], place.inset(12, 0).cut_right(14)[0]
            frame.marks.append(Icon(star.centred(16, 16), Symbol.STAR, frame.theme.gold))
            frame.marks.append(Icon(arrow.centred(14, 14), Symbol.RIGHT, frame.theme.quiet))

    def _draw_actions(self, frame: Frame, rect: Rect) -> None:
        theme = frame.theme
        others, ways = rect.cut_bottom(102, 16)
        for (id_, action), place in zip(self._ways.items(), ways.rows(3, 9), strict=True):
            label, caption = _WAYS[id_]
            control = Control(id_, Role.BUTTON, label, place, action, State(value=caption), True)
            _draw_way(frame, control, theme.primary if id_ == self.default_focus else theme.jade)
        rest = (
            ("history", trc("past games", "History"), self._history),
            ("settings", tr("Settings"), self._settings),
            ("help", tr("Help"), self.navigator.toggle_help),
            ("quit", trc("button: close the program", "Quit"), self.window.quit),
        )
        for (id_, label, action), place in zip(rest, others.grid(4, 2, 8), strict=True):
            button(frame, id_, place, label, action)
        # It leads someone who can't read this language to the list of others.
        globe = frame.input.controls["settings"].rect.cut_left(36)[0].centred(16, 16)
        frame.marks.append(Icon(globe, Symbol.GLOBE, theme.button.soft_ink))
