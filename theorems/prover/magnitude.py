"""Some bound, however crude, on the size of a term.

A supremum needs one to be defined, and a bounded term is integrable.
"""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from theorems.kernel import Proof, Refused
from theorems.prover import (
    arithmetic,
    binder_forms,
    bounds,
    goals,
    hypotheses,
    instances,
    integrability,
    merging,
    normal,
    piecewise,
    predicates,
    suprema,
    vectors,
)
from theorems.prover.algebra import all_atoms, atoms_of, tidy, total
from theorems.prover.proofs import (
    Stuck,
    derive,
    discharge,
    generalize,
    instance,
    logic,
    need,
    right,
)
from theorems.terms.binding import replace
from theorems.terms.formulas import both, finite, le, no, nonempty, nonzero
from theorems.terms.term import ONE, ZERO, Symbol, Term, make
from theorems.theories.sums.rules import body_of, domain_of

if TYPE_CHECKING:
    from theorems.prover.context import Context

Moving = frozenset[Symbol]
_MOST_CASES = 3


def _within(term: Term, bound: Term) -> Term:
    return both(le(-bound, term), le(term, bound))


def bound_of(proof: Proof) -> Term:
    return proof.conclusion.args[1].args[1]


def magnitude(context: Context, term: Term, moving: Moving) -> Proof:
    """-B <= term <= B, for some B that is free of the `moving` variables. Raises Stuck."""

    def search() -> Proof | None:
        context.effort.spend(100)
        for method in (_by_shape, _by_clipping, _by_facts, _by_cases):
            with suppress(Stuck, Refused):
                return method(context, term, moving)
        return None

    return need(context.once(("magnitude", term, moving), search))


def _by_shape(context: Context, term: Term, moving: Moving) -> Proof:
    def through(other: Term, *facts: Proof) -> Proof:
        """From a term that arithmetic sees to be no smaller."""
        size = magnitude(context, other, moving)
        bound = bound_of(size)
        return derive(_within(term, bound), size, *facts, opaque=(*hidden, bound))

    hidden = term.args
    match term:
        case _ if moving.isdisjoint(term.symbols):
            return derive(_within(term, make("abs", term)), opaque=(term,))
        case Term("indicator", (condition,)):
            return derive(_within(term, ONE), opaque=condition.args)
        case Term("sign" | "sin" | "cos", (arg,)):
            return derive(_within(term, ONE), instance("circle", arg), opaque=(arg,))
        case Term("E"):
            return _of_mean(context, term, moving)
        case Term("sum" | "prod" | "sup", (domain, _)) if moving.isdisjoint(domain.symbols):
            return _BINDERS[term.op](context, term, moving)
        case Term("sum" | "sup"):
            return (_of_sum if term.op == "sum" else _of_supremum)(context, term, moving, True)
        case Term("pow", (base, Term("number", _, k))) if k.denominator == 1 and 1 <= k <= 8:
            return through(make("mul", *[base] * int(k)))
        case Term("mul", (first, second, third, *rest)):
            return through(make("mul", first * second, third, *rest))
        case Term("div", (top, bottom)) if moving.isdisjoint(bottom.symbols):
            return through(top * (1 / bottom), need(goals.quickly(context, nonzero(bottom))))
        case Term("sqrt", (arg,)):
            return through(1 + arg, goals.by_rule(context, "square_root", arg))
        case Term("inner", (u, v)):
            return through(make("norm", u) * make("norm", v), vectors.cauchy_schwarz(u, v))
        case Term("if", (condition, *branches)):
            parts = [magnitude(context, branch, moving) for branch in branches]
            sizes = tuple(map(bound_of, parts))
            hidden = (*condition.args, *branches, *sizes)
            return derive(_within(term, total(sizes)), *parts, opaque=hidden)
        case Term("add" | "neg" | "abs" | "max" | "min" | "mul" | "exp"):
            parts = [magnitude(context, arg, moving) for arg in term.args]
            sizes = tuple(map(bound_of, parts))
            bound = make(term.op, *sizes) if term.op in ("mul", "exp") else total(sizes)
            if term.op == "exp":
                parts += [
                    instance("exp_increasing", *term.args, *sizes),
                    instance("exp_positive", *term.args),
                ]
            return derive(_within(term, bound), *parts, opaque=term.args + sizes)
    raise Stuck


def _by_clipping(context: Context, term: Term, moving: Moving) -> Proof:
    """As max(a, min(b, t)) is bounded, whatever t is."""

    def limits(part: Term) -> list[Proof]:
        if part.op in ("max", "min"):
            return [size for arg in part.args for size in limits(arg)]
        with suppress(Stuck):
            return [magnitude(context, part, moving)]
        return []

    sizes = limits(term) if term.op in ("max", "min") else []
    goal, facts = _within(term, total(map(bound_of, sizes))), [size.conclusion for size in sizes]
    hidden = tuple(t for fact in facts for t in fact.args[1].args if t.args)
    if not sizes or not context.effort.follows(facts, goal, arithmetic.QUICK, hidden):
        raise Stuck
    return Proof("arithmetic", goal, tuple(sizes), hidden)


