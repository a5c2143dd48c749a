"""A term as a form, on each of the cells into which its comparisons cut the variables' values."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import TypeVar

from flint import fmpq

from theorems import numbers
from theorems.evaluation.lookup import exactly
from theorems.evaluation.shapes import Scope
from theorems.numbers import ONE, ZERO, Undecided
from theorems.terms.term import Term
from theorems.theories.probability.infinite import Factor, Interval, Part
from theorems.theories.probability.monomials import (
    UNIT,
    Cell,
    Form,
    Read,
    Straddles,
    collected,
    constant,
    exponential,
    joined,
    minus,
    number_of,
    sign_of,
)

T = TypeVar("T")


class Forms:
    """A subclass gives the first five methods."""

    def spend(self, work: int) -> None:
        raise NotImplementedError

    def decided(self, condition: Term, scope: Scope) -> bool:
        raise NotImplementedError

    def elements(self, domain: Term, scope: Scope) -> Iterable[fmpq]:
        raise NotImplementedError

    def varies(self, term: Term, scope: Scope) -> bool:
        raise NotImplementedError

    def leaf(self, term: Term, scope: Scope) -> Form:
        """Of a term that does not vary, or is made by no function that forms have."""
        raise NotImplementedError

    def variable(self, read: Read) -> Form:
        low, high = read.interval
        x: Form = {frozenset({(read, Factor(ONE))}): ONE} if low != high else constant(low)
        return minus(x if read.part.sign > 0 else minus({}, x), constant(fmpq(read.part.shift)))

    def cells(self, cell: Cell, function: Callable[[], T]) -> Iterator[T]:
        """The values of `function`, each while `cell` is a cell on which it has one form."""
        pending: list[tuple[dict[Read, Part], dict[Read, Interval]]] = [({}, {})]
        while pending:
            cell.parts, cell.bounds = pending.pop()
            try:
                value = function()
            except Straddles as found:
                if found.read.cell is not cell:
                    raise
                pending += [
                    ({**cell.parts, found.read: part}, {**cell.bounds, found.read: interval})
                    for part, interval in self._pieces(found.read, found.threshold)
                ]
            else:
                yield value

    def _pieces(self, read: Read, cut: fmpq | None) -> list[tuple[Part, Interval]]:
        if cut is None:
            return [(part, part.support) for part in read.law.parts()]
        low, high = read.interval
        below: list[Interval] = [(low, cut)]
        if read.law.is_discrete:
            self.spend(int(cut.floor() - low.floor()))
            below = [(fmpq(k + 1),) * 2 for k in range(int(low.floor()), int(cut.floor()))]
        return [(read.part, interval) for interval in (*below, (cut, high))]

    def times(self, left: Form, right: Form) -> Form:
        self.spend(4 * len(left) * len(right))
        pairs = ((a, b) for a in left.items() for b in right.items())
        return collected((joined(m, n), numbers.multiply(c, d)) for (m, c), (n, d) in pairs)

    def raised(self, form: Form, k: fmpq) -> Form:
        if len(form) == 1 and UNIT not in form:
            ((monomial, c),) = form.items()
            self.spend(int(abs(k)) >> 4)
            return {joined(UNIT, monomial, k): numbers.power(c, k)}
        if len(form) > 1 and k.q == 1 and k >= 0:
            return reduce(lambda f, _: self.times(f, form), range(int(k)), constant(ONE))
        return constant(numbers.power(number_of(form), k))

    def form(self, term: Term, scope: Scope) -> Form:
        self.spend(1)
        op, args = term.op, term.args
        if op == "if":
            return self.form(args[1] if self.decided(args[0], scope) else args[2], scope)
        if not self.varies(term, scope) or op not in {"add", "mul", "sum", "prod", *_FUNCTIONS}:
            return self.leaf(term, scope)
        if op in ("sum", "prod"):
            body, indices = args[1].args[0], self.elements(args[0], scope)
            parts = [self.form(body, (i, *scope)) for i in indices]
        else:
            parts = [self.form(arg, scope) for arg in args]
        if op in ("add", "sum"):
            return collected(item for part in parts for item in part.items())
        if op in ("mul", "prod"):
            return reduce(self.times, parts, constant(ONE))
        return _FUNCTIONS[op](self, *parts)

    def power(self, base: Form, exponent: Form) -> Form:
        if exponent.keys() <= {UNIT}:
            return self.raised(base, exactly(number_of(exponent)))
        if (value := exactly(number_of(base))) <= 0:
            raise Undecided("a term has no closed form")
        return exponential(value, ZERO, exponent)


_FUNCTIONS: dict[str, Callable[..., Form]] = {
    "neg": lambda _, a: minus({}, a),
    "div": lambda forms, a, b: forms.times(a, forms.raised(b, -ONE)),
    "pow": Forms.power,
    "sqrt": lambda forms, a: forms.raised(a, fmpq(1, 2)),
    "exp": lambda _, a: exponential(ONE, ONE, a),
    "abs": lambda _, a: a if sign_of(a) >= 0 else minus({}, a),
    "max": lambda _, a, b: a if sign_of(minus(a, b)) >= 0 else b,
    "min": lambda _, a, b: b if sign_of(minus(a, b)) >= 0 else a,
}
