"""Terms to sympy with their definitions kept, and with a note of how each part was written."""

from __future__ import annotations

import operator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy as sp

from theorems.symbolic import definitions, inert
from theorems.symbolic.writing import Writer
from theorems.terms.statement import Define
from theorems.terms.term import INTEGERS, REALS, SPACE, Sort, Symbol, Term

OPERATIONS: dict[str, Any] = {
    "add": operator.add,
    "mul": operator.mul,
    "div": operator.truediv,
    "pow": operator.pow,
    "neg": operator.neg,
    "and": operator.and_,
    "or": operator.or_,
}
# Division, negation and roots reach sympy as products and powers with these.
_HALF = Fraction(1, 2)
_DERIVED = (-1, _HALF)


@dataclass(frozen=True)
class Speller(Writer):
    """sympy reorders sums and products. `spellings` has the author's operation and operands."""

    vectors: frozenset[str] = frozenset()
    defined: dict[Symbol, Any] = field(default_factory=dict)
    spellings: dict[Any, tuple[str, list[Any]]] = field(default_factory=dict)
    written: dict[Any, Any] = field(default_factory=dict)

    def define(self, line: Define) -> tuple[Any, Any]:
        """The name, and its value or `Lambda`."""
        inner: Writer = self
        body, parameters = line.value, list[Any]()
        for sort in line.symbol.arguments:
            if sort == Sort.OUTCOME:
                inner = inner.under_outcome()
            else:
                # A parameter may hide any name that its body does not use.
                inside = (self.defined[s].free_symbols for s in body.symbols if s in self.defined)
                names = {s.name for s in body.symbols.union(*inside, parameters)}
                domain = {Sort.INTEGER: INTEGERS, Sort.ELEMENT: SPACE}.get(sort, REALS)
                inner = replace(inner, taken=frozenset(names)).under(domain, body)
                inner = replace(inner, taken=inner.taken | self.taken)
                parameters.append(inner.bound[-1])
            body = body.args[0]
        value = inner.write(body)
        function = sp.Lambda(tuple(parameters), value) if parameters else value
        self.defined[line.symbol] = named = definitions.Define(line.symbol.name, function)
        return named, function

    def under(self, domain: Term, function: Term) -> Writer:
        """A bound name that is declared a vector would range over vectors."""
        avoided = self.taken if domain == SPACE else self.taken | self.vectors
        inner = Writer.under(replace(self, taken=avoided), domain, function)
        return replace(inner, taken=self.taken | {inner.bound[-1].name})

    def held(self, name: str, *args: Any) -> Any:
        """Let sympy round an integer and drop the sign in `Abs`, which spares an evaluate=False."""
        if name in ("floor", "ceiling"):
            named = (d for symbol, d in self.defined.items() if symbol.sort == Sort.INTEGER)
            if args[0].xreplace({d: sp.Dummy(integer=True) for d in named}).is_integer:
                return args[0]
        if name == "Abs" and (size := sp.Abs(*args)).func is sp.Abs and size.args[0] == -args[0]:
            self.spellings.setdefault(size, ("Abs", list(args)))
            return size
        return super().held(name, *args)

    def write(self, term: Term) -> Any:
        key = term, self.bound, self.outcomes, self.taken
        if key not in self.written:
            self.written[key] = self._noted(term, self._value(term))
        return self.written[key]

    def _value(self, term: Term) -> Any:
        if term.op != "symbol" or term.data not in self.defined:
            return super().write(term)
        named, count = self.defined[term.data], len(term.args) - term.data.is_random

        def applied(writer: Writer) -> Any:
            return named(*map(writer.write, term.args[:count])) if count else named

        return self.drawn(term, applied) if term.data.is_random else applied(self)

    def _noted(self, term: Term, value: Any) -> Any:
        if term.op == "pow" and term.args[1].data == _HALF and not value.is_Atom:
            if sp.sqrt(base := self.write(term.args[0])) == value != base:
                self.spellings.setdefault(value, ("sqrt", [base]))
        elif term.op in OPERATIONS and term.args and not (value.is_Atom or _is_derived(term)):
            operands, apply = self.arguments(term), OPERATIONS[term.op]
            try:
                again = apply(*operands) if term.op == "neg" else reduce(apply, operands)
            except (TypeError, ValueError, ZeroDivisionError):
                return value
            if again == value and value not in operands and not isinstance(value, inert.Node):
                self.spellings.setdefault(value, (term.op, operands))
        return value


def _is_derived(term: Term) -> bool:
    parts = term.args if term.op in ("mul", "pow") else ()
    parts += tuple(part.args[1] for part in parts if part.op == "pow" and term.op == "mul")
    return any(part.op == "number" and part.data in _DERIVED and not part.hint for part in parts)
