"""Which of several classes to learn in, given their VC dimensions. Classes are numbered from 0."""

import math
from collections.abc import Sequence
from numbers import Integral
from numbers import Real as Number

from algorithms.tables import Real


def srm_penalty(dimension: Real, n: int) -> float:
    """Return r = sqrt(8 V log(e n) / n), for a class of VC dimension V >= 1 and n examples."""
    require_dimensions([dimension])
    _require_size(n)
    return math.sqrt(8 * (1 + math.log(n)) / n * dimension)


def srm_choice(risks: Sequence[Real], dimensions: Sequence[Real], n: int) -> int:
    """Return argmin_j risks[j] + r(j, n), the first on ties. risks[j] is class j's least L_n."""
    require_dimensions(dimensions)
    if len(risks) != len(dimensions) or not all(0 <= risk <= 1 for risk in risks):
        raise ValueError(f"risks must hold an error rate for each of the {len(dimensions)} classes")
    penalized = [risk + srm_penalty(V, n) for risk, V in zip(risks, dimensions, strict=True)]
    return penalized.index(min(penalized))


def sieve_choice(dimensions: Sequence[Real], n: int, exponent: float = 0.5) -> int:
    """Return k_n: the largest class with V <= n^exponent, or the smallest if none is that small.

    An exponent below 1 gives V log(n)/n -> 0. Of equal dimensions, the first is taken.
    """
    require_dimensions(dimensions)
    _require_size(n)
    if not (isinstance(exponent, Number) and 0 < exponent < 1):
        raise ValueError(f"exponent must lie strictly between 0 and 1, not {exponent!r}")
    # The margin keeps 1000^(1/3) from rounding to just below 10.
    allowed = [V for V in dimensions if n**exponent * (1 + 1e-12) >= V]
    return list(dimensions).index(max(allowed, default=min(dimensions)))


def require_dimensions(dimensions: Sequence[Real]) -> None:
    """Refuse anything but one or more finite numbers >= 1."""
    if len(dimensions) == 0:
        raise ValueError("dimensions is empty: it needs the VC dimension of each class")
    for dimension in dimensions:
        if not (isinstance(dimension, Number) and 1 <= dimension < 1e300):
            raise ValueError(f"a VC dimension must be from 1 to 1e300, not {dimension!r}")


def _require_size(n: int) -> None:
    if not isinstance(n, Integral) or n < 1:
        raise ValueError(f"n must be an integer >= 1, not {n!r}")
