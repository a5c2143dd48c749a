"""The normal form of each built-in function. A rule raises Stuck, or returns atom == result."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING

from flint import fmpz

from theorems.kernel import Proof, Refused
from theorems.prover import arithmetic, goals, normal, piecewise, vectors
from theorems.prover.algebra import Factors, constant_of, factored, product, quotient, tidy, total
from theorems.prover.proofs import Stuck, chain, derive, flip, instance, need, rewritten, right
from theorems.terms.formulas import eq, le
from theorems.terms.functions import is_integer
from theorems.terms.term import ZERO, Sort, Term, make, number

if TYPE_CHECKING:
    from theorems.prover.context import Context

Rule = Callable[["Context", Term], Proof]
# Says more about an atom whose arguments are in normal form, or returns None.
Reduction = Callable[["Context", Term], Proof | None]
LARGEST_POWER = 12


def _after_arguments(reduce: Reduction) -> Rule:
    def rule(context: Context, atom: Term) -> Proof:
        sorts = atom.data.arguments if atom.op == "symbol" else [Sort.REAL] * len(atom.args)
        numeric = [
            a for a, s in zip(atom.args, sorts, strict=True) if s in (Sort.REAL, Sort.INTEGER)
        ]
        inner = rewritten(atom, *(normal.normal(context, arg) for arg in numeric))
        return _continue(context, inner, reduce)

    return rule


def _continue(context: Context, inner: Proof, reduce: Reduction) -> Proof:
    atom = right(inner)
    if not atom.symbols:
        with suppress(ArithmeticError, Refused):
            return chain(inner, instance("compute", atom))
    with suppress(Stuck):
        if further := reduce(context, atom):
            return chain(inner, normal.then(context, further))
    return inner


def _by_definition(context: Context, atom: Term) -> Proof:
    return normal.then(context, instance("definition", atom))


def weighted(pairs: Factors) -> list[Term]:
    return [term for x, k in pairs for term in (number(k), x)]


def exp_of_sum(context: Context, x: Term, parts: Factors) -> Proof:
    """exp(x) as a product of powers, where x is the sum of the k*u."""
    combination = make("add", *(number(k) * u for u, k in parts))
    given = [normal.by_ring(context, x, combination)]
    return instance("exp_of_sum", x, *weighted(parts), given=given)


def _exp(context: Context, atom: Term) -> Proof | None:
    (x,) = atom.args
    q = quotient(x)
    monomials = q.monomials(q.top)
    if q.bottom.is_one():
        for c, factors in monomials:
            is_log = [(f.op, k) for f, k in factors] == [("log", 1)]
            if (is_log or not factors) and len(monomials) > 1:
                part = product(factors, c)
                return exp_of_sum(context, x, [(part, 1), (tidy(x - part), 1)])
            if is_log and c.numerator == 1 and c.denominator <= LARGEST_POWER:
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
        if abs(constant.numerator) <= LARGEST_POWER
        else -1
        if constant < 0
        else 1
    )
    return exp_of_sum(context, x, [(tidy(x / k), k)]) if k != 1 else None


def _primes(value: Fraction) -> Factors:
    if max(value.numerator, value.denominator) > 10**6:
        return [(number(value), 1)]
    parts = ((value.numerator, 1), (value.denominator, -1))
    return [(number(int(p)), s * int(k)) for n, s in parts for p, k in fmpz(n).factor()]


def signed_factors(context: Context, x: Term, weak: bool) -> tuple[Fraction, Factors, Factors]:
    """x as a constant, factors known to be positive (or nonnegative), and the other factors."""
    constant, factors = factored(x)
    known, others = [], []
    for factor, k in factors:
        if found := arithmetic.sign(context, factor, weak):
            known.append((factor if found[0] > 0 else tidy(-factor), k))
            constant *= found[0] ** abs(k)
        else:
            others.append((factor, k))
    return constant, known, others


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
    constant, parts, others = signed_factors(context, x, weak=False)
    if others:
        parts.append((tidy(product(others, 1 if constant > 0 else -1)), 1))
    elif constant <= 0:
        return None
    parts += _primes(abs(constant))
    if [k for _, k in parts] == [1]:
        return None
    return goals.by_rule(context, "log_of_product", x, *weighted(parts))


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
        return normal.by_ring(context, atom, tidy(atom)) if abs(power.data) <= 200 else None
    if (
        power.op == "number"
        and max(abs(power.data.numerator), power.data.denominator) <= LARGEST_POWER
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


def _angle(context: Context, atom: Term) -> Proof | None:
    (x,) = atom.args
    q = quotient(x)
    monomials = q.monomials(q.top)
    if not q.bottom.is_one():
        return None
    c, factors = monomials[0]
    quarters = c * 2 if factors == [(Term("pi"), 1)] and len(monomials) == 1 else Fraction(1, 3)
    if quarters == 1:
        facts = instance("quadrants", x), instance("circle", x), instance("enclosure", x, 64, 0)
        return derive(eq(atom, int(atom.op == "sin")), *facts)
    if c < 0:
        parts, rule = [tidy(-x)], "opposite_angle"
    elif quarters.denominator == 1 and quarters <= 8:
        first = tidy(Term("pi") / 2)
        parts, rule = [first, tidy(x - first)], "angle_sum"
    elif len(monomials) > 1 or (c.denominator == 1 and 1 < c <= 6 and factors):
        first = product(factors, c if len(monomials) > 1 else 1)
        parts, rule = [first, tidy(x - first)], "angle_sum"
    else:
        return None
    inner = rewritten(atom, normal.by_ring(context, x, -parts[0] if c < 0 else total(parts)))
    stated = instance(rule, *parts)
    return chain(inner, derive(stated.conclusion.args[atom.op == "cos"], stated))


def _floor(context: Context, atom: Term) -> Proof | None:
    (x,) = atom.args
    q = quotient(x)
    whole = total(m for c, f in q.monomials(q.top) if is_integer(m := product(f, c)))
    if whole == ZERO or not q.bottom.is_one():
        return None
    rest = tidy(x - whole)
    brackets = (instance("floor_brackets", term) for term in (x, rest))
    parts = normal.by_ring(context, x, whole + rest)
    return derive(eq(atom, whole + make("floor", rest)), *brackets, parts, opaque=(x, whole, rest))


def _factorial(context: Context, atom: Term) -> Proof | None:
    (n,) = atom.args
    offset = constant_of(n)
    if not offset or abs(offset) > 6 or not is_integer(n):
        return None
    below = tidy(n - 1) if offset > 0 else n
    step = goals.by_rule(context, "factorial_step", below)
    step = derive(step.conclusion.args[1], step)
    above = rewritten(
        make("factorial", below + 1), normal.by_ring(context, below + 1, tidy(below + 1))
    )
    if offset > 0:
        return chain(flip(above), step)
    positive = need(goals.quickly(context, le(0, n)))
    return derive(eq(atom, right(above) / (n + 1)), step, above, positive, opaque=(n,))


def _binomial(context: Context, atom: Term) -> Proof | None:
    n, k = atom.args
    if not (is_integer(n) and is_integer(k)):
        return None
    if any(arithmetic.by_factors(context, gap, True) for gap in (-k, k - n)):
        outside = need(goals.quickly(context, make("or", make("lt", k, 0), make("lt", n, k))))
        return derive(eq(atom, 0), instance("binomial_support", n, k), outside)
    if any(gap.op == "number" and gap.data <= 6 for gap in (k, tidy(n - k))):
        return goals.by_rule(context, "binomial_by_factorials", n, k)
    return None


def _card(context: Context, atom: Term) -> Proof:
    (domain,) = atom.args
    if domain.op != "range" or not all(map(is_integer, domain.args)):
        raise Stuck
    stated = instance("range_size", *domain.args)
    return normal.then(context, derive(stated.conclusion.args[1], stated))


def _growth(context: Context, atom: Term) -> Proof:
    return rewritten(atom, normal.normal(context, atom.args[2]))


RULES: dict[str, Rule] = {
    **dict.fromkeys(("e", "sinh", "cosh", "tanh", "ceil"), _by_definition),
    **dict.fromkeys(("symbol", "maxtraces"), _after_arguments(lambda *_: None)),
    **dict.fromkeys(("sin", "cos"), _after_arguments(_angle)),
    "exp": _after_arguments(_exp),
    "log": _after_arguments(_log),
    "sqrt": _after_arguments(_sqrt),
    "pow": _after_arguments(_power),
    "floor": _after_arguments(_floor),
    "factorial": _after_arguments(_factorial),
    "binomial": _after_arguments(_binomial),
    "abs": _after_arguments(lambda context, atom: piecewise.absolute(context, atom)),
    **dict.fromkeys(("max", "min", "sign"), lambda context, atom: piecewise.by_abs(context, atom)),
    "indicator": lambda context, atom: piecewise.indicator(context, atom),
    "if": lambda context, atom: piecewise.branch(context, atom),
    "inner": lambda context, atom: vectors.reduce_inner(context, atom),
    "norm": lambda context, atom: vectors.reduce_norm(context, atom),
    "card": _card,
    "growth": _growth,
}
