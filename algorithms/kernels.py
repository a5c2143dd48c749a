"""Kernels and their Gram matrices."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from scipy.spatial.distance import cdist

from algorithms.arrays import Matrix, Vector

Kernel = Callable[[Matrix, Matrix], Matrix]

MAX_ENTRIES = 2**24
"""The most kernel values that one matrix holds: 128 MB."""


def linear_kernel(left: Matrix, right: Matrix) -> Matrix:
    """Return <x, x'> for each row x of left and x' of right."""
    return left @ right.T


def gaussian_kernel(left: Matrix, right: Matrix, sigma: float) -> Matrix:
    """Return exp(-|x - x'|^2 / (2 sigma^2)) for each row x of left and x' of right."""
    values: Matrix = cdist(left, right, "sqeuclidean")
    values /= -2 * sigma**2
    return np.exp(values, out=values)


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
