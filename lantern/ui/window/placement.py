"""Where the window opens: where it last stood, if that is still on a screen."""

from collections.abc import Sequence

from lantern.ui.drawing.geometry import Rect

DEFAULT_SIZE = (1280, 720)
SMALLEST = (360, 360)
# In logical pixels. X11 gives the real ones only once the window shows, so these are generous.
_TITLE_BAR, _BORDER = 48, 6


def _room(work_area: Rect, scale: float) -> Rect:
    """What the title bar and the borders leave of it."""
    x, y, width, height = work_area
    top, border = _TITLE_BAR * scale, _BORDER * scale
    return Rect(x + border, y + top, width - 2 * border, height - top - border)


def opening_size(saved: tuple[int, int] | None, work_area: Rect, scale: float) -> tuple[int, int]:
    """In logical pixels, each of which is `scale` of the work area's units."""
    room, (width, height) = _room(work_area, scale), saved or DEFAULT_SIZE
    width, height = min(width, int(room.w / scale)), min(height, int(room.h / scale))
    return max(width, SMALLEST[0]), max(height, SMALLEST[1])


def opening_position(
    saved: tuple[int, int] | None, size: tuple[int, int], work_areas: Sequence[Rect], scale: float
) -> tuple[int, int]:
    """The saved position if the title bar could be grabbed there, else the middle of the first
    work area."""
    if saved and any(area.holds(saved[0] + size[0] / 2, saved[1] - 1) for area in work_areas):
        return saved
    place = _room(work_areas[0], scale).at_most(*size)
    return round(place.x), round(place.y)