def _by_facts(context: Context, term: Term, moving: Moving) -> Proof:
    """Between the ends that interval arithmetic guesses, or within the hypotheses' constants."""
    inside = instances.for_term(context, term)

    def moves(part: Term) -> bool:
        return not moving.isdisjoint(part.symbols)

    low, high = bounds.interval(inside, right(normal.normal(inside, term)), moves)
    if low is not None and high is not None:
        bound = make("abs", low) + make("abs", high)
        if term.op == "symbol":
            return need(goals.by_arithmetic(inside, _within(term, bound)))
        ends = (need(goals.quickly(inside, c)) for c in (le(low, term), le(term, high)))
        return derive(_within(term, bound), *ends, opaque=(term, low, high))
    atoms = set(filter(moves, all_atoms(term)))
    formulas = (fact.conclusion for fact in hypotheses.usable(inside, term))
    gaps = [
        formula.args[1] - formula.args[0]
        for formula in formulas
        if formula.op in ("le", "lt", "eq") and not atoms.isdisjoint(all_atoms(formula))
    ]
    constants = (tidy(replace(g, {a: ZERO for a in atoms_of(g) if moves(a)})) for g in gaps)
    limits = [make("abs", constant) for constant in constants if constant != ZERO]
    if not limits:
        raise Stuck
    return need(goals.by_arithmetic(inside, _within(term, total([ONE, *dict.fromkeys(limits)]))))


def _by_cases(context: Context, term: Term, moving: Moving) -> Proof:
    """As X*indicator(abs(X) <= c) is bounded, though X is not."""
    inside = instances.for_term(context, term)
    conditions = list(piecewise.conditions(inside, right(normal.normal(inside, term))))
    if not 0 < len(conditions) <= _MOST_CASES:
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
    return derive(_within(term, total(sizes)), *facts, opaque=tuple(hidden))


def _of_terms(
    context: Context, term: Term, moving: Moving, is_uniform: bool
) -> tuple[Term, Context, Term, Proof]:
    """A bound on the body, which may depend on the index unless it `is_uniform`."""
    index, inside, body = binder_forms.opened(context, term)
    return (
        index,
        inside,
        body,
        magnitude(inside, body, moving | {index.data} if is_uniform else moving),
    )


def _between(
    context: Context, term: Term, index: Term, each: Proof, *mergers: merging.Merger
) -> list[Proof]:
    hidden = each.conclusion.args[1].args
    signs = (derive(le(0, merger.at(index)), each, opaque=hidden) for merger in mergers)
    return [*map(partial(merging.from_bodies, context), mergers, [index] * 2, signs)]


def _of_mean(context: Context, term: Term, moving: Moving) -> Proof:
    index, _, _, each = _of_terms(context, term, moving, is_uniform=True)
    bound = bound_of(each)
    context.keep_at_hand(integrability.bounded(term, index, each))
    sides = (merging.Merger(term, bound, ((sign, body_of(term)),)) for sign in (ONE, -ONE))
    facts = _between(context, term, index, each, *sides)
    return derive(_within(term, bound), *facts, opaque=(term, bound))


def _of_sum(context: Context, term: Term, moving: Moving, is_uniform: bool = False) -> Proof:
    index, _, _, each = _of_terms(context, term, moving, is_uniform)
    bound = bound_of(each)
    if not is_uniform:
        whole = binder_forms.closed(term, index, bound)
        pairs = (((ONE, body_of(whole)), (sign, body_of(term))) for sign in (ONE, -ONE))
        sides = (merging.Merger(term, ZERO, parts) for parts in pairs)
        return derive(_within(term, whole), *_between(context, term, index, each, *sides))
    sides = (merging.Merger(term, bound, ((sign, body_of(term)),)) for sign in (ONE, -ONE))
    facts = _between(context, term, index, each, *sides)
    size = magnitude(context, bound * make("card", term.args[0]), moving)
    return derive(_within(term, bound_of(size)), size, *facts, opaque=(term, bound, bound_of(size)))


def _of_product(context: Context, term: Term, moving: Moving) -> Proof:
    index, inside, body, each = _of_terms(context, term, moving, is_uniform=False)
    bound = binder_forms.closed(term, index, bound_of(each))
    between = both(le(0, body), le(body, bound_of(each)))
    given = generalize(
        index, term.args[0], logic(between, each, need(goals.quickly(inside, le(0, body))))
    )
    monotone = instance("product_monotone", term, body_of(bound), given=[given])
    return derive(_within(term, bound), monotone)


def _of_supremum(context: Context, term: Term, moving: Moving, is_uniform: bool = False) -> Proof:
    domain = domain_of(term)
    is_uniform = is_uniform or not goals.quickly(context, finite(domain))
    index, inside, body, each = _of_terms(context, term, moving, is_uniform)
    bound = bound_of(each)
    if index.data in bound.symbols:
        bound = binder_forms.closed(term, index, bound)
        largest = suprema.upper_bound(context, bound)
        below = goals.by_rule(inside, "specialize", largest.conclusion, index, given=[largest])
        each = derive(_within(body, bound), each, below, opaque=(body, bound_of(each), bound))
    low, high = (generalize(index, domain, logic(side, each)) for side in each.conclusion.args)
    some = need(goals.quickly(context, nonempty(domain)))
    least = instance("least_upper_bound", term, bound, given=[some, high])
    above = instance("upper_bound", term, bound, given=[high])
    element = predicates.element(context, domain)
    at = (
        goals.by_rule(context, "specialize", fact.conclusion, element, given=[fact])
        for fact in (low, above)
    )
    low, above = at
    return derive(_within(term, bound), least, low, above, opaque=(*above.conclusion.args, bound))


_BINDERS = {"sum": _of_sum, "prod": _of_product, "sup": _of_supremum}
