from fractions import Fraction

import numpy as np
import pytest

from algorithms.kernels import gaussian_kernel
from theorems.library.learning_algorithms.machines import Machine, inner, space_of
from theorems.library.learning_algorithms.training import INPUTS, features
from theorems.library.svm_consistency.solutions import of_law

HALF = Fraction(1, 2)


def test_the_exact_features_are_those_of_the_solvers_kernel():
    space, points = space_of("gaussian", tuple(INPUTS)), np.array([features(x) for x in INPUTS])
    exact = [[float(inner(u, v)) for v in space.values()] for u in space.values()]
    assert np.allclose(exact, gaussian_kernel(points, points, 1), rtol=0, atol=1e-12)


@pytest.mark.parametrize("coefficient", [-1, 0, Fraction(1, 3), HALF, 1, 5])
def test_the_gap_bounds_the_excess_over_the_minimum(coefficient):
    """The minimum is 3/4, at g = 1/2."""
    found = of_law({0: (Fraction(1),)}, {(0, 1): Fraction(1)}, Fraction(1), [coefficient])
    assert found.gap >= found.objective - Fraction(3, 4)
    assert (found.gap == 0) == (coefficient == HALF)


def test_an_offset_becomes_a_weight_at_the_cost_of_its_penalty():
    space, sample, lam = {0: (Fraction(0),), 1: (Fraction(2),)}, [(0, -1), (1, 1)], Fraction(1, 4)
    best = Machine(space, sample, [HALF, HALF], lam, [-HALF, HALF], (Fraction(1),), Fraction(-1))
    plain = best.without_offset(Fraction(10))
    assert (best.gap, plain.gap, plain.margins) == (0, lam / 100, best.margins)
