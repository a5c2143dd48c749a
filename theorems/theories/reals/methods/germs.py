"""The sign of a function of u just to the right of 0.

Where it has a series, its first term decides. Otherwise it is divided by a part that leaves it
unbounded, and one derivative then removes that part, as in Hardy's orders of infinity.
"""

from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from flint import arb

from theorems import numbers
from theorems.kernel import Proof, Refused
from theorems.prover import limits, normal
from theorems.prover.algebra import (
    atoms_of,
    factored,
    product,
    quotient,
    tidy,
    total,
)
from theorems.prover.context import Context
from theorems.prover.ordering import order
from theorems.prover.proofs import (
    Stuck,
    assume,
    conditions_of,
    derive,
    generalize,
    instance,
    logic,
    need,
)
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.formulas import both, le, lt, member
from theorems.terms.term import ONE, ZERO, Sort, Term, number
from theorems.theories.reals.calculus import derivative, regular
from theorems.theories.reals.enclosure import enclose
from theorems.theories.reals.methods import bisection
from theorems.theories.reals.methods.combinations import grouped, signed


class _TooWide(Exception):
    """The sign may be constant on a narrower interval."""


class Signed(NamedTuple):
    sign: int
    proof: Proof  # of 0 < term, or of 0 < -term


def positive(context: Context, term: Term, u: Term, widest: Fraction) -> tuple[Fraction, Proof]:
    """A width, and that `term` is positive for all u in (0, width]. Raises Stuck."""
    for width in (widest / 4**k for k in range(limits.NEIGHBORHOODS)):
        germs = _Germs(context, u, width)
        with suppress(_TooWide):
            sign, proof = germs.sign(term)
            return width, generalize(u, germs.domain, need(proof if sign > 0 else None))
    raise Stuck


def is_singular(context: Context, term: Term, u: Term) -> bool:
    """Whether `term` has no series at u = 0."""
    at_zero = partial(bisection.series_at, context.effort, bind(u.data, term), Fraction(0))
    return context.remember(("series", term, u), at_zero) is None


def root_degree(atom: Term) -> int:
    """1 for what is no root."""
    is_root = atom.op == "pow" and atom.args[1].op == "number" and atom.args[1].data.numerator == 1
    return int(atom.args[1].data.denominator) if is_root else 2 if atom.op == "sqrt" else 1


