"""The call of a public constructor that builds each of our nodes, or one of sympy's."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import sympy as sp

from theorems.symbolic import constructors as c
from theorems.symbolic import declarations, inert
from theorems.symbolic.inert import NODES
from theorems.symbolic.writing import head


class Call:
    """Its arguments are sympy objects, strings, booleans, tuples, lists and other calls."""

    def __init__(self, function: Any, *args: Any, **keywords: Any):
        self.function, self.args, self.keywords = function, args, keywords


_BINDERS = {
    NODES["Supremum"]: c.Sup,
    NODES["Infimum"]: c.Inf,
    NODES["Minimizer"]: c.ArgMin,
    NODES["Maximizer"]: c.ArgMax,
    NODES["SetSum"]: c.SumOver,
    NODES["SetProduct"]: c.ProductOver,
    NODES["Chosen"]: c.Some,
    NODES["Those"]: c.Where,
    NODES["Image"]: c.ImageOf,
    NODES["Listing"]: c.Sequence,
}
_MEANS = {NODES["Expectation"]: c.E, NODES["Probability"]: c.P, NODES["Variance"]: c.Var}
_COVERS = {
    NODES["CoveringNumber"]: c.Covering,
    NODES["PackingNumber"]: c.Packing,
    NODES["CoverCenter"]: c.Center,
}
_SAME_ARGUMENTS = {
    head("laws:Distributed"): c.Distributed,
    head("integers:Factorial"): c.Factorial,
    head("integers:Binomial"): c.BinomialCoefficient,
}
_INTERVALS = {
    (0, 0): sp.Interval,
    (1, 0): sp.Interval.Lopen,
    (0, 1): sp.Interval.Ropen,
    (1, 1): sp.Interval.open,
}
_DECLARATIONS = {
    declarations.AnyLaw: c.Jointly,
    declarations.IndependentLaw: c.Independent,
    declarations.IidLaw: c.Iid,
    declarations.GhostCopy: c.Ghost,
    declarations.FairSigns: c.Signs,
}


def call_of(expr: Any) -> Call:
    kind = type(expr)
    if kind in _BINDERS:
        return Call(_BINDERS[kind], expr.args[2], over(*expr.args[:2]))
    if kind in _DECLARATIONS:
        return Call(_DECLARATIONS[kind], *map(_group, expr.args))
    if kind in _MEANS:
        given = list(_sources(expr.args[1:]))
        keywords = {"given": given if given[1:] else given[0]} if given else {}
        return Call(_MEANS[kind], expr.args[0], **keywords)
    if kind in _COVERS:
        (member, members, vector), rest = expr.args[0].args, expr.args[1:]
        body, indices = vector.args[2], over(*vector.args[:2])
        return Call(_COVERS[kind], body, over(member, members), indices, *rest)
    match expr:
        case sp.Not(args=(inert.Every(args=(variable, domain, sp.Not(args=(body,)))),)):
            return _quantified(c.Exists, body, over(variable, domain))
        case inert.Every(args=(variable, domain, body)):
            return _quantified(c.ForAll, body, over(variable, domain))
        case sp.Not(
            args=(inert.Along(args=(variable, domain, sp.Not(args=(body,)), growing)),)
        ) if growing == variable:
            return Call(c.Often, body, over(variable, domain))
        case inert.If(args=(condition, 1, 0)):
            return Call(c.Indicator, condition)
        case inert.If(args=(sp.GreaterThan(args=(value, 0)), 1, -1)):
            return Call(c.Sign, value)
        case inert.Size():
            return Call(c.Card, expr.members)
        case inert.Output():
            at = expr.indices
            sources = _sources(expr.args[1 + len(at) :])
            keywords = {"at": tuple(at) if at[1:] else at[0]} if at else {}
            return Call(c.Learned, expr.args[0].name, *sources, **keywords)
        case inert.Node(op="trace", args=(members, *samples)):
            return Call(c.Trace, members, *_sources(samples))
        case inert.Functions(args=(variable, domain, member)):
            points: list[Any] = []
            while isinstance(member, inert.Mapping):
                points, member = [*points, member.args[0]], member.args[2]
            function = Call(sp.Lambda, tuple(points) if points[1:] else points[0], member)
            return Call(c.ClassOf, function, over(variable, domain))
        case inert.Along(args=(variable, domain, body, growing)):
            along = c.Eventually if kind is NODES["Eventually"] else c.LimitOver
            return Call(along, body, over(variable, domain), *[growing] * (growing != variable))
        case inert.Node(args=(inert.Binder(args=(t, steps, inert.Binder() as step)), *rest)) if (
            kind is NODES["Iterate"]
        ):
            return Call(c.Recurrence, step.args[2], step.args[0], over(t, steps), *rest)
        case sp.Sum() | sp.Product():
            return _repeated(expr)
        case sp.Integral():
            return Call(sp.Integral, expr.function, *map(tuple, expr.limits))
        case sp.Derivative():
            return Call(sp.Derivative, expr.expr, *expr.variables)
        case sp.Subs():
            return Call(sp.Subs, expr.expr, *expr.variables, *expr.point)
        case sp.Limit(args=(body, variable, point, side)):
            return Call(sp.Limit, body, variable, point, *[str(side)] * (not point.is_infinite))
        case sp.Pow(args=(base, sp.S.Half)) if sp.sqrt(base) == expr:
            return Call(sp.sqrt, base)
    is_held = not isinstance(expr, inert.Node) and not is_rebuilt(kind, expr)
    return Call(
        _SAME_ARGUMENTS.get(kind, kind), *expr.args, **{"evaluate": False} if is_held else {}
    )


def is_rebuilt(function: Callable[..., Any], expr: Any) -> bool:
    """Whether sympy leaves it as it is, when it is made from its arguments."""
    try:
        return bool(function(*expr.args) == expr)
    except (TypeError, ValueError, ZeroDivisionError):
        return False


def over(variable: Any, domain: Any) -> Any:
    """As the constructors take a variable and its range."""
    match domain:
        case inert.Integers(args=ends):
            return variable, *ends
        case inert.Between(args=(low, high, left, right)):
            sides = int(bool(left and low != -sp.oo)), int(bool(right and high != sp.oo))
            interval = _INTERVALS[sides]
            if isinstance(interval(low, high), sp.Interval):
                return variable, Call(interval, low, high)
    is_bare = domain == (sp.S.Integers if variable.is_integer else sp.S.Reals)
    return variable if is_bare else (variable, domain)


def _quantified(quantifier: Any, body: Any, binder: Any) -> Call:
    inner = call_of(body) if isinstance(body, inert.Every | sp.Not) else None
    body, *more = inner.args if inner and inner.function is quantifier else [body]
    return Call(quantifier, body, binder, *more)


def _repeated(expr: Any) -> Call:
    *inner, (index, low, high) = expr.limits
    body = expr.func(expr.function, *inner) if inner else expr.function
    is_sum = isinstance(expr, sp.Sum)
    if isinstance(high, sp.Max) and len(high.args) == 2 and low - 1 in high.args:
        end = high.args[high.args[0] == low - 1]
        return Call(c.SumOver if is_sum else c.ProductOver, body, (index, low, end))
    return Call(sp.Sum if is_sum else sp.Product, body, (index, low, high))


def _group(group: Any) -> Any:
    if isinstance(group, declarations.Repeated):
        return _sample(_group(group.args[0]), group.args[1])
    return group.args if group.args[1:] else group.args[0]


def _sample(variables: Any, indices: Any) -> Call:
    first, last = indices.args if indices != sp.S.Integers else (-sp.oo, sp.oo)
    size = last if last is sp.oo else last - first + 1
    return Call(c.Sample, variables, size, **{} if first == 1 else {"first": first})


def _sources(vectors: Any) -> Iterator[Any]:
    for vector in vectors:
        index, indices, entry = vector.args
        if not entry.has(index):
            yield entry
        elif isinstance(entry, inert.Draw) and entry.args[1] == index:
            yield _sample(entry.args[0], indices)
        else:
            yield vector
