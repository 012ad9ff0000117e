"""The reactions to choose from, over a table that stays in view."""

from functools import partial

from lantern.protocol.reactions import Reaction
from lantern.ui.drawing.controls import Control, Role, State
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon
from lantern.ui.drawing.text import strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.reacting import Reacting
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import button_face
from lantern.ui.widgets.labels import draw_label
from lantern.ui.widgets.page import page
from lantern.ui.wording.reactions import NUDGE, REACT, WORDS

_SIZES = {
    LayoutKind.WIDE: (480, 280),
    LayoutKind.LANDSCAPE: (440, 240),
    LayoutKind.PORTRAIT: (440, 290),
}


class ReactionsView(View):
    title = REACT
    default_focus = Reaction.GOOD_LUCK.value
    opaque = False

    def __init__(self, context: ViewContext, reacting: Reacting) -> None:
        super().__init__(context)
        self._reacting = reacting

    def _send(self, reaction: Reaction) -> None:
        self.close()
        self._reacting.send(reaction)

    def draw(self, frame: Frame) -> None:
        body = page(frame, self.title, self.close, size=_SIZES[frame.layout])
        for reaction, place in zip(Reaction, body.inset(3).grid(len(Reaction), 3, 6), strict=True):
            self._draw_choice(frame, place, reaction)

    def _draw_choice(self, frame: Frame, rect: Rect, reaction: Reaction) -> None:
        label = NUDGE if reaction is Reaction.NUDGE else WORDS[reaction]
        send, state = partial(self._send, reaction), State(self._reacting.fits(reaction))
        armed_at = self._reacting.allowed_at(reaction)
        control = Control(reaction.value, Role.BUTTON, label, rect, send, state, True, armed_at)
        ink = button_face(frame, control).ink
        words, picture = rect.inset(3, 4).cut_bottom(min(38, rect.h * 0.45))
        side = min(picture.h - 2, 36)
        frame.marks.append(Icon(picture.centred(side, side), reaction, ink))
        draw_label(frame, words, strong(label, ink, 16), strong(label, ink))
