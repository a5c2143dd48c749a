import math
from fractions import Fraction

import numpy as np
import pytest

from algorithms.kernels import gaussian_kernel
from algorithms.kernels.svm import SVM
from theorems import library
from theorems.library.svm_consistency import solutions
from theorems.library.svm_consistency.solutions import certified, gaussian_cube, inner, linear_space


@pytest.mark.parametrize("dimension", [1, 2, 3])
def test_the_exact_features_are_those_of_the_solvers_kernel(dimension):
    cube = gaussian_cube(dimension)
    points = np.array(cube.points, dtype=float)
    exact = [[float(inner(u, v)) for v in cube.features] for u in cube.features]
    assert np.allclose(exact, gaussian_kernel(points, points, cube.kernel["sigma"]), rtol=1e-14)


@pytest.mark.parametrize("coefficient", [-1, 0, Fraction(1, 3), Fraction(1, 2), 1, 5])
def test_the_gap_bounds_the_excess_over_the_minimum(coefficient):
    """The minimum is 3/4, at g = 1/2."""
    space, law, lam = linear_space([(1,)]), {(0, 1): Fraction(1)}, Fraction(1)
    found = certified(space, law, lam, {(0, 1): Fraction(coefficient)})
    assert found.gap >= space.objective(found.g, law, lam) - Fraction(3, 4)
    assert (found.gap == 0) == (coefficient == Fraction(1, 2))


def scaled(factor):
    class Scaled(SVM):
        def fit(self, X, y):
            super().fit(X, y).dual_coef_ *= factor
            return self

    return Scaled


@pytest.mark.parametrize("factor", [1 / math.sqrt(2), 2])
@pytest.mark.parametrize(
    "id", ["svm-norm-bound", "svm-deviation", "svm-oracle-chain", "svm-excess-tail"]
)
def test_a_solver_that_misses_the_minimum_fails_each_link(monkeypatch, id, factor):
    monkeypatch.setattr(solutions, "SVM", scaled(factor))
    assert library.get(id).experiments[0].tally(10, seed=0).failure is not None
