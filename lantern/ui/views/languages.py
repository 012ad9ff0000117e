"""The list of languages. A choice takes effect at once, and the list stays open to undo it."""

from functools import partial

from lantern.phrases import tr
from lantern.ui.drawing.controls import Control, Role, State
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import Span, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.language import lacks_font
from lantern.ui.language.choice import NAMES, code_for
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import button_face
from lantern.ui.widgets.language_name import language_name
from lantern.ui.widgets.page import page, spacing
from lantern.ui.wording.languages import SYSTEM, UNCHECKED, font_advice


class LanguagesView(View):
    title = tr("Language")
    outlasts_game = True

    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self.focus = self.default_focus = _control_id(self._chosen)

    @property
    def _chosen(self) -> str:
        return self.settings.language and code_for(self.settings.language)

    def draw(self, frame: Frame) -> None:
        tall = frame.layout is LayoutKind.PORTRAIT
        body = page(frame, self.title, self.close, size=(640, 520 if tall else 370))
        about, entries = body.inset(3, 2).cut_bottom(54 if tall else 38, spacing(frame))
        settings = ("", *NAMES)
        places = entries.grid(len(settings), 1 if tall else 2, spacing(frame) + 2)
        for setting, place in zip(settings, places, strict=True):
            self._draw_entry(frame, place, setting)
        frame.paragraphs(about, [Span(UNCHECKED, frame.theme.quiet)])

    def _draw_entry(self, frame: Frame, rect: Rect, setting: str) -> None:
        code, chosen = code_for(setting), setting == self._chosen
        look = frame.theme.chosen if chosen else frame.theme.button
        heading = language_name(code, look.ink, 18)
        detail = Span(font_advice(code) if lacks_font(code) else "", look.soft_ink)
        if not setting:
            heading, detail = strong(SYSTEM, look.ink, 18), language_name(code, look.soft_ink, 14)
        choose = partial(self.store.change, language=setting)
        state = State(chosen=chosen, value=detail.text)
        id_, name = _control_id(setting), heading.text
        control = Control(id_, Role.RADIO_BUTTON, name, rect, choose, state, group=self.title)
        button_face(frame, control, look)
        tick, words = rect.inset(14, 0).cut_right(16, 6)
        if chosen:
            frame.marks.append(Icon(tick.centred(16, 16), Symbol.TICK, look.ink))
        upper, lower = words.centred(words.w, 42).rows((4, 3))
        frame.text(upper if detail.text else words, heading, heading._replace(size=16))
        frame.text(lower, detail)


def _control_id(setting: str) -> str:
    return f"language-{setting or 'system'}"
