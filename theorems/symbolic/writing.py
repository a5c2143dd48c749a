"""Terms to sympy."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import Any

import sympy as sp

from theorems.symbolic import inert
from theorems.symbolic.domains import build, is_nonnegative, least_values, runs_forward
from theorems.symbolic.errors import SympyError
from theorems.terms.statement import Class, Statement
from theorems.terms.term import (
    Sort,
    Symbol,
    Term,
    as_arithmetic,
    element_sort,
    evaluation,
    is_evaluation,
)

RELATIONS = {"le": sp.Le, "lt": sp.Lt, "eq": sp.Eq, "ne": sp.Ne, "ge": sp.Ge, "gt": sp.Gt}
SMOOTH = {name: getattr(sp, name) for name in "exp log sin cos sinh cosh tanh".split()}
# sympy decides these by floating point, or rewrites them with complex parts, so they are held.
KINKED = {"abs": sp.Abs, "max": sp.Max, "min": sp.Min, "floor": sp.floor, "ceil": sp.ceiling}
_CONNECTIVES = {"and": sp.And, "or": sp.Or, "not": sp.Not, "implies": sp.Implies}
_CONSTANTS = {"e": sp.E, "pi": sp.pi, "reals": sp.S.Reals, "integers": sp.S.Integers}
_CONSTANTS |= {"oo": sp.oo}
_AVERAGES = {kind.op: kind for kind in (inert.Expectation, inert.Probability, inert.Variance)}
_BINDERS = {kind.op: kind for kind in inert.Binder.__subclasses__()}
_COVERS = {kind.op: kind for kind in inert.Cover.__subclasses__()}
# Bound variables are numbered by depth, so that a term always gives an equal expression.
_FIRST_DUMMY = 1_000_000


class Product(sp.Product):  # type: ignore[misc]
    """sympy's own, except that lambdify can print it."""

    def _pythoncode(self, printer: Any) -> str:
        loops = " ".join(
            "for {} in range(int({}), int({}) + 1)".format(*map(printer._print, limit))
            for limit in reversed(self.limits)
        )
        return f"{printer._module_format('math.prod')}({printer._print(self.function)} {loops})"

    _mpmathcode = _numpycode = _pythoncode


def member_values(arity: int) -> Term:
    """The function (f, z) -> f(z), which a trace or a growth function counts."""
    term = evaluation(arity)(*(Term("bound", (), index) for index in range(arity, -1, -1)))
    for hint in "z" * arity + "f":
        term = Term("lambda", (term,), None, hint)
    return term


