"""Boosting in the convex hull as an estimator. The algorithm is in `algorithms.hull_boosting`."""

import numpy as np

from algorithms.arrays import Matrix, Vector
from algorithms.boosting import vote
from algorithms.classifier import BinaryClassifier
from algorithms.hull_boosting import boost_in_hull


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
