"""Guesses of antiderivatives. The kernel checks each by its derivative."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from theorems.kernel import Refused
from theorems.prover import limits
from theorems.prover.algebra import (
    Factors,
    factored,
    linear_in,
    product,
    quotient,
    tidy,
    total,
)
from theorems.prover.proofs import Stuck
from theorems.terms.term import ONE, ZERO, Term, make, number


class Monomial(NamedTuple):
    """x^degree * exp(exponent) * rest"""

    degree: Term
    exponent: Term
    rest: Term

    def at(self, x: Term) -> Term:
        power = [] if self.degree == ZERO else [x if self.degree == ONE else x**self.degree]
        growth = [make("exp", self.exponent)] * (self.exponent != ZERO)
        return product((f, 1) for f in (*power, *growth, *[self.rest] * (self.rest != ONE)))


def _monomial(factors: Factors, x: Term) -> Monomial:
    degrees, exponents, rest = [], [], []
    for factor, k in factors:
        if factor in (x, make("sqrt", x)):
            degrees.append(number(k) / (1 if factor == x else 2))
        elif factor.op == "pow" and factor.args[0] == x and x.data not in factor.args[1].symbols:
            degrees.append(k * factor.args[1])
        elif factor.op == "exp":
            exponents.append(k * factor.args[0])
        else:
            rest.append((factor, k))
    exponent = tidy(total(exponents))
    if (line := linear_in(exponent, make("log", x))) and x.data not in line[0].symbols:
        degrees, exponent = [*degrees, line[0]], line[1]
    return Monomial(tidy(total(degrees)), exponent, product(rest))


def expanded(body: Term, x: Term) -> dict[Monomial, Term]:
    """`body` as a sum of monomials, each with a coefficient that is free of x."""
    q = quotient(body)
    scale, bottoms = q.factors_of(q.bottom)
    found: dict[Monomial, Term] = {}
    for c, tops in q.monomials(q.top):
        factors = [*tops, *((factor, -k) for factor, k in bottoms)]
        moving = [pair for pair in factors if x.data in pair[0].symbols]
        key = _monomial(moving, x)
        found[key] = found.get(key, ZERO) + product(
            (p for p in factors if p not in moving), c / scale
        )
    return {key: tidy(written) for key, written in found.items() if tidy(written) != ZERO}


def quadratic(exponent: Term, x: Term) -> list[Term]:
    """The coefficients of 1, x and x^2. Raises Stuck for any other term."""
    q = quotient(exponent)
    powers = q.powers_of(x)
    found = [tidy(q.over_bottom(powers.get(k, q.ring.constant(0)))) for k in range(3)]
    if max(powers, default=0) > 2 or any(x.data in c.symbols for c in found):
        raise Stuck
    return found


def _times_exp(k: int, exponent: Term, x: Term) -> Term:
    """By parts, down to exp alone, whose antiderivative is exp or erf."""
    constant, b, a = quadratic(exponent, x)
    # Each is a polynomial times exp, plus a multiple of the integral of exp.
    found = [(ZERO, ZERO), (1 / b, ZERO) if a == ZERO else (ZERO, ONE)]
    for j in range(1, k + 1):
        (p, c), (q, d) = found[-1], found[-2]
        if a == ZERO:
            found.append((tidy((x**j - j * p) / b), ZERO))
        else:
            steps = x ** (j - 1) - b * p - (j - 1) * q, -(b * c) - (j - 1) * d
            found.append((tidy(steps[0] / (2 * a)), tidy(steps[1] / (2 * a))))
    p, c = found[-1]
    if a == ZERO:
        return tidy(p) * make("exp", exponent)
    center, root = tidy(-b / (2 * a)), make("sqrt", tidy(-a))
    peak, gap = make("exp", tidy(constant - a * center**2)), x - center
    parts = [p * make("exp", -(tidy(-a) * gap**2))] * (p != ZERO)
    parts += [c * make("sqrt", make("pi")) / (2 * root) * make("erf", root * gap)] * (c != ZERO)
    return total(parts) if peak.args[0] == ZERO else peak * total(parts)


def _of_power(base: Term, degree: Term, x: Term) -> Iterator[Term]:
    line = linear_in(base, x)
    if line is None or x.data in degree.symbols:
        return
    higher = tidy(degree + 1)
    if higher == ZERO:
        yield from (make("log", side) / line[0] for side in (base, -base))
    else:
        yield base**higher / tidy(higher * line[0])


def _of_monomial(monomial: Monomial, x: Term) -> Iterator[Term]:
    degree, exponent, rest = monomial
    if rest == ONE and exponent == ZERO:
        yield from _of_power(x, degree, x)
    elif rest == ONE and degree.op == "number" and degree.data in range(limits.EXPANDED_POWER):
        yield _times_exp(int(degree.data), exponent, x)
    elif (degree, exponent) == (ZERO, ZERO) and len(factors := factored(rest)[1]) == 1:
        ((base, k),) = factors
        base, power = (base.args[0], k * base.args[1]) if base.op == "pow" else (base, number(k))
        yield from _of_power(base, tidy(power), x)


def _by_sympy(body: Term, x: Term) -> Iterator[Term]:
    """Only by its table of rules, which is quick, and gives what a person would write."""
    from theorems.theories.integrals.methods.guesses.tables import integrated

    if body.size <= limits.INTEGRAND_SIZE and (found := integrated(body, x)) is not None:
        yield found


def guesses(body: Term, x: Term) -> Iterator[Term]:
    with suppress(Stuck, Refused):
        options = [
            [big if c == ONE else c * big for big in _of_monomial(monomial, x)]
            for monomial, c in expanded(body, x).items()
        ]
        if all(options):
            yield from dict.fromkeys(total(each[k] for each in options) for k in (0, -1))
            return
    yield from _by_sympy(body, x)
