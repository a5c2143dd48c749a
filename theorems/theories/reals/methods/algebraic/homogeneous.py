"""Homogenizing: a hypothesis such as a*b*c == 1 fixes only the scale, and can be traded for it."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb, gcd

from flint import fmpq_mpoly

from theorems.kernel import Proof
from theorems.prover.algebra import atoms_of, product, total
from theorems.prover.proofs import derive, goal_of
from theorems.terms.formulas import eq
from theorems.terms.term import ONE, Term, make
from theorems.theories.reals.methods.algebraic import roots, sums
from theorems.theories.reals.methods.algebraic.givens import (
    Givens,
    follows,
    is_equation,
    term_of,
    told,
)


def _parts(polynomial: fmpq_mpoly) -> dict[int, fmpq_mpoly]:
    """By degree, from the highest down."""
    degrees = sorted({int(sum(monomial)) for monomial in polynomial.monoms()}, reverse=True)
    terms = list(polynomial.terms())
    return {
        d: polynomial.context().from_dict({m: c for m, c in terms if sum(m) == d}) for d in degrees
    }


def constraints(givens: Givens, term: Term) -> Iterator[Proof]:
    """The nonlinear facts that compare two homogeneous polynomials, if the goal is not one."""
    ring = givens.algebra(term, *map(term_of, givens.facts))
    if len(_parts(ring.top)) < 2:
        return
    for fact in sorted(givens.facts, key=is_equation, reverse=True):
        polynomial = ring.quotient(term_of(fact))[0]
        if polynomial.total_degree() < 2 or len(_parts(polynomial)) != 2:
            continue
        is_scaled = all(atom.symbols for atom in atoms_of(term_of(fact)))
        if is_scaled and min(polynomial.coeffs()) < 0 < max(polynomial.coeffs()):
            yield fact


def by_homogenizing(givens: Givens, term: Term, strict: bool, constraint: Proof) -> Proof:
    """The constraint compares with 1 some t of positive degree, whose powers even out the goal's.

    With t = 1 + e or 1/t = 1 + e, the goal is a polynomial in e with homogeneous coefficients.
    """
    ring = givens.algebra(term, term_of(constraint))
    (high, top), (low, bottom) = _parts(ring.quotient(term_of(constraint))[0]).items()
    sign = 1 if top.leading_coefficient() > 0 else -1
    parts = _parts(ring.top)
    step = gcd(high - low, *(max(parts) - degree for degree in parts))
    sides = [ring.expanded(sign * top), ring.expanded(-sign * bottom)]
    others = givens.only(fact for fact in givens.facts if fact is not constraint)
    unit, excess = _unit(givens, constraint, sides, (high - low) // step, sign)
    # Each part times (unit/t)^k is itself, where t is the unit. For t <= 1, t is 1/(1 + e).
    powers = {(max(parts) - degree) // step: part for degree, part in parts.items()}
    most = max(powers)
    rows = [
        total(
            comb(most - k if sign > 0 else k, j) * product([(ring.expanded(part), 1), (unit, k)])
            for k, part in powers.items()
            if comb(most - k if sign > 0 else k, j)
        )
        for j in range(1 if is_equation(constraint) else most + 1)
    ]
    proofs = [others.need(row, strict and not j) for j, row in enumerate(rows)]
    if is_equation(constraint):
        one = derive(eq(make("mul", unit), ONE), excess, opaque=(unit,))
        marked = total(ring.expanded(part) * make("mul", unit) ** k for k, part in powers.items())
        steps = givens.equal(marked, term, one), givens.equal(marked, rows[0])
        whole = follows(term, strict, proofs[0], *steps)
    else:
        summands = [
            sums.Summand(Fraction(1), [(p, 1), (excess, j)][: 1 + bool(j)])
            for j, p in enumerate(proofs)
        ]
        plain = sums.nonnegative(givens, summands, strict)
        scale = givens.need(unit**most if sign > 0 else ONE, True)
        identity = givens.equal(term * term_of(scale), term_of(plain))
        whole = follows(
            term, strict, plain, scale, identity, opaque=(term_of(plain), term_of(scale))
        )
    shown = Term("eq" if is_equation(constraint) else "ge" if sign > 0 else "le", (unit, ONE))
    return told("homogeneous", whole, *proofs, shown=[shown])


def _unit(
    givens: Givens, constraint: Proof, sides: list[Term], root: int, sign: int
) -> tuple[Term, Proof]:
    """A root t of the ratio of the constraint's sides, and the sign of t - 1 or of 1/t - 1."""
    bottom = givens.need(sides[1], True)
    ratio = givens.algebra(sides[0] / sides[1]).term()
    gap, zero = sign * (ratio - 1), term_of(constraint)
    identity = givens.equal(zero, gap * sides[1])
    relation = "eq" if is_equation(constraint) else "le"
    compared = derive(
        make(relation, 0, gap), constraint, bottom, identity, opaque=(zero, ratio, sides[1])
    )
    unit = ratio
    if root > 1:
        unit = make("sqrt", ratio) if root == 2 else ratio ** Fraction(1, root)
        facts = roots.definition(givens, unit)
        compared = derive(
            make(relation, 0, sign * (unit - 1)), compared, *facts, opaque=(unit, ratio)
        )
    if relation == "eq" or sign > 0:
        return unit, derive(make(relation, 0, unit - 1), compared, opaque=(unit,))
    return unit, derive(
        goal_of(1 / unit - 1, False), compared, givens.need(unit, True), opaque=(unit,)
    )
