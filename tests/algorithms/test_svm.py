import clarabel
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from algorithms import SVM, kernels
from algorithms.smo import solve_svm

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
    features = eigenvectors * np.sqrt(eigenvalues.clip(0))
    margins = y[:, None] * np.column_stack([features, np.full(n, offset)])
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    solution = clarabel.DefaultSolver(
        sparse.csc_matrix(np.diag([2.0 * lam] * n + [0] * (n + 1))),
        np.array([0] * (n + 1) + [1 / n] * n),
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
