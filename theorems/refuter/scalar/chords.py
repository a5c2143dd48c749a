"""Rational points on a quadratic equality, the only ones at which it can be confirmed.

A line of rational slope through one rational point of a quadric meets it at another.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from theorems.evaluation.floats import compile_float
from theorems.refuter.scalar.region import Point, Region
from theorems.refuter.scalar.sampling import small_points
from theorems.refuter.scalar.simplest import rounded


class Chords:
    def __init__(self, region: Region):
        self.region = region
        curved = [term for term, roots in region.equalities.items() if roots > 1]
        self.residuals = [compile_float(t.args[0] - t.args[1], region.variables) for t in curved]
        simple = filter(None, islice(small_points(region), 60 if curved else 0))
        self.base = next(filter(self.is_rational, simple), None)

    def is_rational(self, point: Point) -> bool:
        return all(isinstance(x, Fraction) for x in self.region.world(point).values.values())

    def near(self, point: Point) -> Iterator[Point]:
        """Rational points ever closer to `point`, and so ever less simple."""
        if self.base is None or self.base == point:
            return
        offset = [x - start for x, start in zip(point, self.base, strict=True)]
        longest = max(map(abs, offset))
        for residual in self.residuals:
            for error in (1e-1, 3e-2, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6):
                line = list(
                    zip(self.base, (rounded(x / longest, error) for x in offset), strict=True)
                )
                ahead, behind = (residual([x + t * slope for x, slope in line]) for t in (1, -1))
                if abs(ahead + behind) > 0:
                    t = (behind - ahead) / (ahead + behind)
                    found = self.region.place(rounded(x + t * slope, 1e-14) for x, slope in line)
                    if found is not None and self.is_rational(found):
                        yield found
