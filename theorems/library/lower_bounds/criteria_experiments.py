"""Under the uniform law on shattered points, every short sample deviates."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from random import Random

from algorithms.capacity.deviations import uniform_deviation
from algorithms.capacity.fat_shattering import fat_shattering_dimension
from algorithms.capacity.shattering import thresholds
from algorithms.capacity.sine_class import sine_frequency, sine_label, sine_points
from theorems.library.experiments import Trial


def _short_sample(random: Random, m: int) -> tuple[list[int], Fraction]:
    """Fewer than m draws of m points, and 1 - n/m."""
    n = random.randint(1, m - 1)
    return random.choices(range(m), k=n), 1 - Fraction(n, m)


def shattered_points(random: Random, only_thresholds: bool = False) -> Iterator[Trial]:
    while True:
        m = random.randint(2, 7)
        rows = thresholds(range(m)) if only_thresholds else list(product((0, 1), repeat=m))
        sample, unseen = _short_sample(random, m)
        deviation = uniform_deviation(rows, [Fraction(1, m)] * m, sample)
        yield Trial(deviation >= unseen, {"m": m, "sample": sample, "D": deviation})


def deviating_sines(random: Random) -> Iterator[Trial]:
    while True:
        m = random.randint(8, 100)
        sample, unseen = _short_sample(random, m)
        r = sine_frequency([int(i in sample) for i in range(m)])
        row = [sine_label(r, z) for z in sine_points(m)]
        deviation = uniform_deviation([row], [Fraction(1, m)] * m, sample)
        yield Trial(deviation >= unseen, {"m": m, "sample": sample, "t/pi": r})


def fat_shattered_points(random: Random, ignore_margin: bool = False) -> Iterator[Trial]:
    """Each function clears random levels by gamma, or by a little more."""
    while True:
        m, gamma = random.randint(2, 4), Fraction(1, random.choice((4, 8, 16)))
        levels = [Fraction(random.randint(3, 5), 8) for _ in range(m)]
        slack = random.choice((0, Fraction(1, 8)))
        rows = [
            [
                t + u * (gamma + slack * random.randint(0, 1))
                for t, u in zip(levels, signs, strict=True)
            ]
            for signs in product((-1, 1), repeat=m)
        ]
        sample, unseen = _short_sample(random, m)
        deviation = uniform_deviation(rows, [Fraction(1, m)] * m, sample)
        least = unseen if ignore_margin else 2 * gamma * unseen
        holds = fat_shattering_dimension(rows, gamma) == m and deviation >= least
        yield Trial(holds, {"m": m, "gamma": gamma, "sample": sample, "D": deviation})
