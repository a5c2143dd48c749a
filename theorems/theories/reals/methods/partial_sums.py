"""The derivative rule for a variable that is inside sums, as in a partial sum of a series."""

from contextlib import suppress
from functools import partial

from theorems.kernel import Proof
from theorems.prover import goals, induction, limits, normal
from theorems.prover.algebra import atoms_of, linear_in, total, unknowns
from theorems.prover.context import Context
from theorems.prover.ordering import in_order
from theorems.prover.proofs import Stuck, conditions_of, derive, instance, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind, replace, substitute
from theorems.terms.formulas import eq, le
from theorems.terms.term import ZERO, Sort, Term, make
from theorems.theories.reals.methods import anchoring


def _sums(term: Term) -> list[Term]:
    return [atom for atom in atoms_of(term) if atom.op == "sum" and atom.args[0].op == "range"]


def _variables(context: Context, goal: Term) -> list[Term]:
    """Those that are in the base of a power in a sum, where the goal has a function of them too."""
    inside = (node for atom in _sums(goal) for node in atom.subterms())
    bases = {s for p in inside if p.op == "pow" and p.args[1].loose for s in p.args[0].symbols}
    curves = (a for a in atoms_of(goal) if a.op in ("exp", "log"))
    found = {u.data for atom in curves for u in unknowns(atom) if u.op == "symbol" and not u.args}
    return [symbol() for symbol in in_order(found & bases) if symbol.sort == Sort.REAL]


def _telescoped(context: Context, term: Term, depth: int) -> Proof:
    """`term` without its sums, if they cancel but for the last term of one. Raises Stuck."""
    sums = _sums(term)
    lines = [linear_in(term, atom) for atom in sums]
    weights = {atom: line[0] for atom, line in zip(sums, lines, strict=True) if line}
    if len({atom.args[0] for atom in sums}) != 1 or len(weights) < len(sums):
        raise Stuck
    indices = sums[0].args[0]
    if (end := indices.args[1]).op != "symbol" or end.args or end.data.sort != Sort.INTEGER:
        raise Stuck
    i, inside = context.inside(indices, "i")
    step = total(weight * apply(atom.args[1], i + 1) for atom, weight in weights.items())
    for atom, weight in weights.items():
        last = partial(apply, atom.args[1])
        if normal.equal(inside, step, weight * (last(i + 1) - last(i))):
            whole, value = total(w * a for a, w in weights.items()), weight * last(end)
            closed = induction.induct(context, eq(whole, value), end.data, (), depth)
            rest = replace(term, dict.fromkeys(sums, ZERO))
            parts = normal.by_ring(context, term, rest + whole)
            return derive(eq(term, rest + value), parts, closed, opaque=(term, rest, whole, value))
    raise Stuck


def _rising(context: Context, goal: Term, depth: int) -> Proof | None:
    with suppress(Stuck):
        closed = _telescoped(context, goal.args[1], depth)
        proof = need(goals.deepening(context, le(0, closed.conclusion.args[1]), depth))
        return derive(goal, proof, closed, opaque=closed.conclusion.args, label="telescoping")
    return goals.prove(context, goal, depth)


def _from_lower_end(context: Context, goal: Term, x: Term, scale: Term, depth: int) -> Proof:
    """The difference of the sides, times exp(scale), grows from the lower bound of x."""
    gap, bound = goal.args[1] - goal.args[0], need(anchoring.bound(context, x, x, -1))
    low, form = bound.conclusion.args[0], gap if scale == ZERO else gap * make("exp", scale)
    args = bind(x.data, form), low, x, ZERO
    _, *smooth, growth = conditions_of("mean_value", *args)
    given = [need(goals.deepening(context, condition, depth)) for condition in smooth]
    given.append(need(goals.for_all(context, growth, partial(_rising, depth=depth))))
    grows = instance("mean_value", *args, given=[bound, *given])
    start = need(goals.deepening(context, le(0, substitute(form, {x.data: low})), depth))
    proof = derive(le(0, form), start, grows, opaque=grows.conclusion.args)
    return derive(goal, proof, instance("exp_positive", scale), opaque=goal.args, label="series")


def _by_derivative(context: Context, goal: Term, depth: int) -> Proof | None:
    attempts = []
    for x in _variables(context, goal):
        exps = [atom for atom in atoms_of(goal) if atom.op == "exp" and x.data in atom.symbols]
        scales = [*(-atom.args[0] for atom in exps[:1]), ZERO]
        attempts += [partial(_from_lower_end, context, goal, x, s, depth) for s in scales]
    with context.effort.without_notes():
        return context.effort.race(attempts, limits.FULL_SHARE * 2 * depth)


TABLE = Table([Method("partial sums", Stage.RELATION, 28, _by_derivative, ("le",), _variables, 1)])
