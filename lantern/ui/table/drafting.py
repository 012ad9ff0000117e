"""The draft being made: the chip in hand, each way to move points, and their keys."""

from collections.abc import Callable, Sequence
from functools import partial

from lantern.phrases import tr, trc
from lantern.rules.draft import STEP, Draft
from lantern.rules.predictions import Prediction
from lantern.ui.drawing.controls import Action
from lantern.ui.drawing.shortcuts import Shortcut
from lantern.ui.table.selection import Selection
from lantern.ui.wording import keys

CHIPS = (10, 20, 50, 100)

# Translators: these three buttons share one narrow row, so keep each very short.
UNDO = trc("button: take back the last change", "Undo")
REPEAT = trc("button: draft the last round’s choices again", "Repeat")
RESET = trc("button: empty the draft", "Reset")


class Drafting:
    def __init__(self, selection: Selection, move_on: Callable[[], bool], on_chips: Action) -> None:
        """`move_on` leaves any result for the next round, and says whether a draft is then open.
        `on_chips` hears of each chip that is put down or taken up."""
        self.selection, self._move_on, self._on_chips = selection, move_on, on_chips
        self.in_hand = CHIPS[0]
        self.begin_round(Draft())

    def begin_round(self, earlier: Draft) -> None:
        """`earlier` is what Repeat drafts."""
        self._earlier, self._history = earlier, [Draft()]
        self.is_open, self.selection.was_clicked = True, False
        self.attempts = 0
        """A listener needs an answer to each, even one that the limit left with no effect."""
        self.last_put: Prediction | None = None
        """None if the last attempt was on more than one cell."""

    @property
    def draft(self) -> Draft:
        return self._history[-1]

    @property
    def can_undo(self) -> bool:
        return self.is_open and len(self._history) > 1

    @property
    def can_repeat(self) -> bool:
        return self.is_open and bool(self._earlier) and self._earlier != self.draft

    @property
    def can_reset(self) -> bool:
        return self.is_open and bool(self.draft)

    def change(self, draft: Draft, only: Prediction | None = None) -> None:
        self.attempts, self.last_put = self.attempts + 1, only
        if draft != self.draft:
            self._history.append(draft)
            self._on_chips()

    # With the chips

    def take_chip(self, points: int) -> None:
        self._move_on()
        self.in_hand = points

    def click(self, prediction: Prediction) -> None:
        """The first click on a cell only selects it, so that its payout is seen first."""
        self.selection.pick(prediction)
        if self.selection.was_clicked and self.is_open:
            self.allocate()
        self.selection.was_clicked = True

    def allocate(self) -> None:
        self.add(self.selection.prediction, self.in_hand)

    def add(self, prediction: Prediction, points: int) -> None:
        """As far as the round's limit allows. Negative points are taken back."""
        if self._move_on():
            self.selection.pick(prediction)
            self.change(
                self.draft.putting(prediction.id, self.draft.on(prediction.id) + points), prediction
            )

    def drop_chip(self, points: int, target: Prediction | None) -> None:
        """One that was dragged from the rail."""
        self.take_chip(points)
        if target:
            self.add(target, points)

    def move(self, source: Prediction, target: Prediction | None) -> None:
        """All the points on one cell, to another or off the board."""
        draft = self.draft.putting(source.id, 0)
        if target:
            self.selection.pick(target)
            draft = draft.putting(target.id, draft.on(target.id) + self.draft.on(source.id))
        self.change(draft)

    # By key or button

    def put(self, points: int) -> None:
        if self._move_on():
            selected = self.selection.prediction
            self.add(selected, points - self.draft.on(selected.id))

    def take_back(self) -> None:
        if self.is_open:
            self.add(self.selection.prediction, -STEP)

    def undo(self) -> None:
        if self.can_undo:
            self.attempts, self.last_put = self.attempts + 1, None
            self._history.pop()
            self._on_chips()

    def repeat(self) -> None:
        if self.can_repeat:
            self.change(self._earlier)

    def reset(self) -> None:
        if self.can_reset:
            self.change(Draft())


SHORTCUTS: Sequence[Shortcut[Drafting]] = (
    Shortcut(
        tr("Put 10 to 90, or 100, on the selection"),
        {str(n % 10): partial(Drafting.put, points=n * STEP) for n in range(1, 11)},
        names=[trc("key", "1 to 9, 0")],
    ),
    Shortcut(
        tr("Take {step} back from the selection", step=STEP),
        {"-": Drafting.take_back},
        names=[keys.MINUS],
    ),
    Shortcut(
        RESET,
        {"BACKSPACE": Drafting.reset, "DELETE": Drafting.reset},
        names=[keys.BACKSPACE, keys.DELETE],
    ),
    Shortcut(UNDO, {"Ctrl+Z": Drafting.undo}),
    Shortcut(REPEAT, {"R": Drafting.repeat}),
)
