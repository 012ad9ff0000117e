"""The few fixed things that a player can say at a table. None is signed or recorded."""

from enum import StrEnum


class Reaction(StrEnum):
    """The value is all that travels."""

    GOOD_LUCK = "good-luck"
    WELL_PLAYED = "well-played"
    WOW = "wow"
    LAUGH = "laugh"
    OH_NO = "oh-no"
    NUDGE = "nudge"
    """For whoever is awaited, from a seat that isn't."""
