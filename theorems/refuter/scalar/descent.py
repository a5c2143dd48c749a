"""Local search for a lower margin. A step out of the hypotheses lands on their boundary."""

import math
from collections.abc import Callable
from random import Random

from theorems.refuter.scalar.region import Point, Region

Scored = tuple[float, Point]


class _Finished(Exception):
    pass


class Descent:
    """Compass steps, which suit integers and corners, around a simplex, which follows valleys."""

    def __init__(
        self, region: Region, margin: Callable[[Point], float], go_on: Callable[[float], bool]
    ):
        self.region, self.margin, self.go_on = region, margin, go_on
        self.free = [index for index, axis in enumerate(region.axes) if not axis.solved]
        self.best: Scored = (math.inf, ())

    def run(self, start: Point, rng: Random) -> Scored:
        """The lowest point found until `go_on`, given the lowest margin so far, says to stop."""
        self.best = (math.inf, start)
        try:
            self.score(list(start))
            self.compass(rng, rounds=3)
            self.simplex()
            self.compass(rng, rounds=60)
        except _Finished:
            pass
        return self.best

    def score(self, wishes: list[float]) -> Scored:
        if not self.go_on(self.best[0]):
            raise _Finished
        point = self.region.place(wishes)
        if point is None or math.isnan(value := self.margin(point)):
            return math.inf, tuple(wishes)
        if value < self.best[0]:
            self.best = value, point
        return value, point

    def first_step(self, index: int) -> float:
        point, axis = self.best[1], self.region.axes[index]
        x = point[index]
        room = min(
            (abs(x - mark) for mark in axis.marks(point[:index]) if mark != x), default=1e300
        )
        step = max(min(room, abs(x) or 1.0) / 2, abs(x) * 1e-6)
        return max(step, 1.0) if axis.is_integer else step

    def compass(self, rng: Random, rounds: int) -> None:
        steps = {index: self.first_step(index) * rng.choice((1, -1)) for index in self.free}
        for _ in range(rounds):
            for index, step in list(steps.items()):
                value, point = self.best
                for signed in (step, -step):
                    if self.score(self.moved(point, index, signed))[0] < value:
                        steps[index] = 3 * signed
                        break
                else:
                    least = 1.0 if self.region.axes[index].is_integer else abs(point[index]) * 1e-11
                    steps[index] = math.copysign(max(abs(step) / 4, least), step)
                    if abs(step) <= least:
                        del steps[index]

    def moved(self, point: Point, index: int, step: float) -> list[float]:
        """One coordinate moves, and later ones that sit on a root follow it."""
        wishes = list(point)
        wishes[index] += step
        for later in range(index + 1, len(point)):
            for _, root in self.region.axes[later].roots:
                if root(point[:later]) == point[later]:
                    wishes[later] = root(wishes[:later])
                    break
        return wishes

    def simplex(self) -> None:
        """Nelder and Mead's method, in the real variables."""
        reals = [index for index in self.free if not self.region.axes[index].is_integer]
        if len(reals) < 2:
            return
        start = self.best
        moves = [self.moved(start[1], index, self.first_step(index)) for index in reals]
        corners = [start]
        for wishes in moves:
            corners.append(self.score(wishes))
            if corners[-1][1] == start[1]:
                corners[-1] = self.score(_along(start[1], tuple(wishes), -1))
        for _ in range(70 * len(reals)):
            corners.sort()
            (lowest, best), (highest, worst) = corners[0], corners[-1]
            if highest - lowest <= 1e-7 * abs(lowest):
                return
            others = zip(*(point for _, point in corners[:-1]), strict=True)
            center = tuple(sum(values) / len(reals) for values in others)
            trial = self.score(_along(center, worst, -1))
            if trial[0] < lowest:
                trial = min(trial, self.score(_along(center, worst, -2)))
            elif trial[0] >= corners[-2][0]:
                trial = min(trial, self.score(_along(center, worst, 0.5)))
            if trial[0] < highest:
                corners[-1] = trial
            else:
                corners[1:] = [self.score(_along(best, point, 0.5)) for _, point in corners[1:]]


def _along(start: Point, end: Point, share: float) -> list[float]:
    return [a + share * (b - a) for a, b in zip(start, end, strict=True)]
