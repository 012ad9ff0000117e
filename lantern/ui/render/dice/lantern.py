"""Draws the lantern: a painted picture, then three dice traced by a shader."""

from math import ceil, cos, floor, sin

from arcade import ArcadeContext
from arcade.gl import Program, Texture2D

from lantern import resources
from lantern.rules.predictions import Roll
from lantern.ui.drawing.geometry import Rect
from lantern.ui.render import pictures
from lantern.ui.render.dice import shape
from lantern.ui.render.dice.die import FACE_ON, HALF_EDGE, RADIUS, ROUNDING, Pose, X, Y, Z, reach
from lantern.ui.render.dice.shape import ASPECT
from lantern.ui.render.dice.tumble import poses

# The paper's shader always casts three shadows.
_OUT_OF_SIGHT = [Pose(X * 99 + Y * HALF_EDGE, (X, Y, Z), 0)] * 3
_SIZES_KEPT = 3
# How far a die reaches from its centre in the picture, and its shadow across and down.
_DIE, _SHADOW = RADIUS * 1.06, (0.64, 0.19)


class Lantern:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._quad = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        self._pictures: dict[tuple[str, tuple[int, int]], Texture2D] = {}
        self._paper = _program(ctx, "paper.frag")
        self._paper["tray"] = shape.TRAY_MIDDLE, sin(shape.PITCH)
        self._paper["dim"] = 1
        self._paper["half_edge"] = HALF_EDGE
        self._die = _program(ctx, "die.frag")
        self._die["paper"] = 0, shape.PAPER_MIDDLE, shape.PAPER_HALF_WIDTH, shape.PAPER_HALF_HEIGHT
        self._die["rounding"] = ROUNDING
        self._die["faces_ahead"] = [FACE_ON[axis] for axis in (X, Y, Z)]
        self._die["faces_behind"] = [FACE_ON[-axis] for axis in (X, Y, Z)]

    def draw(
        self,
        box: tuple[int, int, int, int],
        target: tuple[int, int],
        roll: Roll | None,
        progress: float,
        light: float,
        seed: int,
        picture_size: tuple[int, int] | None = None,
    ) -> None:
        """Draw into the active framebuffer, top row first. It must blend premultiplied alpha.

        `box` is x, y from the top left, width and height, in a framebuffer of `target` pixels.
        `progress` runs from 0, tossed, to 1, at rest on `roll`; `light` from 0, dimmed, to 1.
        `seed` varies the tumble and the resting pose. `picture_size` is for a picture to stretch.
        """
        left, top, width, height = box
        if width < 1 or height < 1:
            return
        frame = (
            (2 * left + width) / target[0] - 1,
            (2 * top + height) / target[1] - 1,
            width / target[0] / ASPECT,
            -height / target[1],
        )
        for program in (self._paper, self._die):
            program["frame"] = frame
            program["light"] = light
        dice = poses(roll, progress, seed) if roll else []
        self._draw_paper(
            dice or _OUT_OF_SIGHT, picture_size or (width, height), light, bool(picture_size)
        )
        for pose in sorted(dice, key=lambda pose: shape.to_view(pose.centre).z):
            self._draw_die(pose, pixel=2 / height)

    def _draw_paper(
        self, dice: list[Pose], size: tuple[int, int], light: float, is_stretched: bool
    ) -> None:
        lit = self._picture("lit", size)
        # The first screen shows the lantern lit, and need not wait for the other picture.
        dim = self._picture("dim", size) if light < 1 else lit
        lit.filter = dim.filter = (self._ctx.LINEAR if is_stretched else self._ctx.NEAREST,) * 2
        dim.use(1)
        lit.use(0)
        self._paper["area"] = 0, 0, ASPECT, 1
        self._paper["centres"] = [part for pose in dice for part in pose.centre]
        self._paper["headings"] = [f(pose.heading) for pose in dice for f in (cos, sin)]
        self._quad.render(self._paper, vertices=4)

    def _draw_die(self, pose: Pose, pixel: float) -> None:
        x, y, z = (shape.to_view(axis) for axis in pose.axes)
        grown = shape.magnification(pose.centre)
        extent = [reach((x, y, z), direction) for direction in (X, Y)]
        self._die["area"] = *shape.to_picture(pose.centre), *(side * grown for side in extent)
        self._die["extent"] = [side / HALF_EDGE for side in extent]
        self._die["axes"] = *x, *y, *z
        self._die["pixel"] = pixel / (HALF_EDGE * grown)
        self._quad.render(self._die, vertices=4)

    def _picture(self, state: str, size: tuple[int, int]) -> Texture2D:
        """The empty lantern at exactly this size, which is sharper and quicker than mipmaps."""
        if held := self._pictures.get((state, size)):
            return held
        if len(self._pictures) >= 2 * _SIZES_KEPT:
            self._pictures.clear()
        image = pictures.scaled(f"lantern-{state}.jpg", size)
        # The shader takes the alpha of both from the lit one.
        image.putalpha(pictures.scaled("lantern-alpha.jpg", size) if state == "lit" else 0)
        self._pictures[state, size] = self._ctx.texture(size, data=image.tobytes())
        return self._pictures[state, size]


def moved_areas(box: Rect, roll: Roll, moments: tuple[float, float], seed: int) -> list[Rect]:
    """The pixels in which two moments of a tumble differ: each die that moved, and its shadow."""
    scale, areas = box.h / 2, []
    for before, after in zip(*(poses(roll, moment, seed) for moment in moments), strict=True):
        for pose in (before, after) if before != after else ():
            x, y = shape.to_picture(pose.centre)
            tray = shape.to_picture(pose.centre - Y * pose.centre.y)[1]
            left, top = floor(box.cx + (x - _SHADOW[0]) * scale), floor(box.cy - (y + _DIE) * scale)
            bottom = box.cy - min(y - _DIE, tray - _SHADOW[1]) * scale
            areas.append(Rect(left, top, ceil(2 * _SHADOW[0] * scale) + 1, ceil(bottom) - top))
    return areas


def _program(ctx: ArcadeContext, fragment: str) -> Program:
    return ctx.program(
        vertex_shader=(resources.SHADERS / "quad.vert").read_text("utf-8"),
        fragment_shader=(resources.SHADERS / fragment).read_text("utf-8"),
    )
