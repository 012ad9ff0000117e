"""The lantern's measurements, shared by its painted picture and by the dice that move inside it.

The picture runs from -ASPECT to ASPECT across and from -1 to 1 upwards. The dice's space has the
same units and its origin in the middle of the tray: x is to the right, y up, z towards the viewer.
"""

from math import cos, radians, sin

from pyglet.math import Vec3

from lantern.ui.drawing.marks import LANTERN_ASPECT

ASPECT = LANTERN_ASPECT

# The paper's outline is a superellipse.
PAPER_MIDDLE = 0.04
PAPER_HALF_WIDTH = 1.56
PAPER_HALF_HEIGHT = 0.76
PAPER_POWER = 2.35

TRAY_MIDDLE = -0.33
TRAY_HALF_WIDTH = 1.27
TRAY_HALF_DEPTH = 1.05

# The viewer looks down on the tray a little.
PITCH = radians(12)
_GROWTH_WITH_NEARNESS = 0.07


def to_view(vector: Vec3) -> Vec3:
    """A direction of the dice's space as the viewer has it: right, up and out of the picture."""
    x, y, z = vector
    return Vec3(x, y * cos(PITCH) - z * sin(PITCH), y * sin(PITCH) + z * cos(PITCH))


def magnification(point: Vec3) -> float:
    return 1 + _GROWTH_WITH_NEARNESS * point.z


def to_picture(point: Vec3) -> tuple[float, float]:
    seen = to_view(Vec3(point.x, point.y * magnification(point), point.z))
    return seen.x, TRAY_MIDDLE + seen.y
