"""What the conversions say when they cannot keep the meaning."""

from typing import Any

import sympy as sp


class SympyError(ValueError):
    """An expression that cannot be converted: the reason and the suggested fix."""


def refuse_evaluated(value: Any, role: str) -> None:
    if isinstance(value, bool) or value is sp.true or value is sp.false:
        raise SympyError(
            f"{role} is a bare {value}: sympy has already evaluated it. Write Eq(a, b) and Ne(a, b)"
            " for == and !=, and keep a relation as it is with Ge(a, b, evaluate=False),"
            " or give it as text"
        )


def as_sympy(value: Any) -> Any:
    """A sympy object or a Python number. Text is never parsed."""
    if isinstance(value, sp.Basic):
        return value
    refuse_evaluated(value, "this")
    try:
        if not isinstance(value, str):
            return sp.S.One * value
    except TypeError:
        pass
    raise SympyError(f"{value!r} is not a sympy expression: build one from sympy.Symbol")
