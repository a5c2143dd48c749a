"""Binomial and geometric sums, those of powers and of 1/(k*(k + 1)), and bounds for 1/k^p."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial

from theorems.kernel import Proof, Refused
from theorems.prover import arithmetic, goals, normal
from theorems.prover.algebra import all_atoms, atoms_of, factored, linear_in, product, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, discharge, instance, need, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.formulas import eq, le, no
from theorems.terms.term import ZERO, Sort, Term, make
from theorems.theories.sums.methods import linearity


def _over_ranges(goal: Term) -> list[Term]:
    return [atom for atom in all_atoms(goal) if atom.op == "sum" and atom.args[0].op == "range"]


def _by_closed_forms(context: Context, goal: Term, depth: int) -> Proof | None:
    equations = []
    for atom in _over_ranges(goal):
        for rule in (_binomial_sum, _geometric_sum, _rational_sum, _polynomial_sum):
            with suppress(Stuck, Refused):
                equations.append(context.remember((rule, atom), partial(rule, context, atom)))
    return goals.with_equations(context, equations, goal, depth)


def _ratio(context: Context, term: Term, k: Term) -> Term:
    """Each term of a geometric sequence over the one before."""
    quotient = right(normal.normal(context, substitute(term, {k.data: k + 1}) / term))
    constant, factors = factored(quotient)
    free, moving = linearity.separated(factors, k)
    if moving:
        raise Stuck
    return product(free, constant)


def _geometric_sum(context: Context, total: Term) -> Proof:
    """Its terms may have a power of the index as a factor."""
    low, f = total.args[0].args[0], total.args[1]
    k, inside = context.inside(total.args[0], f.hint)
    degree = max(0, dict(factored(apply(f, k))[1]).get(k, 0))
    last = tidy(apply(f, k) / k**degree) if degree else apply(f, k)
    if not atoms_of(last) or not all(atom.op in ("exp", "pow") for atom in atoms_of(last)):
        raise Stuck
    bases = product((a.args[0], 1) for a in atoms_of(last) if a.op == "pow" and a.args[1] == k)
    ratio = bases if last.op == "pow" else _ratio(inside, last, k)
    if k.data in ratio.symbols:
        raise Stuck
    need(goals.quickly(context, no(eq(ratio, 1))))
    # Each summation by parts lowers the degree of the polynomial.
    scale, rest = ZERO, product([(k, degree)])
    for _ in range(degree + 1):
        scale = tidy(scale + rest)
        rest = tidy((substitute(rest, {k.data: k + 1}) - rest) * ratio / (1 - ratio))
    u = bind(k.data, scale * last if degree else last, "k")
    return _by_induction(context, total, lambda n: (apply(u, n + 1) - apply(u, low)) / (ratio - 1))


def _rational_sum(context: Context, total: Term) -> Proof:
    """The terms are differences of a fraction that lacks one factor of their denominator."""
    low, f = total.args[0].args[0], total.args[1]
    k, _ = context.inside(total.args[0], f.hint)
    body = apply(f, k)
    if any(atom != k and k.data in atom.symbols for atom in atoms_of(body)):
        raise Stuck
    for factor in (factor for factor, power in factored(body)[1] if power < 0):
        u = bind(k.data, tidy(body * factor), "k")
        scale = tidy((apply(u, k) - apply(u, k + 1)) / body)
        if scale != ZERO and k.data not in scale.symbols:
            break
    else:
        raise Stuck
    return _by_induction(context, total, lambda n: (apply(u, low) - apply(u, n + 1)) / scale)


def _polynomial_sum(context: Context, total: Term) -> Proof:
    """By Newton's formula, in the differences of the terms at the first index."""
    low, f = total.args[0].args[0], total.args[1]
    k, _ = context.inside(total.args[0], f.hint)
    body = tidy(apply(f, k))
    degree = next((d for d in range(1, 5) if body == tidy(k**d)), 0)
    if not degree:
        raise Stuck

    def up_to(n: Term) -> Term:
        rest, ways, found = body, n - low + 1, ZERO
        for j in range(1, degree + 2):
            found += substitute(rest, {k.data: low}) * ways
            rest, ways = (
                substitute(rest, {k.data: k + 1}) - rest,
                ways * (n - low + 1 - j) / (j + 1),
            )
        return tidy(found)

    return _by_induction(context, total, up_to)


def _as_power(factor: Term) -> tuple[Term, Fraction]:
    if factor.op == "pow" and factor.args[1].op == "number":
        return factor.args[0], factor.args[1].data
    return (factor.args[0], Fraction(1, 2)) if factor.op == "sqrt" else (factor, Fraction(1))


