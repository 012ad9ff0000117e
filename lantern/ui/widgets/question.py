"""What a dialog asks or tells, as plain values."""

from typing import NamedTuple

from lantern.ui.drawing.controls import Action


class Choice(NamedTuple):
    id: str
    label: str
    action: Action | None = None
    """None only closes the dialog, as Esc does."""
    stays: bool = False
    """The dialog stays open under whatever the action shows."""


class Question(NamedTuple):
    title: str
    text: str
    choices: tuple[Choice, ...] = (Choice("ok", "OK"),)
    """The first has the focus, so it should be the safe one."""
