"""`doit` and `expand` for P, E and Var in sympy. A mean is taken to be finite."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import sympy as sp
from sympy import stats

from theorems.symbolic import inert
from theorems.symbolic.definitions import Defined
from theorems.symbolic.inert import NODES, Average, If, Outer, RandomSymbol

Expectation, Probability, Variance = (NODES[n] for n in ("Expectation", "Probability", "Variance"))
Compute = Callable[[Any], Any]
_FROM_STATS = {
    stats.Expectation: Expectation,
    stats.Probability: Probability,
    stats.Variance: Variance,
}


def _has_placeholder(mean: Any) -> bool:
    """`integrate` and the like put a bare Dummy for a part such as exp(t*X), and then expand."""
    return any(type(s) is sp.Dummy and s.is_real is None for s in mean.free_symbols)


def expanded(mean: Any) -> Any:
    return mean if _has_placeholder(mean) else _Linearity(mean.args[1:], lambda _: None).of(mean)


def evaluated(mean: Any, hints: dict[str, Any]) -> Any:
    from theorems.theories.laws.means import Laws

    if _has_placeholder(mean):
        return mean
    body, *given = mean.args
    if hints.get("deep", True):
        mean = mean.func(_inside_out(body, hints), *given)
    found = _Linearity(mean.args[1:], Laws(hints.get("given", ())).value).of(mean)
    return mean if found.has(sp.nan) else found  # from two infinite parts


def _inside_out(expr: Any, hints: dict[str, Any]) -> Any:
    """Evaluate the means and the finite sums in it. sympy would also decide its relations."""
    if isinstance(expr, inert.Mean):
        return expr.doit(**hints)
    if isinstance(expr, Defined):
        return _inside_out(expr.unfolded(), hints)
    if type(expr) in _FROM_STATS and not expr.args[1:]:
        return _FROM_STATS[type(expr)](*expr.args).doit(**hints)
    if type(expr) in _FROM_STATS or not expr.has(inert.Mean, sp.Sum, Defined, *_FROM_STATS):
        return expr
    parts = [_inside_out(arg, hints) for arg in expr.args]
    if isinstance(expr, sp.Sum) and all((high - low).is_Integer for _, low, high in expr.limits):
        return expr.func(*parts).doit(deep=False)
    return expr.func(*parts)


def _outcomes(expr: Any) -> set[int]:
    """Those that it reads: 1 for the present one, 2 for the one outside it, and so on."""
    if isinstance(expr, RandomSymbol) or inert.is_from_stats(expr):
        return {1}
    inner = {level for arg in expr.args for level in _outcomes(arg)}
    if isinstance(expr, Average):
        is_conditional = isinstance(expr, inert.Mean) and len(expr.args) > 1
        return {level - 1 for level in inner if level > 1} | ({1} if is_conditional else set())
    return {level + isinstance(expr, Outer) for level in inner}


def _taken_out(expr: Any, depth: int = 0) -> Any:
    """As it is written outside the mean in which it stood."""
    if isinstance(expr, Outer):
        return Outer(_taken_out(expr.args[0], depth - 1)) if depth else expr.args[0]
    if not expr.has(Outer):
        return expr
    return expr.func(*(_taken_out(arg, depth + isinstance(expr, Average)) for arg in expr.args))


class _Linearity:
    """For the means that are conditioned on `given`. `compute` gives one's value, or None."""

    def __init__(self, given: tuple[Any, ...], compute: Compute):
        self.given, self.compute = given, compute
        single = (vector.args[2] for vector in given if vector.args[1] == inert.Integers(1, 1))
        self.known = {value: sp.Dummy(real=True) for value in single if not value.is_Number}

    def is_known(self, expr: Any) -> bool:
        parts = sp.preorder_traversal(expr)
        bound = {variable for part in parts for variable in getattr(part, "bound_symbols", ())}
        known = {value: name for value, name in self.known.items() if not value.has(*bound)}
        return 1 not in _outcomes(expr.xreplace(known))

    def split(self, parts: tuple[Any, ...], join: Any) -> tuple[Any, Any]:
        known, rest = sp.sift(parts, self.is_known, binary=True)
        return _taken_out(join(*known)), join(*rest)

    def of(self, mean: Any) -> Any:
        rule = {Expectation: self.mean, Probability: self.probability, Variance: self.variance}
        return rule[type(mean)](mean.args[0])

    def computed(self, kind: Any, body: Any) -> Any:
        return None if self.given else self.compute(kind(body))

    def least(self, kind: Any, body: Any) -> Any:
        found = self.computed(kind, body)
        return kind(body, *self.given) if found is None else found

    def probability(self, event: Any) -> Any:
        return (
            If(_taken_out(event), 1, 0) if self.is_known(event) else self.least(Probability, event)
        )

    def variance(self, body: Any) -> Any:
        if self.is_known(body):
            return sp.S.Zero
        _, varying = self.split(sp.Add.make_args(body), sp.Add)
        factor, rest = self.split(sp.Mul.make_args(sp.factor_terms(varying)), sp.Mul)
        if rest != body and factor != 1:
            return factor**2 * self.variance(rest)
        return self.least(Variance, varying)

    def mean(self, body: Any) -> Any:
        if self.is_known(body):
            return _taken_out(body)
        # First as a whole, since under a law the parts may be infinite where the whole is not.
        if (found := self.computed(Expectation, body)) is not None:
            return found
        if body.is_Add:
            return sp.Add(*map(self.mean, body.args))
        factor, rest = self.split(sp.Mul.make_args(body), sp.Mul)
        if rest != body:
            return factor * self.mean(rest)
        powers = (sp.expand_multinomial(part, deep=False) for part in sp.Mul.make_args(body))
        if (terms := sp.expand_mul(sp.Mul(*powers), deep=False)).is_Add:
            return self.mean(terms)
        match body:
            case If(args=(event, yes, no)) if all(not _outcomes(end) for end in (yes, no)):
                return no + (yes - no) * self.probability(event)
            case sp.Sum(limits=limits) if all(self.is_finite(*limit) for limit in limits):
                return sp.Sum(self.mean(body.function), *limits)
            case inert.Binder(op="sum", args=(variable, over, term)):
                if self.is_finite(variable, over):
                    return body.func(variable, over, self.mean(term))
            case inert.Mean(op="E", args=(inner, *_)) if not self.given and _outcomes(inner) == {1}:
                return self.mean(inner)
        return Expectation(body, *self.given)

    def is_finite(self, variable: Any, *ends: Any) -> bool:
        """Whether a sum has a fixed, finite number of terms, and its index is not in `given`."""
        is_given = any(value.has(variable) for value in self.given)
        return not (is_given or any(end.has(sp.oo, -sp.oo) or _outcomes(end) for end in ends))
