"""Shattering with a margin. A class is a table: a row a function, a column a point."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import accumulate

from algorithms.tables import Real, Table, exact_rows, require_columns

MAX_SPLITS = 2_000_000
"""The most times that one search splits a set of functions at a level."""

# A level t at one point, then as bit masks the rows with f <= t - gamma and with f >= t + gamma.
_Level = tuple[Fraction, int, int]


def fat_shattering_levels(
    values: Table, points: Iterable[int], gamma: Real
) -> tuple[Fraction, ...] | None:
    """Return a t for which each u in {-1, 1}^n has an f with u_i (f(z_i) - t_i) >= gamma, or None.

    The points are column indices. The limit is that of `fat_shattering_dimension`.
    """
    levels, points = _levels(values, gamma), list(points)
    require_columns(points, len(levels), "points")
    return _search([levels[z] for z in points], len(points), len(values))


def fat_shattering_dimension(values: Table, gamma: Real) -> int:
    """Return fat_gamma(F), the most points that F shatters with the margin gamma > 0.

    The search is exponential, and refuses to make more than MAX_SPLITS = 2,000,000 splits.
    """
    levels, n = _levels(values, gamma), 0
    # Subsets of a shattered set are shattered, so the first failure is final.
    while _search(levels, n + 1, len(values)) is not None:
        n += 1
    return n


def _levels(values: Table, gamma: Real) -> list[list[_Level]]:
    """A level can be lowered until t - gamma is a value of the class, so those are enough."""
    if not 0 < gamma < float("inf"):
        raise ValueError(f"gamma must be a positive number, not {gamma!r}")
    margin = Fraction(gamma)

    def at(column: tuple[Fraction, ...]) -> Iterator[_Level]:
        rows = sorted(range(len(column)), key=column.__getitem__)
        ordered = [column[row] for row in rows]
        lowest = [0, *accumulate(1 << row for row in rows)]  # the k lowest rows, for each k
        for low in dict.fromkeys(ordered):
            if above := lowest[-1] - lowest[bisect_left(ordered, low + 2 * margin)]:
                yield low + margin, lowest[bisect_right(ordered, low)], above

    return [list(at(column)) for column in zip(*exact_rows(values, "the class"), strict=True)]


def _search(levels: list[list[_Level]], n: int, functions: int) -> tuple[Fraction, ...] | None:
    """Levels at n of the points. A cell holds the functions with one pattern of signs so far."""
    splits = 0

    def extend(cells: list[int], first: int, left: int) -> tuple[Fraction, ...] | None:
        nonlocal splits
        if left == 0:
            return ()
        if any(cell.bit_count() < 2**left for cell in cells):
            return None
        for point in range(first, len(levels) - left + 1):
            for t, below, above in levels[point]:
                splits += len(cells)
                if splits > MAX_SPLITS:
                    raise ValueError(
                        f"shattering {n} points exceeds the limit of {MAX_SPLITS} splits: "
                        "use fewer points, functions or distinct values"
                    )
                halves = [cell & side for cell in cells for side in (below, above)]
                if all(halves) and (rest := extend(halves, point + 1, left - 1)) is not None:
                    return (t, *rest)
        return None

    return extend([(1 << functions) - 1], 0, n)
