"""Signing in, which is only choosing a name and a look."""

from lantern.phrases import tr
from lantern.protocol.looks import Look
from lantern.protocol.names import NAME_LIMIT, tidy_name
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.text import Span
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.field import Field
from lantern.ui.widgets.labels import width_for
from lantern.ui.widgets.look_picker import draw_look_picker, draw_own_chip, picker_height
from lantern.ui.widgets.page import page

_PASTE = tr("Paste")
_ABOUT = tr(
    "The others at your table see this name. There is no account: your name and a signing key "
    "stay on this computer."
)


class NameView(View):
    title = tr("Your name and look")
    summary = _ABOUT
    default_focus = "name"
    outlasts_game = True

    def __init__(self, context: ViewContext, then: Action | None) -> None:
        super().__init__(context)
        self._then = then
        self.field = Field(self.window, NAME_LIMIT, self.settings.name)
        self._look = self.settings.look

    def _pick(self, look: Look) -> None:
        self._look = look

    def _save(self) -> None:
        self.store.change(
            name=tidy_name(self.field.text), emblem=self._look.emblem, colour=self._look.colour
        )
        self.close()
        if self._then:
            self._then()

    def draw(self, frame: Frame) -> None:
        theme, is_low = frame.theme, frame.layout is LayoutKind.LANDSCAPE
        gap, height = 6 if is_low else 12, 40 if is_low else 48
        size = (580, 500) if frame.layout is LayoutKind.WIDE else (640, 350 if is_low else 500)
        body = page(frame, self.title, self.close, size=size)
        save, body = body.inset(3).cut_bottom(height, gap)
        picker, body = body.cut_bottom(picker_height(frame), gap)
        entry, about = body.cut_bottom(height, gap / 2)
        frame.paragraphs(about, *([Span(_ABOUT, theme.quiet, size)] for size in (16, 14)))
        sign, entry = entry.cut_left(height, 8)
        paste, entry = entry.cut_right(width_for(_PASTE, 72), 6)
        draw_own_chip(frame, sign, self._look)
        self.field.draw(frame, "name", entry, tr("Type a name"), submit="save")
        button(frame, "paste", paste, _PASTE, self.field.paste_over, advances=False)
        draw_look_picker(frame, picker, self._look, self._pick)
        button(
            frame,
            "save",
            save,
            tr("Continue") if self._then else tr("Save"),
            self._save,
            hint=Key.ENTER,
            look=theme.primary,
            enabled=bool(tidy_name(self.field.text)),
        )
