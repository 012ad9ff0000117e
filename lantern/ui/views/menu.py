"""The first screen."""

from lantern.phrases import tr, trc
from lantern.ui.drawing.controls import Action, Control, Key, Role, State
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import Span, bold
from lantern.ui.drawing.theme import Surface
from lantern.ui.drawing.viewport import Form
from lantern.ui.views.base import View
from lantern.ui.views.shell import Shell
from lantern.ui.widgets.banner import draw_banner
from lantern.ui.widgets.buttons import button, pad


class MenuView(View):
    title = "Triad Lantern"
    home = "solo"

    def __init__(
        self,
        shell: Shell,
        *,
        solo: Action,
        host: Action,
        join: Action,
        history: Action,
        settings: Action,
    ) -> None:
        super().__init__(shell)
        self._solo, self._host, self._join = solo, host, join
        self._history, self._settings = history, settings

    def draw(self, frame: Frame) -> None:
        theme, wide = frame.theme, frame.form is Form.WIDE
        if frame.form is Form.PORTRAIT:
            actions, art = frame.rect.inset(14).at_most(460, 720).cut_bottom(322, 12)
        else:
            art, actions = (
                frame.rect.inset(16).at_most(1140, 520).columns((58, 42), 40 if wide else 14)
            )
            actions = actions.at_most(400, 380 if wide else 322)
        banner = draw_banner(frame, art.cut_bottom(30)[1])
        motto = Span(tr("Sic Bo for free, fictional points"), theme.quiet, 20 if wide else 16)
        frame.text(Rect(art.x, banner.bottom + 2, art.w, 26), motto, align=CENTRE)
        self._draw_actions(frame, actions)

    def _draw_actions(self, frame: Frame, rect: Rect) -> None:
        theme = frame.theme
        size = 22 if frame.form is Form.WIDE else 19
        others, ways = rect.cut_bottom(102, 16)
        entries: tuple[tuple[str, str, str, Action, Surface], ...] = (
            (
                "solo",
                tr("Play solo"),
                tr("Five rounds, at your own pace"),
                self._solo,
                theme.primary,
            ),
            (
                "host",
                tr("Host a table"),
                tr("For 2 to 8 people on this network"),
                self._host,
                theme.jade,
            ),
            (
                "join",
                tr("Join a table"),
                tr("Find one here, or use its code"),
                self._join,
                theme.jade,
            ),
        )
        for (id_, label, caption, action, look), place in zip(
            entries, ways.rows(3, 9), strict=True
        ):
            control = Control(id_, Role.BUTTON, label, place, action, State(value=caption), True)
            surface = pad(frame, control, look)
            arrow, words = place.inset(18, 0).cut_right(18)
            upper, lower = words.centred(words.w, size + 24).cut_top(size + 5)
            frame.text(upper, bold(label, surface.ink, size))
            frame.text(lower, Span(caption, surface.soft_ink))
            frame.marks.append(Icon(arrow.centred(18, 18), Symbol.RIGHT, surface.soft_ink))
        rest = (
            ("history", trc("past games", "History"), "", self._history),
            ("settings", tr("Settings"), "", self._settings),
            ("help", tr("Help"), "F1", frame.shortcuts[Key.HELP]),
            ("quit", trc("button: close the program", "Quit"), "", self.window.quit),
        )
        for (id_, label, hint, action), place in zip(rest, others.grid(4, 2, 8), strict=True):
            button(frame, id_, place, label, action, hint=hint)
        # It leads someone who can't read this language to the list of others.
        globe = frame.controls["settings"].rect.cut_left(36)[0].centred(16, 16)
        frame.marks.append(Icon(globe, Symbol.GLOBE, theme.button.soft_ink))
