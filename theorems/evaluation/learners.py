"""Learners given by a formula. As the `pick` of a rule, they need not be run on every sample."""

from dataclasses import dataclass
from itertools import islice

from theorems.evaluation.families import AllSubsets, HammingBall
from theorems.evaluation.world import Point
from theorems.numbers import rational


@dataclass(frozen=True)
class Memorizer:
    """The member whose bit is `seen` just at the points of some sources.

    In a Hamming ball it is 0 there, and 1 at as many of the first other points as it may be.
    """

    family: AllSubsets | HammingBall
    sources: tuple[int, ...]
    seen: int

    def __post_init__(self) -> None:
        if self.seen not in ((0, 1) if isinstance(self.family, AllSubsets) else (0,)):
            raise ValueError("no member of this class memorizes that bit")

    def __call__(self, sources: tuple[Point, ...]) -> int:
        family = self.family
        columns = {family.column(rational(x)) for place in self.sources for x in sources[place]}
        if isinstance(family, HammingBall):
            unseen = (column for column in range(family.width) if column not in columns)
            return family.row_of(islice(unseen, family.radius))
        row = sum(1 << column for column in columns)
        return row if self.seen else family.size - 1 - row


@dataclass(frozen=True)
class Vote:
    """The row `above` if the first source is 1 at `least` times, and else the row `below`."""

    least: int
    below: int
    above: int

    def __call__(self, sources: tuple[Point, ...]) -> int:
        return self.above if sources[0].count(1) >= self.least else self.below
