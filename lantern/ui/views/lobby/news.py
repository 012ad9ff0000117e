"""What the lobby has to tell, under its seats: a knock, trouble, and the games with no result."""

from collections.abc import Sequence

from lantern.phrases import tr, trc, trn
from lantern.play.status import Lobby
from lantern.protocol.labels import seat_label, shown_name
from lantern.ui.drawing.abridging import abridgements
from lantern.ui.drawing.controls import Action, Control, Role
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.drawing.theme import Colour
from lantern.ui.views.lobby.seats import badge_if_needed
from lantern.ui.widgets.buttons import button, button_face
from lantern.ui.widgets.labels import least_width, split_row

KNOCK_HEIGHT = 62
ADMIT = trc("button: let a player join", "Admit")
DECLINE = trc("button: turn a player away", "Decline")


def draw_notice(frame: Frame, rect: Rect, wordings: Sequence[str], colour: Colour) -> None:
    frame.speech.announce(wordings[0])
    choices = ([strong(text, colour, size)] for text in wordings for size in (16, 14))
    frame.paragraphs(rect.inset(2, 0), *choices, align=CENTRE)


def draw_knock(frame: Frame, rect: Rect, lobby: Lobby, admit: Action, decline: Action) -> None:
    """The first of the lobby's knocks."""
    theme, guest = frame.theme, lobby.knocks[0]
    everyone, number = (*lobby.players, *lobby.knocks), len(lobby.seats)
    who = seat_label(everyone, number)
    news = tr("{who} is knocking.", who=who)
    if guest.key in lobby.cheats:
        news = tr("{who} is knocking, and cheated here before.", who=who)
    frame.speech.announce(news, guest.key)
    rect = rect.at_most(rect.w, KNOCK_HEIGHT)
    frame.speech.describe("knock", rect, news)
    frame.surface(rect, theme.tile._replace(edge=theme.text), 10, 1.5)
    states = _knock_states(frame, lobby)
    spare = rect.w - 30 - states[-1].width
    width = max(least_width((ADMIT, DECLINE), 6), min(210, rect.w * 0.44, spare))
    answers, words = rect.inset(9, 8).cut_right(width, 6)
    upper, lower = words.inset(3, 2).rows(2)
    name = bold(shown_name(everyone, number), theme.text, 16)
    frame.name(upper, name, Span(badge_if_needed(everyone, number), theme.quiet))
    frame.text(lower, *states)
    left, right = split_row(answers, (ADMIT, DECLINE), 6)
    yes, no = tr("Admit {who}", who=who), tr("Decline {who}", who=who)
    button(frame, f"admit-{guest.key}", left, ADMIT, admit, look=theme.jade, name=yes)
    button(frame, f"decline-{guest.key}", right, DECLINE, decline, name=no)


def _knock_states(frame: Frame, lobby: Lobby) -> list[Span]:
    """What to say under the first one's name, in alternative wordings, longest first."""
    if lobby.knocks[0].key in lobby.cheats:
        # Translators: under the name of a player who asks to join. The second is for less room.
        wordings = tr("is knocking, and cheated here before"), tr("cheated here before")
        return [strong(text, frame.theme.bad) for text in wordings]
    # Translators: under the name of a player who asks to join.
    words = tr("is knocking")
    if more := len(lobby.knocks) - 1:
        # Translators: under the name of a player who asks to join, while {n} others wait to.
        words = trn("is knocking, and {n} more", "is knocking, and {n} more", more)
    return [strong(words, frame.theme.text)]


def draw_no_results(frame: Frame, rect: Rect, wordings: Sequence[str], show_all: Action) -> None:
    """Takes alternative wordings, longest first. Pressing it shows the whole of the first."""
    control = Control("last-game", Role.BUTTON, wordings[0], rect, show_all)
    button_face(frame, control, frame.theme.well)
    style = Span("", frame.theme.text)
    choices = (choice for text in wordings for choice in abridgements(text, style))
    frame.paragraphs(rect.inset(10, 2), *([choice] for choice in choices), align=CENTRE)
