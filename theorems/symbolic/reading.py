"""sympy to terms. Where sympy means something else by a name, its meaning is spelled out."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, partial, reduce, wraps
from itertools import count
from typing import Any, ParamSpec

import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import Boolean

from theorems.symbolic import definitions, inert, special, stats
from theorems.symbolic.domains import is_nonnegative, runs_forward
from theorems.symbolic.entry_symbols import twins
from theorems.symbolic.errors import SympyError, as_sympy, refuse_evaluated
from theorems.symbolic.names import Names, assumed, is_usable
from theorems.symbolic.writing import head
from theorems.terms.binding import bind
from theorems.terms.dependence import random_witness
from theorems.terms.functions import is_integer
from theorems.terms.operators import Operator, Trait, giving
from theorems.terms.spelling import index_in
from theorems.terms.statement import Define
from theorems.terms.term import (
    ENDLESS,
    INTEGERS,
    OUTCOMES,
    REALS,
    SPACE,
    Sort,
    Symbol,
    Term,
    element_sort,
    evaluation,
    make,
    number,
)

_OUTCOME = Symbol("#outcome", Sort.OUTCOME)
_MOST_PARTS, _MOST_LEVELS, _MOST_DIGITS = 50_000, 160, 100_000
P = ParamSpec("P")
# What is no operator's.
_OTHERS: dict[Sort, dict[type, special.Read]] = {
    Sort.REAL: special.VALUES | stats.READERS | {definitions.Defined: definitions.read},
    Sort.CONDITION: special.CONDITIONS,
    Sort.SET: special.SETS,
}
_SIGNS = {"positive": 1, "nonnegative": 1, "negative": -1, "nonpositive": -1}


@cache
def _readers(sort: Sort) -> dict[type, Callable[[Reader, Any], Term]]:
    """By sympy's class. A subclass may mean something else, so it is not read."""
    named: dict[str, Callable[[Reader, Any], Term]] = {}
    for operator in giving(sort):
        if operator.from_sympy:
            named[operator.from_sympy] = partial(_by_arguments, operator)
    for operator in giving(sort):
        named |= operator.sympy_forms
    heads = ((head(name), read) for name, read in named.items())
    own = {found if isinstance(found, type) else type(found): read for found, read in heads}
    return _OTHERS.get(sort, {}) | own


def _by_arguments(operator: Operator, reader: Reader, expr: Any) -> Term:
    build, values = partial(make, operator.name), map(reader.value, expr.args)
    return reduce(build, values) if Trait.SELECTS in operator.traits else build(*values)


def _limited(read: Callable[P, Term]) -> Callable[P, Term]:
    """sympy shares subexpressions, so a short program can build a vast one."""

    @wraps(read)
    def limited(*args: P.args, **options: P.kwargs) -> Term:
        term = read(*args, **options)
        if term.size > _MOST_PARTS or term.depth > _MOST_LEVELS:
            raise SympyError(
                f"this expression has over {_MOST_PARTS} parts or {_MOST_LEVELS} levels: split it"
            )
        return term

    return limited


