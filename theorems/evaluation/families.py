"""Classes of two-valued functions on the points 0, 1, 2, ..., too large to be written as tables."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from heapq import nlargest
from itertools import accumulate, combinations
from math import comb, isqrt
from typing import Any, ClassVar, TypeVar

from flint import fmpq

from theorems.evaluation.world import Family, Law, Point, member_name

T = TypeVar("T")
Weights = Mapping[int, fmpq]
Levels = tuple[Fraction, Fraction]
BITS = Fraction(0), Fraction(1)
_MOST_RADIUS = 200
_MOST_POINTS_NAMED = 64


class _Lazy(Sequence[T]):
    def __init__(self, size: int, item: Callable[[int], T]):
        self.size, self.item = size, item

    def __len__(self) -> int:
        return self.size

    def __bool__(self) -> bool:
        return self.size > 0

    def __getitem__(self, index: Any) -> Any:
        chosen = range(self.size)[index]
        return tuple(map(self.item, chosen)) if isinstance(chosen, range) else self.item(chosen)


class Structured(Family):
    """A class given by a formula. Use `size` and `width`: `len` overflows past 2^63.

    An `entry` is a bit, which stands for one of the `levels`. A member reads its first argument.
    """

    title: ClassVar[str]  # its name in stored worlds
    words: ClassVar[str]  # they read after "F is"
    # Whether every permutation of the points maps the class to itself.
    symmetric: ClassVar[bool] = False
    k: int

    def __init__(self, k: int, levels: Levels = BITS):
        if k < 1 or levels[0] == levels[1]:
            raise ValueError("a structured class needs a positive size and two values")
        self.k, self.levels = k, levels
        points: Sequence[Point] = _Lazy(self.width, lambda column: (Fraction(column),))
        super().__init__(points, _Lazy(self.size, self._row))

    def _row(self, row: int) -> Sequence[Fraction]:
        entry = partial(self.entry, row)
        lazy = _Lazy(self.width, lambda column: self.levels[entry(column)])
        return tuple(lazy) if self.width <= 1024 else lazy

    @property
    def parameters(self) -> tuple[Any, ...]:
        return self.k, self.levels

    def __reduce__(self) -> tuple[type[Structured], tuple[Any, ...]]:
        return type(self), self.parameters

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Structured) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self.title, self.k))

    def __repr__(self) -> str:
        low, high = self.levels
        return self.words.format(k=self.k, last=self.k - 1, low=low, high=high)

    def name_of(self, row: int) -> str:
        """By its values, since the class's words do not put its members in order."""
        if self.width > _MOST_POINTS_NAMED:
            return member_name(row)
        points = [str(column) for column in range(self.width) if self.entry(row, column)]
        if len(points) in (0, self.width):
            return f"the constant {self.levels[bool(points)]}"
        return f"the member that is {self.levels[1]} just on {{{', '.join(points)}}}"

    @property
    def width(self) -> int:
        """The number of points."""
        return self.k

    def column(self, point: fmpq) -> int:
        """The column that gives the members their values at `point`."""
        return int(point.p) if point.q == 1 and 0 <= point.p < self.width else 0

    def entry(self, row: int, column: int) -> int:
        raise NotImplementedError

    def growth(self, n: int) -> int:
        """The most traces on n points."""
        raise NotImplementedError

    @property
    def vcdim(self) -> int:
        dimension = 0
        while self.growth(dimension + 1) == 2 ** (dimension + 1):
            dimension += 1
        return dimension

    def traces(self, columns: Sequence[int]) -> Iterator[int]:
        """In order, the first row with each value vector on `columns`."""
        first: dict[tuple[int, ...], int] = {}
        for row in range(self.size):
            first.setdefault(tuple(self.entry(row, column) for column in columns), row)
        return iter(first.values())

    def total(self, row: int, weights: Weights) -> fmpq:
        return sum((w for column, w in weights.items() if self.entry(row, column)), fmpq(0))

    def maximizer(self, weights: Weights) -> int:
        """A row with the largest `total`."""
        return max(range(self.size), key=lambda row: self.total(row, weights))


class AllSubsets(Structured):
    """Row r holds the points that are bits of r."""

    title = "all subsets of {} points"
    words = "the class of all functions from the {k} points 0..{last} to {low} or {high}"
    symmetric = True

    def __repr__(self) -> str:
        first, second = self.levels
        order = f", where a choice is {first} at every point at which it is free"
        return super().__repr__() + order * (first > second)

    @property
    def vcdim(self) -> int:
        return self.k

    @property
    def size(self) -> int:
        return 1 << self.k

    def entry(self, row: int, column: int) -> int:
        return row >> column & 1

    def growth(self, n: int) -> int:
        return 1 << min(n, self.k)

    def traces(self, columns: Sequence[int]) -> Iterator[int]:
        bits = sorted(set(columns))
        for choice in range(1 << len(bits)):
            yield sum(1 << bit for place, bit in enumerate(bits) if choice >> place & 1)

    def maximizer(self, weights: Weights) -> int:
        return sum(1 << column for column, weight in weights.items() if weight > 0)


