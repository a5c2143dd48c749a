"""Exact equalities between irrational numbers, such as log(4) == 2*log(2).

Balls can never show two numbers equal. Here a number is written as a polynomial in powers of
primes, exponentials, logarithms and opaque values, using only identities. Equal polynomials mean
equal numbers; different ones mean nothing.
"""

from __future__ import annotations

from collections import defaultdict
from functools import reduce
from typing import TYPE_CHECKING, Any

from flint import fmpq

from theorems import numbers
from theorems.evaluation.shapes import Scope, loose
from theorems.numbers import ONE, ZERO, Real, Undecided
from theorems.terms.term import Term

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

# ("prime", p), ("exp", monomial), ("log", polynomial), ("inverse", polynomial) or ("value", key).
# Only the first two, which are positive, take powers that are not integers.
Atom = tuple[str, Any]
Monomial = frozenset[tuple[Atom, fmpq]]
Polynomial = dict[Monomial, fmpq]
_UNIT: Monomial = frozenset()
_LARGEST_POWER = 64
_FACTORED_BITS = 64


def equal(evaluator: Evaluator, left: Term, right: Term, scope: Scope) -> bool:
    """True only if the two terms, which must have values, have the same one."""
    forms = _Forms(evaluator)
    return forms.of(left, scope) == forms.of(right, scope)


def simplest(evaluator: Evaluator, term: Term, scope: Scope) -> Real:
    """The value of `term`, as a rational if the identities show it to be one."""
    value = _rational(_Forms(evaluator).of(term, scope))
    return evaluator.real(term, scope) if value is None else value


def _constant(value: fmpq) -> Polynomial:
    return {_UNIT: value} if value != 0 else {}


def _rational(form: Polynomial) -> fmpq | None:
    return form.get(_UNIT, ZERO) if form.keys() <= {_UNIT} else None


def _atom(kind: str, content: Any, power: fmpq = ONE) -> Polynomial:
    return {frozenset({((kind, content), power)}): ONE}


def _sum(forms: list[Polynomial]) -> Polynomial:
    total: Polynomial = defaultdict(fmpq)
    for form in forms:
        for monomial, coefficient in form.items():
            total[monomial] += coefficient
    return {monomial: value for monomial, value in total.items() if value != 0}


def _monomial(coefficient: fmpq, factors: list[tuple[Atom, fmpq]]) -> Polynomial:
    powers: dict[Atom, fmpq] = defaultdict(fmpq)
    for atom, power in factors:
        powers[atom] += power
    for atom, power in powers.items():
        if atom[0] == "prime":
            if abs(power) > 16 * _LARGEST_POWER:
                raise Undecided("a power is too large")
            coefficient *= fmpq(atom[1]) ** int(power.floor())
            powers[atom] = power - power.floor()
    if coefficient.height_bits() > numbers.EXACT_BITS // 16:
        raise Undecided("a coefficient is too large")
    return {frozenset(item for item in powers.items() if item[1] != 0): coefficient}


