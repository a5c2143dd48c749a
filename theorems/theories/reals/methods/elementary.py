"""The normal forms of exp, log, powers and roots."""

import math
from collections.abc import Sequence
from fractions import Fraction

from flint import fmpz

from theorems.kernel import Proof
from theorems.prover import arithmetic, goals, limits, normal
from theorems.prover.algebra import (
    Factors,
    constant_of,
    factored,
    product,
    quotient,
    tidy,
)
from theorems.prover.context import Context
from theorems.prover.ordering import order
from theorems.prover.proofs import Stuck, chain, derive, flip, instance, need, rewritten, right
from theorems.prover.table import Table
from theorems.terms.formulas import eq
from theorems.terms.functions import is_integer
from theorems.terms.term import ZERO, Term, make, number
from theorems.theories.reals.methods.combinations import in_basis


def _weighted(pairs: Factors) -> list[Term]:
    return [term for x, k in pairs for term in (number(k), x)]


def _exp_of_sum(context: Context, x: Term, parts: Factors) -> Proof:
    """exp(x) as a product of powers, where x is the sum of the k*u."""
    combination = make("add", *(number(k) * u for u, k in parts))
    given = [normal.by_ring(context, x, combination)]
    return instance("exp_of_sum", x, *_weighted(parts), given=given)


def _exp(context: Context, atom: Term) -> Proof | None:
    (x,) = atom.args
    q = quotient(x)
    monomials = q.monomials(q.top)
    if q.bottom.is_one():
        for c, factors in monomials:
            is_log = [(f.op, k) for f, k in factors] == [("log", 1)]
            if (is_log or not factors) and len(monomials) > 1:
                part = product(factors, c)
                return _exp_of_sum(context, x, [(part, 1), (tidy(x - part), 1)])
            if is_log and c.numerator == 1 and c.denominator <= limits.EXPANDED_POWER:
                base = factors[0][0].args[0]
                positive = [need(arithmetic.by_factors(context, base, True))]
                if c == 1:
                    return instance("exp_of_log", base, given=positive)
                by_exp = instance("power_by_exp", base, c, given=positive)
                inner = normal.by_ring(context, x, right(by_exp).args[0])
                return chain(rewritten(atom, inner), flip(by_exp))
    constant, _ = factored(x)
    k = (
        constant.numerator
        if abs(constant.numerator) <= limits.EXPANDED_POWER
        else -1
        if constant < 0
        else 1
    )
    return _exp_of_sum(context, x, [(tidy(x / k), k)]) if k != 1 else None


def _primes(value: Fraction) -> Factors:
    if max(value.numerator, value.denominator) > limits.FACTORED_NUMBER:
        return [(number(value), 1)]
    parts = ((value.numerator, 1), (value.denominator, -1))
    return [(number(int(p)), s * int(k)) for n, s in parts for p, k in fmpz(n).factor()]


def _log(context: Context, atom: Term) -> Proof | None:
    (x,) = atom.args
    if x.op == "exp":
        return instance("log_of_exp", x.args[0])
    if x.op == "sqrt" or (
        x.op == "pow" and x.args[1].op == "number" and x.args[1].data.denominator > 1
    ):
        base, degree = x.args[0], 2 if x.op == "sqrt" else x.args[1].data.denominator
        powered = goals.by_rule(context, "log_of_product", base, degree, x)
        return derive(
            eq(atom, make("log", base) / degree), powered, opaque=(atom, make("log", base))
        )
    constant, parts, others = arithmetic.signed_factors(context, x, weak=False)
    if others:
        parts.append((tidy(product(others, 1 if constant > 0 else -1)), 1))
    elif constant <= 0:
        return None
    parts += _primes(abs(constant))
    if [k for _, k in parts] == [1]:
        return None
    return goals.by_rule(context, "log_of_product", x, *_weighted(parts))


