"""Signing in, which is only choosing a name."""

from lantern.phrases import tr
from lantern.protocol.names import NAME_LIMIT, tidy_name
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.text import Span
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.field import Field
from lantern.ui.widgets.page import page

_ABOUT = tr(
    "The others at your table see this name. There is no account: your name and a signing key "
    "stay on this computer."
)


class NameView(View):
    title = tr("Your name")
    summary = _ABOUT
    default_focus = "name"
    outlasts_game = True

    def __init__(self, context: ViewContext, then: Action | None) -> None:
        super().__init__(context)
        self._then = then
        self.field = Field(self.window, NAME_LIMIT, self.settings.name)

    def _save(self) -> None:
        self.store.change(name=tidy_name(self.field.text))
        self.close()
        if self._then:
            self._then()

    def draw(self, frame: Frame) -> None:
        theme, size = frame.theme, (520, 290 if frame.layout is LayoutKind.WIDE else 250)
        body = page(frame, self.title, self.close, size=size)
        row, body = body.inset(3).cut_bottom(48, 12)
        entry, about = body.cut_bottom(48, 6)
        frame.paragraphs(about, *([Span(_ABOUT, theme.quiet, size)] for size in (16, 14)))
        self.field.draw(frame, "name", entry, tr("Type a name"), submit="save")
        paste, save = row.columns((1, 2), 8)
        button(frame, "paste", paste, tr("Paste"), self.field.paste_over, advances=False)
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