class _Forms:
    def __init__(self, evaluator: Evaluator):
        self.evaluator = evaluator

    def times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        self.evaluator.spend(8 * len(left) * len(right))
        return _sum([_monomial(a * b, [*m, *n]) for m, a in left.items() for n, b in right.items()])

    def power(self, base: Polynomial, exponent: int) -> Polynomial:
        if exponent < 0 and len(base) == 1:
            ((monomial, coefficient),) = base.items()
            base = _monomial(1 / coefficient, [(atom, -power) for atom, power in monomial])
        elif exponent < 0:
            base = _atom("inverse", frozenset(base.items()))
        return reduce(self.times, [base] * abs(exponent), _constant(ONE))

    def exp(self, form: Polynomial) -> Polynomial:
        factors = []
        for monomial, c in form.items():
            (kind, content), power = next(iter(monomial), (("", None), ZERO))
            inside: Polynomial = (
                dict(content or ()) if kind == "log" and len(monomial) == power == 1 else {}
            )
            prime = _rational(inside)
            if inside and c.q == 1 and abs(c) <= _LARGEST_POWER:
                factors.append(self.power(inside, int(c)))
            elif inside and prime is not None and prime.q == 1:
                factors.append(_monomial(ONE, [(("prime", prime.p), c)]))
            else:
                factors.append(_atom("exp", monomial, c))
        return reduce(self.times, factors, _constant(ONE))

    def log(self, form: Polynomial) -> Polynomial:
        """The logarithm of a positive number."""

        def opaque(inside: Polynomial) -> Polynomial:
            return _atom("log", frozenset(inside.items()))

        if len(form) != 1:
            return opaque(form)
        ((monomial, c),) = form.items()
        if c.height_bits() > _FACTORED_BITS or any(
            a[0] not in ("prime", "exp") for a, _ in monomial
        ):
            return opaque(form)
        self.evaluator.spend(4 * c.height_bits())
        powers: list[tuple[Atom, fmpq]] = [(("prime", p), fmpq(k)) for p, k in c.p.factor()]
        powers += [(("prime", p), fmpq(-k)) for p, k in c.q.factor()]
        return _sum(
            [
                self.times(
                    _constant(power),
                    opaque(_constant(fmpq(content))) if kind == "prime" else {content: ONE},
                )
                for (kind, content), power in [*powers, *monomial]
            ]
        )

    def of(self, term: Term, scope: Scope) -> Polynomial:
        """Roots of one number may have multiplied to a whole power of it, which is expanded."""
        terms = []
        for monomial, coefficient in self._of(term, scope).items():
            factors = [
                self.exp({content: power}) if kind == "exp" else _atom(kind, content, power)
                for (kind, content), power in monomial
            ]
            terms.append(reduce(self.times, factors, _constant(coefficient)))
        return _sum(terms)

    def _of(self, term: Term, scope: Scope) -> Polynomial:
        evaluator, args = self.evaluator, term.args
        value = evaluator.real(term, scope)
        if isinstance(value, fmpq):
            return _constant(value)

        def part(position: int) -> Polynomial:
            return self.of(args[position], scope)

        def is_positive() -> bool:
            return bool(evaluator.real(args[0], scope) > 0)

        match term.op:
            case "symbol" if isinstance(given := evaluator.world.values.get(term.data.name), Term):
                return self.of(given, ())
            case "add":
                return _sum([self.of(arg, scope) for arg in args])
            case "mul":
                return reduce(self.times, [self.of(arg, scope) for arg in args])
            case "neg":
                return self.times(_constant(-ONE), part(0))
            case "div":
                return self.times(part(0), self.power(part(1), -1))
            case "e":
                return self.exp(_constant(ONE))
            case "exp":
                return self.exp(part(0))
            case "log":
                return self.log(part(0))
            case "cosh" | "sinh":
                half = fmpq(1, 2) if term.op == "cosh" else fmpq(-1, 2)
                up = self.exp(part(0))
                down = self.exp(self.times(_constant(-ONE), part(0)))
                return _sum(
                    [self.times(_constant(abs(half)), up), self.times(_constant(half), down)]
                )
            case "abs" if is_positive() or evaluator.real(args[0], scope) < 0:
                return self.times(_constant(ONE if is_positive() else -ONE), part(0))
            case "sqrt" | "pow":
                exponent = part(1) if args[1:] else _constant(fmpq(1, 2))
                whole = _rational(exponent)
                if whole is not None and whole.q == 1 and abs(whole) <= _LARGEST_POWER:
                    return self.power(part(0), int(whole))
                if is_positive():
                    return self.exp(self.times(exponent, self.log(part(0))))
        # A ball in scope is kept by identity: two equal balls may stand for different numbers.
        return _atom("value", (term, tuple(id(scope[index]) for index in loose(term))))
