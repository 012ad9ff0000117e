"""The display list. Marks are plain values, so two frames compare to show what needs repainting."""

from enum import StrEnum
from typing import NamedTuple

from lantern.protocol.looks import Emblem
from lantern.protocol.reactions import Reaction
from lantern.rules.predictions import Roll
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span
from lantern.ui.drawing.theme import CLEAR, Colour

BASELINE = 0.82
"""How far down a label's rectangle its baseline lies."""
LANTERN_ASPECT = 1.75
"""The lantern's width over its height."""
DIE_FALLS_AT = 0.8
"""How far into its third of a tumble the second or the last die falls flat."""


class Symbol(StrEnum):
    TICK = "tick"
    CROSS = "cross"
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    WAITING = "waiting"
    STAR = "star"
    CROWN = "crown"
    RISE = "rise"
    FALL = "fall"
    LEVEL = "level"
    MUTED = "muted"
    NOTCHES = "notches"
    GLOBE = "globe"
    SMILE = "smile"
    SLIDERS = "sliders"


Shape = Symbol | Emblem | Reaction | int
"""An int is a number of pips."""


class Box(NamedTuple):
    rect: Rect
    radius: float
    top: Colour
    bottom: Colour
    edge: Colour = CLEAR
    edge_width: float = 1
    light: Colour = CLEAR


class Glow(NamedTuple):
    rect: Rect
    radius: float
    colour: Colour
    spread: float


class Stroke(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]
    colour: Colour
    width: float


class Label(NamedTuple):
    rect: Rect
    span: Span


class Icon(NamedTuple):
    rect: Rect
    shape: Shape
    colour: Colour


class Dice(NamedTuple):
    """The lantern, with the dice in it."""

    rect: Rect
    roll: Roll | None
    """None leaves it empty."""
    progress: float = 1
    """From tossed to at rest. A die lands at the end of each third, in the roll's order."""
    light: float = 1
    seed: int = 0
    grows_to: Rect | None = None
    """The picture of this size is stretched to fit, and not made anew for each frame of growth."""


Mark = Box | Glow | Stroke | Label | Icon | Dice
