from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from algorithms.kernels import choose_kernel, linear_kernel
from algorithms.kernels.definiteness import (
    gaussian_is_definite,
    is_positive_semidefinite,
    negative_direction,
)
from algorithms.kernels.rkhs import Expansion

tables = st.lists(st.tuples(*[st.integers(-2, 2)] * 4), min_size=1, max_size=4).map(np.array)


@given(tables, st.lists(st.sampled_from([1, 1, -1]), min_size=4, max_size=4))
def test_a_negative_direction_is_found_exactly_when_there_is_one(features, signs):
    gram = (features * signs) @ features.T
    a = negative_direction(gram.tolist())
    if a is None:
        assert all(
            c * (-1) ** k >= 0 for k, c in enumerate(sp.Matrix(gram).charpoly().all_coeffs())
        )
    else:
        assert np.array(a) @ gram @ np.array(a) < 0


def test_no_tolerance_hides_a_tiny_negative_eigenvalue():
    assert is_positive_semidefinite([[1, 1], [1, 1]])
    assert not is_positive_semidefinite([[1, 1], [1, 1 - Fraction(1, 10**40)]])
    assert not is_positive_semidefinite([[0, Fraction(1, 10**40)], [Fraction(1, 10**40), 1]])


@pytest.mark.parametrize(
    ("gram", "reason"),
    [([[1, 2], [0, 1]], "symmetric"), ([[1, 2]], "square"), (np.eye(65), "at most 64")],
)
def test_a_bad_matrix_is_refused(gram, reason):
    with pytest.raises(ValueError, match=reason):
        is_positive_semidefinite(gram)


def test_intervals_decide_a_gaussian_matrix_that_floats_cannot():
    points = np.arange(20.0)[:, None] / 16
    assert np.linalg.eigvalsh(choose_kernel("gaussian")(points, points)).min() < 1e-15
    assert gaussian_is_definite(points.tolist())
    assert not gaussian_is_definite(points.tolist(), power=3)
    assert not gaussian_is_definite([[0], [1], [0]])


def test_linear_expansions_are_ordinary_vectors():
    g = Expansion(linear_kernel, [[1, 0], [1, 2]], [1, 2])
    h = Expansion(linear_kernel, [[0, 1]], [-1])
    assert (g([[1, 1]]), g.norm(), g.inner(h), h.inner(g)) == ([7], 5, -4, -4)


@pytest.mark.parametrize("name", ["linear", "polynomial", "gaussian", linear_kernel])
def test_the_kernel_reproduces_values(name):
    g = Expansion(choose_kernel(name), [0, 1, 3], [1, -2, 0.5])
    assert Expansion(choose_kernel(name), [2], [1]).inner(g) == pytest.approx(g([2])[0])


def test_expansions_refuse_what_does_not_match():
    g = Expansion(choose_kernel("gaussian"), [0], [1])
    with pytest.raises(ValueError, match="different kernels"):
        g.inner(Expansion(choose_kernel("gaussian", sigma=2), [0], [1]))
    with pytest.raises(ValueError, match="1 features"):
        g([[0, 1]])
    with pytest.raises(ValueError, match="each of 2 centers"):
        Expansion(linear_kernel, [0, 1], [1])
