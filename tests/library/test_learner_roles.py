"""The contracts of the perceptron's functions and of least squares reject plausible bugs."""

import math
from dataclasses import replace

import numpy as np
import pytest

from algorithms.linear.least_squares import least_squares
from algorithms.networks import cross_entropy, sigmoid
from theorems import library
from theorems.library.properties import run_properties

ENTRIES = {
    "sigmoid": "sigmoid/derivative",
    "cross_entropy": "bernoulli-likelihood",
    "least_squares": "linear-least-squares",
}
BUGS = [
    ("sigmoid", lambda t: sigmoid(-t)),
    ("sigmoid", lambda t: (sigmoid(t)[0], t * (1 - t))),
    ("cross_entropy", lambda score, y: cross_entropy(score, 2 * y - 1)),
    ("cross_entropy", lambda score, y: (cross_entropy(score, y)[0], y - sigmoid(score)[0])),
    ("least_squares", lambda x, y: least_squares(x, y, lam=0.001)),
    ("least_squares", lambda x, y: least_squares(x - x.mean(axis=0), y)),
]


def failure(role, implementation):
    entry = replace(library.get(ENTRIES[role]), variants=())
    return run_properties(entry, examples=40, using={role: implementation}).failure


@pytest.mark.parametrize(("role", "bug"), BUGS, ids=[role for role, _ in BUGS])
def test_a_planted_bug_breaks_its_contract(role, bug):
    found = failure(role, bug)
    assert (found.kind, found.role) == ("contract", role) and " raised " not in found.message


@pytest.mark.parametrize("role", ENTRIES)
@pytest.mark.parametrize("result", [None, math.nan, (math.nan, math.nan), {}])
def test_a_meaningless_result_breaks_the_contract(role, result):
    found = failure(role, lambda *args: result)
    assert (found.kind, found.role) == ("contract", role)


def test_another_solver_of_least_squares_is_accepted():
    assert failure("least_squares", lambda x, y: np.linalg.lstsq(x, y, rcond=None)[0]) is None
