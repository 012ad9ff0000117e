"""What every view is handed: the window, the settings, and the stack that it stands in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import arcade

from lantern.storage.settings import Store
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import Frame, Note
from lantern.ui.widgets.announcer import Announcer
from lantern.ui.widgets.presses import Guard
from lantern.ui.widgets.question import Question
from lantern.ui.window.game_window import GameWindow


class Navigation(Protocol):
    @property
    def shortcuts(self) -> Mapping[Key, Action]:
        """The keys that work in every view."""

    def close(self, view: arcade.View) -> None:
        """Close the view, and any above it."""

    def ask(self, question: Question) -> None: ...
    def draw_beneath(self, view: arcade.View, frame: Frame) -> bool:
        """Draw whatever shows through this view. False if nothing does."""

    def live_note(self, now: float) -> Note | None:
        """What a view that covers an online game must keep showing."""

    def fact(self, key: Key) -> Sequence[str]:
        """The lines of what one of the keys that say a fact says now."""


@dataclass(frozen=True)
class Shell:
    window: GameWindow
    settings: Store
    navigation: Navigation
    guard: Guard = field(default_factory=Guard)
    announcer: Announcer = field(default_factory=Announcer)
