"""Terms with names of their own, which become `define` lines."""

# mypy: disable-error-code="misc"
from __future__ import annotations

from typing import TYPE_CHECKING, Any

import sympy as sp

from theorems.symbolic import inert
from theorems.symbolic.errors import SympyError, as_sympy
from theorems.terms.binding import apply, bind
from theorems.terms.functions import is_integer
from theorems.terms.term import Sort, Symbol, Term

if TYPE_CHECKING:
    from theorems.symbolic.reading import Reader


class Defined(inert.Value):
    """A name, its value under a `Mapping` for each parameter, and the arguments so far."""

    @property
    def name(self) -> str:
        return str(self.args[0].name)

    @property
    def parameters(self) -> list[Any]:
        return _opened(self.args[1])[0]

    @property
    def free_symbols(self) -> set[Any]:
        return set().union(*[arg.free_symbols for arg in self.args[1:]])

    def __call__(self, *args: Any) -> Any:
        if self.args[2:] or len(args) != len(self.parameters):
            raise SympyError(f"{self.name} takes {len(self.parameters)} argument(s)")
        return Defined(*self.args, *args)

    def fill(self, template: str, printer: Any) -> str:
        name, *args = map(printer._print, (self.args[0], *self.args[2:]))
        return template.format(name, ", ".join(args)) if args else str(name)

    plain, typeset = "{0}({1})", r"{0}\left({1}\right)"

    def unfolded(self) -> Any:
        value = self.args[1]
        for argument in self.args[2:]:
            value = value.args[2]._subs(value.args[0], argument)
        return value

    def doit(self, **hints: Any) -> Any:
        return self.unfolded().doit(**hints)

    def _eval_derivative(self, symbol: Any) -> Any:
        return self.unfolded().diff(symbol)

    def _eval_subs(self, old: Any, new: Any) -> Any:
        """The name stands only for the value that it was given."""
        if self.args[1]._subs(old, new) != self.args[1]:
            return self.unfolded()._subs(old, new)
        return Defined(*self.args[:2], *(arg._subs(old, new) for arg in self.args[2:]))


def Define(name: str, value: Any) -> Any:
    """A name for a term, or for a function that is given as a `Lambda`. It prints as the name."""
    value = as_sympy(value)
    parameters, body = (
        (value.variables, value.expr) if isinstance(value, sp.Lambda) else ((), value)
    )
    if not isinstance(body, sp.Expr):
        raise SympyError(f"{name} would be no number: keep a condition in a Python variable")
    for parameter in reversed(parameters):
        body = inert.Mapping(parameter, sp.S.Reals, body)
    return Defined(sp.Symbol(name), body)


def _opened(value: Any) -> tuple[list[Any], Any]:
    parameters: list[Any] = []
    while isinstance(value, inert.Mapping):
        parameters, value = [*parameters, value.args[0]], value.args[2]
    return parameters, value


def _function(reader: Reader, value: Any) -> tuple[Term, Sort, list[Sort]]:
    """With a lambda for each parameter; the sort of its values; and those of the parameters."""
    parameters, body = _opened(value)
    for parameter in parameters:
        sort = Sort.INTEGER if parameter.is_integer else Sort.REAL
        reader = reader.under(parameter, Sort.ELEMENT if parameter.name in reader.vectors else sort)
    term = reader.value(body)
    sort, variables = (
        Sort.INTEGER if is_integer(term) else Sort.REAL,
        [*map(reader.bound.get, parameters)],
    )
    for parameter, variable in zip(parameters[::-1], variables[::-1], strict=True):
        assert variable
        term = bind(variable, term, parameter.name)
    return term, sort, [variable.sort for variable in variables if variable]


def declare(reader: Reader, expr: Any) -> Symbol:
    """The symbol of its `define` line, which takes the outcome last if it is random."""
    source = expr.args[:2]
    if expr.name in reader.names.known:
        return reader.names.use(source, reader.names.known[expr.name][1])
    outside = reader.outside()
    (value, sort, sorts), outcome = _function(outside, expr.args[1]), outside.outcomes[-1]
    if outcome in value.symbols:
        value, sorts = _with_outcome(value, outcome, len(sorts)), [*sorts, Sort.OUTCOME]
    symbol = reader.names.use(source, Symbol(expr.name, sort, tuple(sorts)))
    reader.define(symbol, value)
    return symbol


def _with_outcome(value: Term, outcome: Symbol, count: int) -> Term:
    if not count:
        return bind(outcome, value, "ω")
    return value.with_args((_with_outcome(value.args[0], outcome, count - 1),))


def read(reader: Reader, expr: Any) -> Term:
    parameters, given = expr.parameters, expr.args[2:]
    if len(given) != len(parameters):
        raise SympyError(f"{expr} is a function: apply it, as in {expr}({str(parameters)[1:-1]})")
    pairs = zip(parameters, given, strict=True)
    args = [reader.integer(a, expr) if p.is_integer else reader.value(a) for p, a in pairs]
    if not expr.args[1].free_symbols.isdisjoint(reader.bound):  # A name would not vary with them.
        return apply(_function(reader, expr.args[1])[0], *args)
    symbol = declare(reader, expr)
    return symbol(*args, *[reader.outcomes[-1]()] * symbol.is_random)
