"""One texture that holds every mask in use, packed on shelves."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from arcade import ArcadeContext

from lantern.ui.render.masks import Mask

Key = TypeVar("Key", bound=Hashable)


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

    def __contains__(self, key: Hashable) -> bool:
        return key in self._regions

    def region(self, key: Key, draw: Callable[[Key], Mask]) -> Region:
        if key not in self._regions:
            image, left, top = draw(key)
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
