"""Draws the lantern: a painted picture, then three dice traced by a shader."""

from math import cos, sin

from arcade import ArcadeContext
from arcade.gl import Program, Texture2D
from PIL import Image

from lantern import assets
from lantern.rules.predictions import Roll
from lantern.ui.stage import shape
from lantern.ui.stage.die import FACE_ON, HALF_EDGE, ROUNDING, Pose, X, Y, Z, reach
from lantern.ui.stage.shape import ASPECT
from lantern.ui.stage.tumble import poses

__all__ = ["ASPECT", "Lantern"]


class Lantern:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._quad = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        self._picture: Texture2D | None = None
        self._paper = _program(ctx, "paper.frag")
        self._paper["tray"] = shape.TRAY_MIDDLE, sin(shape.PITCH)
        self._paper["half_edge"] = HALF_EDGE
        self._die = _program(ctx, "die.frag")
        self._die["rounding"] = ROUNDING
        self._die["faces_ahead"] = [FACE_ON[axis] for axis in (X, Y, Z)]
        self._die["faces_behind"] = [FACE_ON[-axis] for axis in (X, Y, Z)]

    def draw(
        self,
        box: tuple[int, int, int, int],
        target: tuple[int, int],
        roll: Roll,
        progress: float,
        light: float,
        seed: int,
    ) -> None:
        """Draw into the active framebuffer, which must be blending premultiplied alpha.

        `box` is x, y from the top left, width and height, in a framebuffer of `target` pixels.
        `progress` runs from 0, tossed, to 1, at rest on `roll`; `light` from 0, dimmed, to 1.
        `seed` varies the tumble and the resting pose.
        """
        left, top, width, height = box
        if width < 1 or height < 1:
            return
        frame = (
            (2 * left + width) / target[0] - 1,
            1 - (2 * top + height) / target[1],
            width / target[0] / ASPECT,
            height / target[1],
        )
        for program in (self._paper, self._die):
            program["frame"] = frame
            program["light"] = light
        dice = poses(roll, progress, seed)
        self._draw_paper(dice, (width, height))
        for pose in sorted(dice, key=lambda pose: shape.to_view(pose.centre).z):
            self._draw_die(pose, pixel=2 / height)

    def _draw_paper(self, dice: list[Pose], size: tuple[int, int]) -> None:
        if self._picture is None or self._picture.size != size:
            if self._picture is not None:
                self._picture.delete()
            self._picture = self._ctx.texture(
                size, data=_picture(size).tobytes(), filter=(self._ctx.NEAREST, self._ctx.NEAREST)
            )
        self._picture.use(0)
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


def _program(ctx: ArcadeContext, fragment: str) -> Program:
    return ctx.program(
        vertex_shader=assets.path("quad.vert").read_text("utf-8"),
        fragment_shader=assets.path(fragment).read_text("utf-8"),
    )


def _picture(size: tuple[int, int]) -> Image.Image:
    """The empty lantern, premultiplied, at exactly this size: sharper and quicker than mipmaps."""
    picture = _scaled("lantern.jpg", size)
    picture.putalpha(_scaled("lantern-alpha.jpg", size))
    return picture


def _scaled(name: str, size: tuple[int, int]) -> Image.Image:
    with assets.path(name).open("rb") as file, Image.open(file) as image:
        # A JPEG decodes straight to a half, a quarter or an eighth, so a small window starts fast.
        image.draft(None, size)
        return image.resize(size, Image.Resampling.BICUBIC)
