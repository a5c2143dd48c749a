"""Exact minimizers on small samples, and the numerical test for calibration."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from algorithms.capacity.halfspaces import halfspace_traces
from algorithms.capacity.minimizers import erm_halfplane, erm_stump
from algorithms.linear.polynomial_fit import fit_polynomial, polynomial_value
from algorithms.losses import sign
from algorithms.losses.calibration_gap import is_calibrated
from theorems.library.experiments import Trial

_LABELS = (-1, 1)
Line = tuple[int, int]


def best_halfplane(random: Random) -> Iterator[Trial]:
    while True:
        points = [(random.randrange(3), random.randrange(3)) for _ in range(6)]
        rows = halfspace_traces(points)
        # Listing the labellings is the costly part, so they serve several samples.
        for _ in range(10):
            sample = [(x, random.choice(_LABELS)) for x in points]
            rule = erm_halfplane(sample)
            errors = sum(rule(x) != y for x, y in sample)
            least = min(
                sum(2 * bit - 1 != y for bit, (_, y) in zip(row, sample, strict=True))
                for row in rows
            )
            yield Trial(errors == least, {"sample": sample, "errors": errors}, least > 0)


def least_squares_minimizes_errors(random: Random) -> Iterator[Trial]:
    while True:
        sample = [(x, random.choice(_LABELS)) for x in random.sample(range(12), 5)]
        line, rule = fit_polynomial(sample, 1), erm_stump([([x], y) for x, y in sample])
        errors = sum(sign(polynomial_value(line, x)) != y for x, y in sample)
        least = sum(rule([x]) != y for x, y in sample)
        yield Trial(errors == least, {"sample": sample, "errors": errors, "least": least})


def _highest(lines: Sequence[Line], t: float) -> float:
    return max([height + slope * t for height, slope in lines])


def maxima_of_lines(random: Random, allow_kink: bool = False) -> Iterator[Trial]:
    """Few heights are drawn, so that two lines often meet at 0. Some losses are max(0, -t)."""
    while True:
        count = random.randint(1, 3)
        lines = [(0, 0), *((random.randint(0, 2), random.randint(-4, 1)) for _ in range(count))]
        slopes = [slope for height, slope in lines if height == _highest(lines, 0)]
        left, right = min(slopes), max(slopes)
        expected = right < 0 and (allow_kink or left == right)
        case = {"lines (height, slope)": lines, "slopes at 0": (left, right)}
        yield Trial(is_calibrated(partial(_highest, lines)) == expected, case)
