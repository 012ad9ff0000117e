"""Who has which look at a table. The host settles that, and each guest checks it.

The first to come keeps an emblem or a colour, even while away. A look is fixed by its owner's first
game, whose lineup holds it, so every seat has signed for it and a latecomer learns it.
"""

from collections.abc import Collection, Iterable, Mapping

from lantern.net.lobby.messages import Member
from lantern.protocol.looks import LOOKS, Look


def for_newcomer(
    wish: Look, seated: Collection[Look], given: Collection[Look], wished: Collection[Look]
) -> Look:
    """The nearest to the wish that nobody has.

    `given` are all of the evening's. If it has more players than emblems or colours, one is shared
    with someone who is away. `wished` are those of others who knock, which a second best spares.
    """

    def cost(look: Look) -> tuple[int, ...]:
        misses = (look.emblem != wish.emblem) + (look.colour != wish.colour)
        return _shared(look, seated), _shared(look, given), misses, _shared(look, wished)

    return min((look for look in LOOKS if look not in given), key=cost)


def changed(look: Look, wish: Look, others: Collection[Look]) -> Look:
    """With the emblem and the colour of the wish, each if it is free."""
    emblem = look.emblem if wish.emblem in {other.emblem for other in others} else wish.emblem
    colour = look.colour if wish.colour in {other.colour for other in others} else wish.colour
    return Look(emblem, colour)


def are_kept(members: Iterable[Member], played: Mapping[str, Look]) -> bool:
    """Whether those who have played still have their looks, and no look has two owners."""
    looks = dict(played)
    is_unchanged = all(looks.setdefault(m.key, m.look) == m.look for m in members)
    return is_unchanged and len(set(looks.values())) == len(looks)


def follows_wishes(before: Look, after: Look, wishes: Collection[Look]) -> bool:
    """Whether a player's look has changed only as they asked."""
    asked = before, *wishes
    return after.emblem in {a.emblem for a in asked} and after.colour in {a.colour for a in asked}


def _shared(look: Look, others: Collection[Look]) -> int:
    """How many of its two parts someone else has."""
    has_emblem = any(other.emblem is look.emblem for other in others)
    return has_emblem + any(other.colour is look.colour for other in others)
