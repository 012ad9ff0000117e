"""One texture that holds every mask in use, packed on shelves."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from arcade import ArcadeContext

from lantern.ui.render.masks import Mask


class AtlasFull(Exception):
    pass


class Region(NamedTuple):
    x: int
    y: int
    w: int
    h: int
    left: int
    top: int


class Atlas:
    def __init__(self, ctx: ArcadeContext, size: tuple[int, int]) -> None:
        self.texture = ctx.texture(size, components=1, filter=(ctx.NEAREST, ctx.NEAREST))
        self._regions: dict[Hashable, Region] = {}
        self._shelves: dict[int, tuple[int, int]] = {}
        """By height, the next free place on the open shelf."""
        self._used = 0

    def region(self, key: Hashable, draw: Callable[[], Mask]) -> Region:
        if key not in self._regions:
            image, left, top = draw()
            x, y = self._reserve(*image.size)
            self.texture.write(image.tobytes(), viewport=(x, y, *image.size))
            self._regions[key] = Region(x, y, *image.size, left, top)
        return self._regions[key]

    def _reserve(self, width: int, height: int) -> tuple[int, int]:
        height += -height % 8
        x, y = self._shelves.get(height, (self.texture.width, 0))
        if x + width > self.texture.width:
            x, y = 0, self._used
            self._used += height
            if self._used > self.texture.height or width > self.texture.width:
                raise AtlasFull
        self._shelves[height] = x + width, y
        return x, y