@dataclass(frozen=True)
class Reader:
    """The operators reach sympy through this, so that loading them does not load it."""

    names: Names = field(default_factory=Names)
    vectors: frozenset[str] = frozenset()
    least: dict[str, int] = field(default_factory=dict)
    bound: dict[Any, Symbol] = field(default_factory=dict)
    outcomes: tuple[Symbol, ...] = (_OUTCOME,)
    counter: count[int] = field(default_factory=count)
    outermost: bool = False  # whether only quantifiers stand around the condition being read

    integers: frozenset[str] = frozenset()  # the names that are so whatever their symbols say
    guards: dict[str, int] = field(default_factory=dict)  # as `least`, from the `when` of a step
    floors: dict[Any, int] = field(default_factory=dict)  # lower bounds on the bound integers
    # What has been read so far adds to these.
    defined: dict[str, Define] = field(default_factory=dict)
    draws: stats.Draws = field(default_factory=stats.Draws)
    ever_bound: set[str] = field(default_factory=set)

    head = staticmethod(head)
    error = SympyError
    refuse_moved_piecewise = stats.refuse_moved_piecewise

    def outside(self) -> Reader:
        """Under no binder."""
        return replace(self, bound={}, floors={}, guards={}, outcomes=(_OUTCOME,), outermost=False)

    def define(self, symbol: Symbol, value: Term) -> None:
        self.defined[symbol.name] = Define(symbol, value)

    def whole(self, expr: Any) -> Term:
        """A hypothesis or conclusion. One with a random name holds at every outcome."""
        condition = self.condition(expr, outermost=True)
        if _OUTCOME not in condition.symbols:
            return condition
        condition = make("forall", OUTCOMES, bind(_OUTCOME, condition, "ω"))
        if name := random_witness(condition):
            raise SympyError(
                f"in {expr}, {name} could depend on the outcome or not: for a constant, state"
                " Eq(P(...), 1) of it, or else put Surely(...) around the whole"
            )
        return condition

    @_limited
    def condition(self, expr: Any, outermost: bool = False) -> Term:
        if read := _readers(Sort.CONDITION).get(type(expr)):
            return read(replace(self, outermost=outermost), expr)
        if isinstance(expr, inert.Holds):
            return self.applied(expr, Sort.CONDITION, Sort.REAL)
        if isinstance(expr, sp.Expr):
            raise SympyError(f"{expr} is a number, not a relation: compare it, as in ... >= 0")
        raise _unsupported(expr)

    @_limited
    def value(self, expr: Any) -> Term:
        if expr in self.bound:
            return self.bound[expr]()
        if read := _readers(Sort.REAL).get(type(expr)):
            return read(self, expr)
        match expr:
            case sp.Rational():
                return number(Fraction(expr.p, expr.q))
            case sp.Float():
                return _decimal(expr)
            case sp.Symbol() | sp.Idx() | sp.Indexed() | AppliedUndef():
                return self.named(expr)
            case sp.UnevaluatedExpr() | inert.Bracketed():
                return self.value(expr.args[0])
            case inert.Draw(args=(sample, index)):
                at = self.integer(index, expr), self.outcomes[-1]()
                return self.random(sample, indexed=True)(*at)
            case inert.Outer(args=(value,)) if len(self.outcomes) > 1:
                return replace(self, outcomes=self.outcomes[:-1]).value(value)
            case inert.Member(args=(_, *points)) if points:
                return evaluation(len(points))(*map(self.value, expr.args))
            case inert.Output(args=(name, *rest)):
                indices = [self.integer(index, expr) for index in expr.indices]
                sources = [*map(self.vector, rest[len(indices) :])]
                sorts = (Sort.INTEGER,) * len(indices) + (Sort.VECTOR,) * len(sources)
                return self.names.use(name, Symbol(name.name, Sort.REAL, sorts))(*indices, *sources)
            case Boolean():
                raise SympyError(f"{expr} is a relation, not a number: write Indicator(...)")
        raise _unsupported(expr)

    def applied(self, expr: Any, sort: Sort, argument: Sort) -> Term:
        name, *args = expr.args
        symbol = Symbol(name.name, sort, (argument,) * len(args))
        return self.names.use(name, symbol)(*map(self.value, args))

    def arguments(self, expr: Any, count: int) -> tuple[Any, ...]:
        if len(expr.args) != count:
            raise SympyError(f"{type(expr).__name__} takes {count} argument(s): check the commas")
        return tuple(expr.args)

    def named(self, expr: Any) -> Term:
        use = self.names.use
        self.refuse_subscript(expr)
        if isinstance(expr, sp.Symbol) and not isinstance(expr, sp.Dummy):
            for twin in (v for v in self.bound if v.name == expr.name and not v.is_Dummy):
                raise SympyError(
                    f"two different symbols are called {twin}, and only one of them is bound here:"
                    " create it once, with one set of assumptions, or rename one"
                )
        match expr:
            case inert.RandomSymbol():
                return self.random(expr, indexed=False)(self.outcomes[-1]())
            case inert.Size():
                return make("card", self.domain(expr.members))
            case inert.ClassSymbol():
                raise SympyError(f"{expr} is a class: write Card({expr}) for its size")
            case sp.Idx() if expr.lower is None and expr.label.is_Symbol:
                return self.value(expr.label)
            case sp.Idx():
                raise SympyError(f"{expr} is a free Idx: use Symbol('{expr}', integer=True)")
            case sp.Indexed():
                sort = self.sort_of(expr.base)
                symbol = Symbol(expr.base.name, sort, (Sort.INTEGER,) * expr.rank)
                indices = [self.integer(index, expr) for index in expr.indices]
                facts = expr.base.assumptions0
                return use((expr.base, facts), symbol, facts)(*indices)
            case AppliedUndef():
                symbol = Symbol(expr.name, Sort.REAL, (Sort.REAL,) * len(expr.args))
                facts = {k: v for k, v in expr.func.default_assumptions.items() if v is not None}
                return use(expr.func, symbol, facts)(*map(self.value, expr.args))
        return use(expr, Symbol(expr.name, self.sort_of(expr)), expr.assumptions0)()

    def sort_of(self, name: Any) -> Sort:
        if name.name in self.integers and name.is_integer is False:
            raise SympyError(f"{name} is given as an integer, but its symbol says that it is none")
        return Sort.INTEGER if name.is_integer or name.name in self.integers else Sort.REAL

    def refuse_subscript(self, expr: Any) -> None:
        """`Symbol("a_i")` does not vary with i. A Dummy is never written as a subscript."""
        named = expr.base if isinstance(expr, sp.Indexed) else expr
        bound = [v.name for v in self.bound if not isinstance(v, sp.Dummy) and not expr.has(v)]
        if index := index_in(named.name, bound, is_applied=not isinstance(expr, sp.Symbol)):
            raise SympyError(
                f"{named.name} is one name, which does not vary with {index}: write"
                f" IndexedBase(name)[{index}], or X[{index}] for a sample, or rename it"
            )

    def random(self, expr: Any, indexed: bool) -> Symbol:
        if not isinstance(expr, inert.RandomSymbol):
            raise SympyError(f"{expr} is not a random variable: make one with Random(name)")
        arguments = (Sort.INTEGER, Sort.OUTCOME) if indexed else (Sort.OUTCOME,)
        return self.names.use(expr, Symbol(expr.name, Sort.REAL, arguments))

    def integer(self, expr: Any, inside: Any) -> Term:
        term = self.value(expr)
        if is_integer(term):
            return term
        if not self.unassuming(expr).is_integer:
            raise SympyError(f"in {inside}, {expr} must be an integer: declare it integer=True")
        return make("floor", term)

    def unassuming(self, expr: Any) -> Any:
        """A Sum runs over its whole range, whatever its index is assumed to be."""
        plain = {}
        for variable, symbol in self.bound.items():
            if variable in self.floors:
                plain[variable] = self.floors[variable] + sp.Dummy(integer=True, nonnegative=True)
            elif symbol.sort == Sort.INTEGER and variable.is_Symbol:
                plain[variable] = sp.Dummy(integer=True)
        named = (s for s in expr.atoms(definitions.Defined))
        return expr.xreplace({s: s.unfolded() for s in named}).xreplace(plain)

    def is_nonnegative(self, expr: Any) -> bool:
        return is_nonnegative(self.unassuming(expr), self.least | self.guards)

    def runs_forward(self, low: Any, high: Any) -> bool:
        return runs_forward(self.unassuming(low), self.unassuming(high), self.least | self.guards)

    def vector(self, expr: Any) -> Term:
        return self.binder(expr, Reader.value)

    def function(
        self,
        variable: Any,
        sort: Sort,
        body: Callable[[Reader], Term],
        low: Any = None,
        binds: bool = True,
    ) -> Term:
        """An integer is at least `low`. Unless it `binds`, the name means the same outside."""
        inner, hint = self.under(variable, sort, low), variable.name
        if binds and not variable.is_Dummy:
            self.ever_bound.add(hint)
        return bind(inner.bound[variable], body(inner), hint if is_usable(hint) else "x")

    def under(self, variable: Any, sort: Sort, low: Any = None) -> Reader:
        if not isinstance(variable, sp.Symbol | sp.Idx):
            raise SympyError(f"{variable} cannot be bound: use a Symbol")
        fresh = Symbol(f"#{next(self.counter)}", sort)
        labels = [variable, variable.label] if isinstance(variable, sp.Idx) else twins(variable)
        least = {name: low for name, low in self.least.items() if name != variable.name}
        floors = {v: floor for v, floor in self.floors.items() if v != variable}
        if sort == Sort.INTEGER and variable.is_Symbol and isinstance(low, int | sp.Integer):
            floors[variable] = int(low)
        bound = self.bound | dict.fromkeys(labels, fresh)
        return replace(self, bound=bound, least=least, floors=floors)

    def refuse_assumed(self, expr: Any, variable: Any, sort: Sort, *ends: Any) -> None:
        """sympy has simplified the body by the variable's assumptions, as `Abs(x)` to x."""
        for key in assumed(variable.name, variable.assumptions0) if variable.is_Symbol else ():
            if key in _SIGNS:
                is_broken = any((_SIGNS[key] * end).is_extended_negative for end in ends)
            else:
                is_broken = key != "nonzero" and (key, sort) != ("integer", Sort.INTEGER)
            if is_broken:
                kind = "integer" if sort == Sort.INTEGER else "real"
                raise SympyError(
                    f"in {expr}, {variable} is assumed {key} but takes other values, so sympy may"
                    f" have simplified too much: use Symbol('{variable}', {kind}=True)"
                )

    def under_outcome(self) -> Reader:
        outcome = Symbol(f"#{next(self.counter)}", Sort.OUTCOME)
        return replace(self, outcomes=(*self.outcomes, outcome))

    def binder(self, expr: Any, read: Callable[[Reader, Any], Term], finite: bool = False) -> Term:
        variable, over, *bodies = expr.args
        domain = self.finite(over) if finite else self.domain(over)
        if variable.name in self.vectors and not isinstance(variable, sp.Dummy):
            if domain not in (REALS, SPACE):
                raise SympyError(f"{variable} is a vector: bind it bare, for all vectors")
            domain = SPACE
        elif variable.name in self.integers and domain == REALS and not variable.is_Dummy:
            domain = INTEGERS
        sort = element_sort(domain)
        keys = set(assumed(variable.name, variable.assumptions0))
        if sort == Sort.INTEGER:
            keys.discard("integer")
        if isinstance(over, inert.Integers | inert.Between):
            low = over.args[0]
            keys -= {key for key in ("positive", "nonnegative") if getattr(low, f"is_{key}")}
            if isinstance(over, inert.Between) and over.brackets[0] == "(" and low.is_nonnegative:
                keys.discard("positive")
        if keys:
            raise SympyError(
                f"the bound {variable} is {min(keys)}, which its range {over} does not say:"
                " use a plain symbol, and put the condition in the range"
            )
        readers = zip((read, Reader.value), bodies, strict=False)
        start = over.args[0] if isinstance(over, inert.Integers) else None
        functions = (
            self.function(variable, sort, partial(_at, how, body), start) for how, body in readers
        )
        return make(expr.op, domain, *functions)

    def members(self, expr: Any) -> Term:
        if isinstance(expr, inert.IndexedSet) and isinstance(expr.args[0], inert.ClassSymbol):
            return self.applied(expr, Sort.SET, Sort.INTEGER)
        if not isinstance(expr, inert.ClassSymbol):
            raise SympyError(f"{expr} is not a class: make one with Class(name)")
        return self.names.use(expr, Symbol(expr.name, Sort.SET))()

    def finite(self, expr: Any) -> Term:
        domain = self.domain(expr)
        if type(expr) is inert.ClassSymbol or domain.op in ENDLESS:
            raise SympyError(f"{expr} may be infinite: use a range, or Class(name, finite=True)")
        return domain

    def domain(self, expr: Any) -> Term:
        if expr == sp.S.Reals or expr == sp.S.Integers:
            return REALS if expr == sp.S.Reals else INTEGERS
        if expr in self.bound and self.bound[expr].sort == Sort.SET:
            return self.bound[expr]()
        if isinstance(expr, inert.SetSymbol):
            return self.names.use(expr, Symbol(expr.name, Sort.SET))()
        if isinstance(expr, inert.IndexedSet):
            return self.applied(expr, Sort.SET, Sort.INTEGER)
        read = (_readers(Sort.SET) | _readers(Sort.FAMILY)).get(type(expr), Reader.members)
        return read(self, expr)


