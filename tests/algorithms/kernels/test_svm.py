from collections import Counter
from fractions import Fraction

import clarabel
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import sparse
from scipy.optimize import linprog
from sklearn.datasets import (
    load_breast_cancer,
    load_digits,
    load_iris,
    load_wine,
    make_classification,
)
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import laplacian_kernel, rbf_kernel, sigmoid_kernel
from sklearn.preprocessing import scale
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from algorithms import SVM, kernels
from algorithms.kernels.hard_margin import NotSeparable
from algorithms.kernels.population_svm import population_svm
from algorithms.kernels.smo import solve_svm

pytestmark = pytest.mark.filterwarnings("error")

# A coarse grid gives repeated points, clashing labels and singular Gram matrices.
coordinates = st.integers(-2, 2) | st.floats(-3, 3)
samples = st.lists(
    st.tuples(coordinates, coordinates, st.sampled_from([-1, 1])), min_size=2, max_size=15
).filter(lambda rows: len({row[-1] for row in rows}) == 2)


def clarabel_minimum(gram, y, lam, offset):
    """Solve the primal in slack form, over (w, b, slacks), with features whose Gram is K."""
    n = len(y)
    eigenvalues, eigenvectors = np.linalg.eigh(gram)
    kept = eigenvalues >= 1e-13 * eigenvalues.max()
    features, d = eigenvectors[:, kept] * np.sqrt(eigenvalues[kept].clip(0)), kept.sum()
    margins = y[:, None] * np.column_stack([features, np.full(n, offset)])
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    solution = clarabel.DefaultSolver(
        sparse.csc_matrix(np.diag([2.0 * lam] * d + [0] * (n + 1))),
        np.array([0] * (d + 1) + [1 / n] * n),
        sparse.csc_matrix(-np.block([[margins, np.eye(n)], [0 * margins, np.eye(n)]])),
        np.array([-1.0] * n + [0] * n),
        [clarabel.NonnegativeConeT(2 * n)],
        settings,
    ).solve()
    return solution.obj_val


@pytest.mark.parametrize("offset", [True, False])
@pytest.mark.parametrize("kernel", ["linear", "gaussian"])
@given(sample=samples, lam=st.sampled_from([1e-4, 0.01, 0.3, 10]))
def test_the_fitted_function_attains_the_minimum_of_clarabel(kernel, offset, sample, lam):
    X, y = np.array(sample, float)[:, :2], np.array(sample, float)[:, 2]
    gram = X @ X.T if kernel == "linear" else rbf_kernel(X, gamma=1 / 8)
    svm = SVM(lam, kernel=kernel, sigma=2, offset=offset).fit(X, y)
    norm = svm.dual_coef_ @ gram[np.ix_(svm.support_, svm.support_)] @ svm.dual_coef_
    attained = np.maximum(0, 1 - y * svm.decision_function(X)).mean() + lam * norm
    assert svm.objective_ == pytest.approx(attained, abs=1e-9)
    assert svm.objective_ == pytest.approx(clarabel_minimum(gram, y, lam, offset), abs=1e-6)
    multipliers = y[svm.support_] * svm.dual_coef_ * 2 * lam * len(y)
    assert ((multipliers > 0) & (multipliers <= 1 + 1e-12)).all()
    assert (svm.dual_coef_.sum() if offset else svm.intercept_) == pytest.approx(0, abs=1e-8)


@pytest.mark.parametrize(("kernel", "theirs"), [("linear", "linear"), ("gaussian", "rbf")])
def test_scores_agree_with_svc(kernel, theirs):
    X, y = make_classification(400, 5, flip_y=0.1, random_state=0)
    svm = SVM(0.002, kernel=kernel, sigma=2).fit(X[:300], y[:300])
    svc = SVC(C=1 / (2 * 0.002 * 300), kernel=theirs, gamma=1 / 8, tol=1e-8).fit(X[:300], y[:300])
    assert svm.decision_function(X) == pytest.approx(svc.decision_function(X), abs=1e-3)


