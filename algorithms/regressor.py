"""What the regressors share: input checks, and targets as floats."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_array, validate_data

from algorithms.arrays import Matrix, Vector
from algorithms.estimator import Estimator


class Regressor(RegressorMixin, Estimator, ABC):  # type: ignore[misc]
    """A function into R, or into R^q if the subclass sets `_takes_vectors`."""

    _takes_vectors: ClassVar[bool] = False

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the rows of X and their targets y."""
        points, given = validate_data(
            self, X, y, dtype=np.float64, multi_output=self._takes_vectors
        )
        targets = check_array(given, dtype=np.float64, ensure_2d=False, input_name="y")
        self._learn(points, targets)
        self.n_outputs_ = targets[0].size
        return self

    def predict(self, X: ArrayLike) -> Vector:
        """Return g(x) for each row x of X."""
        return self._values(self._checked(X, "n_outputs_"))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = self._takes_vectors
        return tags

    @abstractmethod
    def _learn(self, points: Matrix, targets: Vector) -> None:
        """Check the parameters and set the fitted attributes."""

    @abstractmethod
    def _values(self, points: Matrix) -> Vector:
        """Return g at each checked point."""
