"""Where the three dice are at each moment of a roll.

Nothing is simulated. Each throw is planned backwards from the face that it must show, so any
moment can be drawn by itself and the last one is always right. The dice swirl round the tray,
bounce three times, fall flat and rock to a stop. The second and third first spin on an edge, so
that they land one by one.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise
from math import acos, cos, pi, radians, sin, sqrt, tau
from random import Random

from pyglet.math import Quaternion, Vec3

from lantern.rules.predictions import Roll
from lantern.ui.render.dice.die import (
    HALF_EDGE,
    RADIUS,
    Pose,
    X,
    Y,
    Z,
    axes_of,
    reach,
    showing,
    turn,
)

# In shares of the first die's time. The rattle is synthesised from these, to be heard on the beat.
LANDINGS = (0.25, 0.48, 0.64)
FALLS_FLAT = 0.73
STOPS = 0.91
DELAYS = (0.0, 0.045, 0.09)

_TURNS = (0, 2, 4)
_HOPS = (1.0, 0.8, 0.4)
_LAST_TILT = radians(42)
_ROCK = radians(15)
_RING = Vec3(0.72, 0, 0.54)

# The middle die stands back, which leaves all three room to spin in so narrow a row.
_PLACES = (Vec3(-0.77, 0, 0.2), Vec3(0, 0, -0.38), Vec3(0.77, 0, 0.2))
_BEARINGS = (radians(150), radians(270), radians(30))
_HEADINGS = (radians(-9), 0.0, radians(9))

# Every roll leaves from one pose, corners forward, which gives nothing of the result away.
_TOSSED_HEIGHTS = (0.52, 0.52, 0.52)
_TOSSED = (
    turn(Z, 0.38) @ turn(X, 0.3) @ turn(Y, 0.55) @ showing(5),
    turn(Z, -0.12) @ turn(X, 0.36) @ turn(Y, -0.6) @ showing(1),
    turn(Z, -0.42) @ turn(X, 0.25) @ turn(Y, -0.6) @ showing(4),
)


@dataclass(frozen=True)
class _Flight:
    """From one touch of the tray to the next, spinning steadily."""

    begins: float
    ends: float
    heights: tuple[float, float]
    hop: float
    axis: Vec3
    angle: float
    arrival: Quaternion


@dataclass(frozen=True)
class _Throw:
    flights: tuple[_Flight, ...]
    delay: float
    edge: Vec3
    """The direction of the edge on which it lands last."""
    rest: Quaternion
    heading: float


@lru_cache(maxsize=4)
def poses(roll: Roll, progress: float, seed: int) -> list[Pose]:
    """The dice in the roll's order, which at rest is left to right."""
    progress = 3 * min(max(progress, 0.0), 1.0)
    way, throws = _plan(roll, seed)
    dice = []
    for place, (throw, spot) in enumerate(zip(throws, _spots(progress, way), strict=True)):
        # Each die spins for one third of the tumble longer than the one before.
        spun = min(max(progress - LANDINGS[-1] - throw.delay, 0.0), place)
        pose = _pose(throw, spot, progress - spun)
        dice.append(_spinning(pose, way * _TURNS[place], spun / place) if place else pose)
    return dice


def _spinning(pose: Pose, turns: int, share: float) -> Pose:
    """Whole turns about the vertical, ever slower."""
    angle = turns * tau * (1 - (1 - share) ** 1.4)
    c, s = cos(angle), sin(angle)
    x, y, z = (Vec3(v.x * c + v.z * s, v.y, v.z * c - v.x * s) for v in pose.axes)
    return Pose(pose.centre, (x, y, z), pose.heading + angle)


@lru_cache(maxsize=4)
def _plan(roll: Roll, seed: int) -> tuple[int, list[_Throw]]:
    """Which way the dice swirl, and the throw of each."""
    random = Random(seed)
    way = random.choice((-1, 1))
    return way, [
        _throw(value, place, _first_place(place, way), DELAYS[place], random)
        for place, value in enumerate(roll)
    ]


def _first_place(place: int, way: int) -> int:
    """Where the die that ends in this place begins, two thirds of a swirl earlier."""
    return (place + way) % 3