class HammingBall(Structured):
    """The subsets of at most `radius` points: by size, and then by their largest points."""

    title = "small subsets of {} points"
    words = "the class of functions from the {k} points 0..{last} to {low} or {high}"
    symmetric = True

    def __init__(self, k: int, levels: Levels = BITS, radius: int = 1):
        if not 1 <= radius <= min(k, _MOST_RADIUS):
            raise ValueError(f"a radius is from 1 to {_MOST_RADIUS}, and at most the points")
        self.radius = radius
        # The first row of each size, and one past the last.
        self._starts = list(accumulate((comb(k, j) for j in range(radius + 1)), initial=0))
        super().__init__(k, levels)

    @property
    def parameters(self) -> tuple[Any, ...]:
        return self.k, self.levels, self.radius

    def __repr__(self) -> str:
        return f"{super().__repr__()} that are {self.levels[1]} at up to {self.radius} of them"

    @property
    def size(self) -> int:
        return self._starts[-1]

    @property
    def vcdim(self) -> int:
        return self.radius

    def row_of(self, columns: Iterable[int]) -> int:
        chosen = sorted(columns)
        return self._starts[len(chosen)] + sum(comb(x, j) for j, x in enumerate(chosen, 1))

    def entry(self, row: int, column: int) -> int:
        size = bisect_right(self._starts, row) - 1
        row -= self._starts[size]
        for j in range(size, 0, -1):
            largest = bisect_right(range(self.k), row, key=partial(_choose, j)) - 1
            if largest <= column:
                return int(largest == column)
            row -= comb(largest, j)
        return 0

    def growth(self, n: int) -> int:
        return sum(comb(min(n, self.k), j) for j in range(self.radius + 1))

    def traces(self, columns: Sequence[int]) -> Iterator[int]:
        distinct = sorted(set(columns))
        return (self.row_of(c) for j in range(self.radius + 1) for c in combinations(distinct, j))

    def maximizer(self, weights: Weights) -> int:
        heaviest = nlargest(self.radius, weights, key=weights.__getitem__)
        return self.row_of(column for column in heaviest if weights[column] > 0)


def _choose(size: int, points: int) -> int:
    return comb(points, size)


class Thresholds(Structured):
    """Row t is 1 at the points x >= t, for t in 0..k."""

    title = "thresholds on {} points"
    words = "the class of thresholds on {k} points 0..{last}, which step from {low} to {high}"

    @property
    def size(self) -> int:
        return self.k + 1

    def entry(self, row: int, column: int) -> int:
        return int(column >= row)

    def growth(self, n: int) -> int:
        return min(n, self.k) + 1

    def maximizer(self, weights: Weights) -> int:
        best, most, running = self.k, fmpq(0), fmpq(0)
        for column in sorted(weights, reverse=True):
            running += weights[column]
            if running > most:
                best, most = column, running
        return best


class Intervals(Structured):
    """Row 0 is empty, and row 1 + b(b + 1)/2 + a is 1 at the points a..b."""

    title = "intervals on {} points"
    words = "the class of intervals of the {k} points 0..{last}: {high} inside, {low} outside"

    @property
    def size(self) -> int:
        return self.growth(self.k)

    def entry(self, row: int, column: int) -> int:
        if row == 0:
            return 0
        last = (isqrt(8 * row - 7) - 1) // 2
        return int(row - 1 - last * (last + 1) // 2 <= column <= last)

    def growth(self, n: int) -> int:
        n = min(n, self.k)
        return 1 + n * (n + 1) // 2

    def maximizer(self, weights: Weights) -> int:
        best, most, first, running = 0, fmpq(0), 0, fmpq(0)
        for last in sorted(weights):
            if running <= 0:
                first, running = last, fmpq(0)
            running += weights[last]
            if running > most:
                best, most = 1 + last * (last + 1) // 2 + first, running
        return best


class Coins(Structured):
    """Row j is bit j of the point. Under `uniform(2**m)` the rows are independent fair coins."""

    title = "{} coins"
    words = "a class of {k} coins: coin j is {high} if the point's bit for 2^j is 1, and else {low}"

    def name_of(self, row: int) -> str:
        return f"coin {row}"

    @property
    def size(self) -> int:
        return self.k

    @property
    def width(self) -> int:
        return 1 << self.k

    def entry(self, row: int, column: int) -> int:
        return column >> row & 1

    def growth(self, n: int) -> int:
        return min(self.k, 1 << min(n, self.k))


all_subsets, thresholds, intervals, coins = AllSubsets, Thresholds, Intervals, Coins


@dataclass(frozen=True)
class Uniform(Mapping[Point, Fraction]):
    """Equal weights on the atoms `(x, *rest)` for x in 0..size-1, without listing them."""

    size: int
    rest: Point = ()

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[Point]:
        return ((Fraction(x), *self.rest) for x in range(self.size))

    def __getitem__(self, atom: Point) -> Fraction:
        if atom[1:] != self.rest or atom[0].denominator != 1 or not 0 <= atom[0] < self.size:
            raise KeyError(atom)
        return Fraction(1, self.size)

    def __str__(self) -> str:
        return ", ".join([f"uniform on 0..{self.size - 1}", *(f"always {x}" for x in self.rest)])


def uniform(size: int, *rest: Fraction | int) -> Law:
    """The uniform law on 0..size-1. Further names drawn with it have the constant values `rest`."""
    if size < 1:
        raise ValueError("a law needs an atom")
    return Law(Uniform(size, tuple(map(Fraction, rest))))
