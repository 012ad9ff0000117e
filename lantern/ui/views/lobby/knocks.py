"""Those who knock. Each stands in a free seat, and is admitted by a press on their name."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

from lantern.phrases import Text, tr, trc
from lantern.play.status import Lobby
from lantern.protocol.labels import seat_label, shown_name
from lantern.protocol.snapshot import Player
from lantern.ui.drawing.controls import Control, Role
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.views.base import View, ViewContext
from lantern.ui.views.lobby.seats import badge_if_needed
from lantern.ui.widgets.buttons import button_face
from lantern.ui.widgets.page import page

DECLINE = trc("button: turn a player away", "Decline")
_ADMIT = trc("button: let a player join", "Admit")
_ROW = 58


class Answers(NamedTuple):
    """What the host can do about a knock."""

    admit: Callable[[Player], None]
    decline: Callable[[Player], None]


class KnocksView(View):
    """All of them, for when there are more than free seats."""

    # Translators: over a list of the players who ask to join.
    title = tr("At the door")
    opaque = False

    def __init__(self, context: ViewContext, lobby: Callable[[], Lobby], answers: Answers) -> None:
        super().__init__(context)
        self._lobby, self._answers = lobby, answers

    def update(self, now: float) -> float | None:
        if not self._lobby().knocks:
            self.close()
        return None

    def draw(self, frame: Frame) -> None:
        lobby = self._lobby()
        count = len(lobby.knocks)
        across = 3 if frame.layout is LayoutKind.LANDSCAPE else 2
        height = _ROW * ceil(count / across) + (104 if frame.layout is LayoutKind.WIDE else 72)
        body = page(frame, self.title, self.close, size=(700, height))
        for number, place in enumerate(body.grid(count, across, 5) if count else ()):
            draw_knock(frame, place, lobby, number, self._answers)


def knock_news(lobby: Lobby, number: int) -> Text:
    who = _label(lobby, number)
    if lobby.knocks[number].key in lobby.cheats:
        return tr("{who} is knocking, and cheated here before.", who=who)
    return tr("{who} is knocking.", who=who)


def draw_knock(frame: Frame, rect: Rect, lobby: Lobby, number: int, answers: Answers) -> None:
    theme, guest, who = frame.theme, lobby.knocks[number], _label(lobby, number)
    is_cheat, roomy = guest.key in lobby.cheats, rect.w > 230
    cross, main = rect.cut_right(28 if frame.layout is LayoutKind.LANDSCAPE else 44, 3)
    yes, no = tr("Admit {who}", who=who), tr("Decline {who}", who=who)
    admit, decline = partial(answers.admit, guest), partial(answers.decline, guest)
    control = Control(f"admit-{guest.key}", Role.BUTTON, yes, main, admit, advances=True)
    look = button_face(frame, control, None if is_cheat else theme.jade)
    upper, lower = main.inset(12 if roomy else 6, 0).at_most(main.w, 46 if roomy else 40).rows(2)
    everyone, place = (*lobby.players, *lobby.knocks), len(lobby.seats) + number
    name = bold(shown_name(everyone, place), look.ink, 18 if roomy else 14)
    frame.name(upper, name, Span(badge_if_needed(everyone, place), look.soft_ink))
    if is_cheat:
        # Translators: under the name of a player who asks to join. The last is for least room.
        wordings = (
            tr("is knocking, and cheated here before"),
            tr("cheated here before"),
            tr("cheated"),
        )
        frame.text(lower, *(strong(text, theme.bad) for text in wordings))
    else:
        # Translators: under the name of a player who asks to join, on the button that admits them.
        both = tr("is knocking · {admit}", admit=_ADMIT)
        frame.text(lower, strong(both, look.soft_ink), strong(_ADMIT, look.soft_ink))
    control = Control(f"decline-{guest.key}", Role.BUTTON, no, cross, decline, advances=True)
    frame.marks.append(Icon(cross.centred(16, 16), Symbol.CROSS, button_face(frame, control).ink))


def _label(lobby: Lobby, number: int) -> Text:
    return seat_label((*lobby.players, *lobby.knocks), len(lobby.seats) + number)
