"""Networks on a line: staircases that approach a function, and exact ERM on a grid of weights."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise, product
from random import Random

from algorithms.risks.joint_laws import sorted_samples
from algorithms.risks.minimization import erm
from theorems import numbers
from theorems.library.experiments import Trial
from theorems.numbers import Real, rational


def _logistic(x: Fraction) -> Real:
    return 1 / (1 + numbers.exp(rational(-x)))


def staircases(random: Random, steep: bool = True) -> Iterator[Trial]:
    """The target is |x - corner|. Unit i rises by the target's change, midway between two knots."""
    for _ in range(30):
        k, corner = random.randint(2, 16), Fraction(random.randint(0, 12), 12)
        heights = [abs(Fraction(i, k) - corner) for i in range(k + 1)]
        units = [(b - a, Fraction(2 * i + 1, 2 * k)) for i, (a, b) in enumerate(pairwise(heights))]
        slope = 8 * k if steep else 1
        errors = (
            rational(heights[0] - abs(x - corner))
            + sum(rational(c) * _logistic(slope * (x - jump)) for c, jump in units)
            for x in (Fraction(i, 24) for i in range(25))
        )
        limit = rational(Fraction(1, k))
        holds = all(numbers.compare(numbers.maximum(x, -x), limit) <= 0 for x in errors)
        yield Trial(holds, {"k": k, "corner": corner})


def weight_grids(random: Random) -> Iterator[Trial]:
    """One unit c0 + c1 ramp(a x + b) on the inputs 0 and 1, under the absolute loss.

    The ramp is a sigmoid with rational values, so that ERM is exact.
    """
    halves = [Fraction(j, 2) for j in range(3)]
    grid = sorted(
        {
            tuple(c0 + c1 * max(0, min(1, a * x + b)) for x in (0, 1))
            for c0, c1, a, b in product(halves, halves, (-1, 1), (0, 1))
            if c0 + c1 <= 1
        }
    )
    for _ in range(10):
        n, p = random.randint(4, 10), Fraction(random.randint(1, 4), 10)
        law = {(0, 0): (1 - p) / 2, (0, 1): p / 2, (1, 1): Fraction(1, 2)}
        risks = [sum(w * abs(g[x] - y) for (x, y), w in law.items()) for g in grid]
        error = -min(risks) + sum(
            Fraction(chance) * risks[erm([[sum(abs(g[x] - y) for x, y in sample)] for g in grid])]
            for sample, chance in sorted_samples(law, n)
        )
        limit = numbers.log(rational(len(grid))) / (2 * n)
        yield Trial(numbers.compare(rational(error**2), limit) <= 0, {"n": n, "p": p}, error > 0)
