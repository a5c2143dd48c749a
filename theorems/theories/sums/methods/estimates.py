"""The sign, the bounds and the size of a sum or mean, from those of its body."""

from contextlib import suppress
from functools import partial

from theorems.kernel import Proof
from theorems.prover import arithmetic, binders, goals, intervals, normal
from theorems.prover.algebra import BINDERS, all_atoms, linear_in, product, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, need, right
from theorems.prover.table import Attempts
from theorems.terms.formulas import le, lt
from theorems.terms.term import ONE, ZERO, Term, make
from theorems.theories.sums.methods import merging, ranges
from theorems.theories.sums.rules import body_of


def _from_ends(context: Context, atom: Term) -> Attempts:
    """Bounds on a simple body, which the hypotheses give, carry over to its sum or mean."""
    x, inside, body = binders.opened(context, atom)
    inner = {
        a for a in all_atoms(body) if x.data in a.symbols and a.op in BINDERS and not a.args[2:]
    }
    if body.op == "indicator":
        ends: intervals.Ends = None, ONE
    elif inner and all(body not in fact.conclusion.args for fact in inside.facts):
        return
    else:
        ends = intervals.interval(inside, right(normal.normal(inside, body)), intervals.mentions(x))

    def bounded(side: int, end: Term) -> Proof:
        merger = merging.Merger(atom, tidy(-side * end), ((product([], side), body_of(atom)),))
        each = le(0, merger.at(x))
        proof = (
            derive(each, opaque=body.args)
            if body.op == "indicator"
            else goals.quickly(inside, each)
        )
        return merging.from_bodies(context, merger, x, need(proof))

    yield from (
        partial(bounded, side, end)
        for side, end in zip((1, -1), ends, strict=True)
        if end is not None
    )


def between(
    context: Context, term: Term, index: Term, each: Proof, *mergers: merging.Merger
) -> list[Proof]:
    hidden = each.conclusion.args[1].args
    signs = (derive(le(0, merger.at(index)), each, opaque=hidden) for merger in mergers)
    return [*map(partial(merging.from_bodies, context), mergers, [index] * 2, signs)]


def sign(context: Context, atom: Term) -> Proof:
    x, inside, body = binders.opened(context, atom)
    each = need(arithmetic.evident_sign(inside, body))
    merger = merging.Merger(atom, ZERO, ((ONE, body_of(atom)),))
    for relation in (lt, le)[not arithmetic.is_strict(each) :]:
        with suppress(Stuck):
            of_body = derive(relation(0, merger.at(x)), each, opaque=(body,))
            return derive(relation(0, atom), merging.from_bodies(context, merger, x, of_body))
    raise Stuck


def _at_most_once(context: Context, atom: Term) -> Proof:
    """At most one index equals a number. Raises Stuck."""
    x, _, body = binders.opened(context, atom)
    is_equation = body.op == "indicator" and body.args[0].op == "eq"
    line = linear_in(body.args[0].args[1] - body.args[0].args[0], x) if is_equation else None
    if (
        not line
        or line[0].op != "number"
        or x.data in line[1].symbols
        or atom.args[0].op != "range"
    ):
        raise Stuck
    place = tidy(-line[1] / line[0])
    seen = ranges.by_induction(context, atom, lambda s, n: le(s, make("indicator", le(place, n))))
    return derive(le(atom, 1), seen)


def bounds(context: Context, atom: Term) -> Attempts:
    if atom.op == "sum" and body_of(atom).args[0].op == "indicator":
        yield partial(_at_most_once, context, atom)
    yield lambda: need(arithmetic.evident_sign(context, atom))
    yield from _from_ends(context, atom)
