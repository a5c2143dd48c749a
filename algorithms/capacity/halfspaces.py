"""Which labellings half-spaces realize, decided exactly in any dimension.

The class is x -> 1{<w, x> + b >= 0}, with b = 0 unless `affine`. Labels are 0 and 1. A float is
read as the rational that it is.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

from algorithms.capacity.shattering import Row
from algorithms.tables import Table, width

MAX_LABELLINGS, MAX_POINTS = 4096, 40
"""The most labellings that `halfspace_traces` lists, and the most points that it takes."""


def separating_halfspace(
    points: Table, labels: Sequence[int], *, affine: bool = True
) -> tuple[int, ...] | None:
    """Return (w_1, ..., w_d, b), or w alone if not `affine`, that gives the labels; or None."""
    vectors = _integer_vectors(points, affine)
    if len(labels) != len(vectors) or not set(labels) <= {0, 1}:
        raise ValueError(f"labels must hold 0 or 1 for each of the {len(vectors)} points")
    return _separate(vectors, labels)


def halfspace_traces(points: Table, *, affine: bool = True) -> list[Row]:
    """Return every labelling that a half-space gives the points, as a 0/1 table.

    Labellings grow one point at a time. A known half-space gives the new point one label, and a
    linear program decides the other. The limits are MAX_POINTS = 40 and MAX_LABELLINGS = 4,096.
    """
    vectors = _integer_vectors(points, affine)
    if len(vectors) > MAX_POINTS:
        raise ValueError(f"{len(vectors)} points exceed the limit of {MAX_POINTS}: use fewer")
    _require_few_labellings(len(set(vectors)), len(vectors[0]))
    realized: dict[Row, tuple[int, ...]] = {(): (0,) * len(vectors[0])}
    for count, x in enumerate(vectors, start=1):
        longer = {}
        for labels, w in realized.items():
            label = int(sum(a * b for a, b in zip(w, x, strict=True)) >= 0)
            longer[*labels, label] = w
            if other := _separate(vectors[:count], (*labels, 1 - label)):
                longer[*labels, 1 - label] = other
        realized = longer
    return sorted(realized)


def halfspaces_shatter(points: Table, *, affine: bool = True) -> bool:
    """Return whether all 2^n labellings occur, within the limit of `halfspace_traces`."""
    return len(halfspace_traces(points, affine=affine)) == 1 << len(points)


def _require_few_labellings(points: int, weights: int) -> None:
    """Sauer's bound is known beforehand, so that the refusal is quick."""
    if sum(math.comb(points, i) for i in range(min(points, weights) + 1)) > MAX_LABELLINGS:
        raise ValueError(
            f"{points} points and {weights} weights may exceed the limit of {MAX_LABELLINGS} "
            "labellings: use fewer points, or try one labelling with separating_halfspace"
        )


def _integer_vectors(points: Table, affine: bool) -> list[tuple[int, ...]]:
    """The offset is one more weight, and a positive multiple of a vector has the same labels."""
    if width(points, "the table of points") == 0 and not affine:
        raise ValueError("a point needs at least one coordinate")
    if any(abs(value) == math.inf for x in points for value in x):
        raise ValueError("the table of points holds an infinity: every entry must be finite")
    vectors = []
    for x in points:
        exact = [Fraction(value) for value in ([*x, 1] if affine else x)]
        scale = math.lcm(*(value.denominator for value in exact))
        vectors.append(tuple(int(value * scale) for value in exact))
    return vectors


def _separate(vectors: Sequence[Sequence[int]], labels: Sequence[int]) -> tuple[int, ...] | None:
    """Maximize t <= 1, where <w, x> >= 0 at the label 1 and <w, x> <= -t at the label 0.

    The labels are realized just when t can be positive. The variables are t, u, v >= 0, w = u - v.
    """
    d = len(vectors[0])
    rows = [[1, *[0] * (2 * d)]]
    for x, label in zip(vectors, labels, strict=True):
        signed = [-value if label else value for value in x]
        rows.append([1 - label, *signed, *(-value for value in signed)])
    t, *parts = _maximize_first(rows, [1, *[0] * len(vectors)])
    if t == 0:
        return None
    w = [u - v for u, v in zip(parts[:d], parts[d:], strict=True)]
    common = math.gcd(*w) or 1
    return tuple(value // common for value in w)


def _maximize_first(rows: list[list[int]], limits: list[int]) -> list[int]:
    """A positive multiple of a z >= 0 that maximizes z_0 under rows z <= limits, for limits >= 0.

    This is the simplex method, with Bland's rule against cycling. The tableau has a row for each
    basic variable and a column for each other one. It is kept in integers, as `scale` times its
    true value: each division by the previous pivot is exact.
    """
    variables = len(rows[0])
    tableau = [[*row, limit] for row, limit in zip(rows, limits, strict=True)]
    tableau.append([-1, *[0] * variables])
    free, basic, scale = list(range(variables)), [variables + i for i in range(len(rows))], 1
    while improving := [j for j in range(variables) if tableau[-1][j] < 0]:
        j = min(improving, key=free.__getitem__)
        limiting = (i for i in range(len(rows)) if tableau[i][j] > 0)
        i = min(limiting, key=lambda i: (Fraction(tableau[i][-1], tableau[i][j]), basic[i]))
        pivot = tableau[i]
        for row in tableau:
            if row is not pivot:
                share = row[j]
                row[:] = [
                    (a * pivot[j] - share * b) // scale for a, b in zip(row, pivot, strict=True)
                ]
                row[j] = -share
        pivot[j], scale = scale, pivot[j]
        basic[i], free[j] = free[j], basic[i]
    values = {variable: tableau[i][-1] for i, variable in enumerate(basic)}
    return [values.get(j, 0) for j in range(variables)]
