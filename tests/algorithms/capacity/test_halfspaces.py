import math
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from algorithms import vc_dimension
from algorithms.capacity.feature_classes import (
    independent_points,
    point_dependence,
    polynomial_features,
    unreachable_labelling,
)
from algorithms.capacity.halfspaces import (
    halfspace_traces,
    halfspaces_shatter,
    separating_halfspace,
)


def labels_of(w, points):
    return tuple(int(sum(a * b for a, b in zip(w, x, strict=True)) >= 0) for x in points)


def tables(seed, count, columns, size=1):
    random = Random(seed)
    for _ in range(count):
        n = random.randint(1, 5)
        yield [[random.randint(-size, size) for _ in range(columns)] for _ in range(n)]


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_traces_are_those_of_a_fine_grid_of_weights(columns):
    # On entries in -1..1, a cell is spanned by vectors of entries in -2..2, at most three of them.
    for points in tables(columns, 25, columns):
        grid = {labels_of(w, points) for w in product(range(-6, 7), repeat=columns)}
        assert set(halfspace_traces(points, affine=False)) == grid


@pytest.mark.parametrize(("n", "d"), [(5, 1), (3, 2), (4, 2), (7, 2), (7, 3), (7, 5)])
def test_points_in_general_position_have_the_closed_form_count(n, d):
    curve = [[Fraction(x, 3) ** j for j in range(1, d + 1)] for x in range(n)]
    assert len(halfspace_traces(curve)) == 2 * sum(math.comb(n - 1, i) for i in range(d + 1))
    assert halfspaces_shatter(curve) == (n <= d + 1)


def test_a_returned_half_space_gives_the_labels():
    for points in tables(0, 30, 3, size=9):
        realized = halfspace_traces(points)
        for labels in product((0, 1), repeat=len(points)):
            w = separating_halfspace(points, labels)
            assert (w is not None) == (labels in realized)
            assert w is None or labels_of(w, [[*x, 1] for x in points]) == labels


def test_the_boundary_belongs_to_the_label_one():
    assert halfspace_traces([[1], [-1], [0]], affine=False) == [(0, 1, 1), (1, 0, 1), (1, 1, 1)]


def test_polynomial_features_are_all_the_monomials():
    assert polynomial_features([[2, 3]], 2) == [[1, 2, 3, 4, 6, 9]]


def test_the_rank_is_the_dimension_and_a_dependence_gives_a_missing_labelling():
    for features in tables(1, 60, 3):
        realized = halfspace_traces(features, affine=False)
        assert len(independent_points(features)) == vc_dimension(realized)
        if c := point_dependence(features):
            assert all(
                sum(a * b for a, b in zip(c, phi, strict=True)) == 0
                for phi in zip(*features, strict=True)
            )
            assert unreachable_labelling(features) not in realized
        else:
            assert len(realized) == 2 ** len(features) and unreachable_labelling(features) is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: halfspace_traces([]), "empty"),
        (lambda: halfspace_traces([[math.inf]]), "finite"),
        (lambda: halfspace_traces([[x, x * x] for x in range(30)]), "limit of 4096"),
        (lambda: halfspace_traces([[0]] * 41), "limit of 40:"),
        (lambda: separating_halfspace([[0], [1]], [-1, 1]), "0 or 1"),
        (lambda: polynomial_features([[1] * 20], 20), "limit of 10000"),
        (lambda: polynomial_features([[1]], -1), "degree"),
        (lambda: independent_points([[math.nan]]), "NaN"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
