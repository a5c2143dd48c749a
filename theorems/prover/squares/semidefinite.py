"""The numerical part: positive semidefinite matrices that meet linear equations, by clarabel.

The unknowns are the matrices' upper triangles, column by column.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt, sqrt
from typing import TYPE_CHECKING, TypeAlias

from flint import fmpq, fmpz_mat

from theorems.prover import limits
from theorems.prover.arrays import np

if TYPE_CHECKING:
    from numpy.typing import NDArray

Floats: TypeAlias = "NDArray[np.float64]"
_ACCURACY = 1e-11  # that the solver aims for
_NOISE = 1e-7  # in an eigenvalue, where they add up to 1
_GAP = 1e3  # between an eigenvalue of the dual and its partner, where the partner counts as 0


def work(sizes: Sequence[int], equations: int) -> float:
    """Each of the solver's steps factors a dense matrix for each block, and one for all."""
    widths = [size * (size + 1) // 2 for size in sizes]
    steps = sum(w * (w + equations) ** 2 for w in widths) + equations**3
    return (
        limits.SEMIDEFINITE_CALL
        + limits.SEMIDEFINITE_ENTRY * sum(widths)
        + steps * limits.SEMIDEFINITE_STEP
    )


@dataclass
class Center:
    """The solution of trace 1 whose least eigenvalue, the `margin`, is greatest, and its dual."""

    margin: float
    matrices: list[Floats]
    duals: list[Floats]
    scales: Sequence[fmpq]  # by which each matrix is too large

    @property
    def is_interior(self) -> bool:
        return self.margin > 10 * _ACCURACY

    def roundings(self) -> Iterator[list[fmpq]]:
        """The unknowns as ever longer fractions, scaled so that the first is 1."""
        first = max(self.matrices[0][0, 0], _ACCURACY)
        values = [
            fmpq(*(value / first).as_integer_ratio()) * self.scales[0] / scale
            for matrix, scale in zip(self.matrices, self.scales, strict=True)
            for value in matrix[np.tril_indices(len(matrix))].tolist()
        ]
        finest = int(1000 * first / self.margin) if self.is_interior else 100
        bits = int((finest * max(self.scales) / self.scales[0]).ceil()).bit_length()
        for denominator in (1, *(12 * 8**k for k in range(bits // 3 + 1))):
            yield [
                fmpq((value * denominator + fmpq(1, 2)).floor(), denominator) for value in values
            ]

    def faces(self) -> list[list[list[fmpq]]]:
        """For each matrix, rational vectors whose span has the range of every solution.

        This is facial reduction: every solution vanishes on the range of the dual.
        """
        faces = []
        for matrix, dual in zip(self.matrices, self.duals, strict=True):
            values, vectors = np.linalg.eigh(dual)
            partners = np.abs(np.diag(vectors.T @ matrix @ vectors))
            kernel = vectors[:, (values > _GAP * partners) & (values > 100 * _NOISE)].T
            face = _rounded_complement(kernel)
            faces.append(_integer_complement(kernel) if face is None else face)
        return faces


def center(
    sizes: Sequence[int], rows: Sequence[Mapping[int, fmpq]], scales: Sequence[fmpq]
) -> Center | None:
    """None if no matrices but zeros give each row the sum 0. Each counts times its scale."""
    import clarabel
    from scipy import sparse

    is_diagonal = np.array([i == j for size in sizes for j in range(size) for i in range(j + 1)])
    identity, weights = is_diagonal.astype(float), np.where(is_diagonal, 1, sqrt(0.5))
    equations = np.zeros((len(rows) + 1, len(identity)))
    divisors = [s for s, n in zip(scales, sizes, strict=True) for _ in range(n * (n + 1) // 2)]
    for k, row in enumerate(rows):
        scaled = [c / divisors[column] for column, c in row.items()]
        largest = max(map(abs, scaled))
        equations[k, list(row)] = [float(c / largest) for c in scaled]
    equations[-1] = identity
    equations *= weights
    # The solver gets the dual problem, which has only one unknown for each equation.
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_threads, settings.max_iter = False, 1, limits.SEMIDEFINITE_STEPS
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = _ACCURACY
    settings.chordal_decomposition_enable = False
    cones = [clarabel.PSDTriangleConeT(n) if n > 1 else clarabel.NonnegativeConeT(1) for n in sizes]
    solution = clarabel.DefaultSolver(
        sparse.csc_matrix((len(equations), len(equations))),
        np.eye(1, len(equations), len(rows))[0],
        sparse.csc_matrix(np.vstack([equations @ identity, -equations.T])),
        np.eye(1, len(identity) + 1)[0],
        [clarabel.ZeroConeT(1), *cones],
        settings,
    ).solve()
    primal, dual, margin = np.array(solution.z[1:]), np.array(solution.s[1:]), -solution.z[0]
    if "Infeasible" in str(solution.status) or not -_NOISE < margin <= 1:
        return None
    primal = (primal + margin * identity) * weights
    return Center(margin, _unpacked(primal, sizes), _unpacked(dual * weights, sizes), scales)


def _unpacked(values: Floats, sizes: Sequence[int]) -> list[Floats]:
    matrices, start = [], 0
    for size in sizes:
        matrix, places = np.zeros((size, size)), np.tril_indices(size)
        matrix[places] = matrix.T[places] = values[start : start + len(places[0])]
        matrices.append(matrix)
        start += len(places[0])
    return matrices


def _rounded_complement(kernel: Floats) -> list[list[fmpq]] | None:
    """A basis of what is orthogonal to the rows, if their echelon form is near short fractions."""
    echelon, pivots = kernel.copy(), []
    for k in range(len(echelon)):
        sizes = np.abs(echelon[k:])
        i, pivot = divmod(int(np.argmax(sizes)), sizes.shape[1])
        echelon[[k, k + i]] = echelon[[k + i, k]]
        row = echelon[k] / echelon[k, pivot]
        echelon -= np.outer(echelon[:, pivot], row)
        echelon[k] = row
        pivots.append(pivot)
    width = kernel.shape[1]
    for error in (1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 5e-3):
        longest = isqrt(int(0.05 / error))
        near = [[Fraction(x).limit_denominator(longest) for x in row] for row in echelon.tolist()]
        if np.all(np.abs(np.array(near, dtype=float).reshape(echelon.shape) - echelon) < error):
            rows = dict(zip(pivots, near, strict=True))
            return [
                [
                    -fmpq(*rows[i][j].as_integer_ratio()) if i in rows else fmpq(int(i == j))
                    for i in range(width)
                ]
                for j in range(width)
                if j not in rows
            ]
    return None


def _integer_complement(kernel: Floats) -> list[list[fmpq]]:
    """Short integer vectors that are orthogonal to the rows, by lattice reduction.

    A rational matrix that vanishes at an irrational point does at its conjugates, so these are few.
    """
    width = kernel.shape[1]
    lattice = np.hstack([np.eye(width), np.round(kernel.T * 3e3)]).astype(int)
    reduced = np.array(fmpz_mat(lattice.tolist()).lll().tolist(), dtype=float)[:, :width]
    is_orthogonal = np.abs(reduced @ kernel.T).max(axis=1) < 3e-4
    return [list(map(fmpq, row)) for row in reduced[is_orthogonal].astype(int).tolist()]
