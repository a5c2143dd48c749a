"""The class z -> 1{sin(t z) >= 0}: one parameter, and an infinite VC dimension.

The parameter is t = pi r with r rational, so that the sign of the sine is decided exactly.
"""

from collections.abc import Sequence
from fractions import Fraction


def sine_label(r: Fraction | int, z: Fraction | int) -> int:
    """Return 1{sin(pi r z) >= 0}, which is 1 just when r z modulo 2 is in [0, 1]."""
    return int(Fraction(r) * Fraction(z) % 2 <= 1)


def sine_points(n: int) -> list[Fraction]:
    """Return z_i = 2^-i for i = 1, ..., n, which the class shatters."""
    if not isinstance(n, int) or n < 0:
        raise ValueError(f"n must be an integer >= 0, not {n!r}")
    return [Fraction(1, 2**i) for i in range(1, n + 1)]


def sine_frequency(labels: Sequence[int]) -> int:
    """Return r = 1 + sum_i (1 - y_i) 2^i, which gives `sine_points` the labels y_i in {0, 1}.

    Modulo 2, r z_i is 1 - y_i plus a fraction: the lower bits of r, which are not all 0.
    """
    if not set(labels) <= {0, 1}:
        raise ValueError("every label must be 0 or 1")
    return 1 + sum((1 - int(y)) << i for i, y in enumerate(labels, start=1))