@dataclass(frozen=True)
class Writer:
    """`bound` has a Dummy for each variable in scope, and the number of each outcome."""

    finite: frozenset[str] = frozenset()
    taken: frozenset[str] = frozenset()
    least: dict[str, int] = field(default_factory=dict)
    bound: tuple[Any, ...] = ()
    outcomes: tuple[int, ...] = ()
    pinned: bool = False  # whether sympy could move a Piecewise out of this place

    @classmethod
    def of(cls, statement: Statement) -> Writer:
        lines = statement.declarations
        return cls(
            frozenset(d.symbol.name for d in lines if isinstance(d, Class) and d.finite),
            frozenset(symbol.name for symbol in statement.symbols),
            least_values(statement.unfolded.hypotheses),
        )

    def whole(self, term: Term) -> Any:
        """As in the notation, a relation with a random name holds at every outcome."""
        if term.op == "forall" and term.args[0].op == "outcomes":
            return self.under_outcome().write(term.args[1].args[0])
        return self.write(term)

    def under_outcome(self) -> Writer:
        place = len(self.bound)
        return replace(self, bound=(*self.bound, place), outcomes=(*self.outcomes, place))

    def under(self, domain: Term, function: Term) -> Writer:
        name = re.sub(r"\W", "", function.hint) or "x"
        while name in self.taken:
            name += "_1"
        sort = "integer" if element_sort(domain) == Sort.INTEGER else "real"
        variable = sp.Dummy(name, dummy_index=_FIRST_DUMMY + len(self.bound), **{sort: True})
        return replace(self, bound=(*self.bound, variable), taken=self.taken | {name}, pinned=True)

    def name(self, symbol: Symbol) -> Any:
        name, sort, arguments = symbol
        kind = {"integer" if sort == Sort.INTEGER else "real": True}
        if symbol.is_random:
            return inert.RandomSymbol(name, real=True)
        if sort == Sort.SET:
            return (inert.FiniteClassSymbol if name in self.finite else inert.ClassSymbol)(name)
        if Sort.VECTOR in arguments:
            return sp.Symbol(name)
        if not arguments:
            return sp.Symbol(name, **kind)
        return (sp.IndexedBase if arguments[0] == Sort.INTEGER else sp.Function)(name, **kind)

    def write(self, term: Term) -> Any:
        term = as_arithmetic(term)
        op, args = term.op, term.args
        match term:
            case Term("number", _, value):
                return sp.Rational(value.numerator, value.denominator)
            case Term("bound", _, index) if index < len(self.bound):
                return self.bound[-1 - index]
            case Term("symbol", _, symbol) if symbol.is_random:
                return self.drawn(term)
            case Term("E" | "P" | "Var", (_, _, _)):
                return self.drawn(term)
            case Term("E" | "P" | "Var", (body,)):
                return _AVERAGES[op](self.averaged(body))
            case Term("forall", (Term("outcomes"), body)):
                return inert.Surely(self.averaged(body))
            case Term(_, (domain, body)) if op in _BINDERS:
                return self.binder(op, domain, body)
            case Term(_, (members, vectors, *rest)) if op in _COVERS:
                numbers = map(replace(self, pinned=True).write, rest)
                return _COVERS[op](self.binder("vectors", members, vectors), *numbers)
            case Term("if" | "indicator", (condition, *branches)):
                values = [self.write(branch) for branch in branches] or [1, 0]
                return self.choice(replace(self, pinned=True).write(condition), *values)
            case Term("sign", (value,)):
                inner = replace(self, pinned=True).write(value)
                return self.choice(sp.Ge(inner, 0, evaluate=False), 1, -1)
            case Term("card", (Term("symbol", _, symbol),)):
                return inert.size_of(inert.FiniteClassSymbol(symbol.name))
            case Term("trace" | "growth" | "vcdim", (members, values, *rest)):
                if values != member_values(len(rest) if op == "trace" else 1):
                    raise SympyError(f"{term} counts a class given by a formula: print it as text")
                kind = {"trace": inert.Trace, "growth": inert.Growth, "vcdim": inert.VCDim}[op]
                return kind(*map(self.write, (members, *rest)))
        return self.applied(term, [self.write(arg) for arg in args])

    def applied(self, term: Term, args: list[Any]) -> Any:
        match op := term.op:
            case "symbol" if is_evaluation(term.data):
                return inert.Member(*args)
            case "symbol" if Sort.VECTOR in term.data.arguments:
                return inert.Output(self.name(term.data), *args)
            case "symbol":
                name = self.name(term.data)
                if isinstance(name, sp.IndexedBase):
                    return name[tuple(args)]
                return name(*args) if args else name
            case "add" | "mul" | "pow":
                return build({"add": sp.Add, "mul": sp.Mul, "pow": sp.Pow}[op], *args)
            case "neg" if args[0] is sp.oo:
                return -sp.oo
            case "neg":
                return build(sp.Mul, sp.S.NegativeOne, args[0])
            case "div":
                return build(sp.Mul, args[0], build(sp.Pow, args[1], sp.S.NegativeOne))
            case "sqrt":
                return build(sp.Pow, args[0], sp.S.Half)
            case "factorial" if args[0].is_integer and not args[0].is_Integer:
                return sp.factorial(*args, evaluate=False)
            case "binomial" if (
                all(arg.is_integer for arg in args)
                and not args[0].is_Integer
                and is_nonnegative(args[0], self.least)
            ):
                return sp.binomial(*args, evaluate=False)
            case "interval":
                return inert.Between(*args, *(int(side in "()") for side in term.data))
            case "and" | "or" if not args:
                return sp.true if op == "and" else sp.false
            case _ if op in SMOOTH:
                return build(SMOOTH[op], *args)
            case _ if op in KINKED:
                return KINKED[op](*args, evaluate=all(arg.is_Rational for arg in args))
            case _ if op in RELATIONS or op in _CONNECTIVES:
                return (RELATIONS | _CONNECTIVES)[op](*args, evaluate=False)
            case _ if op in _CONSTANTS:
                return _CONSTANTS[op]
            case _ if op in INERT:
                return INERT[op](*args)
        raise SympyError(f"{term} has no sympy form on its own: convert the term around it")

    def choice(self, condition: Any, yes: Any, no: Any) -> Any:
        choice = inert.If(condition, yes, no)
        return choice.ordinary() if isinstance(choice, inert.If) and not self.pinned else choice

    def averaged(self, function: Term) -> Any:
        return replace(self.under_outcome(), pinned=True).write(function.args[0])

    def drawn(self, term: Term) -> Any:
        """A random variable or conditional average, whose last argument is its outcome."""
        *args, outcome = term.args
        if outcome.op == "bound" and outcome.data < len(self.bound):
            place = self.bound[-1 - outcome.data]
            if place not in self.outcomes:
                raise SympyError(f"{term} mixes the outcomes of two averages: print it as text")
            kept = self.outcomes.index(place) + 1
        else:
            kept = 0
        outer = replace(self, outcomes=self.outcomes[:kept])
        if term.op == "symbol":
            value = self.name(term.data)
            value = value[outer.write(args[0])] if args else value
        else:
            inner = outer.under_outcome()
            given = [inner.write(vector) for vector in args[1].args[0].args]
            value = _AVERAGES[term.op](outer.averaged(args[0]), *given)
        for _ in self.outcomes[kept:]:
            value = inert.Outer(value)
        return value

    def binder(self, op: str, domain: Term, function: Term) -> Any:
        inner = self.under(domain, function)
        variable, body = inner.bound[-1], inner.write(function.args[0])
        over = replace(self, pinned=True).write(domain)
        if op not in ("sum", "prod") or domain.op != "range":
            return _BINDERS[op](variable, over, body)
        low, high = over.args
        low = low if low.is_integer else sp.ceiling(low, evaluate=low.is_Rational)
        high = high if high.is_integer else sp.floor(high, evaluate=high.is_Rational)
        if not runs_forward(low, high, self.least):
            high = sp.Max(high, build(sp.Add, low, sp.S.NegativeOne), evaluate=False)
        return (sp.Sum if op == "sum" else Product)(body, (variable, low, high))


INERT = {
    "factorial": inert.Factorial,
    "binomial": inert.Binomial,
    "maxtraces": inert.MaxTraces,
    "inner": inert.Inner,
    "norm": inert.Norm,
    "space": inert.Space,
    "card": inert.Count,
    "range": inert.Integers,
}


def to_sympy(term: Term, statement: Statement | None = None) -> Any:
    """`term` in sympy, with the definitions of `statement` unfolded.

    The two agree, in value and in being defined, wherever the hypotheses of `statement` hold.
    """
    if statement is None:
        return Writer(taken=frozenset(symbol.name for symbol in term.symbols)).whole(term)
    return Writer.of(statement).whole(statement.unfold(term))
