import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from algorithms import SVM, AdaBoost


@pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    "estimator", [SVM(), SVM(kernel="linear"), SVM(offset=False), AdaBoost()], ids=repr
)
def test_estimators_pass_the_checks_of_scikit_learn(estimator):
    results = check_estimator(estimator, on_skip=None)
    assert any(result["status"] == "passed" for result in results)


@pytest.mark.parametrize(
    ("estimator", "name", "poor", "good"),
    [(SVM(), "lam", 100, 0.001), (AdaBoost(), "rounds", 1, 50)],
)
def test_a_grid_search_tunes_a_pipeline_with_text_labels(estimator, name, poor, good):
    X, y = make_moons(120, noise=0.1, random_state=0)
    pipeline = Pipeline([("scale", StandardScaler()), ("model", estimator)])
    search = GridSearchCV(pipeline, {f"model__{name}": [poor, good]}, cv=3)
    search.fit(X, np.array(["up", "down"])[y])
    assert search.best_params_ == {f"model__{name}": good}
    assert search.best_score_ > 0.9


@pytest.mark.parametrize("estimator", [SVM, AdaBoost])
@pytest.mark.parametrize(
    ("X", "y", "reason"),
    [
        ([[0], [np.nan]], [0, 1], "NaN"),
        ([[0], [1]], [0, np.nan], "NaN"),
        ([[0], [1]], [1, 1], "one class"),
        ([[0], [1], [2]], [0, 1, 2], "binary"),
    ],
)
def test_bad_data_is_refused(estimator, X, y, reason):
    with pytest.raises(ValueError, match=reason):
        estimator().fit(X, y)


@pytest.mark.parametrize(
    ("estimator", "name", "value"),
    [
        (SVM, "lam", 0),
        (SVM, "sigma", np.nan),
        (SVM, "kernel", "rbf"),
        (SVM, "offset", "no"),
        (SVM, "max_iter", -1),
        (AdaBoost, "rounds", 2.5),
    ],
)
def test_a_bad_parameter_is_named(estimator, name, value):
    with pytest.raises(ValueError, match=name):
        estimator(**{name: value}).fit([[0], [1]], [0, 1])
