"""The finite expansions of a kernel, which are dense in its Hilbert space."""

import math
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Matrix, Vector
from algorithms.kernels import Kernel, expansion


def as_points(points: ArrayLike) -> Matrix:
    """Return a row for each point. A flat list holds points of the line."""
    rows = np.array(points, dtype=np.float64)
    if rows.ndim not in (1, 2) or not np.isfinite(rows).all():
        raise ValueError("points must be a list of numbers or of rows, without NaN or infinity")
    return rows[:, np.newaxis] if rows.ndim == 1 else rows


class Expansion:
    """The function g = sum_i coefficients[i] K(centers[i], .)."""

    def __init__(self, kernel: Kernel, centers: ArrayLike, coefficients: ArrayLike) -> None:
        self.kernel = kernel
        self.centers = as_points(centers)
        self.coefficients: Vector = np.array(coefficients, dtype=np.float64)
        count = len(self.centers)
        if self.coefficients.shape != (count,) or not np.isfinite(self.coefficients).all():
            raise ValueError(f"coefficients must hold a finite number for each of {count} centers")

    def __call__(self, points: ArrayLike) -> Vector:
        """Return g(x) at each point."""
        rows, features = as_points(points), self.centers.shape[1]
        if rows.shape[1] != features:
            raise ValueError(f"the centers have {features} features, the points {rows.shape[1]}")
        return expansion(self.kernel, self.centers, self.coefficients, rows)

    def inner(self, other: "Expansion") -> float:
        """Return <g, h> = sum_ij a_i b_j K(x_i, x'_j), which is sum_j b_j g(x'_j)."""
        if _identity(self.kernel) != _identity(other.kernel):
            raise ValueError("the two expansions have different kernels, so no inner product")
        return float(other.coefficients @ self(other.centers))

    def norm(self) -> float:
        """Return sqrt(<g, g>), whose square only rounding could make negative."""
        return math.sqrt(max(self.inner(self), 0))


def _identity(kernel: Kernel) -> tuple[object, ...]:
    """Two partial applications are never equal, even with the same arguments."""
    if isinstance(kernel, partial):
        return _identity(kernel.func), kernel.args, kernel.keywords
    return (kernel,)
