"""Signing in, which is only choosing a name."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from lantern.protocol.names import NAME_LIMIT, tidy_name
from lantern.ui.kit.frame import Frame
from lantern.ui.kit.text import Span
from lantern.ui.kit.viewport import Form
from lantern.ui.screen import Screen
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.field import Field
from lantern.ui.widgets.page import page

if TYPE_CHECKING:
    from lantern.ui.app import App

_ABOUT = (
    "The others at your table see this name. There is no account: your name and a signing key "
    "stay on this computer."
)


class NamePage(Screen):
    focus = "name"

    def __init__(self, app: "App", then: Callable[[], None] | None) -> None:
        super().__init__(app)
        self._then = then
        self.field = Field(app.desk, NAME_LIMIT, app.settings.name)

    def _save(self) -> None:
        self.app.change(name=tidy_name(self.field.text))
        self.close()
        if self._then:
            self._then()

    def draw(self, frame: Frame) -> None:
        theme, size = frame.theme, (520, 290 if frame.form is Form.WIDE else 250)
        body = page(frame, "Your name", self.close, size=size, note=self.app.live_note(frame.now))
        row, body = body.inset(3).cut_bottom(48, 12)
        entry, about = body.cut_bottom(48, 6)
        frame.paragraphs(about, *([Span(_ABOUT, theme.quiet, size)] for size in (16, 14)))
        self.field.draw(frame, "name", entry, "Type a name", submit="save")
        paste, save = row.columns((1, 2), 8)
        button(frame, "paste", paste, "Paste", self.field.paste_over, step=False)
        button(
            frame,
            "save",
            save,
            "Continue" if self._then else "Save",
            self._save,
            hint="Enter",
            look=theme.primary,
            enabled=bool(tidy_name(self.field.text)),
        )
