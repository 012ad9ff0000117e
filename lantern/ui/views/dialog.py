"""A short question or notice, over the view beneath."""

from functools import partial

from lantern.ui.drawing.controls import Key
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.text import Span, serif
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.labels import height_for, split_row, width_for
from lantern.ui.widgets.page import draw_notice_strip, notice_height, sheet
from lantern.ui.widgets.question import Choice, Question
from lantern.ui.wording import keys


class DialogView(View):
    opaque = False

    def __init__(self, context: ViewContext, question: Question) -> None:
        super().__init__(context)
        self._title, self._text, self._choices = question

    @property
    def title(self) -> str:
        return self._title

    @property
    def summary(self) -> str:
        return self._text

    def _choose(self, choice: Choice) -> None:
        if not choice.stays:
            self.close()
        if choice.action:
            choice.action()

    def draw(self, frame: Frame) -> None:
        theme, wide = frame.theme, frame.layout is LayoutKind.WIDE
        room = frame.rect.inset(10).at_most(520, 600)
        margin = 24 if wide else 16
        width = room.w - 2 * margin
        text = Span(self._text, theme.text, 16 if len(self._text) < 300 else 14)
        note = frame.live_notice
        heading = serif(self.title, theme.text, 24)
        if heading.width > width - 27:
            heading = heading._replace(size=19)
        head = max(32, height_for(heading, width - 26))
        height = height_for(text, width) + head + 74 + 2 * margin
        panel = room.at_most(room.w, height + (notice_height(note, width) + 6 if note else 0))
        sheet(frame, panel)
        title, body = panel.inset(margin).cut_top(head, 8)
        row, body = body.cut_bottom(48, 16)
        frame.mute_sign, title = title.cut_right(24, 2)
        frame.paragraphs(title, [heading])
        frame.paragraphs(draw_notice_strip(frame, body, note) if note else body, [text], place=0)
        labels = [choice.label for choice in self._choices]
        wanted = sum(width_for(label, 162) + 8 for label in labels)
        places = split_row(row.cut_right(min(row.w, wanted))[0], labels, 8)
        for choice, place in zip(self._choices, places, strict=True):
            button(
                frame,
                choice.id,
                place,
                choice.label,
                partial(self._choose, choice),
                hint="" if choice.action else keys.ESCAPE,
                look=theme.primary if choice is self._choices[0] else None,
            )
        frame.input.keys[Key.ESCAPE] = self.close
