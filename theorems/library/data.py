"""Strategies of small, exact data that goes straight into `algorithms`: `theorems.strategies`.

A size is a number, or a pair `(least, most)`.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from numbers import Integral
from typing import Any, TypeVar

from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy

import algorithms
from algorithms.tables import Real
from theorems.refuter.rationals import draw_rational, integers

T = TypeVar("T")
Size = int | tuple[int, int]
Number = int | float | str | Fraction
# Hypothesis gives up on a case that takes a few thousand draws.
_MOST_ENTRIES = 1000
_MASSES = st.sampled_from([1, 2, 3, 4, 9, 19, 99])
_STEPS = st.sampled_from([1, 2, 3, 4, 8, 10, 16])
_COORDINATES = st.integers(-3, 3)
_NAMED_LOSSES = ("hinge", "square", "exponential", "logistic")
_rationals = st.composite(draw_rational)


def rationals(low: Number | None = None, high: Number | None = None) -> SearchStrategy[Fraction]:
    """Fractions from `low` to `high`, which shrink as a person would: to 0, 1, 1/2, ..."""
    if low is None or high is None:
        return _rationals(*(None if end is None else _number(end) for end in (low, high)))
    return _rationals(*_interval(low, high))


def weights(points: Size = (1, 6)) -> SearchStrategy[list[Fraction]]:
    """A law on the columns of a table: probabilities that sum to 1, some of which may be 0."""
    counts = _sized(_MASSES | st.just(0), _size(points, "points"))
    return counts.map(lambda found: _shares(found if any(found) else [1, *found[1:]]))


def laws(
    values: Iterable[T] | SearchStrategy[T] | None = None, atoms: Size | None = None
) -> SearchStrategy[dict[T, Fraction]]:
    """`{value: probability}`, with positive probabilities. By default the values are rationals."""
    if values is None or isinstance(values, SearchStrategy):
        sizes = _size((1, 4) if atoms is None else atoms, "atoms")
        each: SearchStrategy[Any] = rationals() if values is None else values
        return st.lists(each, min_size=sizes[0], max_size=sizes[-1], unique=True).flatmap(_law_on)
    options = _options(values, "values")
    sizes = _size((1, min(len(options), 12)) if atoms is None else atoms, "atoms")
    places = _distinct(len(options), _at_most(sizes, len(options), "atoms"))
    return places.flatmap(lambda found: _law_on([options[k] for k in found]))


def joint_laws(
    inputs: int | Iterable[Hashable] = 3, labels: Iterable[Hashable] = (-1, 1)
) -> SearchStrategy[dict[tuple[Any, Any], Fraction]]:
    """`{(x, y): probability}`. A number of `inputs` stands for 0, 1, ..."""
    return laws(product(_options(inputs, "inputs"), _options(labels, "labels")))


def samples(
    values: int | Iterable[T] | SearchStrategy[T], size: Size = (1, 8)
) -> SearchStrategy[list[T]]:
    """Lists of the values, or of a law's possible ones, or of that many columns of a table.

    Rare samples come as often as likely ones, since a bound must hold for those too.
    """
    if isinstance(values, Mapping):
        values = [value for value, probability in values.items() if probability]
    each = values if isinstance(values, SearchStrategy) else _among(_options(values, "values"))
    return _sized(each, _size(size, "size"))


def classes(
    points: Size = (1, 6), functions: Size = (1, 16), values: Iterable[Any] = (0, 1)
) -> SearchStrategy[list[list[Any]]]:
    """Tables with a column for each point and a row for each function. No two rows are equal."""
    widths, heights = _shape(points=points, functions=functions)
    levels = _options(values, "values")
    _at_most(heights, len(levels) ** widths[-1], "functions")
    fitting = [width for width in widths if len(levels) ** width >= heights[0]]
    return _among(fitting).flatmap(lambda width: _class(levels, width, heights))


def real_classes(
    points: Size = (1, 4), functions: Size = (1, 8), low: Number = 0, high: Number = 1
) -> SearchStrategy[list[list[Real]]]:
    """As `classes`, with Fractions from `low` to `high`."""
    start, end = _interval(low, high)
    widths, heights = _shape(points=points, functions=functions)
    _at_most(heights, _MOST_ENTRIES if start < end else 1, "functions")

    def on_grid(steps: int) -> SearchStrategy[list[list[Real]]]:
        while (steps + 1) ** widths[0] < heights[0]:
            steps *= 2
        return classes(points, functions, _grid(start, end, steps))

    return _STEPS.flatmap(on_grid)


def loss_tables(
    predictors: Size = (1, 6), examples: Size = (1, 6), low: Number = 0, high: Number = 1
) -> SearchStrategy[list[list[Fraction]]]:
    """`losses[g][i]`, the loss of the predictor g on the example i. Ties are common."""
    start, end = _interval(low, high)
    heights, widths = _shape(predictors=predictors, examples=examples)
    return _STEPS.flatmap(lambda steps: _table(_among(_grid(start, end, steps)), heights, widths))


@dataclass(frozen=True, repr=False)
class _MaximumOfLines:
    lines: tuple[tuple[Fraction, Fraction], ...]

    def __call__(self, t: Real) -> Real:
        return max(Fraction(0), *(a + b * t if b else a for a, b in self.lines))

    def __repr__(self) -> str:
        lines = (f"{a} {'-' if b < 0 else '+'} {abs(b)}*t" for a, b in self.lines)
        return f"max(0, {', '.join(lines)})"


def margin_losses() -> SearchStrategy[Callable[[Real], Real]]:
    """Convex, nonnegative functions of the margin, with a negative derivative at 0.

    They are the four losses of `algorithms`, and maxima of lines, which are exact on Fractions.
    """
    named = [getattr(algorithms, f"{name}_loss") for name in _NAMED_LOSSES]
    # Only the first line is at the top at 0, so the loss has no corner there.
    first = st.tuples(st.just(Fraction(1)), rationals(-4, "-1/4"))
    others = st.lists(st.tuples(rationals(-2, "3/4"), rationals(-4, 4)), max_size=3)
    lines = st.builds(lambda top, rest: _MaximumOfLines((top, *rest)), first, others)
    return st.sampled_from(named) | lines


def gram_matrices(size: Size = (1, 5), definite: bool = False) -> SearchStrategy[list[list[int]]]:
    """The inner products of integer vectors: exactly positive semidefinite, even as floats.

    Many are singular, unless `definite`.
    """
    heights, _ = _shape(size=size, dimensions=size)

    def gram(vectors: list[list[int]]) -> list[list[int]]:
        # A further coordinate of its own for each vector makes them independent.
        return [
            [sum(map(int.__mul__, u, v)) + bool(definite and i == j) for j, v in enumerate(vectors)]
            for i, u in enumerate(vectors)
        ]

    return _table(_COORDINATES, heights, range(1, heights[-1] + 1)).map(gram)


def datasets(
    size: Size = (2, 12),
    features: Size = (1, 3),
    labels: Iterable[T] | SearchStrategy[T] = (-1, 1),  # type: ignore[assignment]
) -> SearchStrategy[tuple[list[list[int]], list[T]]]:
    """`(X, y)` for an estimator's `fit`, on a grid so coarse that points repeat and labels clash.

    Each of a list of `labels` occurs. For regression, give a strategy of targets instead.
    """
    heights, widths = _shape(size=size, features=features)
    needed = [] if isinstance(labels, SearchStrategy) else _options(labels, "labels")
    each = labels if isinstance(labels, SearchStrategy) else _among(needed)
    if len(needed) > heights[-1]:
        raise ValueError(f"size must be at least {len(needed)}, so that each label can occur")

    def labelled(points: list[list[int]]) -> SearchStrategy[tuple[list[list[int]], list[T]]]:
        others = samples(each, len(points)).map(lambda found: [*needed, *found[len(needed) :]])
        return st.tuples(st.just(points), others.flatmap(st.permutations))

    possible = range(max(heights[0], len(needed)), heights.stop)
    return _table(_COORDINATES, possible, widths).flatmap(labelled)


def _among(options: Sequence[T]) -> SearchStrategy[T]:
    return integers(0, len(options) - 1).map(options.__getitem__)


def _sized(each: SearchStrategy[T], sizes: range) -> SearchStrategy[list[T]]:
    return st.lists(each, min_size=sizes[0], max_size=sizes[-1])


def _table(each: SearchStrategy[T], heights: range, widths: range) -> SearchStrategy[list[list[T]]]:
    return _among(widths).flatmap(lambda k: _sized(_sized(each, range(k, k + 1)), heights))


def _grid(low: Fraction, high: Fraction, steps: int) -> list[Fraction]:
    return sorted({low + (high - low) * k / steps for k in range(steps + 1)}, key=_simplicity)


def _simplicity(value: Fraction) -> tuple[int, Fraction, bool]:
    return value.denominator, abs(value), value < 0


def _shares(counts: Sequence[int]) -> list[Fraction]:
    return [Fraction(count, sum(counts)) for count in counts]


def _law_on(atoms: Sequence[T]) -> SearchStrategy[dict[T, Fraction]]:
    counts = samples(_MASSES, len(atoms))
    return counts.map(lambda found: dict(zip(atoms, _shares(found), strict=True)))


def _distinct(total: int, sizes: range) -> SearchStrategy[list[int]]:
    """Sets of numbers below `total`. A repeat moves on to the next free one, so none is refused."""

    def spread(wishes: list[int]) -> list[int]:
        taken: set[int] = set()
        for k in wishes:
            while k in taken:
                k = (k + 1) % total
            taken.add(k)
        return sorted(taken)

    return _sized(integers(0, total - 1), sizes).map(spread)


def _class(levels: Sequence[Real], width: int, heights: range) -> SearchStrategy[list[list[Real]]]:
    """A row is a number, written in the base `len(levels)`."""
    base = len(levels)
    numbers = _distinct(base**width, _at_most(heights, base**width, "functions"))
    return numbers.map(
        lambda found: [[levels[k // base**z % base] for z in range(width)] for k in found]
    )


def _size(size: Any, name: str) -> range:
    ends = size if isinstance(size, tuple | list) else (size, size)
    if len(ends) != 2 or not all(isinstance(k, Integral) and not isinstance(k, bool) for k in ends):
        raise TypeError(f"{name} must be a whole number or a pair (least, most), not {size!r}")
    least, most = map(int, ends)
    if least > most:
        raise ValueError(f"{name} is (least, most), but {least} is more than {most}")
    if least < 1 or most > _MOST_ENTRIES:
        raise ValueError(f"{name} must be from 1 to {_MOST_ENTRIES}, not {size!r}")
    return range(least, most + 1)


def _shape(**sizes: Size) -> list[range]:
    first, second = (_size(size, name) for name, size in sizes.items())
    if (entries := first[-1] * second[-1]) > _MOST_ENTRIES:
        names = " times ".join(sizes)
        raise ValueError(f"{names} may reach {entries}, and a table's limit is {_MOST_ENTRIES}")
    return [first, second]


def _at_most(sizes: range, most: int, name: str) -> range:
    if sizes[0] > most:
        raise ValueError(f"{name} asks for {sizes[0]}, but there are only {most} different ones")
    return range(sizes[0], min(sizes[-1], most) + 1)


def _options(values: Any, name: str) -> Sequence[Any]:
    if isinstance(values, Integral) and not isinstance(values, bool):
        values = range(_size(values, name)[0])
    if not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list, not {values!r}")
    # The order of a set changes from run to run.
    options = list(dict.fromkeys(sorted(values, key=repr) if isinstance(values, Set) else values))
    if not options:
        raise ValueError(f"{name} is empty")
    return options


def _number(value: Number) -> Fraction:
    """A float stands for the decimal that was typed."""
    try:
        return Fraction(str(value))
    except (ValueError, ZeroDivisionError):
        raise ValueError(f"low and high must be finite numbers, not {value!r}") from None


def _interval(low: Number, high: Number) -> tuple[Fraction, Fraction]:
    if _number(low) > _number(high):
        raise ValueError(f"no number lies between {low} and {high}")
    return _number(low), _number(high)
