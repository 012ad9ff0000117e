"""The first screen."""

from lantern.ui.kit.controls import Action, Control
from lantern.ui.kit.frame import CENTRE, Frame
from lantern.ui.kit.geometry import Rect
from lantern.ui.kit.marks import Icon, Symbol
from lantern.ui.kit.text import Span, bold
from lantern.ui.kit.theme import Surface
from lantern.ui.kit.viewport import Form
from lantern.ui.screen import Screen
from lantern.ui.widgets.banner import draw_banner
from lantern.ui.widgets.buttons import button, pad


class Menu(Screen):
    focus = "solo"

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
        motto = Span("Sic Bo for free, fictional points", theme.quiet, 20 if wide else 16)
        frame.text(Rect(art.x, banner.bottom + 2, art.w, 26), motto, align=CENTRE)
        self._draw_actions(frame, actions)

    def _draw_actions(self, frame: Frame, rect: Rect) -> None:
        theme, go = frame.theme, self.app.go
        size = 22 if frame.form is Form.WIDE else 19
        others, ways = rect.cut_bottom(102, 16)
        entries: tuple[tuple[str, str, str, Action, Surface], ...] = (
            ("solo", "Play solo", "Five rounds, at your own pace", go.solo, theme.primary),
            ("host", "Host a table", "For 2 to 8 people on this network", go.host, theme.jade),
            ("join", "Join a table", "Find one here, or use its code", go.join, theme.jade),
        )
        for (name, label, caption, action, look), place in zip(
            entries, ways.rows(3, 9), strict=True
        ):
            surface = pad(frame, Control(name, place, action, step=True), look)
            arrow, words = place.inset(18, 0).cut_right(18)
            upper, lower = words.centred(words.w, size + 24).cut_top(size + 5)
            frame.text(upper, bold(label, surface.ink, size))
            frame.text(lower, Span(caption, surface.soft_ink))
            frame.marks.append(Icon(arrow.centred(18, 18), Symbol.RIGHT, surface.soft_ink))
        rest = (
            ("History", "", go.history),
            ("Settings", "", go.settings),
            ("Help", "F1", go.help),
            ("Quit", "", self.app.desk.quit),
        )
        for (label, hint, action), place in zip(rest, others.grid(4, 2, 8), strict=True):
            button(frame, label.lower(), place, label, action, hint=hint)
