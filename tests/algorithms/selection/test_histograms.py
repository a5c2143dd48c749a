from itertools import product

import numpy as np
import pytest
from scipy.stats import binned_statistic_dd
from sklearn.utils.estimator_checks import check_estimator

from algorithms.selection.histograms import HistogramClassifier, HistogramRegressor


@pytest.mark.parametrize("estimator", [HistogramClassifier(), HistogramRegressor()], ids=repr)
def test_histograms_pass_the_checks_of_scikit_learn(estimator):
    assert any(each["status"] == "passed" for each in check_estimator(estimator, on_skip=None))


def test_no_labelling_of_the_cells_has_fewer_errors():
    random = np.random.default_rng(0)
    X, y = random.random((40, 2)), random.integers(0, 2, 40)
    cells = (X >= 0.5) @ [1, 2]
    least = min((np.array(labels)[cells] != y).sum() for labels in product((0, 1), repeat=4))
    assert (HistogramClassifier(2, bounds=(0, 1)).fit(X, y).predict(X) != y).sum() == least


def test_the_means_are_those_of_scipy():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(200, 2)), random.normal(size=200)
    means, _, places = binned_statistic_dd(X, y, bins=5, expand_binnumbers=True)
    assert HistogramRegressor(5).fit(X, y).predict(X) == pytest.approx(means[tuple(places - 1)])


def test_ties_and_empty_cells_take_the_first_label_and_outer_cells_extend():
    rule = HistogramClassifier(3, bounds=(0, 3)).fit([[0], [0.5], [2]], ["b", "a", "b"])
    assert list(rule.predict([[-9], [0.2], [1.5], [2], [1e308]])) == list("aaabb")


def test_targets_are_truncated_before_the_mean_and_an_empty_cell_gives_zero():
    rule = HistogramRegressor(2, bounds=(0, 2), truncation=2).fit([[0], [0]], [100, -1])
    assert list(rule.predict([[0], [1]])) == [0.5, 0]


def test_a_huge_grid_a_constant_feature_and_extreme_inputs_are_fine():
    X = np.array([[-1e308, 7] * 50, [1e308, 7] * 50])
    assert list(HistogramClassifier(10**9).fit(X, [0, 1]).predict(X)) == [0, 1]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("bins", value) for value in (0, 2.5, 2**60)),
        *(("bounds", value) for value in (1, (1, 0), (0, np.inf), ([0, 0], [1, 1]), "ab")),
        ("truncation", -1),
    ],
)
def test_a_bad_parameter_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        HistogramRegressor(**{name: value}).fit([[0], [1]], [0, 1])
