"""A player's look: an emblem and a colour. The values are stored, so they never change."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import product


class Emblem(StrEnum):
    FAN = "fan"
    KOI = "koi"
    MOON = "moon"
    BLOSSOM = "blossom"
    BAMBOO = "bamboo"
    CLOUD = "cloud"
    MOUNTAIN = "mountain"
    BUTTERFLY = "butterfly"
    LANTERN = "lantern"
    SWALLOW = "swallow"
    GOURD = "gourd"
    KNOT = "knot"


class Hue(StrEnum):
    """The least alike come first, since a clash is settled with the first that is free."""

    BLUE = "blue"
    ORANGE = "orange"
    LIME = "lime"
    PINK = "pink"
    GREEN = "green"
    LILAC = "lilac"
    BRONZE = "bronze"
    MAGENTA = "magenta"
    INDIGO = "indigo"
    RASPBERRY = "raspberry"


@dataclass(frozen=True, slots=True)
class Look:
    emblem: Emblem = Emblem.FAN
    colour: Hue = Hue.BLUE

    @property
    def number(self) -> int:
        """Its place in `LOOKS`, which is how it travels."""
        return LOOKS.index(self)


LOOKS = tuple(Look(*pair) for pair in product(Emblem, Hue))
BY_SEAT = tuple(map(Look, Emblem, Hue))
"""For a game whose players' own looks aren't known, as a transcript holds none."""
