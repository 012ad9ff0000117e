"""Keyboard shortcuts. One declaration gives a key its action, its row in Help and its hint.

A chord is pyglet's name for a key, as "R", "F2" or "DELETE", with "Ctrl+" in front for Ctrl or Cmd.
Digits and "-" go by the character that is typed, which is on a different key in each layout.
"""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from types import MethodType
from typing import Generic, NamedTuple, TypeVar

from lantern.phrases import Phrase
from lantern.ui.drawing.controls import Action

Owner = TypeVar("Owner")


class When(Enum):
    PRESSED = auto()
    """Like any key: unless a guard blocks it, and cancelling any press that is under way."""
    RELEASED = auto()
    """For an action that could make the window lose the key's release."""
    ALWAYS = auto()
    """For an action that changes nothing, and so needs no guard."""


@dataclass(frozen=True)
class Shortcut(Generic[Owner]):
    """One row of Help's keys."""

    help: Phrase
    actions: Mapping[str, Callable[[Owner], object]]
    """By chord, a method of whatever the shortcut is bound to."""
    names: Sequence[str] = ()
    """What to call the keys, where their chords won't do."""
    when: When = When.PRESSED

    @property
    def key_names(self) -> Sequence[str]:
        command = "Cmd+" if sys.platform == "darwin" else "Ctrl+"
        return self.names or [chord.replace("Ctrl+", command) for chord in self.actions]


class Binding(NamedTuple):
    """A chord that is in force, and what it does."""

    chord: str
    key_name: str
    action: Action
    when: When


def bind(shortcuts: Iterable[Shortcut[Owner]], owner: Owner) -> list[Binding]:
    return [
        Binding(chord, shortcut.key_names[0], MethodType(action, owner), shortcut.when)
        for shortcut in shortcuts
        for chord, action in shortcut.actions.items()
    ]
