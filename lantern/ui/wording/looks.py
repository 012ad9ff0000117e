"""The names of the emblems and the colours."""

from lantern.phrases import Text, series, trc
from lantern.protocol.looks import Emblem, Hue, Look

YOUR_LOOK = trc("short button and heading: the player’s emblem and colour", "Your look")
EMBLEM_NAMES = {
    Emblem.FAN: trc("an emblem", "Fan"),
    Emblem.KOI: trc("an emblem", "Koi"),
    Emblem.MOON: trc("an emblem", "Moon"),
    Emblem.BLOSSOM: trc("an emblem", "Plum blossom"),
    Emblem.BAMBOO: trc("an emblem", "Bamboo"),
    Emblem.CLOUD: trc("an emblem", "Cloud"),
    Emblem.MOUNTAIN: trc("an emblem", "Mountain"),
    Emblem.BUTTERFLY: trc("an emblem", "Butterfly"),
    Emblem.LANTERN: trc("an emblem", "Lantern"),
    Emblem.SWALLOW: trc("an emblem", "Swallow"),
    Emblem.GOURD: trc("an emblem", "Gourd"),
    Emblem.KNOT: trc("an emblem", "Knot"),
}
HUE_NAMES = {
    Hue.BLUE: trc("a colour", "blue"),
    Hue.ORANGE: trc("a colour", "orange"),
    Hue.LIME: trc("a colour", "lime"),
    Hue.PINK: trc("a colour", "pink"),
    Hue.GREEN: trc("a colour", "green"),
    Hue.LILAC: trc("a colour", "lilac"),
    Hue.BRONZE: trc("a colour", "bronze"),
    Hue.MAGENTA: trc("a colour", "magenta"),
    Hue.INDIGO: trc("a colour", "indigo"),
    Hue.RASPBERRY: trc("a colour", "raspberry"),
}


def look_name(look: Look) -> Text:
    return series((EMBLEM_NAMES[look.emblem], HUE_NAMES[look.colour]))
