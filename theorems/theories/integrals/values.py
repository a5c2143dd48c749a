"""An integral's value in a world: in closed form if it has one, or else by quadrature."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce

from flint import fmpq

from theorems import numbers
from theorems.evaluation import sets
from theorems.evaluation.exact import Evaluator
from theorems.evaluation.lookup import exactly
from theorems.evaluation.shapes import Scope, is_bound, is_read, values_read
from theorems.evaluation.truth import ACCEPTED
from theorems.numbers import ONE, ZERO, Real, Undecided, Undefined
from theorems.terms.term import RELATIONS, Term, is_infinite
from theorems.theories.integrals import quadrature
from theorems.theories.integrals.ends import ends_of
from theorems.theories.laws.families import density_everywhere
from theorems.theories.laws.named import flat
from theorems.theories.laws.values import require_valid
from theorems.theories.probability.cells import Forms
from theorems.theories.probability.infinite import Density, Factor, Infinite
from theorems.theories.probability.monomials import (
    Cell,
    Form,
    Read,
    collected,
    constant,
    exponential,
    minus,
    sign_of,
)

_FAR = fmpq(2**12)  # beyond this, an integrand without a closed form is only bounded
_BOUNDS = {"sin": 1, "cos": 1, "tanh": 1, "erf": 1, "atan": 2}


@dataclass(frozen=True, eq=False)
class _Length:
    """The measure on an interval."""

    low: fmpq | None
    high: fmpq | None
    is_discrete = False

    def parts(self) -> list[Density]:
        return flat(self.low, self.high)


class _Integrand(Forms):
    """Its variable is the cell in a scope."""

    def __init__(self, evaluator: Evaluator, low: fmpq | None, high: fmpq | None):
        self.evaluator, self.x = evaluator, Read(Cell(), ("x", None), _Length(low, high))

    def spend(self, work: int) -> None:
        self.evaluator.spend(work)

    def elements(self, domain: Term, scope: Scope) -> Iterable[fmpq]:
        if self.varies(domain, scope):
            raise Undecided("an integral has no closed form")
        return sets.elements(self.evaluator, domain, scope)

    def varies(self, term: Term, scope: Scope) -> bool:
        return any(value is self.x.cell for value in values_read(term, scope))

    def decided(self, condition: Term, scope: Scope) -> bool:
        match condition:
            case _ if not self.varies(condition, scope):
                return self.evaluator.decided(condition, scope)
            case Term("not", (inner,)):
                return not self.decided(inner, scope)
            case Term("and" | "or" as op, parts):
                with suppress(Undefined):  # the other parts may decide
                    return (all if op == "and" else any)(self.decided(p, scope) for p in parts)
            case Term(op, (left, right)) if op in RELATIONS:
                gap = minus(self.form(left, scope), self.form(right, scope))
                return sign_of(gap) in ACCEPTED[op]
        raise Undecided("an integral has no closed form")

    def leaf(self, term: Term, scope: Scope) -> Form:
        match term:
            case _ if not self.varies(term, scope):
                return constant(self.evaluator.real(term, scope))
            case Term("bound"):
                return self.variable(self.x)
            case Term("indicator", (condition,)):
                return constant(ONE if self.decided(condition, scope) else ZERO)
            case Term("density", (law, _)) if not self.varies(law, scope):
                require_valid(self.evaluator, law, scope)
                return self.form(density_everywhere(term), scope)
            case Term("P" | "E" as op, (Term(_, (body,)),)) if not self.evaluator.world.laws:
                value = Term("indicator", (body,)) if op == "P" else body
                forms = list(
                    self.evaluator.space.enumerate(lambda w: self.form(value, (w, *scope)))
                )
                mass = sum((weight for weight, _ in forms), ZERO)
                return collected((m, c * w / mass) for w, form in forms for m, c in form.items())
            case Term("P", (Term(_, (Term("le" | "lt" | "ge" | "gt" as op, sides),)),)):
                drawn, level = sides if is_bound(sides[1], 1) else sides[::-1]
                if is_bound(level, 1) and not self.varies(drawn, (None, *scope)):
                    above = self.chance_above(
                        drawn, (None, *scope), self.form(level, (None, *scope))
                    )
                    is_upper = (op in ("ge", "gt")) == (drawn is sides[0])
                    return above if is_upper else minus(constant(ONE), above)
        raise Undecided("an integral has no closed form")

    def chance_above(self, drawn: Term, scope: Scope, x: Form) -> Form:
        """For a flat or exponential density above 0, and for the extremes of such a sample."""
        if drawn.op in ("sup", "inf") and (indices := [*self.elements(drawn.args[0], scope)]):
            read = drawn.args[1].args[0]
            if is_read(read) and read.args[1:] and is_bound(read.args[0], 0):
                each = [self.chance_above(read, (i, *scope), x) for i in indices]
                if drawn.op == "inf":
                    return reduce(self.times, each)
                below = reduce(self.times, (minus(constant(ONE), chance) for chance in each))
                return minus(constant(ONE), below)
        is_plain = is_read(drawn) and drawn.data.name in self.evaluator.world.laws
        if (
            not is_plain
            or scope[drawn.args[-1].data] is not None
            or any(i.op not in ("bound", "number") for i in drawn.args)
        ):
            raise Undecided("an integral has no closed form")
        self.evaluator.space.locate(drawn.data.name, self.evaluator._index(drawn, scope))
        part, *others = self.evaluator.world.laws[drawn.data.name].parts()
        if others or not isinstance(part, Density) or part.sign < 0:
            raise Undecided("an integral has no closed form")
        low, high = part.support
        if sign_of(minus(x, constant(low))) < 0:
            return constant(ONE)
        if high is None:
            return exponential(ONE, part.factor.rate, x)
        left = minus(constant(high), x)
        return self.times(constant(part.weight), left) if sign_of(left) > 0 else {}

    def total(self, form: Form) -> Real:
        """Over the present cell."""
        found: Real = ZERO
        is_infinite = False
        for monomial, c in form.items():
            self.spend(16)
            try:
                moment = self.x.part.moment(dict(monomial).get(self.x, Factor()), *self.x.interval)
            except Infinite:
                is_infinite |= bool(numbers.sign(c))
            else:
                found += numbers.multiply(c, moment)
        if is_infinite:
            raise Undefined("its integrand is not integrable")
        return found

    def majorant(self, term: Term, scope: Scope) -> Form:
        """A form that is at least the term's size."""
        with suppress(Undecided):
            return {
                monomial: numbers.maximum(c, -c) for monomial, c in self.form(term, scope).items()
            }
        if term.op == "div":
            bottom = self.form(term.args[1], scope)
            if bottom and all(c > 0 for c in bottom.values()):
                largest = max(bottom, key=lambda m: dict(m).get(self.x, Factor())[::-1])
                inverse = self.raised({largest: bottom[largest]}, -ONE)
                return self.times(self.majorant(term.args[0], scope), inverse)
        if term.op in ("add", "neg", "mul", *_BOUNDS):
            parts = [self.majorant(arg, scope) for arg in term.args]
            if term.op in _BOUNDS:
                return constant(fmpq(_BOUNDS[term.op]))
            if term.op == "mul":
                return reduce(self.times, parts)
            return collected(item for part in parts for item in part.items())
        raise Undecided("an integral's tail has no bound")


