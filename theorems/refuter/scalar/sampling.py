"""Streams of points inside the hypotheses. None stands for an attempt that found no room."""

import math
from collections.abc import Callable, Iterator
from itertools import count
from random import Random

from theorems.refuter.scalar.region import Axis, Point, Region, middle
from theorems.refuter.scalar.simplest import SMALL, rounded

Draw = Callable[[Axis, list[float], Random], float]
_SMALL = [float(value) for value in SMALL]


def _simple_values(axis: Axis, before: list[float]) -> Iterator[float]:
    """The allowed values, simplest first."""
    marks = axis.marks(before)
    if axis.solved:
        wishes = marks
    elif axis.is_integer:
        wishes = [0.0, *(sign * float(k) for k in range(1, 4) for sign in (1, -1)), *marks]
    else:
        inner = [_simple_inside(*piece) for piece in axis.pieces(before)]
        wishes = [x for x in [*_SMALL[:7], *marks, *inner] if axis.allows(before, x)]
    seen = set()
    for wish in wishes:
        if (x := axis.nearest(before, wish)) is not None and x not in seen:
            seen.add(x)
            yield x
    if axis.solved:
        return
    starts = sorted(seen, key=abs)
    nearby = (x + sign * k for k in range(1, 400) for x in starts for sign in (1, -1))
    for x in nearby if axis.is_integer else _SMALL:
        if x not in seen and axis.allows(before, x):
            seen.add(x)
            yield x


def _simple_inside(low: float, high: float) -> float:
    center = middle(low, high)
    return rounded(center, min(center - low, high - center, 1e300) / 2)


def small_points(region: Region) -> Iterator[Point | None]:
    """Small rationals and boundaries, by the sum of their coordinates' ranks."""
    lines: dict[Point, tuple[list[float], Iterator[float]]] = {}

    def value(before: Point, rank: int) -> float | None:
        if before not in lines:
            lines[before] = [], _simple_values(region.axes[len(before)], list(before))
        found, rest = lines[before]
        while len(found) <= rank and (x := next(rest, None)) is not None:
            found.append(x)
        return found[rank] if rank < len(found) else None

    def extend(before: Point, total: int) -> Iterator[Point | None]:
        if len(before) == len(region.axes):
            yield before
            return
        for rank in [total] if len(before) == len(region.axes) - 1 else range(total + 1):
            if (x := value(before, rank)) is None:
                yield None
                return
            yield from extend((*before, x), total - rank)

    for total in count() if region.axes else [0]:
        yield from extend((), total)


def _magnitude(rng: Random) -> float:
    return float(10 ** (rng.uniform(-1, 1) * rng.choice((1, 1, 2, 2, 4, 4, 8, 16, 60, 290))))


def special(axis: Axis, before: list[float], rng: Random) -> float:
    """A place where inequalities tend to be tight."""
    marks = axis.marks(before)
    kind = rng.random()
    if marks and kind < 0.5:
        return rng.choice(marks)
    if before and kind < 0.65:
        return rng.choice(before)
    if kind < 0.8 and (pieces := axis.pieces(before)):
        return middle(*rng.choice(pieces))
    return rng.choice(_SMALL[: rng.choice((3, 9, 40))])


def ordinary(axis: Axis, before: list[float], rng: Random) -> float:
    """Uniform in a bounded piece, and of moderate size in an unbounded one."""
    low, high = rng.choice(axis.pieces(before) or [(-math.inf, math.inf)])
    if math.isfinite(high - low):
        return rng.uniform(low, high)
    step = float(10 ** rng.uniform(-0.7, 1.7 if axis.is_integer else 1.2))
    if math.isinf(low):
        return rng.choice((step, -step)) if math.isinf(high) else high - step
    return low + step


def any_scale(axis: Axis, before: list[float], rng: Random) -> float:
    """Special, ordinary, or at a log-uniform distance from something special."""
    kind = rng.random()
    if kind < 0.3:
        return ordinary(axis, before, rng)
    x = special(axis, before, rng)
    if kind < 0.45:
        return x
    return x + rng.choice((1, -1)) * _magnitude(rng) * rng.choice((1, abs(x) or 1))


def random_points(region: Region, draw: Draw, rng: Random) -> Iterator[Point | None]:
    while True:
        point: list[float] = []
        for axis in region.axes:
            for _ in range(4):
                wish = draw(axis, point, rng)
                if axis.solved or axis.allows(point, wish):
                    break
            if (x := axis.nearest(point, wish)) is None:
                break
            point.append(x)
        yield tuple(point) if len(point) == len(region.axes) else None


def points_near(region: Region, centers: list[Point], rng: Random) -> Iterator[Point | None]:
    """Steps of every size and direction from tight points, where a higher-order term decides."""
    while centers:
        size = 10 ** -(rng.random() * rng.choice((2, 4, 9)))
        steps = [rng.gauss(0, size) * rng.choice((0, size, 1, 1, 1)) for _ in region.axes]
        center = rng.choice(centers)
        yield region.place(
            x + (rng.choice((0, 0, 1, -1)) if axis.is_integer else step * (abs(x) or 1))
            for axis, x, step in zip(region.axes, center, steps, strict=True)
        )
