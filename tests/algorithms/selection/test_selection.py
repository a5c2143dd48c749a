import math

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import make_moons
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

from algorithms import SVM
from algorithms.capacity.class_choice import sieve_choice, srm_choice, srm_penalty
from algorithms.linear.least_squares import LeastSquares
from algorithms.neighbors import KNeighborsClassifier
from algorithms.selection import HoldOut, Sieve, StructuralRiskMinimization
from algorithms.selection.histograms import HistogramClassifier

GRIDS = [HistogramClassifier(6), HistogramClassifier(8)]
RIDGES = [LeastSquares(1), LeastSquares()]
TREES = [DecisionTreeClassifier(max_depth=depth, random_state=0) for depth in (1, 4)]
OVER_TREES = [Sieve(TREES, [2, 9]), StructuralRiskMinimization(TREES, [2, 9]), HoldOut(TREES)]


@pytest.mark.parametrize(
    "selector",
    [
        Sieve(GRIDS, [36, 64]),
        Sieve(RIDGES, [1, 2]),
        StructuralRiskMinimization(GRIDS, [36, 64]),
        HoldOut([*GRIDS, SVM(kernel="linear", tol=1e-3)]),
        HoldOut(RIDGES),
    ],
    ids=lambda selector: type(selector).__name__,
)
def test_selectors_pass_the_checks_of_scikit_learn(selector):
    assert any(each["status"] == "passed" for each in check_estimator(selector, on_skip=None))


def test_the_penalty_is_the_lectures():
    assert srm_penalty(3, 100) == pytest.approx(math.sqrt(8 / 100 * 3 * math.log(math.e * 100)))


def test_the_sieve_takes_the_largest_class_that_n_allows():
    assert [sieve_choice([4, 2, 10], n) for n in (1, 15, 16, 99, 100)] == [1, 1, 0, 0, 2]
    assert sieve_choice([1, 10], 1000, 1 / 3) == 1


@pytest.mark.parametrize(("n", "bins"), [(100, 1), (5000, 4)])
def test_srm_pays_for_the_right_grid_only_on_a_long_sample(n, bins):
    X = np.random.default_rng(0).random((n, 1))
    y, sizes = np.floor(4 * X[:, 0]) % 2, [1, 2, 4, 8]
    srm = StructuralRiskMinimization([HistogramClassifier(k, bounds=(0, 1)) for k in sizes], sizes)
    assert srm.fit(X, y).best_estimator_.bins == bins
    assert srm.best_index_ == np.argmin(srm.empirical_risks_ + srm.penalties_)
    assert srm.score(X, y) == pytest.approx(1 - srm.empirical_risks_[srm.best_index_])
    assert not hasattr(srm.estimators[0], "classes_")


def test_hold_out_agrees_with_a_grid_search_on_the_same_split():
    X, y = make_moons(100, noise=0.4, random_state=0)
    ks = [1, 5, 15, 61]
    chosen = HoldOut([KNeighborsClassifier(k) for k in ks], validation=0.28).fit(X, y)
    held = chosen.validation_indices_
    split = [(np.setdiff1d(range(100), held), held)]
    search = GridSearchCV(KNeighborsClassifier(), {"k": ks}, cv=split).fit(X, y)
    assert 1 - chosen.validation_risks_ == pytest.approx(search.cv_results_["mean_test_score"])
    assert chosen.best_index_ == search.best_index_
    assert (len(held), len(chosen.best_estimator_.examples_)) == (28, 72)


def test_without_shuffling_the_last_examples_validate_under_the_given_loss():
    X, y = [[0], [1], [2]], [0, 1, 2]
    plain = HoldOut(RIDGES, validation=1, shuffle=False).fit(X, y)
    perverse = clone(plain).set_params(loss=lambda u, y: -abs(u - y)).fit(X, y)
    assert (list(plain.validation_indices_), plain.best_index_, perverse.best_index_) == ([2], 1, 0)


@pytest.mark.parametrize("selector", OVER_TREES, ids=lambda selector: type(selector).__name__)
def test_a_grid_search_tunes_a_pipeline_with_text_labels(selector):
    X, y = make_moons(120, noise=0.1, random_state=0)
    name = f"{type(selector).__name__.lower()}__estimators"
    grid = {name: [[HistogramClassifier(1)] * 2, GRIDS]}
    search = GridSearchCV(make_pipeline(StandardScaler(), selector), grid, cv=2)
    search.fit(X, np.array(["up", "down"])[y])
    assert search.best_index_ == 1 and set(search.predict(X)) == {"up", "down"}


@pytest.mark.parametrize("selector", OVER_TREES, ids=lambda selector: type(selector).__name__)
@pytest.mark.parametrize(
    ("X", "y", "reason"),
    [
        ([[0], [np.nan]], [0, 1], "NaN"),
        ([[0], [1]], [0, np.nan], "NaN"),
        ([[0], [1]], [1, 1], "one class"),
    ],
)
def test_bad_data_is_refused_even_if_the_candidates_would_take_it(selector, X, y, reason):
    with pytest.raises(ValueError, match=reason):
        clone(selector).fit(X, y)


@pytest.mark.parametrize(
    ("selector", "reason"),
    [
        *((HoldOut(bad), "estimators") for bad in ([], GRIDS[0], [SVM], [3], [*GRIDS, *RIDGES])),
        *((HoldOut(GRIDS, validation=bad), "validation") for bad in (0, 1.0, 4, 0.9, "half")),
        (HoldOut(GRIDS, validation=2, shuffle=False), "not held out holds one class"),
        (HoldOut(RIDGES, loss="squared"), "loss"),
        (HoldOut(RIDGES, loss=lambda u, y: u * np.nan), "NaN"),
        (Sieve(GRIDS, [1]), "dimensions"),
        (Sieve(GRIDS, [1, 2], exponent=1), "exponent"),
        (StructuralRiskMinimization(GRIDS, [0, 2]), "VC dimension"),
        (StructuralRiskMinimization(RIDGES, [1, 2]), "0-1 loss"),
    ],
)
def test_a_bad_parameter_is_explained(selector, reason):
    with pytest.raises(ValueError, match=reason):
        selector.fit([[0], [1], [2], [3]], [0, 0, 1, 1])


@pytest.mark.parametrize(
    ("risks", "dimensions", "n"),
    [([], [], 5), ([0], [1, 2], 5), ([math.nan], [1], 5), ([0], [1], 0)],
)
def test_a_meaningless_choice_is_refused(risks, dimensions, n):
    with pytest.raises(ValueError, match=r"must|empty"):
        srm_choice(risks, dimensions, n)