def _in_closed_form(
    evaluator: Evaluator, body: Term, scope: Scope, low: fmpq | None, high: fmpq | None
) -> Real:
    integrand = _Integrand(evaluator, low, high)
    total: Real = ZERO
    x, cuts = integrand.x, set()
    for part in integrand.cells(x.cell, lambda: integrand.total(_on(integrand, body, scope))):
        total += part
        cuts |= {x.part.sign * end for end in x.interval if end is not None}
    try:
        for point in cuts - {low, high}:
            evaluator.real(body, (point, *scope))
    except Undefined:
        raise Undecided("an integrand has no value at one point") from None
    return total


def _on(integrand: _Integrand, body: Term, scope: Scope) -> Form:
    integrand.variable(integrand.x)  # which cuts at 0, even if the body has no x
    return integrand.form(body, (integrand.x.cell, *scope))


def _tail(evaluator: Evaluator, body: Term, scope: Scope, *ends: fmpq | None) -> Real:
    integrand = _Integrand(evaluator, *ends)
    x = integrand.x
    try:
        sizes = integrand.cells(
            x.cell, lambda: integrand.total(integrand.majorant(body, (x.cell, *scope)))
        )
        (size,) = sizes
    except (Undefined, ValueError):
        raise Undecided("an integral's tail has no bound") from None
    return numbers.ball(size).union(-numbers.ball(size))


def integral(evaluator: Evaluator, term: Term, scope: Scope) -> Real:
    body, sign = term.args[1].args[0], 1
    low, high = (
        None if is_infinite(e) else evaluator.real(e, scope) for e in ends_of(term.args[0])
    )
    if low is not None and high is not None:
        if not (sign := numbers.compare(high, low)):
            return ZERO
        low, high = (low, high)[::sign]
    try:
        rational_ends = (None if end is None else exactly(end) for end in (low, high))
        return sign * _in_closed_form(evaluator, body, scope, *rational_ends)
    except Undefined as error:
        raise Undefined(f"{evaluator.text(term)} has no value: {error}") from None
    except Undecided:
        below = _tail(evaluator, body, scope, None, -_FAR) if low is None else ZERO
        above = _tail(evaluator, body, scope, _FAR, None) if high is None else ZERO
    ends = -_FAR if low is None else low, _FAR if high is None else high
    return sign * (below + quadrature.integral(evaluator, body, scope, *ends) + above)
