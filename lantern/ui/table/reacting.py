"""Reactions, for any screen of an online table: sending them, showing them, and their keys."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from lantern.net.lobby.reactions import NUDGE_PAUSE, PAUSE, Reacted
from lantern.phrases import tr
from lantern.play.status import AtTable, may_nudge
from lantern.protocol.reactions import Reaction
from lantern.storage.settings import Store
from lantern.ui.drawing.controls import Control, Role
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.shortcuts import Binding, Shortcut, bind
from lantern.ui.drawing.text import bold
from lantern.ui.drawing.theme import Colour
from lantern.ui.sound import Cue, Sounds
from lantern.ui.widgets.buttons import button_face
from lantern.ui.wording.reactions import REACT, WORDS, said

if TYPE_CHECKING:  # Solo must not wait for it to load.
    from lantern.play.online import Online

SHOWN_FOR = 4.0
"""Seconds. A listener is told of one reaction at most in that time."""
_WORTH_SAYING_FOR = 15.0
"""Seconds. It may have to wait for longer news than it is shown for."""
_LARGEST_BUBBLE = 34


class Reacting:
    def __init__(
        self,
        online: "Online",
        settings: Store,
        sounds: Sounds,
        clock: Callable[[], float],
        open_choices: Callable[["Reacting"], None],
    ) -> None:
        self._online, self._settings, self._sounds = online, settings, sounds
        self._clock, self._open_choices = clock, open_choices
        self._sent_at = self._nudged_at = self._rang_at = -inf

    @property
    def _table(self) -> AtTable | None:
        """None if reactions are off, or there is nobody to react to."""
        status = self._online.status
        if self._settings.current.reactions and isinstance(status, AtTable) and status.players[1:]:
            return status
        return None

    @property
    def is_on(self) -> bool:
        return self._table is not None

    # Sending

    @property
    def shortcuts(self) -> Sequence[Binding]:
        return bind(SHORTCUTS, self) if self.is_on else ()

    def choose(self) -> None:
        self._open_choices(self)

    def fits(self, reaction: Reaction) -> bool:
        """A nudge needs someone to wait for."""
        if (table := self._table) is None:
            return False
        return reaction is not Reaction.NUDGE or may_nudge(table, table.players[table.me].key)

    def allowed_at(self, reaction: Reaction) -> float:
        """Before then, the others would ignore it."""
        after_nudge = self._nudged_at + NUDGE_PAUSE if reaction is Reaction.NUDGE else 0
        return max(self._sent_at + PAUSE, after_nudge)

    def send(self, reaction: Reaction) -> None:
        now = self._clock()
        if self.fits(reaction) and now >= self.allowed_at(reaction):
            self._sent_at = now
            if reaction is Reaction.NUDGE:
                self._nudged_at = now
            self._online.react(reaction)

    # Showing

    def update(self) -> None:
        """Rings for a nudge that is meant for the player. Several at once ring once."""
        table, now = self._table, self._clock()
        if table is None or table.players[table.me].key not in table.awaited:
            return
        for reacted in self._shown(now).values():
            is_nudge = reacted.reaction is Reaction.NUDGE and may_nudge(table, reacted.key)
            if is_nudge and reacted.at >= self._rang_at + NUDGE_PAUSE / 2:
                self._rang_at = now
                self._sounds.play(Cue.NUDGE)

    def mention(self, frame: Frame) -> None:
        """Gives the latest to a listener."""
        if (table := self._table) and (shown := self._shown(frame.now, _WORTH_SAYING_FOR)):
            seat = max(shown, key=lambda seat: shown[seat].at)
            _, reaction, at = shown[seat]
            frame.speech.mention(said(table, seat, reaction), ("reaction", at // SHOWN_FOR))

    def draw_button(self, frame: Frame, rect: Rect) -> None:
        control = Control("react", Role.BUTTON, REACT, rect, self.choose, advances=True)
        ink = button_face(frame, control).ink
        frame.marks.append(Icon(rect.centred(20, 20), Symbol.SMILE, ink))

    def draw_bubble(self, frame: Frame, rect: Rect, key: str) -> Rect:
        """That player's reaction, if any, at the right and never outside. Returns the room left."""
        table, shown = self._table, self._shown(frame.now)
        seat = next((seat for seat, reacted in shown.items() if reacted.key == key), None)
        if table is None or seat is None:
            return rect
        _, reaction, at = shown[seat]
        frame.changes_at = min(frame.changes_at, at + SHOWN_FOR)
        return _draw_bubble(frame, rect, reaction, frame.theme.hue(table.looks[seat]))

    def _shown(self, now: float, seconds: float = SHOWN_FOR) -> dict[int, Reacted]:
        """By seat."""
        if (table := self._table) is None:
            return {}
        fresh = {each.key: each for each in table.reactions if now < each.at + seconds}
        return {seat: fresh[p.key] for seat, p in enumerate(table.players) if p.key in fresh}


def _draw_bubble(frame: Frame, rect: Rect, reaction: Reaction, colour: Colour) -> Rect:
    """With its words, if there is room for them."""
    ink, height = frame.theme.ink, min(rect.h, _LARGEST_BUBBLE)
    choices = (bold(WORDS[reaction], ink, size) for size in ((16, 14) if height > 26 else (14,)))
    words = next((span for span in choices if height + span.width + 10 <= rect.w), None)
    place, rest = rect.cut_right(height + (words.width + 10 if words else 0), 3)
    bubble = place.centred(place.w, height)
    picture, after = bubble.cut_left(height, 3)
    frame.fill(bubble, colour, height / 2)
    frame.fill(picture.inset(1), ink, height / 2)
    frame.marks.append(Icon(picture.inset(height * 0.14), reaction, frame.theme.text))
    if words:
        frame.text(after, words)
    return rest


SHORTCUTS: Sequence[Shortcut[Reacting]] = (
    Shortcut(tr("Send a reaction"), {"E": Reacting.choose}),
    Shortcut(
        tr("Nudge whoever is awaited"), {"N": partial(Reacting.send, reaction=Reaction.NUDGE)}
    ),
)
