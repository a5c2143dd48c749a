from fractions import Fraction

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

import algorithms
from algorithms.kernels.definiteness import is_positive_semidefinite
from theorems import strategies as ts

HALF = Fraction(1, 2)
few = settings(max_examples=25)
TEN_LINES = """
from hypothesis import given, settings, strategies as st

import algorithms
from theorems import library
from theorems.strategies import classes

assert "sympy" in __import__("sys").modules, "loading it in the test would pass the deadline"


@settings(deadline=None, max_examples=20, database=None)
@given(classes(points=6), st.integers(1, 6))
def test_sauer_bounds_the_growth_function(table, size):
    sauer = library.get("sauer")
    values = {sauer.symbols["n"]: size, sauer.symbols["d"]: algorithms.vc_dimension(table)}
    assert algorithms.growth(table, size) <= sauer.rhs.subs(values).doit()


test_sauer_bounds_the_growth_function()
"""


def test_a_theorem_in_sympy_meets_an_algorithm_on_drawn_classes(pytester):
    assert pytester.runpython(pytester.makepyfile(TEN_LINES)).ret == 0


@given(st.fractions(), st.fractions(min_value=0), st.data())
def test_rationals_respect_their_bounds(low, width, data):
    assert low <= data.draw(ts.rationals(low, low + width)) <= low + width
    assert data.draw(ts.rationals(low=low)) >= low
    assert data.draw(ts.rationals(high=low)) <= low


def test_rationals_shrink_to_zero_one_and_a_half():
    assert find(ts.rationals(), lambda x: True) == 0
    assert find(ts.rationals(), lambda x: x != 0) == 1
    assert find(ts.rationals(0, 1), lambda x: 0 < x < 1) == HALF
    assert find(ts.rationals(0.1, "1/10"), lambda x: True) == Fraction(1, 10)


@few
@given(ts.laws(atoms=3), ts.laws("abc"), ts.joint_laws(2, (0, 1, 2)), st.data())
def test_a_law_has_positive_probabilities_and_samples_of_its_own_values(real, named, joint, data):
    for law in (real, named, joint):
        assert sum(law.values()) == 1 and min(law.values()) > 0
        assert set(data.draw(ts.samples({**law, "impossible": 0}))) <= set(law)
    assert len(real) == 3 and set(named) <= set("abc")
    assert algorithms.bayes_risk(joint) <= Fraction(2, 3)


@few
@given(ts.real_classes(3, (2, 9), -1, 2), ts.weights(3), ts.samples(3, size=4))
def test_a_class_weights_and_a_sample_fit_each_other(values, weights, sample):
    assert 2 <= len(values) == len(set(map(tuple, values))) <= 9 and len(sample) == 4
    assert all(-1 <= value <= 2 for row in values for value in row)
    assert algorithms.uniform_deviation(values, weights, sample) <= 3


@few
@given(ts.classes(points=(1, 3), functions=8), ts.classes(40, 20, values=(-1, 1)))
def test_the_rows_of_a_class_differ_even_where_few_can(full, wide):
    assert algorithms.vc_dimension(full) == 3
    assert len(set(map(tuple, wide))) == 20 and {v for row in wide for v in row} <= {-1, 1}


def test_a_failure_shrinks_to_a_small_table():
    def minimax(losses):
        return min(losses, key=max)

    losses = find(ts.loss_tables(), lambda t: sum(minimax(t)) > sum(t[algorithms.erm(t)]))
    assert len(losses) == 2 and len(losses[0]) <= 3
    assert len(find(ts.classes(points=6), lambda table: algorithms.vc_dimension(table) > 1)) == 4


@few
@given(ts.margin_losses(), ts.rationals(-9, 9), ts.rationals(-9, 9))
def test_a_margin_loss_is_convex_and_calibrated(loss, s, t):
    assert 0 <= loss((s + t) / 2) <= (loss(s) + loss(t)) / 2 + 1e-9
    h = Fraction(1, 10**6)
    left, right = (loss(0) - loss(-h)) / h, (loss(h) - loss(0)) / h
    assert left == pytest.approx(right, abs=1e-4) and right < 0


@few
@given(ts.gram_matrices(), ts.gram_matrices(3, definite=True))
def test_a_gram_matrix_is_exactly_positive(gram, definite):
    assert is_positive_semidefinite(gram) and len(definite) == 3
    lowered = [[x - HALF * (i == j) for j, x in enumerate(row)] for i, row in enumerate(definite)]
    assert is_positive_semidefinite(lowered)


def test_some_gram_matrices_are_singular_and_not_zero():
    (a, b), (_, d) = find(ts.gram_matrices(2), lambda k: k[0][0] * k[1][1] == k[0][1] ** 2 > 0)
    assert (a, abs(b), d) == (1, 1, 1)


@few
@given(ts.datasets(), ts.datasets((1, 5), 2, "abc"), ts.datasets(labels=ts.rationals()))
def test_a_data_set_goes_into_an_estimator(binary, named, real):
    assert set(algorithms.SVM().fit(*binary).predict(binary[0])) <= {-1, 1}
    assert set(named[1]) == set("abc") and {len(x) for x in named[0]} == {2}
    assert len(algorithms.LeastSquares().fit(*real).predict(real[0])) == len(real[1])


@pytest.mark.parametrize(
    ("call", "error", "reason"),
    [
        (lambda: ts.rationals(1, 0), ValueError, "no number lies between 1 and 0"),
        (lambda: ts.rationals(high=float("inf")), ValueError, "finite numbers, not inf"),
        (lambda: ts.classes(points=0), ValueError, "points must be from 1"),
        (lambda: ts.classes(points=2.5), TypeError, "points must be a whole number or a pair"),
        (lambda: ts.classes(points=(3, 1)), ValueError, "3 is more than 1"),
        (lambda: ts.classes(2, functions=5), ValueError, "only 4 different"),
        (lambda: ts.classes(500), ValueError, "points times functions may reach 8000"),
        (lambda: ts.real_classes(functions=2, low=1), ValueError, "only 1 different"),
        (lambda: ts.laws("ab", atoms=3), ValueError, "only 2 different"),
        (lambda: ts.samples([]), ValueError, "values is empty"),
        (lambda: ts.joint_laws(labels=None), TypeError, "labels must be a list"),
        (lambda: ts.datasets(2, labels="abc"), ValueError, "size must be at least 3"),
        (lambda: ts.gram_matrices(40), ValueError, "limit is 1000"),
    ],
)
def test_a_bad_argument_is_refused_at_once(call, error, reason):
    with pytest.raises(error, match=reason):
        call()
