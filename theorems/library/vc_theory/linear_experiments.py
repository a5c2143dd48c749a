"""Linear classes on random rational points. Linear programs decide which labellings occur."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import comb
from random import Random

from algorithms.capacity.feature_classes import (
    independent_points,
    polynomial_features,
    unreachable_labelling,
)
from algorithms.capacity.halfspaces import (
    halfspace_traces,
    halfspaces_shatter,
    separating_halfspace,
)
from algorithms.capacity.shattering import vc_dimension
from theorems.library.experiments import Trial


def _table(random: Random, rows: int, columns: int) -> list[list[int]]:
    """Small entries half the time, so that dependences are common."""
    size = random.choice((1, 9))
    return [[random.randint(-size, size) for _ in range(columns)] for _ in range(rows)]


def _plane_points(random: Random, count: int) -> list[tuple[int, ...]]:
    return random.sample(list(product(range(random.choice((3, 12))), repeat=2)), count)


def _collinear(p: Sequence[int], q: Sequence[int], r: Sequence[int]) -> bool:
    return (q[0] - p[0]) * (r[1] - p[1]) == (q[1] - p[1]) * (r[0] - p[0])


def triples(random: Random, even_collinear: bool = False) -> Iterator[Trial]:
    while True:
        points = _plane_points(random, 3)
        expected = even_collinear or not _collinear(*points)
        yield Trial(halfspaces_shatter(points) == expected, {"points": points})


def quadruples(random: Random) -> Iterator[Trial]:
    while True:
        points = _plane_points(random, 4)
        count = len(halfspace_traces(points))
        degenerate = any(_collinear(*three) for three in combinations(points, 3))
        yield Trial(count < 14 if degenerate else count == 14, {"points": points, "traces": count})


def dependent_points(random: Random, offset: bool = False) -> Iterator[Trial]:
    while True:
        p = random.randint(1, 4 if offset else 6)
        features = _table(random, p + 1, p)
        if offset:
            yield Trial(not halfspaces_shatter(features), {"features": features})
        else:
            labels = unreachable_labelling(features)
            missed = labels is not None and not separating_halfspace(features, labels, affine=False)
            yield Trial(missed, {"features": features, "labels": labels})


def feature_tables(random: Random, count_features: bool = False) -> Iterator[Trial]:
    while True:
        p = random.randint(1, 3)
        features = _table(random, p + random.randint(0, 2), p)
        dimension = vc_dimension(halfspace_traces(features, affine=False))
        expected = p if count_features else len(independent_points(features))
        yield Trial(dimension == expected, {"features": features, "V": dimension})


def polynomials(random: Random) -> Iterator[Trial]:
    """A grid with k + 1 values on each axis determines a polynomial of degree k."""
    for d, k in [(1, 0), (1, 1), (1, 2), (1, 3), (1, 4), (2, 1), (3, 1), (2, 2)]:
        grid = list(product(random.sample(range(-5, 6), k + 2), repeat=d))
        features = polynomial_features(grid, k)
        basis = independent_points(features)
        extra = random.choice([i for i in range(len(grid)) if i not in basis])
        rows = halfspace_traces([features[i] for i in (*basis, extra)], affine=False)
        dimension = vc_dimension(rows)
        yield Trial(dimension == comb(d + k, k), {"d": d, "k": k, "V": dimension})


def repeated_feature() -> dict[str, int]:
    """Constant features are the same at every point, so three points stand for all."""
    return {"V": vc_dimension(halfspace_traces([[1, 1]] * 3, affine=False)), "p": 2}
