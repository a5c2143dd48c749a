"""The conventions of scikit-learn, for the neighbors, the linear models and the perceptrons."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import make_moons
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from algorithms.linear.fisher import FisherDiscriminant
from algorithms.linear.least_squares import KernelRidge, LeastSquares, PolynomialRegression
from algorithms.linear.lp_regression import LpRegression
from algorithms.neighbors import KNeighborsClassifier, KNeighborsRegressor
from algorithms.networks.mlp import MLPClassifier, MLPRegressor

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")

CLASSIFIERS = [KNeighborsClassifier(), FisherDiscriminant(), MLPClassifier()]
REGRESSORS = [
    *(KNeighborsRegressor(), LeastSquares(), PolynomialRegression(), KernelRidge()),
    *(LpRegression(), LpRegression(1), MLPRegressor(3)),
]
LINE = [[0], [1], [2], [7], [8], [9]]


@pytest.mark.parametrize("estimator", CLASSIFIERS + REGRESSORS, ids=repr)
def test_an_estimator_passes_the_checks_of_scikit_learn(estimator):
    results = check_estimator(estimator, on_skip=None)
    assert any(result["status"] == "passed" for result in results)


@pytest.mark.parametrize(
    ("estimator", "name", "poor", "good"),
    [
        (KNeighborsClassifier(), "k", 59, 3),
        (KNeighborsRegressor(), "k", 59, 3),
        (FisherDiscriminant(), None, "passthrough", StandardScaler()),
        (LeastSquares(), "lam", 100, 0),
        (PolynomialRegression(), "degree", 0, 3),
        (KernelRidge(), "lam", 100, 0.001),
        (LpRegression(), "beta", 0.001, 1),
        (MLPRegressor(3, tol=0.001), "lam", 100, 0.001),
        (MLPClassifier(3), "lam", 100, 0.001),
    ],
    ids=repr,
)
def test_a_grid_search_tunes_a_pipeline(estimator, name, poor, good):
    X, y = make_moons(90, noise=0.1, random_state=0)
    pipeline = Pipeline([("scale", StandardScaler()), ("model", estimator)])
    grid = {f"model__{name}" if name else "scale": [poor, good]}
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(X, 2 * y - 1)
    assert search.best_score_ > 0.5
    # Fisher's rule has no parameter, and does not depend on the scale.
    scores = search.cv_results_["mean_test_score"]
    assert scores[0] < scores[1] if name else scores[0] == scores[1]


@pytest.mark.parametrize("estimator", CLASSIFIERS, ids=repr)
@pytest.mark.parametrize("labels", [("up", "down"), (True, False), (0.5, 2.5), (7, -3)])
def test_a_classifier_takes_any_two_labels(estimator, labels):
    model = clone(estimator).fit(LINE, np.repeat(labels, 3))
    assert tuple(model.predict([[0], [9]])) == labels


@pytest.mark.parametrize("estimator", CLASSIFIERS + REGRESSORS, ids=repr)
def test_nan_is_refused(estimator):
    with pytest.raises(ValueError, match="NaN"):
        clone(estimator).fit([*LINE[1:], [np.nan]], [0, 1] * 3)
    with pytest.raises(ValueError, match="NaN"):
        clone(estimator).fit(LINE, [0, 1, 0, 1, 0, np.nan])


@pytest.mark.parametrize("estimator", CLASSIFIERS, ids=repr)
@pytest.mark.parametrize(
    ("y", "reason"), [(["a"] * 6, "one class"), (["a", "b", None] * 2, "none missing")]
)
def test_bad_labels_are_refused(estimator, y, reason):
    with pytest.raises(ValueError, match=reason):
        clone(estimator).fit(LINE, y)


@pytest.mark.parametrize(
    ("estimator", "name", "value"),
    [
        (KNeighborsClassifier, "k", 0),
        (KNeighborsClassifier, "k", 7),
        (KNeighborsRegressor, "metric", "cosine"),
        (LeastSquares, "lam", -1),
        (LeastSquares, "offset", "no"),
        (PolynomialRegression, "degree", 1.5),
        (KernelRidge, "lam", 0),
        (KernelRidge, "kernel", "rbf"),
        (LpRegression, "p", 0.5),
        (LpRegression, "beta", np.inf),
        (MLPRegressor, "k", 2.5),
        (MLPClassifier, "lam", np.nan),
    ],
)
def test_a_bad_parameter_is_named_and_leaves_no_model(estimator, name, value):
    model = estimator(**{name: value})
    with pytest.raises(ValueError, match=f"^{name} "):
        model.fit(LINE, [0, 1] * 3)
    with pytest.raises(NotFittedError):
        model.predict(LINE)
