"""Parts of a picture that are drawn once, and copied into each frame that needs them again."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.theme import Theme
from lantern.ui.drawing.viewport import Viewport
from lantern.ui.language.caching import cached_by_language

P = ParamSpec("P")
T = TypeVar("T")
_Draw = Callable[Concatenate[Frame, P], T]


def remembered(size: int) -> Callable[[_Draw[P, T]], _Draw[P, T]]:
    """For a function that adds no control, and whose positional arguments say all that it draws.

    It must not look at the frame's time or input.
    """

    def decorate(draw: Callable[..., T]) -> Callable[..., T]:
        @cached_by_language(size)
        def record(
            viewport: Viewport, theme: Theme, heard: bool, *rest: Hashable
        ) -> tuple[Frame, T]:
            part = Frame(viewport, theme, 0)
            part.speech.reader_attached = heard
            return part, draw(part, *rest)

        @wraps(draw)
        def replay(frame: Frame, *rest: Hashable) -> T:
            part, result = record(frame.viewport, frame.theme, frame.speech.reader_attached, *rest)
            frame.marks += part.marks
            frame.misfits += part.misfits
            frame.speech.contents += part.speech.contents
            return result

        return replay

    return decorate
