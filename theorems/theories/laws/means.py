"""P, E and Var under named laws, for `doit` in sympy. No verdict rests on this.

`sympy.stats` only gives densities here: its own `P(X > t)` is wrong for a t outside the support.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, groupby, pairwise
from typing import Any

import sympy as sp

from theorems.symbolic import declarations, inert
from theorems.symbolic.errors import SympyError
from theorems.symbolic.inert import NODES, Draw, If, RandomSymbol
from theorems.symbolic.writing import to_sympy
from theorems.terms.term import REALS, Sort, Symbol, make
from theorems.theories.laws import families
from theorems.theories.laws.symbolic import Distributed

_MOST_TERMS = 5000
# E[exp(s*X)], and where it is finite.
_GENERATING: dict[str, Callable[..., tuple[Any, Any]]] = {
    "Normal": lambda s, m, v: (sp.exp(m * s + v * s**2 / 2), sp.true),
    "Exponential": lambda s, rate: (rate / (rate - s), s < rate),
    "Binomial": lambda s, n, p: ((1 - p + p * sp.exp(s)) ** n, sp.true),
    "Poisson": lambda s, m: (sp.exp(m * (sp.exp(s) - 1)), sp.true),
    "Geometric": lambda s, p: (p / (sp.exp(-s) - 1 + p), (1 - p) * sp.exp(s) < 1),
}
# P(X >= x), for an x in the support.
_TAILS: dict[str, Callable[..., Any]] = {
    "Normal": lambda x, m, v: sp.erfc((x - m) / sp.sqrt(2 * v)) / 2,
    "Exponential": lambda x, rate: sp.exp(-rate * x),
    "Geometric": lambda x, p: (1 - p) ** (x - 1),
}
_FROM_STATS: dict[str, Callable[..., Any]] = {
    "NormalDistribution": lambda mean, deviation: NODES["Normal"](mean, deviation**2),
    "UniformDistribution": NODES["Uniform"],
    "ExponentialDistribution": NODES["Exponential"],
    "GeometricDistribution": NODES["Geometric"],
    "PoissonDistribution": NODES["Poisson"],
    "BinomialDistribution": lambda n, p, *ends: NODES["Binomial"](n, p) if ends == (1, 0) else None,
}


class _NoClosedForm(Exception):
    pass


class Laws:
    """What the hypotheses and declarations in `given` say of each variable's law."""

    def __init__(self, given: Any):
        self.laws: dict[Any, Any] = {}
        self.of_samples: dict[Any, Any] = {}
        items = [given] if isinstance(given, sp.Basic | str) else list(given)
        if any(isinstance(item, str) for item in items):
            raise SympyError("`doit` takes no text: write a law as Distributed(X, Normal(0, 1))")
        items = [part for item in items for part in sp.And.make_args(item)]
        self.lines = [item for item in items if isinstance(item, declarations.Law)]
        for item in items:
            match item:
                case Distributed(args=(variable, law)):
                    self.laws[variable] = law
                    if isinstance(variable, Draw) and self.is_iid(variable.args[0]):
                        self.of_samples[variable.args[0]] = law
                case inert.Every(args=(i, over, Distributed(args=(Draw(args=(name, k)), law)))):
                    if i == k and over in (group.args[1] for _, group in self.samples(name)):
                        self.of_samples[name] = sp.Lambda(i, law) if law.has(i) else law

    def samples(self, name: Any) -> Iterator[tuple[Any, Any]]:
        pairs = ((line, group) for line in self.lines for group in line.args)
        return (p for p in pairs if isinstance(p[1], declarations.Repeated) and p[1].has(name))

    def is_iid(self, name: Any) -> bool:
        return any(line.law == "iid" for line, _ in self.samples(name))

    def value(self, mean: Any) -> Any:
        """That of an unconditional P, E or Var, or None."""
        (body,) = mean.args
        try:
            if mean.op == "Var":
                return sp.factor_terms(
                    sp.expand(self.mean(body**2) - self.mean(body) ** 2, power_base=False)
                )
            return self.mean(If(body, 1, 0) if mean.op == "P" else body)
        except _NoClosedForm:
            return None

    def mean(self, body: Any) -> Any:
        variables = sorted(set(_variables(body)), key=sp.default_sort_key)
        laws = [self.law(variable) for variable in variables]
        if not all(self.are_independent(*pair) for pair in combinations(variables, 2)):
            raise _NoClosedForm
        body = body.xreplace({v: law.x for v, law in zip(variables, laws, strict=True)})
        for law in laws:
            body = law.mean(body)
        if body.has(sp.nan, sp.zoo, sp.I, sp.Integral, sp.AccumBounds):
            raise _NoClosedForm
        return body

    def law(self, variable: Any) -> _Law | _Table:
        if inert.is_from_stats(variable):
            return _from_stats(variable)
        law = self.laws.get(variable)
        if law is None and isinstance(variable, Draw):
            law = self.of_samples.get(variable.args[0])
            law = law(variable.args[1]) if isinstance(law, sp.Lambda) else law
        if law is None:
            raise _NoClosedForm
        return _named(law)

    def are_independent(self, first: Any, second: Any) -> bool:
        if inert.is_from_stats(first) and inert.is_from_stats(second):
            return bool(first.symbol != second.symbol)
        names = [v.args[0] if isinstance(v, Draw) else v for v in (first, second)]
        for line in (line for line in self.lines if line.law != "random"):
            groups = [next((g for g in line.args if g.has(name)), None) for name in names]
            if None not in groups:
                are_draws = isinstance(first, Draw) and isinstance(second, Draw)
                is_apart = are_draws and (first.args[1] - second.args[1]).is_nonzero
                return bool(groups[0] != groups[1] or is_apart)
        return False


