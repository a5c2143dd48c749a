"""AdaBoost, and boosting in the convex hull, as scikit-learn estimators."""

import numpy as np

from algorithms.arrays import Matrix, Vector
from algorithms.boosting import boost, vote
from algorithms.boosting.hull_boosting import boost_in_hull
from algorithms.estimators import BinaryClassifier


class AdaBoost(BinaryClassifier):
    """The sign of h = sum_t c_t f_t, over at most `rounds` decision stumps f_t.

    A perfect stump gets the step 1 and ends the fit. A stump with no edge is dropped and ends
    the fit; if it is the first, h = 0 and every prediction is `classes_[1]`.

    Attributes, with one entry for each round kept:
        stumps_: the stumps f_t.
        errors_: their weighted errors e_t.
        steps_: c_t = log((1 - e_t)/e_t) / 2.
        normalizers_: N_t, whose product is mean exp(-y h) on the sample.
    """

    def __init__(self, rounds: int = 50) -> None:
        self.rounds = rounds

    def _learn(self, points: Matrix, signs: Vector) -> None:
        self._require_positive("rounds", integer=True)
        history = boost(points, signs, self.rounds)
        self.stumps_ = [kept.stump for kept in history]
        self.errors_ = np.array([kept.error for kept in history])
        self.steps_ = np.array([kept.step for kept in history])
        self.normalizers_ = np.array([kept.normalizer for kept in history])

    def _scores(self, points: Matrix) -> Vector:
        return vote(self.steps_, self.stumps_, points)


class ConvexBoosting(BinaryClassifier):
    """The sign of an average g of at most `rounds` stumps, greedy for A = mean phi(-lam y g(x)).

    `loss` is "exponential", phi(u) = exp(u), or "logistic", phi(u) = log(1 + exp(u)). A smaller
    `lam`, in (0, 100], regularizes more.

    Attributes, all but the last with one entry for each round:
        stumps_: the stumps f_t.
        steps_: the c_t of g_t = (1 - c_t) g_(t-1) + c_t f_t, with c_1 = 1.
        weights_: the weight of f_t in g. They sum to 1.
        objectives_: A(g_t), which falls.
        gap_: a bound on A(g) - inf A, which says how far the rounds got.
    """

    def __init__(self, rounds: int = 50, lam: float = 4.0, loss: str = "exponential") -> None:
        self.rounds = rounds
        self.lam = lam
        self.loss = loss

    def _learn(self, points: Matrix, signs: Vector) -> None:
        run = boost_in_hull(points, signs, self.rounds, self.lam, self.loss)
        self.stumps_ = [kept.stump for kept in run.rounds]
        self.steps_ = np.array([kept.step for kept in run.rounds])
        self.weights_ = run.weights
        self.objectives_ = np.array([kept.objective for kept in run.rounds])
        self.gap_ = run.gap

    def _scores(self, points: Matrix) -> Vector:
        return vote(self.weights_, self.stumps_, points)
