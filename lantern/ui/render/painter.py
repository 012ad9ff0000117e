"""Keeps the picture in a framebuffer of its own, and repaints only where two frames differ."""

from collections.abc import Sequence

from arcade import ArcadeContext
from arcade.gl import Framebuffer
from arcade.types import Color
from PIL import Image

from lantern.ui.kit.geometry import Rect
from lantern.ui.kit.marks import Dice, Mark
from lantern.ui.kit.viewport import Viewport
from lantern.ui.render.atlas import Atlas, AtlasFull
from lantern.ui.render.backdrop import Backdrop
from lantern.ui.render.damage import gather
from lantern.ui.render.quads import Quad, QuadShader, quad_for, snapped
from lantern.ui.stage.lantern import Lantern


class Painter:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._backdrop = Backdrop(ctx)
        self._shader = QuadShader(ctx)
        self._lantern = Lantern(ctx)
        self._atlas = Atlas(ctx, (2048, 1024))
        self._viewport: Viewport | None = None
        self._canvas = self._new_canvas((1, 1))
        self._painted: dict[Mark, Quad] = {}

    def paint(self, marks: Sequence[Mark], viewport: Viewport) -> bool:
        """Bring the picture up to date. False if it already was."""
        whole = Rect(0, 0, *viewport.pixels)
        if viewport != self._viewport:
            self._viewport, self._painted = viewport, {}
            self._canvas = self._new_canvas(viewport.pixels)
        before = self._painted
        now = self._painted = self._quads(marks, viewport.unit)
        if before:
            changed = [quad.bounds for mark, quad in before.items() if mark not in now]
            areas = gather(changed + [q.bounds for mark, q in now.items() if mark not in before])
        else:
            areas = [whole]
        with self._canvas.activate():
            for area in areas:
                self._repaint(area, viewport.pixels)
        return bool(areas)

    def show(self) -> None:
        """Copy the picture to the window's back buffer."""
        screen = self._ctx.screen
        screen.use(force=True)
        self._canvas.scissor = screen.scissor = None
        self._ctx.copy_framebuffer(self._canvas, screen, depth=False)
        screen.use(force=True)

    def picture(self) -> Image.Image:
        image = Image.frombytes("RGB", self._canvas.size, self._canvas.read(components=3))
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def _new_canvas(self, size: tuple[int, int]) -> Framebuffer:
        return self._ctx.framebuffer(color_attachments=[self._ctx.texture(size)])

    def _quads(self, marks: Sequence[Mark], unit: float) -> dict[Mark, Quad]:
        known, size = self._painted, self._atlas.texture.size
        while True:
            try:
                return {mark: known.get(mark) or self._quad(mark, unit) for mark in marks}
            except AtlasFull:
                # Old labels fill it in time. It grows only if a single frame can't fit.
                self._atlas, known, size = Atlas(self._ctx, size), {}, (size[0] * 2, size[1] * 2)

    def _quad(self, mark: Mark, unit: float) -> Quad:
        if isinstance(mark, Dice):
            return Quad(snapped(mark.rect, unit), b"")
        return quad_for(mark, unit, self._atlas)

    def _repaint(self, area: Rect, size: tuple[int, int]) -> None:
        ctx = self._ctx
        scissor = int(area.x), int(size[1] - area.bottom), int(area.w), int(area.h)
        self._canvas.scissor = scissor
        layers = [item for item in self._painted.items() if area.overlaps(item[1].bounds)]
        # Clearing is far quicker than shading, and all that lies under a plain box is hidden.
        for depth in reversed(range(len(layers))):
            if colour := layers[depth][1].colour_over(area):
                self._canvas.clear(color=Color.from_uint32(colour), viewport=scissor)
                del layers[: depth + 1]
                break
        else:
            ctx.enable_only()
            self._backdrop.draw(size)
        ctx.enable(ctx.BLEND)
        ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
        batch: list[bytes] = []
        for mark, (bounds, data, _) in layers:
            if isinstance(mark, Dice):
                self._shader.draw(batch, self._atlas, size)
                batch = []
                box = int(bounds.x), int(bounds.y), int(bounds.w), int(bounds.h)
                self._lantern.draw(box, size, mark.roll, mark.progress, mark.light, mark.seed)
            else:
                batch.append(data)
        self._shader.draw(batch, self._atlas, size)
