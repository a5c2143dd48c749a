"""Counterexamples to statements whose only free symbols are real and integer numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from theorems.refuter.scalar.searching import has_simple_case, quick_search, search
from theorems.terms.term import Sort

if TYPE_CHECKING:
    from theorems.terms.statement import Statement

__all__ = ["has_simple_case", "is_scalar", "quick_search", "search"]


def is_scalar(statement: Statement) -> bool:
    return not statement.vectors and all(
        not symbol.arguments and symbol.sort in (Sort.REAL, Sort.INTEGER)
        for symbol in statement.symbols
    )