def _throw(value: int, place: int, first_place: int, delay: float, random: Random) -> _Throw:
    heading = _HEADINGS[place] + random.choice((-1, 1)) * radians(random.uniform(1.5, 4.5))
    # Only half turns, so that the pips always lie the same way up.
    rest = turn(Y, heading) @ turn(Z, random.choice((0, pi))) @ showing(value)
    across, _, forward = axes_of(turn(Y, heading))
    # The outer dice roll outwards to their places, and the middle one away from the viewer.
    edge = (forward, -across, -forward)[place]

    spins = [
        (edge + _stray(random) * 1.3, radians(random.uniform(170, 220))),
        (edge + _stray(random) * 0.7, radians(random.uniform(95, 125))),
    ]
    arrivals = [turn(edge, -_LAST_TILT) @ rest]
    for axis, angle in reversed(spins):
        arrivals.insert(0, turn(axis, -angle) @ arrivals[0])
    spins.insert(0, _long_way(_TOSSED[first_place], arrivals[0]))

    times = pairwise([0.0, *(landing + delay for landing in LANDINGS)])
    heights = pairwise([_TOSSED_HEIGHTS[first_place], *(reach(axes_of(a), Y) for a in arrivals)])
    flights = tuple(
        _Flight(*span, height, hop, *spin, arrival)
        for span, height, hop, spin, arrival in zip(
            times, heights, _HOPS, spins, arrivals, strict=True
        )
    )
    return _Throw(flights, delay, edge, rest, heading)


def _stray(random: Random) -> Vec3:
    return Vec3(random.gauss(), random.gauss(), random.gauss()).normalize()


def _long_way(start: Quaternion, end: Quaternion) -> tuple[Vec3, float]:
    """The axis and angle, of half a turn or more, that lead from one attitude to another."""
    w, *axis = end @ start.conjugate()
    return Vec3(*axis) * (-1 if w > 0 else 1), 2 * acos(-min(abs(w), 1.0))


def _spots(progress: float, way: int) -> list[Vec3]:
    """The point of the tray under each die: out of the row, round a ring, and back into a row."""
    to_go = way * tau * 2 / 3 * (1 - min(progress / STOPS, 1.0)) ** 1.8
    gathered, spread = _ease(progress, 0.0, 0.2), _ease(progress, 0.4, FALLS_FLAT + 0.1)
    spots = []
    for place, bearing in enumerate(_BEARINGS):
        ring = Vec3(cos(bearing - to_go), 0, sin(bearing - to_go)) * _RING
        spot = _PLACES[_first_place(place, way)].lerp(ring, gathered)
        spots.append(spot.lerp(_PLACES[place], spread))
    # Dice two radii apart cannot touch, however they are turned.
    nearest = min(a.distance(b) for a, b in combinations(spots, 2))
    return [spot * max(1.0, 2 * RADIUS / nearest) for spot in spots]


def _pose(throw: _Throw, spot: Vec3, progress: float) -> Pose:
    flight = next((flight for flight in throw.flights if progress < flight.ends), None)
    if flight is None:
        axes = axes_of(turn(throw.edge, _tilt(progress - throw.delay)) @ throw.rest)
        return Pose(spot + Y * reach(axes, Y), axes, throw.heading)
    share = (progress - flight.begins) / (flight.ends - flight.begins)
    axes = axes_of(turn(flight.axis, flight.angle * (share - 1)) @ flight.arrival)
    chord = flight.heights[0] * (1 - share) + flight.heights[1] * share
    height = chord + 4 * share * (1 - share) * flight.hop * max(_ceiling(spot) - chord, 0.0)
    return Pose(spot + Y * max(height, reach(axes, Y)), axes, throw.heading)


def _ceiling(spot: Vec3) -> float:
    """The highest that a die's centre may go over this spot, and still be seen inside the paper."""
    return 0.92 - HALF_EDGE + 0.13 * spot.z - 0.115 * spot.x**2


def _tilt(progress: float) -> float:
    """After its last landing a die topples off its edge, overshoots, and rocks ever less."""
    if progress < FALLS_FLAT:
        share = (progress - LANDINGS[-1]) / (FALLS_FLAT - LANDINGS[-1])
        return -_LAST_TILT * (1 - share * (2 + share) / 3)
    share = min((progress - FALLS_FLAT) / (STOPS - FALLS_FLAT), 1.0)
    return _ROCK * sin(tau * share) * (1 - share) * sqrt(1 - share)


def _ease(progress: float, begins: float, ends: float) -> float:
    share = min(max((progress - begins) / (ends - begins), 0.0), 1.0)
    return share * share * (3 - 2 * share)
