"""The variables and means of `sympy.stats`, as declarations, hypotheses and terms."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import sympy as sp
from sympy.stats import rv, symbolic_probability
from sympy.stats.crv import SingleContinuousPSpace
from sympy.stats.drv import SingleDiscretePSpace
from sympy.stats.frv import SingleFinitePSpace

from theorems.symbolic import inert
from theorems.symbolic.errors import SympyError, refuse_evaluated
from theorems.terms.binding import bind
from theorems.terms.statement import Declaration, Random, Signs, Variables
from theorems.terms.term import ONE, TRUE, Sort, Symbol, Term, make

if TYPE_CHECKING:
    from theorems.symbolic.reading import Reader

_SPACES = SingleContinuousPSpace, SingleDiscretePSpace, SingleFinitePSpace
_MOST_VALUES = 40
_MEANS = symbolic_probability.Expectation, symbolic_probability.Variance
_E, _P, _VAR = (inert.NODES[name] for name in ("Expectation", "Probability", "Variance"))

# sympy's `Expectation(X)` is X itself for an X that it does not know to be random.
for _kind in (inert.RandomSymbol, inert.Node):
    rv.is_random.register(_kind, lambda expr: bool(inert.reach(expr)))


@dataclass(frozen=True)
class Drawn:
    """A draw from a named law, or a fair sign. With `value`, the variable is that of the draw."""

    law: Term | None
    needs: Sequence[Any] = ()  # of the parameters, in sympy
    value: Callable[[Term], Term] | None = None


def _chance(p: Any) -> list[Any]:
    return [sp.Ge(p, 0), sp.Le(p, 1)]


def _named(name: str, needs: Callable[..., list[Any]]) -> Callable[..., Drawn]:
    return lambda reader, *args: Drawn(make(name, *map(reader.value, args)), needs(*args))


def _normal(reader: Reader, mean: Any, deviation: Any) -> Drawn:
    is_exact = deviation.is_number and not deviation.has(sp.Float)
    is_root = deviation.is_Pow and deviation.exp == sp.S.Half
    variance = reader.value(deviation**2) if is_exact or is_root else reader.value(deviation) ** 2
    positive = [sp.Gt(deviation.base if is_root else deviation, 0)]
    return Drawn(make("Normal", reader.value(mean), variance), positive)


def _log_normal(reader: Reader, *args: Any) -> Drawn:
    normal = _normal(reader, *args)
    return Drawn(normal.law, normal.needs, lambda x: make("exp", x))


def _bernoulli(reader: Reader, p: Any, success: Any, failure: Any) -> Drawn:
    if (success, failure) == sp.symbols("H T"):
        raise SympyError("the sides of a Coin are no numbers: use Bernoulli(name, p)")
    law, values = make("Bernoulli", reader.value(p)), [*map(reader.value, (success, failure))]
    if (success, failure) == (1, 0):
        return Drawn(law, _chance(p))
    return Drawn(law, _chance(p), lambda k: make("if", make("eq", k, 1), *values))


def _binomial(reader: Reader, n: Any, p: Any, success: Any, failure: Any) -> Drawn:
    trials, gain, loss = reader.integer(n, "a Binomial"), *map(reader.value, (success, failure))
    law, needs = make("Binomial", trials, reader.value(p)), [sp.Ge(n, 0), *_chance(p)]
    if (success, failure) == (1, 0):
        return Drawn(law, needs)
    return Drawn(law, needs, lambda k: gain * k + loss * (trials - k))


def _die(reader: Reader, sides: Any) -> Drawn:
    law = make("DiscreteUniform", ONE, reader.integer(sides, "a Die"))
    return Drawn(law, [sp.Ge(sides, 1)])


def _equally_likely(reader: Reader, *values: Any) -> Drawn:
    if all(value.is_Integer for value in values):
        low, high = min(values), max(values)
        if len(values) == len(set(values)) == high - low + 1:
            return Drawn(make("DiscreteUniform", *map(reader.value, (low, high))))
    return _table(reader, [(value, sp.Rational(1, len(values))) for value in values])


def _table(reader: Reader, rows: Sequence[tuple[Any, Any]]) -> Drawn:
    """Each value takes a piece of the unit interval, as long as its probability."""
    if not 0 < len(rows) <= _MOST_VALUES:
        raise SympyError(f"a table of values has 1 to {_MOST_VALUES} of them: use a named law")
    values, given = zip(*sorted(rows, key=sp.default_sort_key), strict=True)
    chances = [
        p.xreplace({f: sp.Rational(reader.value(f).data) for f in p.atoms(sp.Float)}) for p in given
    ]
    needs = [*(sp.Ge(p, 0) for p in chances), sp.Eq(sp.expand(sum(chances)), 1)]
    if sp.false in needs:
        raise SympyError(f"the probabilities {given} must be nonnegative, and add up to 1")
    if len(values) == 2:
        drawn = _bernoulli(reader, chances[1], *values[::-1])
        return Drawn(drawn.law, needs, drawn.value)
    terms, ends = [*map(reader.value, values)], [*map(reader.value, accumulate(chances))]

    def value(u: Term) -> Term:
        found = terms[-1]
        for end, term in zip(ends[-2::-1], terms[-2::-1], strict=True):
            found = make("if", make("lt", u, end), term, found)
        return found

    return Drawn(make("Uniform", 0, 1), needs, value)


_FAMILIES: dict[str, Callable[..., Drawn]] = {
    "Normal": _normal,
    "LogNormal": _log_normal,
    "Uniform": _named("Uniform", lambda a, b: [sp.Lt(a, b)]),
    "Exponential": _named("Exponential", lambda rate: [sp.Gt(rate, 0)]),
    "Poisson": _named("Poisson", lambda mean: [sp.Gt(mean, 0)]),
    "Geometric": _named("Geometric", lambda p: [sp.Gt(p, 0), sp.Le(p, 1)]),
    "Bernoulli": _bernoulli,
    "Binomial": _binomial,
    "Rademacher": lambda _: Drawn(None),
    "Die": _die,
    "DiscreteUniform": _equally_likely,
    "FiniteRV": lambda reader, table: _table(reader, [*table.items()]),
}


def _drawn(reader: Reader, variable: Any) -> Drawn:
    space = variable.pspace
    if type(space) not in _SPACES:
        raise SympyError(
            f"{variable} is conditioned, has random parameters or is part of a joint law"
            f" ({type(space).__name__}): make it with Random(name), and say what you need of it"
        )
    law = space.distribution
    family = type(law).__name__.replace("DistributionHandmade", "RV").removesuffix("Distribution")
    if family in _FAMILIES and type(law).__module__.startswith("sympy.stats"):
        return _FAMILIES[family](reader, *law.args)
    if type(space) is SingleFinitePSpace and not law.free_symbols:
        return _table(reader, [tuple(map(sp.sympify, row)) for row in law.dict.items()])
    raise SympyError(
        f"the law of {variable}, {family}, is not supported: use one of {', '.join(_FAMILIES)},"
        " or make it with Random(name) and say what you need of it"
    )


class Draws:
    """The variables of `sympy.stats` in a statement. As in sympy, they are independent."""

    def __init__(self) -> None:
        self.laws: dict[Symbol, Term | None] = {}
        self.hypotheses: list[Term] = []

    def declarations(self) -> Iterator[Declaration]:
        named = tuple(Variables((s,)) for s, law in self.laws.items() if law is not None)
        yield from [Random("independent" if named[1:] else "random", named)] * bool(named)
        yield from (Signs(Variables((s,))) for s, law in self.laws.items() if law is None)


def _read_variable(reader: Reader, expr: Any) -> Term:
    parameters = {s for law in expr.pspace.args[1:] for s in law.free_symbols}
    for name in sorted(map(str, parameters.intersection(reader.bound))):
        raise SympyError(
            f"the law of {expr} depends on {name}, which varies here, but {expr} is one variable:"
            " write its mean or probability as a Sum or an Integral, as .doit() does"
        )
    if expr.symbol not in (sp.Symbol(expr.name), sp.Symbol(expr.name, real=True)):
        raise SympyError(f"the symbol of {expr} has assumptions: name the variable with a string")
    is_new = expr.name not in reader.names.known
    symbol = reader.names.use(expr, Symbol(expr.name, Sort.REAL, (Sort.OUTCOME,)))
    if is_new and type(expr.pspace) is not rv.PSpace:
        _declare(reader.outside(), expr, symbol)
    return symbol(reader.outcomes[-1]())


def _declare(reader: Reader, variable: Any, symbol: Symbol) -> None:
    drawn, outcome, draw = _drawn(reader, variable), reader.outcomes[-1], symbol
    if drawn.value:
        draw = reader.names.use(variable.pspace, symbol._replace(name=f"{symbol.name}_draw"))
        reader.define(symbol, bind(outcome, drawn.value(draw(outcome())), "ω"))
    reader.draws.laws[draw] = drawn.law
    if drawn.law is not None:
        law = make("distributed", bind(outcome, draw(outcome()), "ω"), drawn.law)
        needs = (reader.whole(need) for need in drawn.needs)
        reader.draws.hypotheses += [*(need for need in needs if need != TRUE), law]


def _averaged(node: Any, reader: Reader, expr: Any, body: Any, given: Any = None) -> Term:
    """Given an event it is the quotient, and given a variable it is itself random."""
    for part in (body, given):
        refuse_evaluated(part, f"in {expr}, a condition")
    if given is None or isinstance(given, sp.Expr):
        sources = (
            [] if given is None else [inert.Vector(sp.Dummy("i"), inert.Integers(1, 1), given)]
        )
        return reader.value(node(body, *sources))
    for equation in given.atoms(sp.Eq):
        if any(v.pspace.is_Continuous for v in equation.atoms(rv.RandomSymbol)):
            raise SympyError(
                f"in {expr}, {equation} may have probability 0: condition on the variable itself,"
                " or put in its value with .subs"
            )
    if node is _VAR:
        return _averaged(_E, reader, expr, _moment(body, 2, given), given)
    joint = sp.And(body, given, evaluate=False) if node is _P else inert.If(given, body, 0)
    return reader.value(node(joint)) / reader.value(_P(given))


def _centered(value: Any, given: Any, center: Any = None) -> Any:
    center = symbolic_probability.Expectation(value, given) if center is None else center
    return (
        sp.Add(value, sp.Mul(-1, center, evaluate=False), evaluate=False) if center != 0 else value
    )


def _moment(value: Any, order: Any, given: Any = None, center: Any = None) -> Any:
    return sp.Pow(_centered(value, given, center), order, evaluate=False)


def _read_covariance(reader: Reader, expr: Any) -> Term:
    first, second, given = (*expr.args, None)[:3]
    product = sp.Mul(_centered(first, given), _centered(second, given), evaluate=False)
    return _averaged(_E, reader, expr, product, given)


def _read_moment(reader: Reader, expr: Any) -> Term:
    value, order, center, given = (*expr.args, None)[:4]
    return _averaged(_E, reader, expr, _moment(value, order, center=center), given)


def _read_central_moment(reader: Reader, expr: Any) -> Term:
    value, order, given = (*expr.args, None)[:3]
    return _averaged(_E, reader, expr, _moment(value, order, given), given)


def refuse_moved_piecewise(reader: Reader, expr: Any) -> None:
    """A Sum or an Integral takes a Piecewise out of the Expectation in which it was written."""
    pieces = expr.function.args if expr.function.is_Piecewise else ()
    # Inside a mean, it is more likely a count of events, unless a piece has a mean of its own.
    is_suspect = len(reader.outcomes) == 1 or expr.function.has(*_MEANS)
    if is_suspect and any(inert.reach(piece.cond) for piece in pieces):
        raise SympyError(
            f"in {expr}, sympy may have moved the Piecewise out of an Expectation:"
            " use E or Indicator from theorems.symbolic"
        )


READERS: dict[type, Callable[[Reader, Any], Term]] = {
    rv.RandomSymbol: _read_variable,
    symbolic_probability.Expectation: lambda r, expr: _averaged(_E, r, expr, *expr.args),
    symbolic_probability.Probability: lambda r, expr: _averaged(_P, r, expr, *expr.args),
    symbolic_probability.Variance: lambda r, expr: _averaged(_VAR, r, expr, *expr.args),
    symbolic_probability.Covariance: _read_covariance,
    symbolic_probability.Moment: _read_moment,
    symbolic_probability.CentralMoment: _read_central_moment,
}
