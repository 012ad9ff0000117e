"""One line of the benchmark table."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Row:
    """A measurement and its baseline, taken in the same run and in the same unit."""

    what: str
    baseline: str
    measured: float
    base: float
    unit: str
    target: float | None
    """The highest ratio that counts as met. None for a row that is only reported."""

    @property
    def ratio(self) -> float:
        return self.measured / self.base

    @property
    def met(self) -> bool:
        return self.target is None or self.ratio <= self.target