def _integral(context: Context, total: Term) -> tuple[Fraction, Term]:
    """For terms 1/(a*k + b)^p with p >= 1: p, and an antiderivative. Raises Stuck."""
    k, _ = context.inside(total.args[0], total.args[1].hint)
    body = apply(total.args[1], k)
    powers = [(*_as_power(factor), power) for factor, power in factored(body)[1]]
    p = Fraction(-sum(root * power for _, root, power in powers))
    base, *others = {base for base, *_ in powers} or {ZERO}
    line = None if others or p < 1 else linear_in(base, k)
    if not line or line[0].op != "number":
        raise Stuck
    scale = tidy(base * body / line[0])
    return p, bind(k.data, scale * make("log", base) if p == 1 else scale / (1 - p), "k")


def _by_integral(context: Context, total: Term, is_upper: bool) -> Proof:
    """At most the first term plus the integral to the last, and at least that to one beyond."""
    (low, high), (p, integral) = total.args[0].args, _integral(context, total)
    first, end = apply(total.args[1], low), context.effort.fresh("n", Sort.INTEGER)
    area = apply(integral, end if is_upper else end + 1) - apply(integral, low)
    so_far = make("sum", make("range", low, end), total.args[1])
    claim = bind(end.data, le(so_far, first + area) if is_upper else le(area, so_far), "n")
    if p == 1:
        return goals.by_rule(context, "induction", claim, low, high, depth=1)
    # The whole integral bounds a series, even where the range is empty.
    case, bound = context.assuming(le(low, high)), first - apply(integral, low)
    reached = goals.by_rule(case, "induction", claim, low, high, depth=1)
    tail = need(goals.quickly(case, le(apply(integral, high), 0)))
    hidden = first, apply(integral, low), apply(integral, high)
    proof = discharge(le(low, high), derive(le(total, bound), reached, tail, opaque=hidden))
    sign = goals.quickly(context, le(low, high)) or need(goals.quickly(context, le(0, bound)))
    return derive(le(total, bound), proof, instance("empty_range", total), sign, opaque=(bound,))


def _by_integrals(context: Context, goal: Term, depth: int) -> Proof | None:
    """A harmonic sum is compared with a log only if the goal has one."""
    facts, has_log = [], any(atom.op == "log" and atom.symbols for atom in all_atoms(goal))
    for atom in _over_ranges(goal):
        with suppress(Stuck, Refused):
            p, line = _integral(context, atom)[0], linear_in(goal.args[1], atom)
            is_upper = not (line and arithmetic.by_factors(context, line[0], False))
            if has_log if p == 1 else is_upper:
                search = partial(_by_integral, context, atom, is_upper)
                facts.append(context.remember(("integral", atom, is_upper), search))
    return goals.with_equations(context, facts, goal, depth)


def _by_induction(context: Context, total: Term, value: Callable[[Term], Term]) -> Proof:
    """The sum up to each n is `value(n)`."""
    (low, high), end = total.args[0].args, context.effort.fresh("n", Sort.INTEGER)
    closed = eq(make("sum", make("range", low, end), total.args[1]), value(end))
    start = low if goals.quickly(context, le(low, high)) else tidy(low - 1)
    return goals.by_rule(context, "induction", bind(end.data, closed, "n"), start, high)


def _binomial_sum(context: Context, total: Term) -> Proof:
    """The binomial theorem, for a sum of binomial(n, k) times a geometric sequence."""
    k, inside = context.inside(total.args[0], total.args[1].hint)
    body = apply(total.args[1], k)
    tops = [atom.args[0] for atom in atoms_of(body) if atom.op == "binomial" and atom.args[1] == k]
    if len(tops) != 1:
        raise Stuck
    rest = tidy(body / make("binomial", tops[0], k))
    powers = [atom for atom in atoms_of(rest) if atom.op == "pow"]
    x = product((atom.args[0], 1) for atom in powers if atom.args[1] == k)
    y = product((atom.args[0], 1) for atom in powers if atom.args[1] != k)
    rest = tidy(rest / product((atom, 1) for atom in powers))
    ratio = _ratio(inside, rest, k)
    if k.data in (x * y).symbols:
        raise Stuck
    return goals.by_rule(context, "binomial_theorem", tidy(x * ratio), y, tops[0])


TABLE = Table(
    [
        Method("closed sums", Stage.NORMAL_BODY, 60, _by_closed_forms),
        Method("integral test", Stage.NORMAL_BODY, 62, _by_integrals),
    ]
)
