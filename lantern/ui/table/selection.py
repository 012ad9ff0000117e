"""The selected cell, and whether the player picked it."""

from lantern.rules.predictions import BY_GROUP, PREDICTIONS, Group, Prediction
from lantern.ui.drawing.controls import Action


class Selection:
    def __init__(self, before_pick: Action = lambda: None) -> None:
        self.prediction = PREDICTIONS[0]
        self.was_clicked = False
        """Whether its first click has been made, so that the next one adds a chip."""
        self._picks: dict[Group, Prediction] = {}
        self._before_pick = before_pick

    @property
    def is_picked(self) -> bool:
        """False for the cell that a game or a tab opens on, until the player takes it."""
        return self._picks.get(self.prediction.group) is self.prediction

    def pick(self, prediction: Prediction) -> None:
        self._before_pick()
        self.move_to(prediction)

    def move_to(self, prediction: Prediction) -> None:
        """As `pick`, but it leaves a result where it is."""
        self.was_clicked &= prediction is self.prediction
        self.prediction = self._picks[prediction.group] = prediction

    def show_group(self, group: Group) -> None:
        self.prediction, self.was_clicked = self._picks.get(group, BY_GROUP[group][0]), False
