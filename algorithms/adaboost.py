"""AdaBoost as a scikit-learn estimator. The algorithm is in `algorithms.boosting`."""

import numpy as np

from algorithms.arrays import Matrix, Vector
from algorithms.boosting import boost, vote
from algorithms.classifier import BinaryClassifier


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
