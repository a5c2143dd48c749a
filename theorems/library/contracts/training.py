"""A score that an estimator has yet to learn."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from theorems.evaluation.world import Table

_GRID_WIDTH = 3


def features(x: int) -> list[float]:
    """The inputs 0, 1, 2, ... are the points of a grid in the plane, row by row."""
    return [float(x % _GRID_WIDTH), float(x // _GRID_WIDTH)]


@dataclass(frozen=True)
class Training(Table):
    """It stands for g until `role(**options)` is fitted on the pairs (x, y) of `sample`."""

    role: str = ""
    options: Mapping[str, float | str] = field(default_factory=dict)
    sample: tuple[tuple[int, int], ...] = ()

    @property
    def points(self) -> list[list[float]]:
        return [features(x) for x, _ in self.sample]

    @property
    def labels(self) -> list[int]:
        return [y for _, y in self.sample]

    def __str__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        return f"{self.role}({options}).fit({self.points}, {self.labels})"