def _sqrt(context: Context, atom: Term) -> Proof | None:
    (x,) = atom.args
    constant, factors = factored(x)
    exps = [(make("exp", k * f.args[0] / 2), 1) for f, k in factors if f.op == "exp"]
    factors = [(f, k) for f, k in factors if f.op != "exp"]
    outside = exps + [(make("abs", f), int(k / 2)) for f, k in factors if abs(k) > 1]
    scale = math.prod(
        (p.data ** (k // 2) for p, k in _primes(abs(constant)) if k != 1), start=Fraction(1)
    )
    if not outside and scale == 1:
        return None
    factor = product(outside, scale)
    rest = tidy(product([(f, k - 2 * int(k / 2)) for f, k in factors], constant / scale**2))
    roots = [goals.by_rule(context, "square_root", term) for term in (x, rest)]
    positive = need(arithmetic.by_factors(context, factor, False))
    squares = need(normal.equal(context, x, factor**2 * rest))
    return derive(
        eq(atom, factor * make("sqrt", rest)), *roots, positive, squares, opaque=(x, factor, rest)
    )


def _power(context: Context, atom: Term) -> Proof | None:
    base, power = atom.args
    if power.op == "number" and power.data.denominator == 1:
        return (
            normal.by_ring(context, atom, tidy(atom))
            if abs(power.data) <= limits.POLYNOMIAL_POWER
            else None
        )
    if (
        power.op == "number"
        and max(abs(power.data.numerator), power.data.denominator) <= limits.EXPANDED_POWER
    ):
        p, q = power.data.numerator, power.data.denominator
        if p < 0:
            return goals.by_rule(context, "definition", atom)
        if p > 1:
            return derive(
                eq(atom, (base ** Fraction(1, q)) ** p),
                goals.by_rule(context, "root", base, p, q),
                opaque=(base,),
            )
        if q == 2:
            return derive(
                eq(atom, make("sqrt", base)),
                goals.by_rule(context, "square_root", base),
                opaque=(base,),
            )
        return None
    if positive := arithmetic.by_factors(context, base, True):
        return instance("power_by_exp", base, power, given=[positive])
    if base == ZERO:
        return goals.by_rule(context, "power_of_zero", base, power)
    offset = constant_of(power)
    if offset and is_integer(power):
        rest = tidy(power - offset)
        inner = rewritten(atom, normal.by_ring(context, power, rest + offset))
        return chain(inner, goals.by_rule(context, "power_of_sum", base, rest, offset))
    return None


def _exps(context: Context, exps: Sequence[Term]) -> list[Proof]:
    """Write every exp in those of a basis of the arguments, over the rationals."""
    args = [atom.args[0] for atom in exps]
    parts = in_basis(args, limits.LARGEST_POWER)
    return [
        _exp_of_sum(context, x, own) for x, own in zip(args, parts, strict=True) if own != [(x, 1)]
    ]


def _lowest_power(context: Context, atom: Term) -> tuple[int, Proof]:
    match atom:
        case Term("sqrt", (x,)):
            return 2, derive(eq(atom**2, x), goals.by_rule(context, "square_root", x), opaque=(x,))
        case Term("pow", (x, Term("number", _, power))) if power.numerator == 1:
            q = power.denominator
            return q, derive(eq(atom**q, x), goals.by_rule(context, "root", x, 1, q), opaque=(x,))
        case Term("abs", (x,)):
            return 2, derive(eq(atom**2, x**2), opaque=(x,))
        case Term("indicator", (condition,)):
            return 2, derive(eq(atom**2, atom), opaque=condition.args)
    raise Stuck


def _among_exps(context: Context, atoms: Sequence[Term]) -> list[Proof]:
    exps = tuple(sorted((atom for atom in atoms if atom.op == "exp"), key=order))
    return context.remember(("exps", exps), lambda: _exps(context, exps)) if exps[1:] else []


_REDUCTIONS = {"exp": _exp, "log": _log, "sqrt": _sqrt, "pow": _power}
TABLE = Table(
    normal_forms={op: normal.after_arguments(reduce) for op, reduce in _REDUCTIONS.items()}
    | dict.fromkeys(("e", "sinh", "cosh", "tanh"), normal.by_definition),
    relations=[_among_exps],
    powers=dict.fromkeys(("sqrt", "pow", "abs", "indicator"), _lowest_power),
)
