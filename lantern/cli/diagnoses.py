"""One line of what `lantern doctor` reports."""

from enum import StrEnum
from typing import NamedTuple


class Grade(StrEnum):
    OK = "ok"
    NOTE = "note"
    """The game works, but this may explain something that the player has noticed."""
    FIX = "FIX"


class Diagnosis(NamedTuple):
    grade: Grade
    topic: str
    text: str
