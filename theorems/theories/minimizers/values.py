"""The best point of a finite set, or of a quadratic on the line."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from flint import fmpq

from theorems.evaluation import sets
from theorems.evaluation.shapes import Scope, loose
from theorems.numbers import ZERO, Real, Undecided, Undefined, compare
from theorems.terms.term import REALS, Term

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator


def best(evaluator: Evaluator, term: Term, scope: Scope) -> Real:
    domain, body = term.args[0], term.args[1].args[0]

    def cost(point: fmpq) -> Real:
        evaluator.spend(1)
        value = evaluator.real(body, (point, *scope))
        return value if term.op == "argmin" else -value

    if domain == REALS and _degree(body, 0) <= 2:
        left, middle, right = (cost(fmpq(k)) for k in (-1, 0, 1))
        curvature = left + right - 2 * middle
        found = [(left - right) / (2 * curvature)] if compare(curvature, ZERO) > 0 else []
    else:
        found = []
        least: Real = ZERO
        for point in sets.elements(evaluator, domain, scope):
            value = cost(point)
            order = compare(value, least) if found else -1
            if order < 0:
                found, least = [point], value
            elif order == 0:
                found.append(point)
    if len(found) != 1:
        raise Undefined(f"{evaluator.text(term)} has no value: no one point is best")
    if not isinstance(found[0], fmpq) and not found[0].is_finite():
        raise Undecided("the best point cannot be located")
    return found[0]


def _degree(term: Term, variable: int) -> float:
    """At most that of `term`, as a polynomial in a bound variable."""
    if variable not in loose(term):
        return 0
    match term:
        case Term("bound"):
            return 1
        case Term("add" | "neg", parts):
            return max(_degree(part, variable) for part in parts)
        case Term("mul", parts):
            return sum(_degree(part, variable) for part in parts)
        case Term("div", (top, bottom)) if variable not in loose(bottom):
            return _degree(top, variable)
        case Term("pow", (base, Term("number", _, power))) if power in (1, 2):
            return int(power) * _degree(base, variable)
        case Term("sum", (over, function)) if variable not in loose(over):
            return _degree(function.args[0], variable + 1)
        case Term("E", (function,)):
            return _degree(function.args[0], variable + 1)
    return math.inf
