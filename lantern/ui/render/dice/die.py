"""One die: its size, where its faces are, and how it is turned."""

from dataclasses import dataclass
from math import cos, pi, sin, sqrt

from pyglet.math import Quaternion, Vec3

X, Y, Z = Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)

HALF_EDGE = 0.315
ROUNDING = 0.27
"""The radius of edges and corners, as a share of HALF_EDGE."""
RADIUS = HALF_EDGE * (sqrt(3) * (1 - ROUNDING) + ROUNDING)
"""From the centre to a corner."""

# 1, 2 and 3 run clockwise round their corner, as on Chinese dice.
FACE_ON = {Z: 1, Y: 2, X: 3, -X: 4, -Y: 5, -Z: 6}


@dataclass(frozen=True)
class Pose:
    centre: Vec3
    axes: tuple[Vec3, Vec3, Vec3]
    """Where the die's own x, y and z point."""
    heading: float
    """The angle about the vertical at which it comes to rest, which its shadow takes."""


def turn(axis: Vec3, angle: float) -> Quaternion:
    return Quaternion(cos(angle / 2), *(axis.normalize() * sin(angle / 2)))


def axes_of(attitude: Quaternion) -> tuple[Vec3, Vec3, Vec3]:
    def turned(axis: Vec3) -> Vec3:
        return Vec3(*(attitude @ Quaternion(0, *axis) @ attitude.conjugate())[1:])

    return turned(X), turned(Y), turned(Z)


def showing(value: int) -> Quaternion:
    """The turn that brings this value's face to the front."""
    normal = next(normal for normal, face in FACE_ON.items() if face == value)
    if normal.z:
        return turn(Y, 0 if normal == Z else pi)
    return turn(normal.cross(Z), pi / 2)


def reach(axes: tuple[Vec3, Vec3, Vec3], direction: Vec3) -> float:
    """How far a die with these axes extends from its centre in a direction."""
    return HALF_EDGE * ((1 - ROUNDING) * sum(abs(a.dot(direction)) for a in axes) + ROUNDING)
