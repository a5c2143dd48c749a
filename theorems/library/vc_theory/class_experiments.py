"""Linear classes, sines, threshold networks and loss classes: which labellings they give."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise, product
from math import comb
from random import Random

from flint import arb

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
from algorithms.capacity.shattering import growth, vc_dimension, zero_one_loss_class
from algorithms.capacity.sine_class import sine_label, sine_points
from algorithms.capacity.threshold_networks import (
    ThresholdNetwork,
    labelling_network,
    network_points,
)
from theorems import numbers
from theorems.library.contract import Check
from theorems.library.experiments import Trial


def _table(random: Random, rows: int, columns: int) -> list[list[int]]:
    """Small entries half the time, so that dependences are common."""
    size = random.choice((1, 9))
    return [[random.randint(-size, size) for _ in range(columns)] for _ in range(rows)]


def _plane_points(random: Random, count: int) -> list[tuple[int, ...]]:
    return random.sample(list(product(range(random.choice((3, 12))), repeat=2)), count)


def _collinear(p: Sequence[int], q: Sequence[int], r: Sequence[int]) -> bool:
    return (q[0] - p[0]) * (r[1] - p[1]) == (q[1] - p[1]) * (r[0] - p[0])


def triples(random: Random, check: Check, even_collinear: bool = False) -> Iterator[Trial]:
    while True:
        points = _plane_points(random, 3)
        expected = even_collinear or not _collinear(*points)
        yield Trial((len(check.call(points)) == 8) == expected, {"points": points})


def quadruples(random: Random, check: Check) -> Iterator[Trial]:
    while True:
        points = _plane_points(random, 4)
        count = len(check.call(points))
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


def feature_tables(random: Random, check: Check, count_features: bool = False) -> Iterator[Trial]:
    while True:
        p = random.randint(1, 3)
        features = _table(random, p + random.randint(0, 2), p)
        dimension = check.call(halfspace_traces(features, affine=False))
        expected = p if count_features else len(independent_points(features))
        yield Trial(dimension == expected, {"features": features, "V": dimension})


def polynomials(random: Random, check: Check) -> Iterator[Trial]:
    """A grid with k + 1 values on each axis determines a polynomial of degree k."""
    for d, k in [(1, 0), (1, 1), (1, 2), (1, 3), (1, 4), (2, 1), (3, 1), (2, 2)]:
        grid = list(product(random.sample(range(-5, 6), k + 2), repeat=d))
        features = polynomial_features(grid, k)
        basis = independent_points(features)
        extra = random.choice([i for i in range(len(grid)) if i not in basis])
        rows = halfspace_traces([features[i] for i in (*basis, extra)], affine=False)
        dimension = check.call(rows)
        yield Trial(dimension == comb(d + k, k), {"d": d, "k": k, "V": dimension})


def sine_shatters(_: Random, check: Check) -> Iterator[Trial]:
    for n in range(1, 8):
        points, frequencies = sine_points(n), map(check.call, product((0, 1), repeat=n))
        traces = {tuple(sine_label(r, z) for z in points) for r in frequencies}
        yield Trial(len(traces) == 2**n, {"n": n, "traces": len(traces)})


def sine_signs(random: Random, check: Check) -> Iterator[Trial]:
    """The sine itself is enclosed, so nothing rests on `sine_label`."""
    while True:
        labels = random.choices((0, 1), k=random.randint(8, 40))
        r = check.call(labels)
        with numbers.precision(128):
            t = arb.pi() * r
            sines = [numbers.ball(t * numbers.rational(z)).sin() for z in sine_points(len(labels))]
            signs = [int(numbers.sign(sine) >= 0) for sine in sines]
        yield Trial(signs == labels, {"labels": labels, "t/pi": r})


def network_labels(random: Random) -> Iterator[Trial]:
    """The bound is positive from h = 5, which needs d >= 9."""
    while True:
        d, h = random.choice([(9, 5), (10, 5), (10, 6), (10, 8), (11, 11)])
        points = network_points(d, h)
        labels = random.choices((0, 1), k=len(points))
        network = labelling_network(d, h, labels)
        weights = network.parameters
        enough = 2 ** (32 * len(points)) >= Fraction(h, 4) ** weights
        holds = weights == d * h + 2 * h + 1 and enough and list(map(network, points)) == labels
        yield Trial(holds, {"d": d, "h": h, "labels": labels})


def networks_on_a_line(random: Random) -> Iterator[Trial]:
    """A case is informative if the output switches as often as it may."""
    while True:
        h = random.randint(1, 4)
        slopes = random.choices((-1, 1), k=h)
        places = sorted(random.sample(range(-8, 9), h))
        hidden = [[-slope * place, slope] for slope, place in zip(slopes, places, strict=True)]
        output = [random.randint(-1, 0), *random.choices((-2, -1, 1, 2), k=h)]
        network = ThresholdNetwork(hidden, output)
        switches = sum(a != b for a, b in pairwise(network([z]) for z in range(-9, 10)))
        yield Trial(switches <= h, {"network": network}, informative=switches == h)


def equal_growth(random: Random, check: Check) -> Iterator[Trial]:
    while True:
        points = random.randint(1, 4)
        models = [random.choices((0, 1), k=points) for _ in range(random.randint(1, 2**points))]
        losses = zero_one_loss_class(models)
        holds = all(check.call(losses, n) == check.call(models, n) for n in range(points + 2))
        dimension = vc_dimension(models)
        yield Trial(holds and vc_dimension(losses) == dimension, {"G": models}, dimension > 0)


def three_labels(random: Random) -> Iterator[Trial]:
    while True:
        n = random.randint(1, 3)
        models = {tuple(random.choices(range(3), k=n)) for _ in range(6)}
        losses = [[int(value != y) for value in g for y in range(3)] for g in models]
        yield Trial(growth(losses, n) == len(models), {"G": sorted(models), "n": n})
