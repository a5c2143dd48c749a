"""Binomial and geometric sums, and those of fractions such as 1/(k*(k + 1))."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from theorems.kernel import Proof, Refused
from theorems.prover import goals, normal
from theorems.prover.algebra import all_atoms, atoms_of, factored, product, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, need, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.formulas import eq, le, no
from theorems.terms.term import ZERO, Sort, Term, make
from theorems.theories.sums.methods import linearity


def _by_closed_forms(context: Context, goal: Term, depth: int) -> Proof | None:
    term = goal.args[1]
    equations = []
    for atom in all_atoms(term):
        for rule in (
            (_binomial_sum, _geometric_sum, _rational_sum)
            if atom.op == "sum" and atom.args[0].op == "range"
            else ()
        ):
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
    low, f = total.args[0].args[0], total.args[1]
    k, inside = context.inside(total.args[0], f.hint)
    if not all(atom.op in ("exp", "pow") for atom in atoms_of(apply(f, k))):
        raise Stuck
    last = apply(f, k)
    bases = product((a.args[0], 1) for a in atoms_of(last) if a.op == "pow" and a.args[1] == k)
    ratio = bases if last.op == "pow" else _ratio(inside, last, k)
    if k.data in ratio.symbols:
        raise Stuck
    need(goals.quickly(context, no(eq(ratio, 1))))
    return _by_induction(context, total, lambda n: (apply(f, n + 1) - apply(f, low)) / (ratio - 1))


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


TABLE = Table([Method("closed sums", Stage.NORMAL_BODY, 60, _by_closed_forms)])
