"""Terms to sympy."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, ClassVar, NoReturn

import sympy as sp

from theorems.symbolic import inert
from theorems.symbolic.domains import build, is_nonnegative, least_values, runs_forward
from theorems.symbolic.entry_symbols import Bound, Name
from theorems.symbolic.errors import SympyError
from theorems.terms.dependence import random_witnesses
from theorems.terms.operators import operators
from theorems.terms.statement import Class, Statement
from theorems.terms.term import (
    Sort,
    Symbol,
    Term,
    element_sort,
    is_evaluation,
)

# Bound variables are numbered by depth, so that a term always gives an equal expression.
_FIRST_DUMMY = 1_000_000


def head(name: str) -> Any:
    """One of our nodes, or else sympy's own. `theory:name` is in that theory's `symbolic.py`."""
    theory, _, name = name.rpartition(":")
    if theory:
        return getattr(import_module(f"theorems.theories.{theory}.symbolic"), name)
    return getattr(inert if hasattr(inert, name) else sp, name)


@dataclass(frozen=True)
class Writer:
    """`bound` has a Dummy for each variable in scope, and the number of each outcome."""

    finite: frozenset[str] = frozenset()
    taken: frozenset[str] = frozenset()
    least: dict[str, int] = field(default_factory=dict)
    bound: tuple[Any, ...] = ()
    outcomes: tuple[int, ...] = ()
    pinned: bool = False  # whether sympy could move a Piecewise out of this place
    sets: frozenset[str] = frozenset()  # the names declared by `set`
    outermost: bool = True  # whether only quantifiers stand around the condition being written
    by_name: bool = False  # whether it is for a person: `subs` takes names, and Dummies print bare

    @classmethod
    def of(cls, statement: Statement) -> Writer:
        lines = statement.declarations
        return cls(
            frozenset(d.symbol.name for d in lines if isinstance(d, Class) and d.finite),
            frozenset(symbol.name for symbol in statement.symbols),
            least_values(statement.unfolded.hypotheses),
            sets=statement.names_of("set"),
        )

    def whole(self, term: Term) -> Any:
        """As in the notation, a relation with a random name holds at every outcome."""
        if (
            term.op == "forall"
            and term.args[0].op == "outcomes"
            and not any(random_witnesses(term))
        ):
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
        kind = Bound if self.by_name else sp.Dummy
        variable = kind(name, dummy_index=_FIRST_DUMMY + len(self.bound), **{sort: True})
        return replace(self, bound=(*self.bound, variable), taken=self.taken | {name}, pinned=True)

    def name(self, symbol: Symbol) -> Any:
        name, sort, arguments = symbol
        kind = {"integer" if sort == Sort.INTEGER else "real": True}
        if symbol.is_random:
            return inert.RandomSymbol(name, real=True)
        if name in self.sets or sort == Sort.CONDITION:
            return (inert.SetSymbol if sort == Sort.SET else inert.ConditionSymbol)(name)
        if sort == Sort.SET:
            return (inert.FiniteClassSymbol if name in self.finite else inert.ClassSymbol)(name)
        if Sort.VECTOR in arguments:
            return sp.Symbol(name)
        if not arguments:
            return (Name if self.by_name else sp.Symbol)(name, **kind)
        return (sp.IndexedBase if arguments[0] == Sort.INTEGER else sp.Function)(name, **kind)

    def write(self, term: Term) -> Any:
        match term:
            case Term("number", _, value):
                return sp.Rational(value.numerator, value.denominator)
            case Term("bound", _, index) if index < len(self.bound):
                return self.bound[-1 - index]
            case Term("symbol", (index, _), symbol) if symbol.is_random:
                return self.drawn(term, lambda outer: self.name(symbol)[outer.write(index)])
            case Term("symbol", _, symbol) if symbol.is_random:
                return self.drawn(term, lambda _: self.name(symbol))
            case Term("symbol"):
                return self.symbol(term)
        operator = operators().get(term.op)
        if self.outermost and term.op not in ("forall", "implies"):
            return replace(self, outermost=False).write(term)
        return operator.to_sympy(self, term) if operator else self.refuse(term)

    def refuse(self, term: Term) -> NoReturn:
        raise SympyError(f"{term} has no sympy form on its own: convert the term around it")

    def symbol(self, term: Term) -> Any:
        args = self.arguments(term)
        if is_evaluation(term.data):
            return inert.Member(*args)
        name = self.name(term.data)
        if Sort.VECTOR in term.data.arguments:
            return inert.Output(name, *args)
        if isinstance(name, inert.ConditionSymbol):
            return inert.Holds(name, *args)
        if term.data.sort == Sort.SET and args:
            return inert.IndexedSet(name, *args)
        if isinstance(name, sp.IndexedBase):
            return name[tuple(args)]
        return name(*args) if args else name

    # The operators reach sympy through the methods below, so that loading them does not load it.

    head: ClassVar[Any] = staticmethod(head)
    error = SympyError

    def arguments(self, term: Term) -> list[Any]:
        inner = replace(self, outermost=False) if self.outermost else self
        return [inner.write(arg) for arg in term.args]

    def evaluated(self, name: str, *args: Any) -> Any:
        return build(head(name), *args)

    def held(self, name: str, *args: Any) -> Any:
        return head(name)(*args, evaluate=all(arg.is_Rational for arg in args))

    def is_nonnegative(self, expr: Any) -> bool:
        return is_nonnegative(expr, self.least)

    def runs_forward(self, low: Any, high: Any) -> bool:
        return runs_forward(low, high, self.least)

    def choice(self, condition: Term, yes: Term, no: Term) -> Any:
        test = replace(self, pinned=True).write(condition)
        choice = inert.If(test, self.write(yes), self.write(no))
        return choice.ordinary() if isinstance(choice, inert.If) and not self.pinned else choice

    def averaged(self, function: Term) -> Any:
        return replace(self.under_outcome(), pinned=True).write(function.args[0])

    def drawn(self, term: Term, write: Callable[[Writer], Any]) -> Any:
        """`write` at the outcome of `term`, which is its last argument."""
        outcome = term.args[-1]
        if outcome.op == "bound" and outcome.data < len(self.bound):
            place = self.bound[-1 - outcome.data]
            if place not in self.outcomes:
                raise SympyError(f"{term} mixes the outcomes of two averages: print it as text")
            kept = self.outcomes.index(place) + 1
        else:
            kept = 0
        value = write(replace(self, outcomes=self.outcomes[:kept]))
        for _ in self.outcomes[kept:]:
            value = inert.Outer(value)
        return value

    def opened(self, domain: Term, function: Term) -> tuple[Any, Any, Any]:
        """The variable, the set and the body of a binder."""
        inner = self.under(domain, function)
        body = inner.write(function.args[0])
        return inner.bound[-1], replace(self, pinned=True).write(domain), body


def to_sympy(term: Term, statement: Statement | None = None) -> Any:
    """`term` in sympy, with the definitions of `statement` unfolded.

    The two agree, in value and in being defined, wherever the hypotheses of `statement` hold.
    """
    if statement is None:
        return Writer(taken=frozenset(symbol.name for symbol in term.symbols)).whole(term)
    return Writer.of(statement).whole(statement.unfold(term))
