"""Some bound, however crude, on the size of a term.

A supremum needs one to be defined, and a bounded term is integrable.
"""

from contextlib import suppress

from theorems.kernel import Proof, Refused
from theorems.prover import binders, goals, hypotheses, instances, intervals, limits, normal
from theorems.prover.algebra import all_atoms, atoms_of, tidy, total
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, discharge, instance, need, right
from theorems.terms.binding import replace
from theorems.terms.formulas import both, le, no, nonzero
from theorems.terms.term import ONE, ZERO, Symbol, Term, make

Moving = frozenset[Symbol]


def within(term: Term, bound: Term) -> Term:
    return both(le(-bound, term), le(term, bound))


def bound_of(proof: Proof) -> Term:
    return proof.conclusion.args[1].args[1]


def magnitude(context: Context, term: Term, moving: Moving) -> Proof:
    """-B <= term <= B, for some B that is free of the `moving` variables. Raises Stuck."""

    def search() -> Proof | None:
        context.effort.spend(limits.GUESS_COST)
        for name, method in _METHODS.items():
            with suppress(Stuck, Refused):
                return context.effort.counted(f"size {name}", method, context, term, moving)
        return None

    return need(context.once(("magnitude", term, moving), search))


def _by_shape(context: Context, term: Term, moving: Moving) -> Proof:
    def through(other: Term, *facts: Proof) -> Proof:
        """From a term that arithmetic sees to be no smaller."""
        size = magnitude(context, other, moving)
        bound = bound_of(size)
        return derive(within(term, bound), size, *facts, opaque=(*hidden, bound))

    hidden = term.args
    match term:
        case _ if moving.isdisjoint(term.symbols):
            return derive(within(term, make("abs", term)), opaque=(term,))
        case Term("indicator", (condition,)):
            return derive(within(term, ONE), opaque=condition.args)
        case Term("sign" | "sin" | "cos", (arg,)):
            return derive(within(term, ONE), instance("circle", arg), opaque=(arg,))
        case Term("pow", (base, Term("number", _, k))) if (
            k.denominator == 1 and 1 <= k <= limits.MAGNITUDE_POWER
        ):
            return through(make("mul", *[base] * int(k)))
        case Term(op) if op in context.table.magnitudes:
            return context.table.magnitudes[op](context, term, moving)
        case Term("mul", (first, second, third, *rest)):
            return through(make("mul", first * second, third, *rest))
        case Term("div", (top, bottom)) if moving.isdisjoint(bottom.symbols):
            return through(top * (1 / bottom), need(goals.quickly(context, nonzero(bottom))))
        case Term("sqrt", (arg,)):
            return through(1 + arg, goals.by_rule(context, "square_root", arg))
        case Term("if", (condition, *branches)):
            parts = [magnitude(context, branch, moving) for branch in branches]
            sizes = tuple(map(bound_of, parts))
            hidden = (*condition.args, *branches, *sizes)
            return derive(within(term, total(sizes)), *parts, opaque=hidden)
        case Term("add" | "neg" | "abs" | "max" | "min" | "mul" | "exp"):
            parts = [magnitude(context, arg, moving) for arg in term.args]
            sizes = tuple(map(bound_of, parts))
            bound = make(term.op, *sizes) if term.op in ("mul", "exp") else total(sizes)
            if term.op == "exp":
                parts += [
                    instance("exp_increasing", *term.args, *sizes),
                    instance("exp_positive", *term.args),
                ]
            return derive(within(term, bound), *parts, opaque=term.args + sizes)
    raise Stuck


def _by_clipping(context: Context, term: Term, moving: Moving) -> Proof:
    """As max(a, min(b, t)) is bounded, whatever t is."""

    def sizes_in(part: Term) -> list[Proof]:
        if part.op in ("max", "min"):
            return [size for arg in part.args for size in sizes_in(arg)]
        with suppress(Stuck):
            return [magnitude(context, part, moving)]
        return []

    sizes = sizes_in(term) if term.op in ("max", "min") else []
    goal, facts = within(term, total(map(bound_of, sizes))), [size.conclusion for size in sizes]
    hidden = tuple(t for fact in facts for t in fact.args[1].args if t.args)
    if not sizes or not context.effort.follows(facts, goal, limits.Z3_QUICK, hidden):
        raise Stuck
    return Proof("arithmetic", goal, tuple(sizes), hidden)


def _by_facts(context: Context, term: Term, moving: Moving) -> Proof:
    """Between the ends that interval arithmetic guesses, or within the hypotheses' constants."""
    inside = instances.for_term(context, term)

    def moves(part: Term) -> bool:
        return not moving.isdisjoint(part.symbols)

    low, high = intervals.interval(inside, right(normal.normal(inside, term)), moves)
    if low is not None and high is not None:
        bound = make("abs", low) + make("abs", high)
        if term.op == "symbol":
            return need(goals.by_arithmetic(inside, within(term, bound)))
        ends = (need(goals.quickly(inside, c)) for c in (le(low, term), le(term, high)))
        return derive(within(term, bound), *ends, opaque=(term, low, high))
    atoms = set(filter(moves, all_atoms(term)))
    formulas = (fact.conclusion for fact in hypotheses.usable(inside, term))
    gaps = [
        formula.args[1] - formula.args[0]
        for formula in formulas
        if formula.op in ("le", "lt", "eq") and not atoms.isdisjoint(all_atoms(formula))
    ]
    constants = (tidy(replace(g, {a: ZERO for a in atoms_of(g) if moves(a)})) for g in gaps)
    sizes = [make("abs", constant) for constant in constants if constant != ZERO]
    if not sizes:
        raise Stuck
    return need(goals.by_arithmetic(inside, within(term, total([ONE, *dict.fromkeys(sizes)]))))


def _by_cases(context: Context, term: Term, moving: Moving) -> Proof:
    """As X*indicator(abs(X) <= c) is bounded, though X is not."""
    inside = instances.for_term(context, term)
    conditions = list(goals.splits(inside, right(normal.normal(inside, term))))
    if not 0 < len(conditions) <= limits.MAGNITUDE_CASES:
        raise Stuck
    facts, sizes, hidden = [], [], [term]
    for case in (conditions[-1], no(conditions[-1])):
        reduced = normal.normal(inside.assuming(case), term)
        if right(reduced) == term:
            raise Stuck
        size = magnitude(inside.assuming(case), right(reduced), moving)
        facts += [discharge(case, reduced), discharge(case, size)]
        sizes.append(make("abs", bound_of(size)))
        hidden += [right(reduced), bound_of(size)]
    return derive(within(term, total(sizes)), *facts, opaque=tuple(hidden))


def of_body(
    context: Context, term: Term, moving: Moving, is_uniform: bool
) -> tuple[Term, Context, Term, Proof]:
    """A bound on the body, which may depend on the index unless it `is_uniform`."""
    index, inside, body = binders.opened(context, term)
    return (
        index,
        inside,
        body,
        magnitude(inside, body, moving | {index.data} if is_uniform else moving),
    )


_METHODS = {
    "by shape": _by_shape,
    "by clipping": _by_clipping,
    "by facts": _by_facts,
    "by cases": _by_cases,
}