@pytest.mark.parametrize("offset", [True, False])
def test_an_early_stop_warns_and_its_gap_bounds_the_excess(offset):
    X, y = make_classification(60, 5, random_state=0)
    with pytest.warns(ConvergenceWarning, match="duality gap"):
        early = SVM(offset=offset, max_iter=3).fit(X, y)
    assert early.n_iter_ == 3
    assert 0 < early.objective_ - SVM(offset=offset).fit(X, y).objective_ <= early.duality_gap_


def test_a_gap_beyond_the_precision_of_floats_warns_without_spending_max_iter():
    X, y = make_classification(30, 4, flip_y=0.5, random_state=0)
    with pytest.warns(ConvergenceWarning):
        svm = SVM(1e-4, kernel="linear", tol=1e-30).fit(100 * X, y)
    assert svm.n_iter_ < svm.max_iter / 10


@pytest.mark.parametrize("kernel", ["linear", "gaussian"])
def test_a_gram_matrix_too_large_to_hold_gives_the_same_fit(kernel, monkeypatch):
    X, y = make_classification(60, 5, random_state=0)
    expected = SVM(kernel=kernel).fit(X, y).decision_function(X)
    monkeypatch.setattr(kernels, "MAX_ENTRIES", 300)
    assert SVM(kernel=kernel).fit(X, y).decision_function(X) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("label", [-1, 1])
def test_the_solver_fits_one_class_by_its_offset(label):
    solution = solve_svm(np.eye(3), np.full(3, label), 0.1)
    assert (solution.intercept, solution.objective, solution.converged) == (label, 0, True)


@pytest.mark.parametrize("offset", [True, False])
def test_badly_scaled_features_still_converge(offset):
    X, y = load_breast_cancer(return_X_y=True)
    svm = SVM(0.001, kernel="linear", offset=offset, tol=1e-6, max_iter=50_000).fit(X, y)
    assert svm.duality_gap_ <= 1e-6


