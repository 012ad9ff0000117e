"""The draft being made, with the changes that Undo can take back."""

from lantern.rules.draft import Draft


class Drafting:
    def __init__(self) -> None:
        self._history = [Draft()]

    @property
    def draft(self) -> Draft:
        return self._history[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    def change(self, draft: Draft) -> None:
        if draft != self.draft:
            self._history.append(draft)

    def undo(self) -> None:
        if self.can_undo:
            self._history.pop()
