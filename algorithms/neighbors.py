"""The rule of the k nearest neighbors, for classification and for regression."""

from collections.abc import Callable, Iterator
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from algorithms.arrays import Matrix, Vector
from algorithms.estimators import Classifier, Estimator, Regressor

Indices = NDArray[np.intp]
Metric = Literal["euclidean", "manhattan", "chebyshev"] | Callable[[Vector, Vector], float]

# Squared distances have the same order, and no root to round two of them together.
_SCIPY_NAMES = {"euclidean": "sqeuclidean", "manhattan": "cityblock", "chebyshev": "chebyshev"}
_DISTANCES_AT_ONCE, _FEWEST_POINTS = 2**16, 16


def nearest(distances: Matrix, k: int) -> Indices:
    """Return the columns j_1, ..., j_k of each row's k least distances, the earlier on ties.

    This is the start of a stable sort of the row, but only what is within the k-th is sorted.
    """
    radii = np.partition(distances, k - 1, axis=1)[:, [k - 1]]
    if not np.isfinite(radii).all():
        raise ValueError("a distance is not finite: rescale the features, or check the metric")
    rows, columns = np.divmod(np.flatnonzero(distances <= radii), distances.shape[1])
    ranked = columns[np.lexsort((distances[rows, columns], rows))]
    starts = np.searchsorted(rows, np.arange(len(distances)))
    found: Indices = ranked[starts[:, np.newaxis] + np.arange(k)]
    return found


def _shortlist(examples: Matrix, norms: Vector, points: Matrix, k: int) -> Indices:
    """The examples that may be among some point's k nearest, given their squared norms.

    |e|^2 - 2 <x, e> ranks them as |x - e| does, in one fast product. Its rounding could decide a
    tie, so it only rules out the examples that are farther by more than any rounding.
    """
    ranks = (-2 * points) @ examples.T
    ranks += norms
    size = (points**2).sum(axis=1) + norms.max()
    rounding = 8 * (points.shape[1] + 4) * np.finfo(float).eps * size
    # The k-th among the winners of some groups bounds the k-th of all, and is quicker to find.
    groups = min(len(examples), 16 * k)
    whole = len(examples) // groups * groups
    winners = ranks[:, :whole].reshape(len(points), -1, groups).min(axis=1)
    radii = np.partition(winners, k - 1, axis=1)[:, k - 1] + rounding
    return np.flatnonzero(~(ranks > radii[:, np.newaxis]).all(axis=0))


class _Neighbors(Estimator):
    def __init__(self, k: int = 5, *, metric: Metric = "euclidean") -> None:
        self.k = k
        self.metric = metric

    def neighbors(self, X: ArrayLike) -> Indices:
        """Return the indices of the k examples nearest to each row of X, the nearest first."""
        return np.concatenate(list(self._blocks(self._checked(X, "examples_"))))

    def _remember(self, points: Matrix) -> None:
        self._require_positive("k", integer=True)
        if self.k > len(points):
            raise ValueError(
                f"k = {self.k} is more than the sample's size, n_samples = {len(points)}"
            )
        if not callable(self.metric) and self.metric not in list(_SCIPY_NAMES):
            names = ", ".join(map(repr, _SCIPY_NAMES))
            raise ValueError(f"metric must be {names} or a function, not {self.metric!r}")
        self._k = self.k
        self._distance = self.metric if callable(self.metric) else _SCIPY_NAMES[self.metric]
        self.examples_ = points.copy()

    def _blocks(self, points: Matrix) -> Iterator[Indices]:
        """The neighbors of a few points at a time, which bounds the memory."""
        step = max(_FEWEST_POINTS, _DISTANCES_AT_ONCE // len(self.examples_))
        norms = np.einsum("ij,ij->i", self.examples_, self.examples_)
        kept = np.arange(len(self.examples_))
        for start in range(0, len(points), step):
            block = points[start : start + step]
            if self._distance == "sqeuclidean":
                kept = _shortlist(self.examples_, norms, block, self._k)
            yield kept[nearest(cdist(block, self.examples_[kept], self._distance), self._k)]


class KNeighborsClassifier(_Neighbors, Classifier):
    """The most frequent label among the k examples nearest to x.

    Of two examples at one distance, the earlier in the sample is the nearer. Of two labels with
    as many votes, the earlier in the sorted `classes_` wins.

    Parameters:
        k: the number of neighbors, from 1 to n.
        metric: "euclidean", "manhattan", "chebyshev", or a function of two rows.
    """

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """Return each class's share of the k votes, for each row of X."""
        return self._scores(self._checked(X, "classes_"))

    def _learn(self, points: Matrix, labels: Indices) -> None:
        self._remember(points)
        self._labels = labels

    def _scores(self, points: Matrix) -> Matrix:
        shares = []
        for block in self._blocks(points):
            votes = np.zeros((len(block), len(self.classes_)))
            np.add.at(votes, (np.arange(len(block))[:, np.newaxis], self._labels[block]), 1)
            shares.append(votes / self._k)
        return np.concatenate(shares)


class KNeighborsRegressor(_Neighbors, Regressor):
    """The mean target of the k examples nearest to x. Targets may be vectors.

    The parameters, and the rule for equal distances, are those of `KNeighborsClassifier`.
    """

    _takes_vectors = True

    def _learn(self, points: Matrix, targets: Vector) -> None:
        self._remember(points)
        self._targets = targets.copy()

    def _values(self, points: Matrix) -> Vector:
        return np.concatenate([self._targets[block].mean(axis=1) for block in self._blocks(points)])
