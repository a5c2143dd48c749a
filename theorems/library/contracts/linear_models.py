"""A solver of least squares, whose weights become the w of the statement."""

import math
from collections.abc import Iterable
from fractions import Fraction

from theorems.evaluation.world import Table, World
from theorems.library.contracts.audition import ROUNDING, SMALL_DOMAIN, Audition, short
from theorems.library.contracts.observation import looked_up
from theorems.library.worlds import vectors
from theorems.theories.linear.coordinates import coordinate_name, dimension_of

# Beyond these, floats cannot be expected to solve the equations.
_LARGEST_VALUE, _LARGEST_DENOMINATOR = 100, 100


def least_squares(audition: Audition) -> World | None:
    """Its weights solve the normal equations, up to rounding.

    They replace w, unless w is an exact solution, which the statement's second part needs.
    """
    import numpy as np

    if not 1 <= (n := audition.number("n")) <= SMALL_DOMAIN:
        return None
    axes = range(1, dimension_of(audition.world) + 1)
    tables = [
        audition.given(name, Table) for name in ("y", *(coordinate_name("x", k) for k in axes))
    ]
    rows = np.array([[looked_up(t, Fraction(i + 1)) for t in tables] for i in range(int(n))])
    if any(abs(v) > _LARGEST_VALUE or v.denominator > _LARGEST_DENOMINATOR for v in rows.flat):
        return None
    x, y = rows[:, 1:], rows[:, 0]
    result = audition.call(x.astype(float), y.astype(float))
    found = [audition.real(value) for value in result] if isinstance(result, Iterable) else []
    if len(found) != len(axes) or not all(map(math.isfinite, found)):
        audition.broken(f"returned {short(result)}, instead of {len(axes)} finite weights")
    w = list(map(Fraction, found))
    size = max(1, *(abs(y) + abs(x) @ list(map(abs, w))) @ abs(x))
    if (residual := max(abs((y - x @ w) @ x))) > ROUNDING * size:
        audition.broken(f"returned {short(found)}, {float(residual):.3g} off the normal equations")
    given = [audition.world.values[coordinate_name("w", k)] for k in axes]
    is_exact = all(isinstance(v, Fraction) for v in given) and not any((y - x @ given) @ x)
    return None if is_exact else audition.with_values(**vectors(w=w))
