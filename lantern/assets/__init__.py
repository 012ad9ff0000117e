"""The pictures, shaders and sounds that ship with the game."""

from importlib.resources import files
from importlib.resources.abc import Traversable


def path(name: str) -> Traversable:
    return files(__name__) / name
