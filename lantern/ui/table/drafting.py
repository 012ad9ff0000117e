"""The draft being made, with the changes that Undo can take back."""

from collections.abc import Callable

from lantern.rules.draft import Draft
from lantern.rules.predictions import Prediction


class Drafting:
    def __init__(self, earlier: Draft, on_chips: Callable[[], None]) -> None:
        """`earlier` is what Repeat drafts. `on_chips` hears of each chip put down or taken up."""
        self.earlier, self._on_chips = earlier, on_chips
        self._history = [Draft()]
        self.attempts = 0
        """A listener needs an answer to each, even one that the limit left with no effect."""
        self.last_put: Prediction | None = None
        """None if the last attempt was on the whole draft."""

    @property
    def draft(self) -> Draft:
        return self._history[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    def change(self, draft: Draft) -> None:
        self.attempts, self.last_put = self.attempts + 1, None
        if draft != self.draft:
            self._history.append(draft)
            self._on_chips()

    def put(self, prediction: Prediction, points: int) -> None:
        self.change(self.draft.putting(prediction.id, points))
        self.last_put = prediction

    def undo(self) -> None:
        if self.can_undo:
            self.attempts, self.last_put = self.attempts + 1, None
            self._history.pop()
            self._on_chips()
