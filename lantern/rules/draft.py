"""One player's choices for one round."""

from collections.abc import Mapping
from dataclasses import dataclass

from lantern.phrases import Explained, tr
from lantern.rules.predictions import BY_ID

STEP = 10
ROUND_LIMIT = 100

_POSITION = {prediction: position for position, prediction in enumerate(BY_ID)}


class IllegalDraft(Explained, ValueError):
    """The choices break a rule, which the message names."""


@dataclass(frozen=True, slots=True)
class Draft:
    """Points by prediction id, in pay table order. An illegal draft cannot be built."""

    choices: tuple[tuple[str, int], ...] = ()

    def __post_init__(self) -> None:
        for prediction, points in self.choices:
            if prediction not in BY_ID:
                quoted = ascii(prediction[:40])
                raise IllegalDraft(tr("there is no prediction called {id}", id=quoted))
            if type(points) is not int or points <= 0 or points % STEP:
                rule = tr("points on {id} must be a positive multiple of {step}")
                raise IllegalDraft(rule.given(id=prediction, step=STEP))
        if len(dict(self.choices)) < len(self.choices):
            raise IllegalDraft(tr("a prediction is listed twice"))
        if self.total > ROUND_LIMIT:
            rule = tr("{total} points is over the round's limit of {limit}")
            raise IllegalDraft(rule.given(total=str(self.total), limit=ROUND_LIMIT))
        ordered = sorted(self.choices, key=lambda choice: _POSITION[choice[0]])
        object.__setattr__(self, "choices", tuple(ordered))

    @classmethod
    def of(cls, choices: Mapping[str, int]) -> "Draft":
        return cls(tuple(choices.items()))

    @property
    def total(self) -> int:
        return sum(points for _, points in self.choices)

    @property
    def left(self) -> int:
        return ROUND_LIMIT - self.total

    def on(self, prediction: str) -> int:
        return dict(self.choices).get(prediction, 0)

    def allocate(self, prediction: str) -> "Draft":
        """This draft with one more step on the prediction."""
        return Draft.of({**dict(self.choices), prediction: self.on(prediction) + STEP})

    def putting(self, prediction: str, points: int) -> "Draft":
        """This draft with that many points on the prediction, or as many as the limit allows."""
        points = min(points, self.on(prediction) + self.left)
        choices = {**dict(self.choices), prediction: points}
        return Draft.of({id_: held for id_, held in choices.items() if held > 0})

    def __bool__(self) -> bool:
        return bool(self.choices)
