"""Farkas's lemma for polynomials, whose monomials are taken as unrelated unknowns."""

from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any

from flint import fmpq

from theorems.prover import limits

Monomial = tuple[int, ...]
Rows = Sequence[Mapping[Monomial, fmpq]]


def weights(rows: Rows, strict: Set[int], spend: Callable[[float], None]) -> dict[int, fmpq] | None:
    """Positive weights for some rows, one of them `strict`, under which they add up to 0.

    The rows are homogeneous, so a strict one may be taken to be at least 1. The simplex method
    keeps each row in terms of monomials, which are at 0, and of other rows, at their bounds.
    """
    table: dict[int, dict[Any, fmpq]] = {k: dict(rows[k]) for k in _cancelling(rows)}
    values = dict.fromkeys(table, fmpq(0))
    for turn in range(limits.PIVOTS):
        violated = [k for k, value in values.items() if value < (k in strict)]
        if not violated:
            break
        # Short rows keep the table sparse. Bland's rule, later, cannot cycle.
        leaving = min(violated, key=lambda k: (turn < len(rows) and len(table[k]), k))
        row, lack = table.pop(leaving), (leaving in strict) - values.pop(leaving)
        entering = next((key for key in row if not isinstance(key, int)), None)
        if entering is None:
            entering = min((k for k, c in row.items() if c > 0), default=None)
        if entering is None:
            return {leaving: fmpq(1)} | {k: -c for k, c in row.items()}
        pivot = row.pop(entering)
        solved = {key: -c / pivot for key, c in row.items()} | {leaving: 1 / pivot}
        step, changed = lack / pivot, 1
        for k, other in table.items():
            if (factor := other.pop(entering, None)) is not None:
                values[k] += factor * step
                changed += 1
                for key, c in solved.items():
                    if total := other.get(key, 0) + factor * c:
                        other[key] = total
                    else:
                        del other[key]
        if isinstance(entering, int):
            table[entering], values[entering] = solved, (entering in strict) + step
        spend(limits.PIVOT_COST * (len(table) + changed * len(solved)))
    return None


def _cancelling(rows: Rows) -> list[int]:
    """Without the rows that have a monomial which no other row can cancel."""
    signs = [{(key, c > 0) for key, c in row.items()} for row in rows]
    kept = list(range(len(rows)))
    while True:
        cancelled = {(key, not sign) for key, sign in set().union(*(signs[k] for k in kept))}
        left = [k for k in kept if signs[k] <= cancelled]
        if len(left) == len(kept):
            return kept
        kept = left
