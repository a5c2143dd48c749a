"""Choosing among estimators: by a schedule, by a penalty, or on examples that are held out."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import MetaEstimatorMixin, clone, is_classifier, is_regressor
from sklearn.utils import ClassifierTags, RegressorTags, Tags, check_random_state, get_tags
from sklearn.utils.validation import check_is_fitted, validate_data

from algorithms.arrays import Matrix
from algorithms.capacity.class_choice import (
    require_dimensions,
    sieve_choice,
    srm_choice,
    srm_penalty,
)
from algorithms.estimators import Estimator

Labels = NDArray[Any]


class _Selector(MetaEstimatorMixin, Estimator, ABC):  # type: ignore[misc]
    """It is a classifier or a regressor, as its candidates are, and answers as the chosen one."""

    estimators: Sequence[Any]

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit copies of the candidates, and keep one as `best_estimator_`."""
        kind = self._kind()
        if kind is None:
            raise ValueError("estimators must be a nonempty list of classifiers, or of regressors")
        points, labels = validate_data(self, X, y, dtype=np.float64, y_numeric=kind == "regressor")
        if kind == "classifier":
            _require_two_classes(labels, "y")
        self.best_index_, self.best_estimator_ = self._select(points, labels)
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """Return the chosen estimator's answer for each row of X."""
        points = self._checked(X, "best_estimator_")
        return np.asarray(self.best_estimator_.predict(points))

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return the chosen estimator's score: usually its accuracy, or R^2 for a regressor."""
        points = self._checked(X, "best_estimator_")
        return float(self.best_estimator_.score(points, y))

    @property
    def classes_(self) -> Labels:
        check_is_fitted(self, "best_estimator_")
        return np.asarray(self.best_estimator_.classes_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.estimator_type, tags.target_tags.required = self._kind(), True
        if tags.estimator_type == "classifier":
            many = all(get_tags(each).classifier_tags.multi_class for each in self.estimators)
            tags.classifier_tags = ClassifierTags(multi_class=many)
        elif tags.estimator_type == "regressor":
            tags.regressor_tags = RegressorTags()
        return tags

    def _kind(self) -> str | None:
        given = self.estimators if isinstance(self.estimators, list | tuple) else ()
        if not given or any(isinstance(e, type) or not hasattr(e, "get_params") for e in given):
            return None
        if all(map(is_classifier, given)):
            return "classifier"
        return "regressor" if all(map(is_regressor, given)) else None

    def _checked_dimensions(self, dimensions: Sequence[float]) -> list[float]:
        if np.ndim(dimensions) != 1 or len(dimensions) != len(self.estimators):
            raise ValueError(
                f"dimensions must hold one number for each of the {len(self.estimators)} estimators"
            )
        require_dimensions(dimensions)
        return list(dimensions)

    @abstractmethod
    def _select(self, points: Matrix, labels: Labels) -> tuple[int, Any]:
        """Check the parameters, and return the chosen index and its fitted estimator."""


class Sieve(_Selector):
    """Fit only the largest class with V_j <= n^exponent. The choice sees n, and not the examples.

    Parameters:
        estimators: an ERM for each class.
        dimensions: the VC dimensions V_j, or for regressors the pseudo-dimensions.
        exponent: in (0, 1), so that V log(n)/n -> 0. If no class fits, the smallest is taken.
    """

    def __init__(
        self, estimators: Sequence[Any], dimensions: Sequence[float], *, exponent: float = 0.5
    ) -> None:
        self.estimators = estimators
        self.dimensions = dimensions
        self.exponent = exponent

    def _select(self, points: Matrix, labels: Labels) -> tuple[int, Any]:
        k = sieve_choice(self._checked_dimensions(self.dimensions), len(points), self.exponent)
        return k, clone(self.estimators[k]).fit(points, labels)


class StructuralRiskMinimization(_Selector):
    """Fit g_j in each class, and keep the first that minimizes L_n(g_j) + sqrt(8 V_j log(e n)/n).

    Parameters:
        estimators: a classifier for each class. The guarantees are for two labels.
        dimensions: the VC dimensions V_j.

    Attributes:
        empirical_risks_, penalties_: the two terms, for each class.
    """

    def __init__(self, estimators: Sequence[Any], dimensions: Sequence[float]) -> None:
        self.estimators = estimators
        self.dimensions = dimensions

    def _select(self, points: Matrix, labels: Labels) -> tuple[int, Any]:
        if not is_classifier(self):
            raise ValueError("the penalty is for the 0-1 loss: choose among regressors by HoldOut")
        dimensions, n = self._checked_dimensions(self.dimensions), len(points)
        fitted = [clone(estimator).fit(points, labels) for estimator in self.estimators]
        risks = [float(np.mean(g.predict(points) != labels)) for g in fitted]
        self.empirical_risks_ = np.array(risks)
        self.penalties_ = np.array([srm_penalty(V, n) for V in dimensions])
        j = srm_choice(risks, dimensions, n)
        return j, fitted[j]


class HoldOut(_Selector):
    """Fit each candidate on m examples, and keep the first with the least mean loss on l others.

    The winner is not fitted again: the hold-out bound is about the model that was validated.

    Parameters:
        estimators: the candidates.
        validation: l, as an integer or as a share of the sample, which is rounded up.
        loss: from arrays of predictions and of targets to the array of losses. By default it is
            the 0-1 loss for classifiers and the squared error for regressors.
        shuffle, random_state: whether and how to draw the split. Without it, the last l validate.

    Attributes:
        validation_indices_: the rows that were held out.
        validation_risks_: each candidate's mean loss on them.
    """

    def __init__(
        self,
        estimators: Sequence[Any],
        *,
        validation: float = 0.25,
        loss: Callable[[Labels, Labels], ArrayLike] | None = None,
        shuffle: bool = True,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.estimators = estimators
        self.validation = validation
        self.loss = loss
        self.shuffle = shuffle
        self.random_state = random_state

    def _select(self, points: Matrix, labels: Labels) -> tuple[int, Any]:
        self._require_flag("shuffle")
        if not (self.loss is None or callable(self.loss)):
            raise ValueError(f"loss must be a function or None, not {self.loss!r}")
        n = len(points)
        order = check_random_state(self.random_state).permutation(n) if self.shuffle else range(n)
        first, held = np.split(np.asarray(order), [n - self._held_out(n)])
        if is_classifier(self):
            _require_two_classes(labels[first], "the part of y that is not held out")
        fitted = [clone(each).fit(points[first], labels[first]) for each in self.estimators]
        risks = [self._risk(g.predict(points[held]), labels[held]) for g in fitted]
        if np.isnan(risks).any():
            raise ValueError(f"the loss of estimators[{np.isnan(risks).argmax()}] is NaN")
        self.validation_indices_, self.validation_risks_ = held, np.array(risks)
        j = risks.index(min(risks))
        return j, fitted[j]

    def _held_out(self, n: int) -> int:
        size = self.validation
        if isinstance(size, Real) and 0 < size < 1:
            # 0.07 * 100 is just above 7 in floats.
            size = max(1, math.ceil(round(size * n, 6)))
        if not (isinstance(size, Integral) and 0 < size < n):
            raise ValueError(
                "validation must be a share in (0, 1) or an integer that leaves examples on both "
                f"sides, not {self.validation!r} with n_samples = {n}"
            )
        return int(size)

    def _risk(self, predictions: Labels, labels: Labels) -> float:
        if self.loss is not None:
            return float(np.mean(np.asarray(self.loss(predictions, labels))))
        losses = predictions != labels if is_classifier(self) else (predictions - labels) ** 2
        return float(np.mean(losses))


def _require_two_classes(labels: Labels, name: str) -> None:
    """Some estimators accept one class, among which there is then nothing to choose."""
    if (labels == labels[0]).all():
        raise ValueError(f"{name} holds one class, {labels[0]}: a classifier needs two")
