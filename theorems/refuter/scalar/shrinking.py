"""From a failing point to a simpler one that still fails."""

import math
from collections.abc import Callable, Iterator

from theorems.refuter.scalar.region import Point, Region
from theorems.refuter.scalar.simplest import SMALL, complexity, meant, rounded, simplest_between


def shrink(region: Region, point: Point, fails: Callable[[Point], bool]) -> Point:
    """Greedy, and bounded: `fails` is asked only about points simpler than the best so far."""
    tried = {point}
    for _ in range(40):
        size = _size(point)
        for wishes in _simpler(region, point):
            candidate = region.place(wishes)
            if candidate is not None and candidate not in tried and _size(candidate) < size:
                tried.add(candidate)
                if fails(candidate):
                    point = candidate
                    break
        else:
            break
    return _with_round_extremes(region, point, fails)


def _with_round_extremes(region: Region, point: Point, fails: Callable[[Point], bool]) -> Point:
    """Far from 1, a number of few digits reads better than the least one: 700000, not 670953."""
    for index, x in enumerate(point):
        if not x or 1e-5 < abs(x) < 1e5:
            continue
        for digits in range(3):
            leading, exponent = f"{x:.{digits}e}".replace(".", "").split("e")
            values = [float(f"{int(leading) + k}e{int(exponent) - digits}") for k in (0, 1, -1)]
            options = (region.place([*point[:index], y, *point[index + 1 :]]) for y in values)
            if (better := next(filter(fails, filter(None, options)), None)) is not None:
                point = better
                break
    return point


def _size(point: Point) -> tuple[float, list[tuple[int, int, bool]]]:
    sizes = [complexity(meant(x)) for x in point]
    return round(sum(math.log(size[0]) for size in sizes), 12), sizes


def _simpler(region: Region, point: Point) -> Iterator[list[float]]:
    yield [rounded(x, abs(x) / 20) if 1e-2 < abs(x) < 1e2 else x for x in point]
    for index, x in enumerate(point):
        for value in _simpler_values(x):
            yield [*point[:index], value, *point[index + 1 :]]
    for digits in range(15):
        yield [rounded(x, abs(x) * 10.0**-digits / 2) for x in point]
    # A claim that scales may need all of its real variables to move together.
    for unit in filter(None, point):
        pairs = zip(region.axes, point, strict=True)
        yield [x if axis.is_integer else x / abs(unit) for axis, x in pairs]


def _simpler_values(x: float) -> list[float]:
    exact = meant(x)
    values = {*SMALL[:60], -exact}
    for width in (abs(x) * 0.5**k for k in range(1, 50)):
        if (near := {simplest_between(x - width, x), simplest_between(x, x + width)}) == {exact}:
            break
        values |= near
    if x:
        # Toward 1 in scale, and toward 0 by steps of every size.
        scaled = [math.copysign(abs(x) ** (1 - 0.5**k), x) for k in range(1, 12)]
        values |= {meant(rounded(y, abs(y - x) / 4)) for y in scaled}
        if abs(x) >= 1:
            values |= {meant(float(round(x * (1 - 0.5**k)))) for k in range(1, 50)}
    limit = complexity(exact)
    return [float(v) for v in sorted(values, key=complexity) if complexity(v) < limit]
