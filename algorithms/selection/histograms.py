"""Histogram rules: ERM among the functions that are constant on each cell of a regular grid."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algorithms.arrays import Matrix, Vector
from algorithms.estimators import Classifier, Estimator, Regressor

MOST_BINS = 2**52
Bounds = tuple[ArrayLike, ArrayLike] | None
Indices = NDArray[np.intp]


class _Histogram(Estimator):
    """Only the cells that hold an example are stored, so a fine grid costs no more."""

    bins: int
    bounds: Bounds

    def _lay_grid(self, points: Matrix) -> Indices:
        """Number the occupied cells, and return the number of each example's."""
        self._require_positive("bins", integer=True)
        if self.bins > MOST_BINS:
            raise ValueError(f"bins must be at most 2^52, not {self.bins}")
        self.low_, self.high_ = self._box(points)
        self._fitted_bins = int(self.bins)
        self.cells_: dict[tuple[int, ...], int] = {}
        return np.array([self.cells_.setdefault(c, len(self.cells_)) for c in self._cells(points)])

    def _box(self, points: Matrix) -> tuple[Vector, Vector]:
        if self.bounds is None:
            return points.min(axis=0), points.max(axis=0)
        advice = (
            "bounds must be (low, high): finite numbers or one for each feature, with low < high"
        )
        try:
            low, high = (np.full(points.shape[1], end, dtype=float) for end in self.bounds)
        except (TypeError, ValueError) as error:
            raise ValueError(advice) from error
        if not (np.isfinite([low, high]).all() and (low < high).all()):
            raise ValueError(advice)
        return low, high

    def _cells(self, points: Matrix) -> list[tuple[int, ...]]:
        """Each point's cell: floor(bins (x - low)/(high - low)), kept within the grid."""
        # Halves, since the difference of two floats can overflow.
        offsets = np.clip(points, self.low_, self.high_) / 2 - self.low_ / 2
        widths = np.where(self.high_ > self.low_, self.high_ / 2 - self.low_ / 2, 1)
        places = np.minimum(offsets / widths * self._fitted_bins, self._fitted_bins - 1)
        return list(map(tuple, places.astype(np.int64).tolist()))

    def _rows(self, points: Matrix) -> Indices:
        """The number of each point's cell, or -1 for an empty one."""
        return np.array([self.cells_.get(cell, -1) for cell in self._cells(points)])


class HistogramClassifier(_Histogram, Classifier):
    """Answer the most frequent label of x's cell: the first of `classes_` on ties or if empty.

    With two labels, d features and fixed `bounds`, this is ERM in a class of dimension bins^d.

    Parameters:
        bins: the number of equal intervals along each feature.
        bounds: the box (low, high) to cut; by default the sample's. The outer cells extend past it.

    Attributes:
        cells_: the row of counts_ for each occupied cell. The last row is for the empty cells.
        counts_: the number of examples with each label.
    """

    def __init__(self, bins: int = 8, *, bounds: Bounds = None) -> None:
        self.bins = bins
        self.bounds = bounds

    def _learn(self, points: Matrix, labels: Indices) -> None:
        rows = self._lay_grid(points)
        self.counts_ = np.zeros((len(self.cells_) + 1, labels.max() + 1))
        np.add.at(self.counts_, (rows, labels), 1)

    def _scores(self, points: Matrix) -> Matrix:
        return self.counts_[self._rows(points)]


class HistogramRegressor(_Histogram, Regressor):
    """Answer the mean target of x's cell, or 0 if it is empty. This minimizes the squared error.

    Parameters:
        bins, bounds: as for HistogramClassifier.
        truncation: a level M. Each target y is first replaced by sign(y) min(|y|, M).

    Attributes:
        cells_: the entry of means_ for each occupied cell. The last entry is for the empty cells.
        means_: the mean targets.
    """

    def __init__(
        self, bins: int = 8, *, bounds: Bounds = None, truncation: float | None = None
    ) -> None:
        self.bins = bins
        self.bounds = bounds
        self.truncation = truncation

    def _learn(self, points: Matrix, targets: Vector) -> None:
        if self.truncation is not None:
            self._require_positive("truncation")
            targets = np.clip(targets, -float(self.truncation), float(self.truncation))
        rows = self._lay_grid(points)
        self.means_ = np.append(np.bincount(rows, targets) / np.bincount(rows), 0.0)

    def _values(self, points: Matrix) -> Vector:
        return self.means_[self._rows(points)]
