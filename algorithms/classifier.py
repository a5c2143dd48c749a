"""What the scikit-learn estimators share: input checks, and any two labels as -1 and 1."""

import math
from abc import ABC, abstractmethod
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from algorithms.arrays import Matrix, Vector


class BinaryClassifier(ClassifierMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """The sign of a real score: `classes_[1]` where it is >= 0, and `classes_[0]` elsewhere."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the rows of X and their labels y, which take exactly two values."""
        points, labels = validate_data(self, X, y, dtype=np.float64)
        classes = np.unique(labels)
        if len(classes) == 1:
            raise ValueError(f"y holds one class, {classes[0]}: {type(self).__name__} needs two")
        if len(classes) > 2:
            check_classification_targets(labels)
            raise ValueError(
                f"Only binary classification is supported. y holds {len(classes)} classes: "
                "wrap the estimator in sklearn.multiclass.OneVsRestClassifier"
            )
        self._learn(points, np.where(labels == classes[1], 1.0, -1.0))
        self.classes_ = classes
        return self

    def decision_function(self, X: ArrayLike) -> Vector:
        """Return the score of each row of X."""
        check_is_fitted(self, "classes_")
        return self._scores(validate_data(self, X, dtype=np.float64, reset=False))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the label of each row of X, with sign(0) = 1."""
        positive = self.decision_function(X) >= 0
        return np.asarray(self.classes_[positive.astype(int)])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _require_positive(self, name: str, *, integer: bool = False) -> None:
        value = getattr(self, name)
        if not (isinstance(value, Integral if integer else Real) and 0 < float(value) < math.inf):
            kind = "integer" if integer else "finite number"
            raise ValueError(f"{name} must be a positive {kind}, not {value!r}")

    @abstractmethod
    def _learn(self, points: Matrix, signs: Vector) -> None:
        """Check the parameters and set the fitted attributes, from labels in {-1, 1}."""

    @abstractmethod
    def _scores(self, points: Matrix) -> Vector:
        """Return the score of each checked point."""
