"""What every scikit-learn estimator here shares: the checks of parameters and of new points."""

import math
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted, validate_data

from algorithms.arrays import Matrix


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
