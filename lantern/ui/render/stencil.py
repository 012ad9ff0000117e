"""Draws a small picture in one colour, in a square whose side is 100."""

from collections.abc import Iterable
from math import cos, radians, sin

from PIL import Image, ImageDraw

Point = tuple[float, float]

_OVERSAMPLING = 4
_STEPS = 12
"""Straight pieces in a curve."""
_LEAST_FOR_DETAIL = 16
"""In pixels. In a smaller picture fine lines would only blur the outline."""


def curve(path: str) -> list[Point]:
    """Points along a path such as "0,0 50,0 100,0~100,50". A "~" follows a point that only pulls
    the line towards it, as a quadratic Bézier curve's control point does."""
    points: list[Point] = []
    for step in path.split():
        *pull, (x, y) = [tuple(map(float, pair.split(","))) for pair in step.split("~")]
        for pull_x, pull_y in pull:
            from_x, from_y = points[-1]
            for t in (n / _STEPS for n in range(1, _STEPS)):
                a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t**2
                points.append((a * from_x + b * pull_x + c * x, a * from_y + b * pull_y + c * y))
        points.append((x, y))
    return points


def towards(centre: Point, degrees: float, distance: float) -> Point:
    """Clockwise from straight up."""
    turn = radians(degrees)
    return centre[0] + distance * sin(turn), centre[1] - distance * cos(turn)


def arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    return [towards(centre, start + (end - start) * n / 32, radius) for n in range(33)]


def mirrored(points: Iterable[Point]) -> list[Point]:
    return [(100 - x, y) for x, y in points]


class Stencil:
    """Each shape is added, or with `cut` taken away."""

    def __init__(self, pixels: int) -> None:
        self.has_detail = pixels >= _LEAST_FOR_DETAIL
        self._image = Image.new("L", (pixels * _OVERSAMPLING,) * 2)
        self._pen, self._scale = ImageDraw.Draw(self._image), self._image.width / 100

    def fill(self, points: Iterable[Point], *, cut: bool = False) -> None:
        self._pen.polygon([*map(self._placed, points)], 0 if cut else 255)

    def dot(self, centre: Point, radius: float, *, cut: bool = False) -> None:
        self._pen.circle(
            self._placed(centre), max(0, radius * self._scale - 0.5), 0 if cut else 255
        )

    def line(self, points: list[Point], width: float, *, cut: bool = False) -> None:
        placed, pixels = [*map(self._placed, points)], max(1, round(width * self._scale))
        self._pen.line(placed, 0 if cut else 255, pixels)
        for point in points:
            self.dot(point, width / 2, cut=cut)

    def engrave(self, points: list[Point], width: float = 4) -> None:
        """A fine line, cut only if the picture is large enough for it."""
        if self.has_detail:
            self.line(points, width, cut=True)

    def mask(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def _placed(self, point: Point) -> Point:
        return point[0] * self._scale - 0.5, point[1] * self._scale - 0.5
