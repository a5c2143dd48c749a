"""The numerical test for calibration, against the exact slopes of piecewise linear losses."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from algorithms.losses.calibration_gap import is_calibrated
from theorems.library.experiments import Trial

Line = tuple[int, int]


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
