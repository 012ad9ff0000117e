"""The reactions' words."""

from lantern.phrases import Text, tr, trc
from lantern.play.status import AtTable
from lantern.protocol.labels import seat_label
from lantern.protocol.reactions import Reaction

REACT = trc("button: send the others one of a few fixed reactions", "React")
NUDGE = trc("button: remind whoever is holding the table up", "Nudge")
WORDS = {
    Reaction.GOOD_LUCK: trc("a player’s reaction. Keep it very short", "Good luck!"),
    Reaction.WELL_PLAYED: trc("a player’s reaction. Keep it very short", "Well played!"),
    Reaction.WOW: trc("a player’s reaction. Keep it very short", "Wow!"),
    Reaction.LAUGH: trc("a player’s reaction. Keep it very short", "Ha ha!"),
    Reaction.OH_NO: trc("a player’s reaction. Keep it very short", "Oh no!"),
    Reaction.NUDGE: trc("a player’s nudge to whoever is awaited. Keep it very short", "Ready?"),
}


def said(table: AtTable, seat: int, reaction: Reaction) -> Text:
    """For a listener."""
    name = seat_label(table.players, seat)
    if seat == table.me:
        return tr("You said: {words}", words=WORDS[reaction])
    if reaction is Reaction.NUDGE and table.players[table.me].key in table.awaited:
        return tr("{name} is waiting for you.", name=name)
    return tr("{name} says: {words}", name=name, words=WORDS[reaction])
