"""Whether a Gram matrix is positive semidefinite, by an LDL factorization with no tolerance."""

import math
from fractions import Fraction

from flint import arb, ctx, fmpq

from algorithms.tables import Real, Table, exact_rows

MOST_ROWS = 64
_PRECISIONS = (128, 512, 2048)


def negative_direction(gram: Table) -> list[Fraction] | None:
    """Return an a with sum_ij a_i a_j K_ij < 0, or None if the symmetric matrix K has none.

    Elimination keeps vectors a_k and the matrix of their products a_j'K a_k, and makes it diagonal.
    A float counts as the rational that it is, so rounding can spoil a singular Gram matrix.
    """
    rows = _symmetric(gram)
    n = len(rows)
    basis = [[Fraction(i == j) for j in range(n)] for i in range(n)]
    for k in range(n):
        pivot = rows[k][k]
        if pivot < 0:
            return basis[k]
        for j in range(k + 1, n):
            if not rows[j][k]:
                continue
            # With a zero pivot the form is linear along a_k, and this step takes it to -1.
            step = rows[j][k] / pivot if pivot else (rows[j][j] + 1) / (2 * rows[j][k])
            basis[j] = [a - step * b for a, b in zip(basis[j], basis[k], strict=True)]
            if not pivot:
                return basis[j]
            rows[j] = [a - step * b for a, b in zip(rows[j], rows[k], strict=True)]
    return None


def is_positive_semidefinite(gram: Table) -> bool:
    """Return whether sum_ij a_i a_j K_ij >= 0 for every a, exactly."""
    return negative_direction(gram) is None


def gaussian_is_definite(points: Table, sigma: Real = 1, power: Real = 2) -> bool:
    """Return whether exp(-|x_i - x_j|^power / (2 sigma^2)) is positive definite, by intervals.

    A repeated point makes it singular. A pivot too near 0 for 2,048 bits is a ValueError.
    """
    if not (0 < sigma < math.inf and 0 < power < math.inf):
        raise ValueError(f"sigma and power must be positive and finite, not {sigma} and {power}")
    rows = _few_rows(points, "points")
    if len(set(map(tuple, rows))) < len(rows):
        return False
    squares = [[sum((a - b) ** 2 for a, b in zip(x, z, strict=True)) for z in rows] for x in rows]
    for bits in _PRECISIONS:
        with ctx.workprec(bits):
            half, scale = _ball(power) / 2, 2 * _ball(sigma) ** 2
            gram = [[(-(_ball(s) ** half) / scale).exp() for s in row] for row in squares]
            if (answer := _has_positive_pivots(gram)) is not None:
                return answer
    raise ValueError(f"the matrix is too near a singular one to decide in {_PRECISIONS[-1]} bits")


def _has_positive_pivots(rows: list[list[arb]]) -> bool | None:
    """None if the ball of a pivot holds 0."""
    while rows:
        (pivot, *first), *rest = rows
        if not pivot > 0:
            return False if pivot < 0 else None
        rows = [[a - r[0] * b / pivot for a, b in zip(r[1:], first, strict=True)] for r in rest]
    return True


def _ball(value: Real) -> arb:
    return arb(fmpq(*Fraction(value).as_integer_ratio()))


def _few_rows(table: Table, name: str) -> list[list[Fraction]]:
    if len(table) > MOST_ROWS:
        raise ValueError(f"{name} has {len(table)} rows: an exact test takes at most {MOST_ROWS}")
    # A Fraction of numpy integers would overflow.
    rows = exact_rows(table, name)
    return [[Fraction(int(v.numerator), int(v.denominator)) for v in row] for row in rows]


def _symmetric(gram: Table) -> list[list[Fraction]]:
    rows = _few_rows(gram, "gram")
    if rows != [list(column) for column in zip(*rows, strict=True)]:
        raise ValueError("gram must be square and symmetric")
    return rows
