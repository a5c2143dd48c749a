"""Tables of finite numbers, read as rationals."""

import math
from fractions import Fraction
from numbers import Integral

from algorithms.tables import Table, width

Vector = tuple[Fraction, ...]


def exact_rows(table: Table, name: str) -> list[Vector]:
    """Return the rows in Fractions. A float is read as the rational that it is."""
    width(table, name)
    if any(abs(value) == math.inf for row in table for value in row):
        raise ValueError(f"{name} holds an infinity: every entry must be finite")
    # A Fraction would keep a numpy integer, which overflows.
    return [tuple(Fraction(int(x) if isinstance(x, Integral) else x) for x in row) for row in table]
