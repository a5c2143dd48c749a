import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.datasets import make_moons
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from algorithms.boosting.classifiers import ConvexBoosting
from algorithms.boosting.hull_boosting import MAX_LAM

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
PHI = {"exponential": np.exp, "logistic": lambda u: np.log(1 + np.exp(u))}


def sample(seed):
    """Points, labels, and the margins of every stump, a row each."""
    random = np.random.default_rng(seed)
    X, y = random.integers(0, 4, (14, 2)), np.array([-1, 1] * 7)
    stumps = [s * np.where(x >= t, 1, -1) for x in X.T for t in range(4) for s in (-1, 1)]
    return X, y, y * np.array(stumps)


@pytest.mark.parametrize("loss", PHI)
def test_it_passes_the_checks_of_scikit_learn(loss):
    results = check_estimator(ConvexBoosting(rounds=15, loss=loss), on_skip=None)
    assert any(result["status"] == "passed" for result in results)


@pytest.mark.parametrize("loss", PHI)
@pytest.mark.parametrize("seed", range(5))
def test_each_round_meets_the_hypothesis_of_the_rate(seed, loss):
    X, y, stumps = sample(seed)
    model = ConvexBoosting(20, lam=3, loss=loss).fit(X, y)
    margins = np.zeros(len(y))
    for t, (step, stump) in enumerate(zip(model.steps_, model.stumps_, strict=True)):
        rivals = PHI[loss](-3 * (t * margins + 2 * stumps) / (t + 2)).mean(axis=1)
        margins = (1 - step) * margins + step * y * stump(X)
        assert model.objectives_[t] == pytest.approx(PHI[loss](-3 * margins).mean())
        assert model.objectives_[t] <= rivals.min() + 1e-12
    assert y * model.decision_function(X) == pytest.approx(margins)
    assert model.weights_.min() >= 0 and model.weights_.sum() == pytest.approx(1)


@pytest.mark.parametrize("loss", PHI)
@pytest.mark.parametrize("seed", range(3))
def test_it_nears_a_general_solver_and_its_gap_bounds_the_distance(seed, loss):
    X, y, stumps = sample(seed)
    least = minimize(
        lambda w: PHI[loss](-2 * w @ stumps).mean(),
        np.full(len(stumps), 1 / len(stumps)),
        bounds=[(0, 1)] * len(stumps),
        constraints={"type": "eq", "fun": lambda w: w.sum() - 1},
        tol=1e-12,
    ).fun
    short, long = (ConvexBoosting(rounds, 2, loss).fit(X, y) for rounds in (2, 200))
    assert long.objectives_[-1] == pytest.approx(least, abs=2e-3)
    assert 0 < short.objectives_[-1] - least <= short.gap_
    assert long.gap_ < short.gap_ / 5


@pytest.mark.parametrize("loss", PHI)
@pytest.mark.parametrize("lam", [1e-300, MAX_LAM])
def test_nothing_overflows_at_the_ends_of_lam(lam, loss):
    X, y, _ = sample(0)
    model = ConvexBoosting(30, lam, loss).fit(X, y)
    assert np.abs(model.decision_function(X)).max() <= 1 + 1e-12
    assert (np.diff(model.objectives_) < 0).all()


def test_a_perfect_stump_ends_the_fit():
    model = ConvexBoosting().fit([[0], [1]], ["yes", "no"])
    assert (model.weights_.tolist(), model.gap_) == ([1], 0)
    assert model.predict([[-1], [2]]).tolist() == ["yes", "no"]


def test_a_grid_search_finds_that_a_tiny_lam_underfits():
    X, y = make_moons(120, noise=0.1, random_state=0)
    pipeline = make_pipeline(StandardScaler(), ConvexBoosting())
    search = GridSearchCV(pipeline, {"convexboosting__lam": [0.01, 10]}, cv=3).fit(X, y)
    assert search.best_params_ == {"convexboosting__lam": 10} and search.best_score_ > 0.9


@pytest.mark.parametrize(
    ("name", "value"),
    [("rounds", 0), ("rounds", 2.5), ("lam", 0), ("lam", np.nan), ("lam", 101), ("loss", "hinge")],
)
def test_a_bad_parameter_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        ConvexBoosting(**{name: value}).fit([[0], [1]], [0, 1])
