"""A bound on a power of a bounded term, whatever its exponent."""

from theorems.kernel import Proof
from theorems.prover import goals, normal
from theorems.prover.context import Context
from theorems.prover.proofs import assume, derive, discharge, generalize, instance, need
from theorems.prover.table import Table
from theorems.terms.binding import bind
from theorems.terms.formulas import both, le, lt
from theorems.terms.functions import is_integer
from theorems.terms.term import INTEGERS, ONE, ZERO, Sort, Term, make
from theorems.theories.reals.methods.magnitude import Moving, bound_of, magnitude, within


def _whole(context: Context, size: Proof, power: Term) -> Proof:
    """By induction on the exponent, since the base may be negative."""
    x, bound = size.conclusion.args[1].args
    k = context.effort.fresh("k", Sort.INTEGER)

    def claim(exponent: Term) -> Term:
        return within(x**exponent, bound**exponent)

    ones = [normal.by_ring(context, base**ZERO, ONE) for base in (x, bound)]
    start = derive(claim(ZERO), *ones, opaque=(x**ZERO, bound**ZERO))
    had = both(le(0, k), claim(k))
    laws = [instance("power_of_sum", base, k, 1) for base in (x, bound)]
    step = discharge(had, derive(claim(k + 1), assume(had), size, *laws, opaque=(x, bound)))
    given = [start, generalize(k, INTEGERS, step)]
    return goals.by_rule(context, "induction", bind(k.data, claim(k), "k"), 0, power, given=given)


def _real(context: Context, size: Proof, power: Term) -> Proof:
    x, bound = size.conclusion.args[1].args
    signs = [need(goals.quickly(context, le(0, t))) for t in (x, power)]
    low, high = (power * make("log", base) for base in (x, bound))
    facts = [instance("power_by_exp", x, power), instance("power_of_zero", x, power)]
    facts += [instance("log_increasing", x, bound), instance("exp_increasing", low, high)]
    facts += [instance("exp_positive", exponent) for exponent in (low, high)]
    goal = within(x**power, 1 + make("exp", high))
    return derive(goal, size, *signs, *facts, opaque=(x, bound, power))


def _size_of_power(context: Context, term: Term, moving: Moving) -> Proof:
    x, power = term.args
    if moving.isdisjoint(power.symbols) and goals.quickly(context, le(0, power)):
        by_exponent = _whole if is_integer(power) else _real
        return by_exponent(context, magnitude(context, x, moving), power)
    as_exp = instance("power_by_exp", x, power, given=[need(goals.quickly(context, lt(0, x)))])
    size = magnitude(context, as_exp.conclusion.args[1], moving)
    return derive(within(term, bound_of(size)), size, as_exp, opaque=(term, bound_of(size)))


TABLE = Table(magnitudes={"pow": _size_of_power})
