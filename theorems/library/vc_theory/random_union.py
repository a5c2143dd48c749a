"""A union bound over a set that depends on the sample."""

from fractions import Fraction
from itertools import product
from math import perm

import algorithms

_POINTS, _N = 18, 2


def singletons() -> dict[str, int | Fraction]:
    """Only the pattern of equalities among the 2n points matters, so each is counted once."""
    family = [[int(x == z) for z in range(_POINTS)] for x in range(_POINTS)]
    some = each = Fraction(0)
    for points in product(range(2 * _N), repeat=2 * _N):
        distinct = list(dict.fromkeys(points))
        if distinct == list(range(len(distinct))):
            weight = Fraction(perm(_POINTS, len(distinct)), _POINTS ** (2 * _N))
            gaps = [algorithms.ghost_deviation([f], points[:_N], points[_N:]) for f in family]
            deviating = sum(2 * gap >= 1 for gap in gaps)
            some += weight * (deviating > 0)
            each += weight * Fraction(deviating, _POINTS)
    return {"some": some, "each": each, "traces": algorithms.growth(family, 2 * _N)}
