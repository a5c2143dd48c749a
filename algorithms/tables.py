"""Plain data: numbers, tables and laws, with the checks that they are well formed."""

import math
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from numbers import Integral, Rational

Real = Fraction | float
Table = Sequence[Sequence[Real]]


def mean(values: Collection[Real]) -> Real:
    """Return (1/n) sum_i values[i], as a Fraction unless a value is a float."""
    if len(values) == 0:
        raise ValueError("the sample is empty: a mean needs at least one example")
    total = sum(values)
    average = Fraction(total) / len(values) if isinstance(total, Rational) else total / len(values)
    require_number(average, "the mean")
    return average


def require_number(value: Real, name: str) -> None:
    """Refuse NaN, which would make every later comparison false."""
    if value != value:
        raise ValueError(f"{name} is NaN: it must be a number")


def width(table: Table, name: str) -> int:
    """Return the number of columns of a rectangular table that has a row and no NaN."""
    if len(table) == 0:
        raise ValueError(f"{name} is empty: it needs at least one row")
    columns = len(table[0])
    for index, row in enumerate(table):
        if len(row) != columns:
            raise ValueError(
                f"{name} is ragged: row 0 has {columns} entries and row {index} has {len(row)}"
            )
        if any(value != value for value in row):
            raise ValueError(f"row {index} of {name} holds NaN: every entry must be a number")
    return columns


def require_columns(indices: Iterable[int], columns: int, name: str) -> None:
    """Refuse anything but indices in 0..columns-1."""
    for index in indices:
        if not isinstance(index, Integral) or not 0 <= index < columns:
            raise ValueError(f"{name} holds {index!r}: a column index is in range({columns})")


def require_law(probabilities: Collection[Real], name: str) -> None:
    """Refuse weights that are negative or do not sum to 1 (exactly, or to 1e-9 for floats)."""
    if not all(probability >= 0 for probability in probabilities):
        raise ValueError(f"{name} must hold nonnegative probabilities")
    total = sum(probabilities)
    if not (total == 1 or (not isinstance(total, Rational) and math.isclose(total, 1))):
        raise ValueError(f"{name} must sum to 1, not {total}")


Vector = tuple[Fraction, ...]


def exact_rows(table: Table, name: str) -> list[Vector]:
    """Return the rows in Fractions. A float is read as the rational that it is."""
    width(table, name)
    if any(abs(value) == math.inf for row in table for value in row):
        raise ValueError(f"{name} holds an infinity: every entry must be finite")
    # A Fraction would keep a numpy integer, which overflows.
    return [tuple(Fraction(int(x) if isinstance(x, Integral) else x) for x in row) for row in table]
