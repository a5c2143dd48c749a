"""The combinatorial quantities by their definitions, independent of any algorithm under test."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from itertools import combinations

from theorems.numbers import Undecided, Undefined

Rows = Sequence[Sequence[Hashable]]
Spend = Callable[[int], None]
_MOST_POINTS = 4


def growth(rows: Rows, n: int, spend: Spend) -> int:
    """The most value vectors that the rows take on n columns."""
    if n < 0:
        raise Undefined("growth needs n >= 0")
    if len({value for row in rows for value in row}) > 2:
        raise Undefined("growth and vcdim need a class with two values")
    most = 0
    for columns in combinations(range(len(rows[0])), min(n, len(rows[0]))):
        spend(len(rows) * (1 + len(columns) // 8))
        most = max(most, len({tuple(row[c] for c in columns) for row in rows}))
    return most


def vcdim(rows: Rows, spend: Spend) -> int:
    dimension = 0
    while growth(rows, dimension + 1, spend) == 2 ** (dimension + 1):
        dimension += 1
    return dimension


def maxtraces(n: int, d: int) -> int:
    """The size of the largest family of subsets of n points that shatters no d + 1 of them."""
    if n < 0 or d < 0:
        raise Undefined("maxtraces needs n >= 0 and d >= 0")
    if n > _MOST_POINTS:
        raise Undecided(f"maxtraces is enumerated on at most {_MOST_POINTS} points")
    return _largest_family(n, min(d, n))


@cache
def _largest_family(n: int, d: int) -> int:
    # A family is a bit mask over the 2^n subsets; so is the set of subsets with a given trace.
    tests = []
    for points in combinations(range(n), d + 1):
        window = sum(1 << point for point in points)
        traces = {subset & window for subset in range(1 << n)}
        tests.append([sum(1 << s for s in range(1 << n) if s & window == t) for t in traces])
    return max(
        family.bit_count()
        for family in range(1, 1 << (1 << n))
        if not any(all(family & having for having in test) for test in tests)
    )