def _variables(expr: Any) -> Iterator[Any]:
    if not inert.reach(expr):
        return
    if (
        inert.is_from_stats(expr)
        or isinstance(expr, RandomSymbol)
        or (isinstance(expr, Draw) and not inert.reach(expr.args[1]))
    ):
        yield expr
    elif (
        hasattr(expr, "bound_symbols")
        or (isinstance(expr, inert.Node) and type(expr) is not If)
        or type(expr).__module__.startswith("sympy.stats")  # a mean, which binds its variables
    ):
        raise _NoClosedForm
    else:
        yield from (variable for arg in expr.args for variable in _variables(arg))


def _named(law: Any) -> _Law:
    family = families.FAMILIES.get(getattr(law, "op", ""))
    if family is None or len(law.args) != family.arity or inert.reach(law):
        raise SympyError(f"{law} is not one of the named laws of theorems.symbolic")
    sorts = [Sort.INTEGER if k < family.integers else Sort.REAL for k in range(family.arity)]
    names = [Symbol(f"#{k}", sort)() for k, sort in enumerate(sorts)]
    term, values = make(family.name, *names), dict(zip(map(to_sympy, names), law.args, strict=True))
    is_discrete, support = families.is_discrete(term), families.support(term)
    point = Symbol("#x", Sort.INTEGER if is_discrete else Sort.REAL)()
    values[to_sympy(point)] = x = (
        sp.Dummy("k", integer=True) if is_discrete else sp.Dummy("x", real=True)
    )
    if to_sympy(families.validity(term)).xreplace(values) is sp.false:
        raise SympyError(f"{law} is no law: write {family.usage} with parameters in their range")
    low, high = (-sp.oo, sp.oo) if support == REALS else to_sympy(support).xreplace(values).args[:2]
    return _Law(x, to_sympy(families.density(term, point)).xreplace(values), low, high, law)