class _Germs:
    """Signs on one interval (0, width]. The context is only asked about constants."""

    def __init__(self, context: Context, u: Term, width: Fraction):
        self.context, self.u, self.width = context, u, number(width)
        self.domain = Term("interval", (ZERO, self.width), "(]")
        self.inside = assume(member(u, self.domain))
        self.signs = {u: Signed(1, logic(lt(0, u), self.inside))}
        self.derivatives = 0

    def sign(self, term: Term) -> Signed:
        if term not in self.signs:
            self.context.effort.spend(limits.GOAL_COST + limits.RING_PART_COST * term.size)
            self.signs[term] = self._sign(term)
        return self.signs[term]

    def _sign(self, term: Term) -> Signed:
        if not term.symbols:
            return _of_constant(term)
        if term.op == "exp":
            return Signed(1, instance("exp_positive", *term.args))
        if root_degree(term) > 1:
            base, degree = term.args[0], root_degree(term)
            is_square = term.op == "sqrt"
            facts = (
                instance("square_root", base) if is_square else instance("root", base, 1, degree)
            )
            return Signed(1, derive(lt(0, term), facts, self._shown(lt(0, base)), opaque=(base,)))
        if factored(term) != (Fraction(1), [(term, 1)]):
            return self._by_factors(term)
        singular = [atom for atom in atoms_of(term) if is_singular(self.context, atom, self.u)]
        if not singular:
            return self._by_series(term)
        if waves := [atom for atom in singular if atom.op in ("sin", "cos")]:
            return self._by_amplitudes(term, waves)
        return self._by_growth(term, self._divisor(term, singular))

    def _shown(self, condition: Term) -> Proof:
        """That some terms are positive, or not 0."""
        if condition.op == "and":
            return logic(condition, *map(self._shown, condition.args))
        first = condition.args[0] if condition.op == "or" else condition
        term = first.args[0].args[0] if first.op == "not" else first.args[1]
        if first.op != "not" and first.args[0] != ZERO:
            raise Stuck
        sign, proof = self.sign(term)
        return derive(
            condition, need(proof if sign > 0 or first.op == "not" else None), opaque=(term,)
        )

    def _equal(self, a: Term, b: Term) -> Proof:
        return instance("ring", a, b, given=list(map(self._shown, conditions_of("ring", a, b))))

    def _by_factors(self, term: Term) -> Signed:
        constant, factors = factored(term)
        if not constant:
            raise Stuck
        found = [self.sign(factor) for factor, _ in factors]
        flips = (constant < 0) + sum(
            k for (_, k), f in zip(factors, found, strict=True) if f.sign < 0
        )
        sign, whole = -1 if flips % 2 else 1, product(factors, constant)
        if any(abs(k) > limits.LARGEST_POWER for _, k in factors):
            raise Stuck
        hidden = tuple(factor for factor, _ in factors)
        proof = derive(lt(0, signed(sign, whole)), *(f.proof for f in found), opaque=hidden)
        goal = lt(0, signed(sign, term))
        return Signed(sign, derive(goal, proof, self._equal(term, whole), opaque=(term, whole)))

    def _by_series(self, term: Term) -> Signed:
        context, u = self.context, self.u
        sign, chain, zeros = context.remember(("zero", term), partial(_zero_of, context, term, u))
        try:
            cuts = bisection.cuts(
                context.effort, chain[0], len(zeros), Fraction(0), self.width.data
            )
        except Stuck:
            raise _TooWide from None
        value = apply(chain[0], u)
        stated = instance("taylor", u, *chain, *cuts, given=zeros)
        return Signed(sign, derive(lt(0, value), stated, self.inside, opaque=(value,)))

    def _by_amplitudes(self, term: Term, waves: list[Term]) -> Signed:
        """The part that does not oscillate outweighs the others."""
        groups = grouped(term, waves)
        steady = groups.pop(ONE, ZERO)
        sign, facts, amplitudes = self.sign(steady).sign, [], []
        circles = [instance("circle", *atom.args) for atom in waves]
        for wave, size in groups.items():
            own, proof = self.sign(size)
            amplitude = signed(own, size)
            bounded = derive(both(le(-1, wave), le(wave, 1)), *circles)
            within = le(-amplitude, signed(sign, size * wave))
            facts.append(derive(within, proof, bounded, opaque=(size, wave)))
            amplitudes.append(amplitude)
        rest = self.sign(signed(sign, steady) - total(amplitudes))
        products = [size * wave for wave, size in groups.items()]
        facts += [
            need(rest.proof if rest.sign > 0 else None),
            self._equal(term, steady + total(products)),
        ]
        hidden = term, steady, *groups, *groups.values()
        return Signed(sign, derive(lt(0, signed(sign, term)), *facts, opaque=hidden))

    def _divisor(self, term: Term, singular: list[Term]) -> Term:
        """The least multiple of exps and roots, or else the coefficient of the highest power."""
        if exps := [atom for atom in singular if atom.op == "exp" or root_degree(atom) > 1]:
            multiples = [size * power for power, size in grouped(term, exps).items()]
            return min(multiples, key=partial(_size_near_zero, self.u))
        q = quotient(term)
        powers = q.powers_of(max(singular, key=order))
        return q.expanded(powers[max(powers)])

    def _by_growth(self, term: Term, divisor: Term) -> Signed:
        """term/divisor has a sign at the right end, and moves away from 0 towards the left."""
        self.derivatives += 1
        if self.derivatives > limits.END_DERIVATIVES:
            raise Stuck
        u, form = self.u, term / divisor
        slope = derivative(form, u)
        sign = -self.sign(slope).sign
        at_end = substitute(form, {u.data: self.width})
        begins = _of_constant(at_end)
        if begins.sign != sign:
            raise _TooWide
        falling = signed(-sign, form)
        args = bind(u.data, falling, "u"), u, self.width, ZERO
        shown = [self._shown(regular(falling, u, smooth)) for smooth in (False, True)]
        shown.append(derive(le(0, derivative(falling, u)), self.sign(slope).proof, opaque=(slope,)))
        facts = {generalize(u, self.domain, proof).conclusion.args[1]: proof for proof in shown}
        ordered, *rest = conditions_of("mean_value", *args)
        given = [self._on(c.args[0], facts[c.args[1]]) for c in rest]
        grows = instance("mean_value", *args, given=[logic(ordered, self.inside), *given])
        proof = derive(lt(0, signed(sign, form)), grows, begins.proof, opaque=(form, at_end))
        own = self.sign(divisor)
        goal = lt(0, signed(sign * own.sign, term))
        return Signed(sign * own.sign, derive(goal, proof, own.proof, opaque=(term, divisor)))

    def _on(self, part: Term, proof: Proof) -> Proof:
        """What `proof` says of u, for all points of a part of the interval."""
        t = self.context.effort.fresh("u", Sort.REAL)
        general = generalize(self.u, self.domain, proof)
        inside = derive(member(t, self.domain), assume(member(t, part)), self.inside)
        special = instance("specialize", general.conclusion, t, given=[general, inside])
        return generalize(t, part, special)


def _of_constant(term: Term) -> Signed:
    for sign in (1, -1):
        with suppress(ArithmeticError, Refused):
            return Signed(sign, instance("enclosure", signed(sign, term), 256, 0))
    raise Stuck


def _zero_of(context: Context, term: Term, u: Term) -> tuple[int, list[Term], list[Proof]]:
    """The sign of the first term of the series, the derivatives up to it, and their zeros at 0."""
    series = bisection.series_at(
        context.effort, bind(u.data, term), Fraction(0), limits.TAYLOR_ORDER
    )
    leading = [(k, c) for k, c in enumerate(series or ()) if c > 0 or c < 0]
    if not leading:
        raise Stuck
    sign = 1 if leading[0][1] > 0 else -1
    chain = [signed(sign, term)]
    for _ in range(leading[0][0]):
        context.effort.spend(limits.DERIVATIVE_PART_COST * bisection.parts(chain[-1]))
        chain.append(tidy(derivative(chain[-1], u)))
    values = (substitute(f, {u.data: ZERO}) for f in chain[:-1])
    return sign, [bind(u.data, f, "u") for f in chain], [_vanishes(context, v) for v in values]


def _vanishes(context: Context, constant: Term) -> Proof:
    with suppress(ArithmeticError, Refused):
        if (found := instance("compute", constant)).conclusion.args[1] == ZERO:
            return found
    return need(normal.equal(context, constant, ZERO))


def _size_near_zero(u: Term, term: Term) -> arb:
    try:
        with numbers.precision(2048):
            return abs(numbers.ball(enclose(term, {u: numbers.ONE / 2**60}))).log().mid()
    except ArithmeticError:
        raise Stuck from None
