import numpy as np
import pytest

from algorithms.boosting import boost_least_squares, vote


@pytest.mark.parametrize("seed", range(5))
def test_each_round_takes_the_best_stump_and_step_together(seed):
    random = np.random.default_rng(seed)
    X, residuals = random.integers(0, 4, (12, 2)), random.normal(size=12)
    stumps = [np.where(x >= t, 1.0, -1.0)[:, None] for x in X.T for t in range(4)]
    history = boost_least_squares(X, residuals, 6)
    assert len(history) == 6
    for step, stump in history:
        least = min(np.linalg.lstsq(f, residuals)[1][0] for f in stumps)
        residuals = residuals - step * stump(X)
        assert residuals @ residuals == pytest.approx(least)


def test_it_interpolates_distinct_points_of_a_line_and_then_stops():
    X, y = np.arange(4.0)[:, None], [3, -1, 4, 1]
    steps, stumps = zip(*boost_least_squares(X, y, 5000), strict=True)
    assert len(steps) < 5000 and vote(steps, stumps, X) == pytest.approx(y)


@pytest.mark.parametrize(
    ("X", "y", "rounds", "reason"),
    [
        ([[0], [np.nan]], [0, 1], 1, "points"),
        ([[0], [1]], [0, np.inf], 1, "finite number for each"),
        ([[0], [1]], [0], 1, "each of the 2"),
        ([[0], [1]], [0, 1], -1, "rounds"),
    ],
)
def test_bad_input_is_refused(X, y, rounds, reason):
    with pytest.raises(ValueError, match=reason):
        boost_least_squares(X, y, rounds)
