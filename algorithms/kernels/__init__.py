"""Kernels and their Gram matrices."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from numbers import Integral
from typing import Literal

import numpy as np
from scipy.spatial.distance import cdist

from algorithms.arrays import Matrix, Vector

Kernel = Callable[[Matrix, Matrix], Matrix]
KernelName = Literal["linear", "polynomial", "gaussian"]

MAX_ENTRIES = 2**24
"""The most kernel values that one matrix holds: 128 MB."""
_ROUNDING = 1e-9


def linear_kernel(left: Matrix, right: Matrix) -> Matrix:
    """Return <x, x'> for each row x of left and x' of right."""
    return left @ right.T


def polynomial_kernel(left: Matrix, right: Matrix, degree: int) -> Matrix:
    """Return (1 + <x, x'>)^degree for each row x of left and x' of right."""
    return (1 + left @ right.T) ** degree


def gaussian_kernel(left: Matrix, right: Matrix, sigma: float) -> Matrix:
    """Return exp(-|x - x'|^2 / (2 sigma^2)) for each row x of left and x' of right."""
    values: Matrix = cdist(left, right, "sqeuclidean")
    values /= -2 * sigma**2
    return np.exp(values, out=values)


def choose_kernel(kernel: KernelName | Kernel, *, sigma: float = 1.0, degree: int = 2) -> Kernel:
    """Return the kernel of that name, or your own with a check of each matrix that it returns."""
    if not 0 < sigma < math.inf:
        raise ValueError(f"sigma must be a positive finite number, not {sigma!r}")
    if not (isinstance(degree, Integral) and degree > 0):
        raise ValueError(f"degree must be a positive integer, not {degree!r}")
    if callable(kernel):
        return partial(_checked, kernel)
    named: dict[str, Kernel] = {
        "linear": linear_kernel,
        "polynomial": partial(polynomial_kernel, degree=degree),
        "gaussian": partial(gaussian_kernel, sigma=float(sigma)),
    }
    if not isinstance(kernel, str) or kernel not in named:
        raise ValueError(
            f"kernel must be 'linear', 'polynomial', 'gaussian' or a function, not {kernel!r}"
        )
    return named[kernel]


def _checked(kernel: Kernel, left: Matrix, right: Matrix) -> Matrix:
    shape = len(left), len(right)
    values = np.array(kernel(left, right), dtype=np.float64) if all(shape) else np.zeros(shape)
    if values.shape != shape:
        raise ValueError(
            f"kernel must take two matrices and return a value for each pair of rows: "
            f"the shape {shape}, not {values.shape}"
        )
    if not np.isfinite(values).all():
        raise ValueError("kernel returned NaN or infinity")
    return values


def require_kernel(kernel: Kernel, points: Matrix) -> None:
    """Refuse a function that is not symmetric and positive semidefinite, beyond rounding.

    It looks at as many of the first points as one matrix holds.
    """
    points = points[: math.isqrt(MAX_ENTRIES)]
    gram = kernel(points, points)
    rounding = _ROUNDING * float(np.abs(gram).max()) or _ROUNDING
    if np.abs(gram - gram.T).max() > rounding:
        raise ValueError("kernel is not symmetric on these points")
    try:
        np.linalg.cholesky(gram + len(gram) * rounding * np.eye(len(gram)))
    except np.linalg.LinAlgError:
        raise ValueError("kernel is not positive semidefinite on these points") from None


def expansion(kernel: Kernel, centers: Matrix, coefficients: Vector, points: Matrix) -> Vector:
    """Return g(x) = sum_i coefficients[i] K(centers[i], x) at each point, in bounded memory."""
    blocks = np.array_split(points, 1 + len(points) * len(centers) // MAX_ENTRIES)
    return np.concatenate([kernel(block, centers) @ coefficients for block in blocks])


class LazyGram:
    """A Gram matrix too large to hold. It computes rows on demand and keeps the latest ones."""

    def __init__(self, kernel: Kernel, points: Matrix) -> None:
        self._kernel = kernel
        self._points = points
        cache = lru_cache(maxsize=MAX_ENTRIES // len(points))
        self._row = cache(lambda i: kernel(points[[i]], points)[0])

    def __len__(self) -> int:
        return len(self._points)

    def __getitem__(self, i: int) -> Vector:
        row: Vector = self._row(i)
        return row

    def __matmul__(self, coefficients: Vector) -> Vector:
        used = coefficients != 0
        return expansion(self._kernel, self._points[used], coefficients[used], self._points)

    def diagonal(self) -> Vector:
        return np.array([self._kernel(x, x).item() for x in self._points[:, np.newaxis]])


def gram_matrix(kernel: Kernel, points: Matrix) -> Matrix | LazyGram:
    """Return K_ij = K(x_i, x_j): an array up to MAX_ENTRIES entries, a LazyGram beyond."""
    return kernel(points, points) if len(points) ** 2 <= MAX_ENTRIES else LazyGram(kernel, points)
