"""The classes z -> 1{sum_j w_j phi_j(z) >= 0}. features[i][j] is phi_j at the point z_i."""

import math
from fractions import Fraction
from itertools import combinations_with_replacement

from algorithms.capacity.shattering import Row
from algorithms.tables import Table, width

MAX_MONOMIALS = 10_000
"""The most features that `polynomial_features` gives a point."""


def polynomial_features(points: Table, degree: int) -> list[list[Fraction]]:
    """Return the binomial(d + degree, d) monomials of each point of R^d, lowest degree first."""
    if not isinstance(degree, int) or degree < 0:
        raise ValueError(f"degree must be an integer >= 0, not {degree!r}")
    exact = _exact(points, "the table of points")
    if math.comb(len(exact[0]) + degree, degree) > MAX_MONOMIALS:
        raise ValueError(f"degree {degree} exceeds the limit of {MAX_MONOMIALS} monomials")
    return [
        [
            math.prod(factors, start=Fraction(1))
            for k in range(degree + 1)
            for factors in combinations_with_replacement(x, k)
        ]
        for x in exact
    ]


def independent_points(features: Table) -> list[int]:
    """Return the points whose features are independent of those of the points before them.

    The class shatters them, and their number, the rank, is its VC dimension on these points.
    """
    return [i for i, c in enumerate(_dependences(features)) if c is None]


def point_dependence(features: Table) -> list[Fraction] | None:
    """Return a c != 0 with sum_i c_i phi(z_i) = 0, whose last nonzero entry is -1; or None."""
    return next((c for c in _dependences(features) if c is not None), None)


def unreachable_labelling(features: Table) -> Row | None:
    """Return labels that no w gives the points, or None if they are shattered.

    They are 1{c_i >= 0} for a dependence c: a g with these labels would have sum_i c_i g(z_i) > 0.
    """
    c = point_dependence(features)
    return None if c is None else tuple(int(value >= 0) for value in c)


def _dependences(features: Table) -> list[list[Fraction] | None]:
    """Gaussian elimination. A row ends with the combination of points that it stands for."""
    exact = _exact(features, "the table of features")
    p = len(exact[0])
    pivots: list[tuple[int, list[Fraction]]] = []
    found: list[list[Fraction] | None] = []
    for i, phi in enumerate(exact):
        row = [*phi, *(Fraction(k == i) for k in range(len(exact)))]
        for j, pivot in pivots:
            factor = row[j] / pivot[j]
            row = [a - factor * b for a, b in zip(row, pivot, strict=True)]
        lead = next((j for j in range(p) if row[j]), None)
        if lead is not None:
            pivots.append((lead, row))
        found.append([-value for value in row[p:]] if lead is None else None)
    return found


def _exact(table: Table, name: str) -> list[list[Fraction]]:
    width(table, name)
    if any(abs(value) == math.inf for row in table for value in row):
        raise ValueError(f"{name} holds an infinity: every entry must be finite")
    return [[Fraction(value) for value in row] for row in table]
