"""The array types of the numpy solvers, and the check of their labels."""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]


def require_signs(y: Vector, n: int) -> None:
    """Refuse anything but n >= 1 labels in {-1, 1}."""
    if n == 0:
        raise ValueError("the sample is empty: it needs at least one example")
    if y.shape != (n,) or not (np.abs(y) == 1).all():
        raise ValueError(f"y must hold -1 or 1 for each of the {n} examples")