def _from_stats(variable: Any) -> _Law | _Table:
    distribution = getattr(variable.pspace, "distribution", None)
    kinds = {kind.__name__ for kind in type(variable.pspace).__mro__}
    if distribution is None or inert.reach(distribution):
        raise _NoClosedForm
    ours = _FROM_STATS.get(type(distribution).__name__)
    if ours and (law := ours(*distribution.args)) is not None:
        return _named(law)
    if "SingleFinitePSpace" in kinds and not distribution.is_symbolic:
        return _Table(sp.Dummy("k", real=True), dict(distribution.dict))
    if "SingleContinuousPSpace" in kinds and isinstance(distribution.set, sp.Interval):
        x = sp.Dummy("x", real=True)
        return _Law(x, distribution.pdf(x), distribution.set.start, distribution.set.end)
    raise _NoClosedForm


@dataclass(frozen=True)
class _Table:
    x: Any
    chances: dict[Any, Any]

    def mean(self, body: Any) -> Any:
        return sp.Add(*(p * body.subs(self.x, value) for value, p in self.chances.items()))


@dataclass(frozen=True)
class _Law:
    """A density in `x` between two ends. If x is an integer, it gives probabilities."""

    x: Any
    density: Any
    low: Any
    high: Any
    name: Any = None

    @property
    def family(self) -> str:
        return getattr(self.name, "op", "")

    @property
    def step(self) -> int:
        return int(bool(self.x.is_integer))

    def tail(self, start: Any) -> Any:
        ends = {self.low: sp.S.One, sp.oo: sp.S.Zero}
        return ends[start] if start in ends else _TAILS[self.family](start, *self.name.args)

    def mean(self, body: Any) -> Any:
        if self.is_short(self.low, self.high) and self.high - self.low < 50:
            return self.total(body, self.low, self.high)
        return self.between(_with_cases(body, self.x), self.low, self.high)

    def is_short(self, low: Any, high: Any) -> bool:
        return bool(
            self.x.is_integer and low.is_Integer and high.is_Integer and high - low < _MOST_TERMS
        )

    def between(self, body: Any, low: Any, high: Any) -> Any:
        """Cut the range until the body has no cases."""
        relations = [r for r in body.atoms(sp.Rel) if r.has(self.x)]
        if not relations:
            return self.total(body, low, high)
        relation = next(r for r in sp.ordered(relations) if not r.has(If))
        found, step = sp.S.Zero, self.step
        for holds, start, end in self.regions(relation):
            start, end = sp.Max(low, start), sp.Min(high, end)
            if (start >= end + step) is not sp.true:
                part = body.xreplace({relation: holds})
                found += self.between(part, start, sp.Max(start - step, end))
        return found

    def regions(self, relation: Any) -> Iterator[tuple[Any, Any, Any]]:
        """The stretches on which a polynomial relation holds, and those on which it fails."""
        gap = (relation.lhs - relation.rhs).as_poly(self.x)
        if gap is not None and gap.degree() == 1 and (gap.LC().is_positive or gap.LC().is_negative):
            roots, slope = [-gap.TC() / gap.LC()], 1 if gap.LC().is_positive else -1
            signs = [-slope, slope]
        elif gap is not None and all(c.is_Rational for c in gap.coeffs()):
            roots = list(dict.fromkeys(gap.real_roots()))
            points = [roots[0] - 2, *roots, roots[-1] + 2] if roots else [0, 0]
            middles = ((a + b) / 2 for a, b in pairwise(points))
            signs = [sp.sign(gap.as_expr().subs(self.x, m).evalf(30)) for m in middles]
        else:
            raise _NoClosedForm
        pieces, start = [], -sp.oo
        for sign, root in zip(signs, roots, strict=False):
            if self.x.is_integer:
                pieces += [
                    (sign, start, sp.ceiling(root) - 1),
                    (0, sp.ceiling(root), sp.floor(root)),
                ]
            else:
                pieces.append((sign, start, root))
            start = sp.floor(root) + 1 if self.x.is_integer else root
        pieces.append((signs[-1], start, sp.oo))
        for holds, group in groupby(pieces, lambda piece: relation.func(piece[0], 0)):
            same = list(group)
            yield holds, same[0][1], same[-1][2]

    def total(self, body: Any, low: Any, high: Any) -> Any:
        x = self.x
        if body == 0:
            return body
        if self.is_short(low, high):
            term = body * self.density
            return sp.Add(*(term.subs(x, k) for k in range(low, high + 1)))
        if self.family in _TAILS and not body.has(x):
            return body * (self.tail(low) - self.tail(high + self.step))
        terms = [_monomial(term, x) for term in sp.Add.make_args(sp.expand(body))]
        generating = _GENERATING.get(self.family)
        if generating and all(terms) and (low, high) == (self.low, self.high):
            return sp.Add(*(self.moment(generating, *term) for term in terms if term))
        # Elsewhere sympy may integrate straight through a pole.
        if not all(terms) and not (body.free_symbols == {x} and low.is_nonnegative):
            raise _NoClosedForm
        return (self.summed if x.is_integer else self.integrated)(body, low, high)

    def moment(self, generating: Any, factor: Any, power: int, rate: Any) -> Any:
        s = sp.Dummy(real=True)
        function, is_finite = generating(s, *self.name.args)
        value = sp.factor_terms(function.diff(s, power).subs(s, rate))
        # A law has all its moments, whatever sympy knows of its parameters.
        return factor * (If(is_finite.subs(s, rate), value, sp.oo) if rate != 0 else value)

    def summed(self, body: Any, low: Any, high: Any) -> Any:
        found = sp.Sum(body * self.density, (self.x, low, high))
        if found.has(inert.Computable, sp.factorial, sp.binomial):
            is_tail = high is sp.oo and low != self.low and self.is_short(self.low, low)
            head = self.total(body, self.low, low - 1) if is_tail else None
            return found if head is None else self.total(body, self.low, high) - head
        return found.doit()

    def integrated(self, body: Any, low: Any, high: Any) -> Any:
        if (low, high) == (-sp.oo, sp.oo):  # Two infinite halves must not cancel.
            return self.integrated(body, low, sp.S.Zero) + self.integrated(body, sp.S.Zero, high)
        # sympy does better with plain ends, and with a variance or rate known to be positive.
        plain = {end: sp.Dummy(real=True) for end in (low, high) if not end.is_number}
        term = body * self.density
        if self.family in ("Normal", "Exponential") and self.name.args[-1].free_symbols:
            positive = plain[self.name.args[-1]] = sp.Dummy(positive=True)
            term = body * _named(self.name.func(*self.name.args[:-1], positive)).at(self.x)
        ends = (plain.get(low, low), plain.get(high, high))
        found = sp.integrate(term, (self.x, *ends))
        return sp.simplify(found).xreplace({dummy: value for value, dummy in plain.items()})

    def at(self, x: Any) -> Any:
        return self.density.xreplace({self.x: x})


def _with_cases(body: Any, x: Any) -> Any:
    def cases(part: Any) -> Any:
        first, *rest = part.args
        if isinstance(part, sp.Abs):
            return If(sp.Ge(first, 0, evaluate=False), first, -first)
        other = _with_cases(part.func(*rest), x)
        return If((sp.Ge if isinstance(part, sp.Max) else sp.Le)(first, other), first, other)

    kinds = sp.Abs | sp.Max | sp.Min
    return inert.pinned(body).replace(lambda part: isinstance(part, kinds) and part.has(x), cases)


def _monomial(term: Any, x: Any) -> tuple[Any, int, Any] | None:
    """The c, k and s of c * x^k * exp(s*x)."""
    factor, rest = term.as_independent(x, as_Add=False)
    power, rate = 0, sp.S.Zero
    for part in sp.Mul.make_args(rest) if rest != 1 else ():
        base, exponent = part.as_base_exp()
        if base == x and exponent.is_Integer and exponent > 0:
            power += int(exponent)
        elif base.is_positive and not base.has(x) and not (exponent / x).has(x):
            rate += sp.log(base) * exponent / x
        else:
            return None
    return factor, power, rate