def _at(read: Callable[[Reader, Any], Term], body: Any, inner: Reader) -> Term:
    return read(inner, body)


def _decimal(expr: Any) -> Term:
    """A Float is the decimal that it prints as, unless rounding has made it another number."""
    if expr and abs(sp.log(abs(expr))) > _MOST_DIGITS * math.log(10):
        raise SympyError(f"a float has over {_MOST_DIGITS} digits: compare logarithms instead")
    if sp.Float(str(expr), precision=expr._prec) != expr:
        raise SympyError(
            f"the float {float(expr)!r} has been rounded: write it exactly, as in Rational(1, 3)"
        )
    return number(Fraction(str(expr)))


def _unsupported(expr: Any) -> SympyError:
    fix = "rewrite it with the functions of the notation, or as an undefined Function"
    if type(expr).__module__.startswith("sympy.stats"):
        fix = "use real variables, with Probability, Expectation, Variance, Covariance or Moment"
    elif isinstance(expr, sp.Order):
        fix = (
            "add it to one side of a relation, as in Eq(a, c + O(b, (x, 0))) or a <= O(b, (n, oo))"
        )
    elif expr in (sp.oo, -sp.oo):
        fix = (
            "every value must be a finite real number; oo stands only in Lt(t, oo, evaluate=False),"
            " at the end of a range, and as the value of a Limit or an infinite Sum"
        )
    elif expr in (sp.zoo, sp.nan, sp.I):
        fix = "every value must be a finite real number"
    return SympyError(f"{expr} ({type(expr).__name__}) is not supported: {fix}")


def from_sympy(expr: Any) -> Term:
    """The term or condition that `expr` stands for. Of its symbols' assumptions, only `integer`
    is part of a term: `statement_from_sympy` keeps them all."""
    refuse_evaluated(expr, "the expression")
    expr = as_sympy(expr)
    if not isinstance(expr, sp.Expr):
        return Reader().whole(expr)
    term = Reader().value(expr)
    if _OUTCOME in term.symbols:
        raise SympyError(f"{expr} is random: put it in a relation, or inside P, E or Var")
    return term
