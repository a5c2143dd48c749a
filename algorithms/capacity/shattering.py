"""Traces, growth and VC dimension. A family is a 0/1 table: a row a function, a column a point."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations, combinations_with_replacement, product
from numbers import Integral

from algorithms.tables import Real, require_columns, require_number, width

Family = Sequence[Sequence[int]]
Row = tuple[int, ...]

MAX_TRACES = 5_000_000
"""The most pairs (set of points, function) that one search reads."""


def traces(family: Family, points: Iterable[int]) -> set[Row]:
    """Return {(f(z_1), ..., f(z_n)) : f in F}. The points are column indices, and may repeat."""
    points = list(points)
    require_columns(points, _count_points(family), "points")
    return _restrict(family, points)


def shatters(family: Family, points: Iterable[int]) -> bool:
    """Return whether F has all 2^n traces on the n points. A repeated point is never shattered."""
    points = list(points)
    return len(traces(family, points)) == 1 << len(points)


def missing_trace(family: Family, points: Iterable[int]) -> Row | None:
    """Return the first labelling of the points that no member gives, or None if there is none."""
    points = list(points)
    present = traces(family, points)
    return next((row for row in product((0, 1), repeat=len(points)) if row not in present), None)


def growth(family: Family, n: int) -> int:
    """Return S_F(n), the maximum of card(traces(F, z)) over z_1, ..., z_n.

    A repeated point adds no trace, so sets of min(n, columns) distinct points are enough.
    The search is exponential, and refuses to read more than MAX_TRACES = 5,000,000 traces.
    """
    if not isinstance(n, Integral) or n < 0:
        raise ValueError(f"n must be an integer >= 0, not {n!r}")
    columns = _count_points(family)
    functions = {tuple(row) for row in family}
    size = min(int(n), columns)
    ceiling = min(len(functions), 2**size)
    most = 0
    for tried, points in enumerate(combinations(range(columns), size), start=1):
        if tried * len(functions) > MAX_TRACES:
            raise ValueError(
                f"{len(functions)} functions on {math.comb(columns, size)} sets of {size} points "
                f"exceed the limit of {MAX_TRACES} traces: use fewer points or functions"
            )
        most = max(most, len(_restrict(functions, points)))
        if most == ceiling:
            break
    return most


def vc_dimension(family: Family) -> int:
    """Return max{n : S_F(n) = 2^n}. Each n is subject to the limit of `growth`."""
    _count_points(family)
    functions = len({tuple(row) for row in family})
    n = 0
    # Subsets of a shattered set are shattered, so the first failure is final.
    while 2 ** (n + 1) <= functions and growth(family, n + 1) == 2 ** (n + 1):
        n += 1
    return n


def zero_one_loss_class(family: Family) -> list[Row]:
    """Return the functions (x, y) -> 1{g(x) != y}. The pair (x, y) is the column 2x + y."""
    _count_points(family)
    return [tuple(int(value != y) for value in g for y in (0, 1)) for g in family]


def escaping_classifier(families: Sequence[Family]) -> Row:
    """Return a row that is in none of the families, which share their points.

    A family of dimension V gets V + 1 points of its own, labelled as none of its members does.
    """
    columns = {_count_points(family) for family in families}
    if len(columns) != 1:
        raise ValueError("there must be at least one family, and all must have the same points")
    (count,) = columns
    labels: Row = ()
    for index, family in enumerate(families):
        end = len(labels) + vc_dimension(family) + 1
        if end > count:
            raise ValueError(f"the first {index + 1} families need {end} points, and have {count}")
        labels += missing_trace(family, range(len(labels), end)) or ()
    return labels + (0,) * (count - len(labels))


def thresholds(points: Sequence[Real]) -> list[Row]:
    """Return the distinct functions x -> 1{x >= t} on the points, by increasing t."""
    rows = [tuple(int(x >= t) for x in points) for t in _levels(points)]
    return [*rows, (0,) * len(points)]


def intervals(points: Sequence[Real]) -> list[Row]:
    """Return the distinct functions x -> 1{a <= x <= b} on the points, the empty one first."""
    ends = combinations_with_replacement(_levels(points), 2)
    return [(0,) * len(points), *(tuple(int(a <= x <= b) for x in points) for a, b in ends)]


def _restrict(functions: Iterable[Sequence[int]], points: Sequence[int]) -> set[Row]:
    return {tuple([f[z] for z in points]) for f in functions}


def _count_points(family: Family) -> int:
    columns = width(family, "the family")
    for index, row in enumerate(family):
        if not set(row) <= {0, 1}:
            raise ValueError(f"row {index} of the family holds a value other than 0 and 1")
    return columns


def _levels(points: Sequence[Real]) -> list[Real]:
    for x in points:
        require_number(x, "a point")
    return sorted(set(points))