def bundled(load):
    """Standardized features, and whether an example is of class 1."""
    X, y = load(return_X_y=True)
    return scale(X), np.where(y == 1, 1, -1)


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer, load_digits])
@pytest.mark.parametrize(
    ("kernel", "theirs"),
    [
        ("linear", {"kernel": "linear"}),
        ("polynomial", {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}),
        ("gaussian", {"kernel": "rbf", "gamma": 1 / 18}),
        (laplacian_kernel, {"kernel": laplacian_kernel}),
    ],
)
def test_on_bundled_data_it_agrees_with_svc_and_clarabel(load, kernel, theirs):
    X, y = bundled(load)
    svm = SVM(0.003, kernel=kernel, sigma=3).fit(X, y)
    svc = SVC(C=1 / (2 * 0.003 * len(y)), tol=1e-7, **theirs).fit(X, y)
    assert svm.decision_function(X) == pytest.approx(svc.decision_function(X), abs=2e-3)
    assert (svm.predict(X) == svc.predict(X)).all()
    # Clarabel's time grows with the cube of the sample.
    X, y = X[:: 1 + len(y) // 180], y[:: 1 + len(y) // 180]
    least = clarabel_minimum(svm.fit(X, y).g_.kernel(X, X), y, 0.003, offset=True)
    assert svm.objective_ == pytest.approx(least, abs=1e-6)


@pytest.mark.parametrize("kernel", ["linear", laplacian_kernel])
def test_other_kernels_pass_the_checks_of_scikit_learn(kernel):
    results = check_estimator(SVM(kernel=kernel, tol=1e-6), on_skip=None)
    assert any(result["status"] == "passed" for result in results)


@pytest.mark.parametrize(
    ("kernel", "reason"),
    [
        (lambda a, b: sigmoid_kernel(a, b, coef0=-1), "not positive semidefinite"),
        (lambda a, b: a @ b.T + a[:, :1], "not symmetric"),
        (lambda a, b: 1.0, "each pair of rows"),
        (lambda a, b: a @ b.T * np.nan, "NaN"),
        (np.eye(2), "or a function"),
    ],
)
def test_a_function_that_is_no_kernel_is_refused(kernel, reason):
    with pytest.raises(ValueError, match=reason):
        SVM(kernel=kernel).fit(*bundled(load_iris))


@pytest.mark.parametrize("offset", [True, False])
@given(sample=samples, lam=st.sampled_from([1e-3, 0.3]))
def test_the_population_svm_of_an_empirical_law_is_the_svm_of_its_sample(offset, sample, lam):
    sample = sample + sample[:2] * 3
    counts = Counter(((u, v), y) for u, v, y in sample)
    law = {((9, 9), 1): 0} | {atom: Fraction(k, len(sample)) for atom, k in counts.items()}
    found = population_svm(law, lam, offset=offset, tol=1e-8)
    X, y = np.array(sample, float)[:, :2], np.array(sample, float)[:, 2]
    hinge = np.maximum(0, 1 - y * (found.g(X) + found.intercept))
    assert found.objective == pytest.approx(hinge.mean() + lam * found.g.norm() ** 2, abs=1e-9)
    least = clarabel_minimum(rbf_kernel(X, gamma=1 / 2), y, lam, offset)
    assert found.objective == pytest.approx(least, abs=1e-6)


@pytest.mark.parametrize(
    ("law", "reason"), [({(0, 1): 0.5}, "sum to 1"), ({(0, 0): 1}, "-1 or 1"), ({0: 1}, "pairs")]
)
def test_the_population_svm_refuses_a_bad_law(law, reason):
    with pytest.raises(ValueError, match=reason):
        population_svm(law, 0.1)


@pytest.mark.parametrize("offset", [True, False])
@given(st.dictionaries(st.tuples(*[st.integers(-3, 3)] * 2), st.booleans(), min_size=2, max_size=8))
def test_the_hard_margin_separates_exactly_the_separable_samples(offset, labelled):
    X, y = np.array(list(labelled)), np.where(list(labelled.values()), 1, -1)
    assume(len(set(y)) == 2)
    rows = y[:, None] * np.column_stack([X, np.full(len(y), offset)])
    svm = SVM(kernel="linear", offset=offset, hard_margin=True)
    if linprog(np.zeros(3), -rows, -np.ones(len(y)), bounds=(None, None)).success:
        assert (y * svm.fit(X, y).decision_function(X)).min() == pytest.approx(1)
        soft = SVM(1e-6, kernel="linear", offset=offset, tol=1e-12).fit(X, y)
        assert svm.objective_ == pytest.approx(soft.g_.norm() ** 2, rel=1e-4)
    else:
        with pytest.raises(NotSeparable, match="not separable"):
            svm.fit(X, y)


@pytest.mark.parametrize(("kernel", "theirs"), [("linear", "linear"), ("gaussian", "rbf")])
def test_the_hard_margin_agrees_with_svc_at_a_large_c(kernel, theirs):
    X, y = bundled(load_wine)
    svm = SVM(kernel=kernel, sigma=3, hard_margin=True).fit(X, y)
    svc = SVC(C=1e8, kernel=theirs, gamma=1 / 18, tol=1e-8).fit(X, y)
    assert svm.decision_function(X) == pytest.approx(svc.decision_function(X), abs=1e-3)


def test_the_hard_margin_refuses_a_large_inseparable_sample_in_few_steps():
    X, y = make_classification(2000, 20, random_state=0)
    with pytest.raises(NotSeparable):
        SVM(kernel="linear", hard_margin=True, max_iter=2000).fit(X, y)


def test_a_hard_margin_cut_short_does_not_call_the_sample_inseparable():
    with pytest.raises(ValueError, match="no separator was found in 2 steps"):
        SVM(kernel="linear", hard_margin=True, max_iter=2).fit(*bundled(load_wine))
