"""What the scikit-learn estimators share: checks of input, and labels as signs or indices."""

import math
from abc import ABC, abstractmethod
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from algorithms.arrays import Matrix, Vector


class Estimator(BaseEstimator):  # type: ignore[misc]
    """The base of the classifiers and the regressors."""

    def _checked(self, X: ArrayLike, fitted: str) -> Matrix:
        """The rows of X. `fitted` is an attribute that only a successful fit sets."""
        check_is_fitted(self, fitted)
        points: Matrix = validate_data(self, X, dtype=np.float64, reset=False)
        return points

    def _require_positive(self, name: str, *, integer: bool = False) -> None:
        value = getattr(self, name)
        if not (isinstance(value, Integral if integer else Real) and 0 < float(value) < math.inf):
            kind = "integer" if integer else "finite number"
            raise ValueError(f"{name} must be a positive {kind}, not {value!r}")

    def _require_at_least(self, name: str, least: int, *, integer: bool = False) -> None:
        value = getattr(self, name)
        is_number = isinstance(value, Integral if integer else Real)
        if not (is_number and least <= float(value) < math.inf):
            kind = "an integer" if integer else "a finite number"
            raise ValueError(f"{name} must be {kind} >= {least}, not {value!r}")

    def _require_flag(self, name: str) -> None:
        if (value := getattr(self, name)) not in (True, False):
            raise ValueError(f"{name} must be True or False, not {value!r}")


class BinaryClassifier(ClassifierMixin, Estimator, ABC):  # type: ignore[misc]
    """The sign of a real score: `classes_[1]` where it is >= 0, and `classes_[0]` elsewhere."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the rows of X and their labels y, which take exactly two values."""
        points, labels = validate_data(self, X, y, dtype=np.float64)
        classes = _classes(labels, type(self).__name__)
        if len(classes) > 2:
            raise ValueError(
                f"Only binary classification is supported. y holds {len(classes)} classes: "
                "wrap the estimator in sklearn.multiclass.OneVsRestClassifier"
            )
        self._learn(points, np.where(labels == classes[1], 1.0, -1.0))
        self.classes_ = classes
        return self

    def decision_function(self, X: ArrayLike) -> Vector:
        """Return the score of each row of X."""
        return self._scores(self._checked(X, "classes_"))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the label of each row of X, with sign(0) = 1."""
        positive = self.decision_function(X) >= 0
        return np.asarray(self.classes_[positive.astype(int)])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    @abstractmethod
    def _learn(self, points: Matrix, signs: Vector) -> None:
        """Check the parameters and set the fitted attributes, from labels in {-1, 1}."""

    @abstractmethod
    def _scores(self, points: Matrix) -> Vector:
        """Return the score of each checked point."""


class Classifier(ClassifierMixin, Estimator, ABC):  # type: ignore[misc]
    """One score for each of any number of classes. The highest wins, and the first on ties."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the rows of X and their labels y, which take at least two values."""
        points, labels = validate_data(self, X, y, dtype=np.float64)
        classes = _classes(labels, type(self).__name__)
        self._learn(points, np.searchsorted(classes, labels))
        self.classes_ = classes
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the label of each row of X."""
        best = self._scores(self._checked(X, "classes_")).argmax(axis=1)
        return np.asarray(self.classes_[best])

    @abstractmethod
    def _learn(self, points: Matrix, labels: NDArray[np.intp]) -> None:
        """Check the parameters and set the fitted attributes, from labels 0, 1, ..."""

    @abstractmethod
    def _scores(self, points: Matrix) -> Matrix:
        """Return a row for each checked point, with a column for each class."""


def _classes(labels: NDArray[Any], learner: str) -> NDArray[Any]:
    """The sorted labels. Any two will do, but more must not look like a regression's targets."""
    try:
        classes = np.unique(labels)
    except TypeError as error:
        raise ValueError("y must hold labels of one kind, with none missing") from error
    if len(classes) == 1:
        raise ValueError(f"y holds one class, {classes[0]}: {learner} needs two")
    if len(classes) > 2:
        check_classification_targets(labels)
    return classes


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
