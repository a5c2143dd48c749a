import numpy as np
import pytest
from scipy.linalg import LinAlgWarning, eigh
from sklearn import datasets
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from algorithms.linear.fisher import FisherDiscriminant


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_the_rule_is_that_of_scikit_learn(name):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    models = FisherDiscriminant().fit(X, y), LinearDiscriminantAnalysis("lsqr").fit(X, y)
    assert np.array_equal(*(model.predict(X) for model in models))
    # Only the differences between the classes' scores are determined.
    scores = [model.decision_function(X) for model in models]
    assert np.allclose(*(s if s.ndim == 1 else np.diff(s) for s in scores), atol=1e-5)


def test_the_directions_have_the_greatest_ratios():
    X, y = datasets.load_wine(return_X_y=True)
    means = np.array([X[y == k].mean(axis=0) for k in range(3)])[y]
    between, within = np.cov(means.T, bias=True), np.cov((X - means).T, bias=True)
    model = FisherDiscriminant().fit(X, y)
    W = model.directions_
    assert np.allclose(model.ratios_, eigh(between, within)[0][:-3:-1])
    assert np.allclose(W @ within @ W.T, np.eye(2))
    assert np.allclose(W @ between @ W.T, np.diag(model.ratios_))


def test_units_and_redundant_features_change_nothing():
    X, y = datasets.load_iris(return_X_y=True)
    other = np.column_stack([X * [1e-12, 1, 1e12, 1], X[:, 1] + X[:, 3], np.full(len(X), 0.1)])
    scores = [FisherDiscriminant().fit(data, y).decision_function(data) for data in (X, other)]
    assert np.allclose(*scores)


def test_a_feature_that_gives_the_label_decides_alone_with_a_warning():
    with pytest.warns(LinAlgWarning, match="decides alone"):
        model = FisherDiscriminant().fit([[0, 0], [0, 1], [1, 5], [1, 7]], list("aabb"))
    assert list(model.predict([[0, 50], [1, -50]])) == ["a", "b"]


def test_without_any_variation_the_commonest_class_wins():
    assert FisherDiscriminant().fit([[3]] * 3, list("abb")).predict([[0]]) == ["b"]
