"""A cache for results that hold words, which are right only in the language of their making."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import TypeVar, cast

from lantern.ui import language

Function = TypeVar("Function", bound=Callable[..., object])


def cached_by_language(size: int) -> Callable[[Function], Function]:
    """As `lru_cache`, for positional arguments. A `Name` is kept apart from an equal `Phrase`."""

    def decorate(function: Function) -> Function:
        @lru_cache(size, typed=True)
        def cached(_: language.Language, *arguments: Hashable) -> object:
            return function(*arguments)

        return cast(Function, wraps(function)(lambda *each: cached(language.current, *each)))

    return decorate
