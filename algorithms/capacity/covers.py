"""Covers and packings of the rows of a table, under the distance d(u, v) = mean |u_i - v_i|.

Balls are closed and centered anywhere. A packing has distances strictly above eps.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations

from algorithms.capacity.halfspaces import separating_halfspace
from algorithms.tables import Real, Table, Vector, exact_rows

MAX_COVERED, MAX_COORDINATES = 12, 6
"""The most distinct rows, and the most columns, of which a least cover is found."""
MAX_PACKED = 32
"""The most distinct rows of which a largest packing is found."""


def mean_distance(u: Sequence[Real], v: Sequence[Real]) -> Fraction:
    """Return (1/n) sum_i |u_i - v_i|."""
    return _distance(*_rows([u, v]))


def common_center(vectors: Table, eps: Real) -> Vector | None:
    """Return a c with d(c, v) <= eps for every row v, or None, within the limits of a cover."""
    return _center(_coverable(vectors), _radius(eps))


def least_cover(vectors: Table, eps: Real) -> list[Vector]:
    """Return the centers of a cover by the fewest balls of radius eps.

    The search is exponential, and refuses more than 12 distinct rows or 6 columns.
    """
    rows, radius = _coverable(vectors), _radius(eps)

    @cache
    def center(group: tuple[Vector, ...]) -> Vector | None:
        return _center(group, radius)

    def split(groups: list[tuple[Vector, ...]], placed: int, most: int) -> list[Vector] | None:
        """Each further row joins a group that still fits in a ball, or starts a group."""
        if placed == len(rows):
            return [c for group in groups if (c := center(group))]
        for k, group in enumerate([*groups, ()][:most]):
            joined = [*groups[:k], (*group, rows[placed]), *groups[k + 1 :]]
            if center(joined[k]) and (centers := split(joined, placed + 1, most)):
                return centers
        return None

    most = packing_number(rows, 2 * radius)
    while not (centers := split([], 0, most)):
        most += 1
    return centers


def covering_number(vectors: Table, eps: Real) -> int:
    """Return N(eps), the size of `least_cover`. For a larger table, see `covering_bracket`."""
    return len(least_cover(vectors, eps))


def largest_packing(vectors: Table, eps: Real) -> list[Vector]:
    """Return the most rows with d(u, v) > eps for all pairs. Over 32 distinct rows are refused."""
    rows, gap = _distinct(vectors), _radius(eps)
    if len(rows) > MAX_PACKED:
        raise ValueError(
            f"{len(rows)} distinct rows exceed the limit of {MAX_PACKED}: use packing_bracket"
        )
    far = [frozenset(k for k, v in enumerate(rows) if _distance(u, v) > gap) for u in rows]

    @cache
    def best(left: frozenset[int]) -> tuple[int, ...]:
        if not left:
            return ()
        k = min(left)
        return max((k, *best(left & far[k])), best(left - {k}), key=len)

    return [rows[k] for k in best(frozenset(range(len(rows))))]


def packing_number(vectors: Table, eps: Real) -> int:
    """Return M(eps), the size of `largest_packing`. For a larger table, see `packing_bracket`."""
    return len(largest_packing(vectors, eps))


def greedy_cover(vectors: Table, eps: Real) -> list[Vector]:
    """Return each row that is over eps from those kept before: both a cover and a packing."""
    kept: list[Vector] = []
    radius = _radius(eps)
    for row in _distinct(vectors):
        if all(_distance(row, center) > radius for center in kept):
            kept.append(row)
    return kept


def covering_bracket(vectors: Table, eps: Real) -> tuple[int, int]:
    """Return (low, high) around N(eps), for a table of any size. They agree if it is small."""
    if _is_small(_distinct(vectors)):
        exact = covering_number(vectors, eps)
        return exact, exact
    # No ball holds two rows that are over 2 eps apart.
    return len(greedy_cover(vectors, 2 * _radius(eps))), len(greedy_cover(vectors, eps))


def packing_bracket(vectors: Table, eps: Real) -> tuple[int, int]:
    """Return (low, high) around M(eps), for a table of any size. They agree if it is small."""
    if len(_distinct(vectors)) <= MAX_PACKED:
        exact = packing_number(vectors, eps)
        return exact, exact
    return len(greedy_cover(vectors, eps)), len(greedy_cover(vectors, _radius(eps) / 2))


def _center(rows: Sequence[Vector], radius: Fraction) -> Vector | None:
    """A ball around v is the set of c with sum_i s_i (c_i - v_i) <= n eps for all signs s.

    A trial center that is too far from a row breaks one of these, which the next trial must meet.
    They are linear in (c, 1), so a half-space through 0 finds a positive multiple of that vector.
    """
    if any(_distance(u, v) > 2 * radius for u, v in combinations(rows, 2)):
        return None
    n = len(rows[0])
    center = tuple((min(column) + max(column)) / 2 for column in zip(*rows, strict=True))
    normals = [[*[Fraction(0)] * n, Fraction(-1)]]
    while outside := [v for v in rows if _distance(center, v) > radius]:
        for v in outside:
            signs = [Fraction(1 if c >= x else -1) for c, x in zip(center, v, strict=True)]
            limit = n * radius + sum(s * x for s, x in zip(signs, v, strict=True))
            normals.append([*(-s for s in signs), limit])
        found = separating_halfspace(normals, [0, *[1] * (len(normals) - 1)], affine=False)
        if found is None:
            return None
        center = tuple(Fraction(c, found[-1]) for c in found[:-1])
    return center


def _distance(u: Vector, v: Vector) -> Fraction:
    return sum((abs(a - b) for a, b in zip(u, v, strict=True)), Fraction(0)) / len(u)


def _radius(eps: Real) -> Fraction:
    if not 0 < eps < math.inf:
        raise ValueError(f"eps must be a positive number, not {eps!r}")
    return Fraction(eps)


def _rows(vectors: Table) -> list[Vector]:
    rows = exact_rows(vectors, "the table of vectors")
    if not rows[0]:
        raise ValueError("a vector needs at least one coordinate")
    return rows


def _distinct(vectors: Table) -> list[Vector]:
    return list(dict.fromkeys(_rows(vectors)))


def _is_small(rows: list[Vector]) -> bool:
    return len(rows) <= MAX_COVERED and len(rows[0]) <= MAX_COORDINATES


def _coverable(vectors: Table) -> list[Vector]:
    rows = _distinct(vectors)
    if not _is_small(rows):
        raise ValueError(
            f"{len(rows)} distinct rows of {len(rows[0])} columns exceed the limit of "
            f"{MAX_COVERED} rows and {MAX_COORDINATES} columns: use covering_bracket"
        )
    return rows
