"""What the lobby has to tell, under its seats: a knock, trouble, and how the last game ended."""

from lantern.phrases import tr, trc, trn
from lantern.play.status import Lobby
from lantern.protocol.labels import seat_label, shown_name
from lantern.ui.drawing.controls import Action, Control, Role
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, bold, height_of, shortened, strong, wrap
from lantern.ui.drawing.theme import Colour
from lantern.ui.widgets.buttons import button, pad
from lantern.ui.widgets.lobby_seats import badge_if_needed

KNOCK_HEIGHT = 62
ADMIT = trc("button: let a player join", "Admit")
DECLINE = trc("button: turn a player away", "Decline")


def draw_notice(frame: Frame, rect: Rect, wordings: list[str], colour: Colour) -> None:
    frame.announce(wordings[0])
    choices = ([strong(text, colour, size)] for text in wordings for size in (16, 14))
    frame.paragraphs(rect.inset(2, 0), *choices, align=CENTRE)


def draw_knock(frame: Frame, rect: Rect, lobby: Lobby, admit: Action, decline: Action) -> None:
    """The first of the lobby's knocks."""
    theme, guest, more = frame.theme, lobby.knocks[0], len(lobby.knocks) - 1
    everyone, number = (*lobby.players, *lobby.knocks), len(lobby.seats)
    who = seat_label(everyone, number)
    news = tr("{who} is knocking.", who=who)
    if guest.key in lobby.cheats:
        news = tr("{who} is knocking, and cheated here before.", who=who)
    frame.announce(news, guest.key)
    rect = rect.at_most(rect.w, KNOCK_HEIGHT)
    frame.describe("knock", rect, news)
    frame.surface(rect, theme.tile._replace(edge=theme.text), 10, 1.5)
    answers, words = rect.inset(9, 8).cut_right(min(210, rect.w * 0.44), 6)
    upper, lower = words.inset(3, 2).rows(2)
    name = bold(shown_name(everyone, number), theme.text, 16)
    frame.name(upper, name, Span(badge_if_needed(everyone, number), theme.quiet))
    if guest.key in lobby.cheats:
        # Translators: under the name of a player who asks to join. The second is for less room.
        wordings = tr("is knocking, and cheated here before"), tr("cheated here before")
        frame.text(lower, *(strong(text, theme.bad) for text in wordings))
    else:
        # Translators: under the name of a player who asks to join.
        alone = tr("is knocking")
        # Translators: under the name of a player who asks to join, while {n} others wait to.
        queue = trn("is knocking, and {n} more", "is knocking, and {n} more", more)
        frame.text(lower, strong(queue if more else alone, theme.text))
    left, right = answers.columns(2, 6)
    yes, no = tr("Admit {who}", who=who), tr("Decline {who}", who=who)
    button(frame, f"admit-{guest.key}", left, ADMIT, admit, look=theme.jade, name=yes)
    button(frame, f"decline-{guest.key}", right, DECLINE, decline, name=no)


def draw_ending(frame: Frame, rect: Rect, text: str, show_all: Action) -> None:
    """As much of the text as fits. Pressing it shows the rest."""
    frame.announce(text)
    pad(frame, Control("last-game", Role.BUTTON, text, rect, show_all), frame.theme.well)
    inside, span = rect.inset(10, 2), Span(text, frame.theme.text)
    lines = ["".join(part.text for part in line) for line in wrap((span,), inside.w)]
    count = min(len(lines), int(inside.h // height_of((span,))))
    rows = inside.centred(inside.w, count * height_of((span,))).rows(count)
    for row, line in zip(rows, [*lines[: count - 1], " ".join(lines[count - 1 :])], strict=True):
        frame.text(row, shortened(span.saying(line), row.w), align=CENTRE)
