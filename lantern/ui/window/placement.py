"""Where the window opens: where it last stood, if that is still on a screen."""

from collections.abc import Sequence

from lantern.ui.drawing.geometry import Rect

DEFAULT_SIZE = (1280, 720)
SMALLEST = (360, 360)
_TITLE_BAR = 40


def opening_size(saved: tuple[int, int] | None, screen: tuple[float, float]) -> tuple[int, int]:
    """In logical pixels, and no larger than the screen."""
    width, height = saved or DEFAULT_SIZE
    width, height = min(width, int(screen[0])), min(height, int(screen[1]))
    return max(width, SMALLEST[0]), max(height, SMALLEST[1])


def opening_position(
    saved: tuple[int, int] | None, size: tuple[int, int], screens: Sequence[Rect]
) -> tuple[int, int]:
    """The saved position if the window's top edge could be grabbed there, else the middle of the
    first screen."""
    if saved and any(screen.holds(saved[0] + size[0] / 2, saved[1]) for screen in screens):
        return saved
    screen = screens[0]
    place = screen.at_most(*size)
    return int(place.x), int(max(place.y, min(screen.y + _TITLE_BAR, screen.bottom - place.h)))
