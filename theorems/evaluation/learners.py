"""Learners given by a formula. As the `pick` of a rule, they need not be run on every sample."""

from dataclasses import dataclass

from theorems.evaluation.world import Point


@dataclass(frozen=True)
class Memorizer:
    """The member of `all_subsets(width)` whose bit is `seen` just at the points of some sources."""

    width: int
    sources: tuple[int, ...]
    seen: int

    def __call__(self, sources: tuple[Point, ...]) -> int:
        points = (x for place in self.sources for x in sources[place])
        columns = {int(x) if x.denominator == 1 and 0 <= x < self.width else 0 for x in points}
        row = sum(1 << column for column in columns)
        return row if self.seen else (1 << self.width) - 1 - row


@dataclass(frozen=True)
class Vote:
    """The row `above` if the first source is 1 at `least` times, and else the row `below`."""

    least: int
    below: int
    above: int

    def __call__(self, sources: tuple[Point, ...]) -> int:
        return self.above if sources[0].count(1) >= self.least else self.below
