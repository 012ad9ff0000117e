"""How a seat is named to people, so that no choice of name lets it pass for another."""

from collections.abc import Sequence
from functools import cache, lru_cache

from lantern.phrases import Name, Text, tr, trc
from lantern.protocol.keys import badge
from lantern.protocol.names import UNICODE, harmless, is_blank, is_invisible
from lantern.protocol.snapshot import Player

YOU = ("You", "Tú", "Bạn", "你", "您")
"""What a screen calls its own player, in every language: seats that read different ones must
agree on who needs a badge."""

_LONG_BADGE = 12


def shown_name(players: Sequence[Player], seat: int) -> Text:
    """The name alone, harmless and never blank. It is `seat_label` that tells seats apart."""
    return _shown(players[seat].name)


@lru_cache(maxsize=256)
def _shown(name: str) -> Text:
    if is_blank(name):
        return trc("in place of a blank name", "No name")
    # Unquoted, "Ana (EFQ7)" would read as a label of the seat that has that badge.
    has_brackets = any(UNICODE.category(character) == "Ps" for character in name)
    return Name(f"“{harmless(name)}”" if has_brackets else harmless(name))


def seat_label(players: Sequence[Player], seat: int) -> Text:
    """The name, with the badge if it could be taken for another seat's, or for "You"."""
    return _label(tuple(players), seat)


@lru_cache(maxsize=64)
def _label(players: tuple[Player, ...], seat: int) -> Text:
    name = shown_name(players, seat)
    shape = _shape(name)
    alike = [
        players[other]
        for other in range(len(players))
        if other != seat and _shape(shown_name(players, other)) == shape
    ]
    if name == players[seat].name and not alike and shape not in map(_shape, YOU):
        return name
    # Translators: A badge is four characters that stand for a player's key. Keep the brackets.
    return tr("{name} ({badge})", name=name, badge=_unique_badge(players, seat))


def full_label(players: Sequence[Player], seat: int) -> Text:
    """The name with its badge, for whatever holds a seat to account.

    It has no seat number, which would be read as a rank or a row of the standings.
    """
    name = shown_name(players, seat)
    return tr("{name} (badge {badge})", name=name, badge=_unique_badge(players, seat))


def _unique_badge(players: Sequence[Player], seat: int) -> str:
    """The badge, lengthened if a seat shares it: a key can be searched for to match a short one."""
    key = players[seat].key
    is_shared = sum(badge(player.key) == badge(key) for player in players) > 1
    return badge(key, _LONG_BADGE) if is_shared else badge(key)


@lru_cache(maxsize=256)
def _shape(name: str) -> str:
    """What is left of a name at a glance: Unicode's skeleton (UTS 39), less case and small marks.

    Case is dropped between two passes, since "I" looks like "l" only while it is a capital, and
    "M" like "rn" only once it is not. "i" then joins "l", so that "MIA" and "Mia" match.
    """
    skeleton = _skeleton(_skeleton(name).encode().lower().decode()).replace("i", "l")
    return "".join(c for c in skeleton if not is_invisible(c) and UNICODE.category(c)[0] != "P")


def _skeleton(text: str) -> str:
    def decomposed(text: str) -> str:
        return "".join(UNICODE.normalize("NFKD", character) for character in text)

    return decomposed(decomposed(text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """For each character in Unicode's list of confusables, the text that it looks like."""
    # Imported here because it reads its whole list at once, which most commands never need.
    from confusable_homoglyphs.confusables import confusables_data

    # The library puts direction marks round right-to-left text, and lists each pair both ways.
    alikes: dict[str, list[str]] = {}
    for text, entries in confusables_data.items():
        alikes.setdefault(text.strip("\u200e"), []).extend(e["c"].strip("\u200e") for e in entries)
    return {
        ord(text): max(text, *others, key=lambda each: (len(alikes[each]), len(each), each))
        for text, others in alikes.items()
        if len(text) == 1
    }
