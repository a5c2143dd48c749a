"""A concrete class is its set of parameters, with the function that gives each member's values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from theorems.terms.binding import apply, bind, replace, substitute
from theorems.terms.term import REALS, Sort, Symbol, Term, evaluation, make, member_values, number

# A bound variable, its name and its domain.
Binder = tuple[Symbol, str, Term]
_MEMBER = Symbol("#member")


class Members(NamedTuple):
    """`values` is (f, z) -> f(z), with a lambda for each point that a member takes."""

    domain: Term
    values: Term

    @property
    def arity(self) -> int:
        return len([*_lambdas(self.values)]) - 1

    @property
    def of_one_point(self) -> Term:
        """`values`, where several points are the entries of one."""
        if self.arity == 1:
            return self.values
        z = Symbol("#point")
        points = (make("entry", z(), k + 1) for k in range(self.arity))
        return bind(_MEMBER, bind(z, apply(self.values, _MEMBER(), *points), "z"), self.values.hint)

    def as_values(self, name: str) -> tuple[tuple[str, Term], ...]:
        """For a result about any class `name`, which holds whatever applying a member means."""
        ways = {self.arity: self.values, 1: self.of_one_point}
        return (name, self.domain), *((evaluation(k).name, way) for k, way in ways.items())

    @property
    def is_named(self) -> bool:
        """Whether the domain says all: it is part of a declared class, and these are its values."""
        body, whole = [*_lambdas(self.values)][-1].args[0], enclosing(self.domain)
        if self.values == member_values(self.arity):
            return True
        if whole.op != "symbol" or body.op != "symbol" or len(body.args) < 2:
            return False
        own = named(whole.data, len(body.args) - 1)
        return self.values in (own.values, own.of_one_point)


def enclosing(domain: Term) -> Term:
    """The set that a trace, or a set given by a condition, is taken from."""
    return enclosing(domain.args[0]) if domain.op in ("trace", "filter") else domain


def _lambdas(function: Term) -> Iterator[Term]:
    while function.op == "lambda":
        yield function
        function = function.args[0]


def evaluation_of(name: Symbol, arity: int) -> Symbol:
    """What applies a member of the concrete class of this name."""
    return Symbol(f"@{name.name}", Sort.REAL, (Sort.REAL,) * (arity + 1))


def named(name: Symbol, arity: int) -> Members:
    """A concrete class by its name, which the statement unfolds."""
    variables = [Symbol(f"#{k}") for k in range(arity + 1)]
    values = evaluation_of(name, arity)(*(variable() for variable in variables))
    for variable in reversed(variables):
        values = bind(variable, values, "f" if variable == variables[0] else "z")
    return Members(name(), values)


def coded(parameters: Sequence[Binder], member: Term) -> Members:
    """`{member for parameters}`. Several parameters are the entries of one real."""
    if not parameters[1:]:
        ((symbol, name, domain),) = parameters
        return Members(domain, bind(symbol, member, name))
    entries: dict[Symbol, Term] = {}
    inside = []
    for place, (symbol, name, domain) in enumerate(parameters, 1):
        entry = Term("entry", (_MEMBER(), number(place)), None, name)
        entry = make("floor", entry) if symbol.sort == Sort.INTEGER else entry
        inside.append(Term("in", (entry, substitute(domain, entries)), None, name))
        entries[symbol] = entry
    domain = make("filter", REALS, bind(_MEMBER, Term("and", tuple(inside)), "f"))
    return Members(domain, bind(_MEMBER, substitute(member, entries), "f"))


def written(members: Members) -> tuple[list[tuple[Term, Term]], Term]:
    """The inverse of `coded`: each parameter's set and lambda, and the member under all those."""
    domain, values = members
    parts = apply(domain.args[1], _MEMBER()).args if domain.op == "filter" else ()
    if parts and all(part.op == "in" and part.hint for part in parts):
        variables = {part.args[0]: Symbol(f"#parameter{k}")() for k, part in enumerate(parts)}
        whole = replace(apply(values, _MEMBER()), variables)
        for part in reversed(parts):
            function = bind(variables[part.args[0]].data, whole, part.hint)
            whole = make("image", replace(part.args[1], variables), function)
        if _MEMBER not in whole.symbols:
            found = []
            for _ in parts:
                found.append((whole.args[0], whole.args[1]))
                whole = whole.args[1].args[0]
            return found, whole
    return [(domain, values)], values.args[0]
