"""Repaints the canvas only where two frames differ."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from arcade import ArcadeContext
from arcade.types import Color

from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Box, Dice, Label, Mark
from lantern.ui.drawing.viewport import Viewport
from lantern.ui.render.atlas import Atlas, AtlasFull
from lantern.ui.render.backdrop import Backdrop
from lantern.ui.render.canvas import Canvas
from lantern.ui.render.damage import gather, with_ends_apart
from lantern.ui.render.dice.lantern import Lantern, moved_areas
from lantern.ui.render.masks import word_mask
from lantern.ui.render.quads import Quad, QuadShader, quad_for, snapped, words_of

_Layer = tuple[Mark, Quad]


def _is_curtain(mark: Mark) -> bool:
    return isinstance(mark, Box) and not mark.radius and mark.top == mark.bottom and not mark.light


def _changed(gone: dict[Mark, Rect], come: dict[Mark, Rect]) -> list[Rect]:
    """Where marks went or came. Dice that only moved leave most of their lantern as it was, and a
    curtain that rises changes only the strip that it uncovers."""
    areas = []
    for was in [mark for mark in gone if _is_curtain(mark)]:
        for now in [mark for mark in come if _is_curtain(mark)]:
            if was in gone and was[1:] == now[1:] and was[0][:3] == now[0][:3]:
                short, long = sorted((gone.pop(was), come.pop(now)), key=lambda bounds: bounds.h)
                areas.append(long.cut_top(max(0, short.h - 4))[1])
    for old in [mark for mark in gone if isinstance(mark, Dice)]:
        for new in [mark for mark in come if isinstance(mark, Dice)]:
            if new.roll and old._replace(progress=new.progress) == new:
                del gone[old]
                areas += moved_areas(
                    come.pop(new), new.roll, (old.progress, new.progress), new.seed
                )
    return [*areas, *gone.values(), *come.values()]


def _with_layers(areas: list[Rect], quads: dict[Mark, Quad]) -> Iterator[tuple[Rect, list[_Layer]]]:
    """Each area, and all that is drawn in it, from the bottom up."""
    edges = []
    for layer in quads.items() if areas else ():
        x, y, w, h = layer[1].bounds
        edges.append((x, y, x + w, y + h, layer))
    for area in areas:
        left, top, right, bottom = area.x, area.y, area.right, area.bottom
        layers = [
            layer
            for x, y, far, low, layer in edges
            if y < bottom and top < low and x < right and left < far
        ]
        yield area, layers


class Painter:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._backdrop = Backdrop(ctx)
        self._shader = QuadShader(ctx)
        self._lantern = Lantern(ctx)
        self._atlas = Atlas(ctx, (2048, 2048))
        self._viewport: Viewport | None = None
        self.canvas = Canvas(self._ctx, (1, 1))
        self._painted: dict[Mark, Quad] = {}

    def prepare(self, frames: Iterable[Frame]) -> Iterator[bool]:
        """Draws the words of these frames that the atlas lacks, and yields after each step."""
        with suppress(AtlasFull):
            for frame in frames:
                yield True
                for label in (mark for mark in frame.marks if isinstance(mark, Label)):
                    for _, word in words_of(label, frame.viewport.unit):
                        if word not in self._atlas:
                            self._atlas.region(word, word_mask)
                            yield True

    def paint(self, marks: Sequence[Mark], viewport: Viewport) -> bool:
        """Bring the picture up to date. False if it already was."""
        whole = Rect(0, 0, *viewport.pixels)
        if viewport != self._viewport:
            self._viewport, self._painted = viewport, {}
            self.canvas = Canvas(self._ctx, viewport.pixels)
        before = self._painted
        now = self._painted = self._quads(marks, viewport.unit)
        if before:
            # Marks are slow to hash, and a set takes a dictionary's hashes as they are.
            old, new = set(before), set(now)
            gone = {mark: before[mark].bounds for mark in old - new}
            come = {mark: now[mark].bounds for mark in new - old}
            areas = gather(sorted(_changed(gone, come)))
            areas = [part for area in areas for part in with_ends_apart(area.clipped(whole))]
        else:
            areas = [whole]
        with self.canvas.framebuffer.activate():
            # A flush between areas would save a little time, but Mesa's software driver then frees
            # a fence that one of its threads may still hold, which crashes the game on busy cores.
            for area, layers in _with_layers(areas, now):
                self._repaint(area, layers, viewport)
        return bool(areas)

    def _quads(self, marks: Sequence[Mark], unit: float) -> dict[Mark, Quad]:
        known, size = self._painted, self._atlas.texture.size
        while True:
            try:
                return {mark: known.get(mark) or self._quad(mark, unit) for mark in marks}
            except AtlasFull:
                # Old words fill it in time. It grows only if a single frame can't fit.
                self._atlas, known, size = Atlas(self._ctx, size), {}, (size[0] * 2, size[1] * 2)

    def _quad(self, mark: Mark, unit: float) -> Quad:
        if isinstance(mark, Dice):
            return Quad(snapped(mark.rect, unit), b"")
        return quad_for(mark, unit, self._atlas)

    def _repaint(self, area: Rect, layers: list[_Layer], viewport: Viewport) -> None:
        ctx, size = self._ctx, viewport.pixels
        scissor = int(area.x), int(area.y), int(area.w), int(area.h)
        self.canvas.framebuffer.scissor = scissor
        # Clearing is far quicker than shading, and all that lies under a plain box is hidden.
        for depth in reversed(range(len(layers))):
            if colour := layers[depth][1].colour_over(area):
                self.canvas.framebuffer.clear(color=Color.from_uint32(colour), viewport=scissor)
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
                _, roll, progress, light, seed, grows_to = mark
                full = snapped(grows_to, viewport.unit) if grows_to else None
                picture = (int(full.w), int(full.h)) if full else None
                self._lantern.draw(box, size, roll, progress, light, seed, picture)
            else:
                batch.append(data)
        self._shader.draw(batch, self._atlas, size)
