"""Building sympy expressions without changing where they are defined."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, floor
from typing import Any

import sympy as sp

from theorems.symbolic.entry_symbols import Name
from theorems.symbolic.inert import Bracketed
from theorems.terms.operators import operators
from theorems.terms.term import TRUE, Sort, Symbol, Term

# The classes of sympy that have a value wherever their arguments have one.
_TOTAL = {sp.Add, sp.Mul} | {
    getattr(sp, op.from_sympy)
    for op in operators().values()
    if op.from_sympy and op.function and op.arity
    if op.function.domain(*[Symbol("x")()] * (op.arity or 0)) == TRUE
}
_FLIPPED = {"le": "ge", "lt": "gt", "ge": "le", "gt": "lt", "eq": "eq"}
Needs = frozenset[tuple[Any, ...]]


def build(function: Any, *args: Any) -> Any:
    """Let sympy evaluate, unless that changes the domain, as it does for `x/x`."""
    held = function(*args, evaluate=False)
    try:
        evaluated = function(*args)
        if needs(evaluated) == needs(held):
            return evaluated
    except (TypeError, ValueError, ZeroDivisionError):
        # sympy gives up on some numbers that are not real, such as a held 1/0.
        pass
    if function is sp.Pow and args[1].is_negative and (args[0].is_Pow or args[0].is_Mul):
        return sp.Pow(Bracketed(args[0]), args[1], evaluate=False)
    return held


@lru_cache(maxsize=4096)
def needs(expr: Any) -> Needs:
    """What must hold for `expr` to be a real number. Equal answers mean equal domains."""
    if expr.is_Symbol or expr.is_Rational or expr in (sp.E, sp.pi):
        return frozenset()
    if type(expr) not in _TOTAL and not isinstance(expr, sp.Pow | sp.log):
        return frozenset({("defined", expr)})
    found = frozenset().union(*map(needs, expr.args))
    if isinstance(expr, sp.log):
        return found | _nonzero(expr.args[0]) | _nonnegative(expr.args[0])
    if not expr.is_Pow or expr.base.is_positive:
        return found
    base, power = expr.args
    if not power.is_Rational:
        total = power.is_integer and (power.is_nonnegative or not _nonzero(base))
        return found if total else found | {("power", base, power)}
    found |= _nonzero(base) if power < 0 else frozenset()
    return found if power.is_Integer else found | _nonnegative(base)


def _nonzero(expr: Any) -> Needs:
    if expr.is_Mul:
        return frozenset().union(*map(_nonzero, expr.args))
    if expr.is_Pow and expr.exp.is_Rational and expr.exp != 0:
        return _nonzero(expr.base)
    if isinstance(expr, sp.exp) or expr.is_positive or expr.is_negative:
        return frozenset()
    return frozenset({("nonzero", expr.as_content_primitive()[1] if expr.is_Add else expr)})


def _nonnegative(expr: Any) -> Needs:
    if expr.is_nonnegative:
        return frozenset()
    factor, rest = expr.as_coeff_Mul(rational=True)
    return frozenset({("nonnegative", rest if factor > 0 else expr)})


def least_values(hypotheses: Iterable[Term]) -> dict[str, int]:
    """The lower bounds on integers that hypotheses such as `n >= 1` state outright."""
    least: dict[str, int] = {}
    pending = list(hypotheses)
    while pending:
        match pending.pop():
            case Term("and", parts):
                pending += parts
            case Term(op, (Term("number") as low, Term("symbol") as name)) if op in _FLIPPED:
                pending.append(Term(_FLIPPED[op], (name, low)))
            case Term("ge" | "gt" | "eq" as op, (Term("symbol", (), name), Term("number", _, low))):
                if name.sort == Sort.INTEGER:
                    bound = floor(low) + 1 if op == "gt" else ceil(low)
                    least[name.name] = max(bound, least.get(name.name, bound))
    return least


def is_nonnegative(expr: Any, least: dict[str, int]) -> bool:
    shifted = {
        symbol: least[symbol.name] + sp.Dummy(integer=True, nonnegative=True)
        for symbol in expr.free_symbols
        if type(symbol) in (sp.Symbol, Name) and symbol.name in least
    }
    is_polynomial = all(
        part.is_Add or part.is_Mul or part.is_Atom for part in sp.preorder_traversal(expr)
    )
    return bool(expr.is_nonnegative or (is_polynomial and expr.xreplace(shifted).is_nonnegative))


def runs_forward(low: Any, high: Any, least: dict[str, int]) -> bool:
    """Whether high >= low - 1. Below that our sums are 0, and sympy's change sign."""
    ends = high.args if isinstance(high, sp.Max) else (high,)
    return any(is_nonnegative(end - low + 1, least) for end in ends)
