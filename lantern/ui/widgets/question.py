"""What a dialog asks or tells, as plain values."""

from typing import NamedTuple

from lantern.phrases import Text, tr, trc
from lantern.ui.drawing.controls import Action

BACK = trc("small button: to the screen before", "Back")
LEAVE = trc("small button: leave the table", "Leave")


class Choice(NamedTuple):
    id: str
    label: Text
    action: Action | None = None
    """None only closes the dialog, as Esc does."""
    stays: bool = False
    """The dialog stays open under whatever the action shows."""


OK = Choice("ok", tr("OK"))
STAY = Choice("stay", trc("button: don’t leave the table", "Stay"))


class Question(NamedTuple):
    title: Text
    text: Text
    choices: tuple[Choice, ...] = (OK,)
    """The first has the focus, so it should be the safe one."""
