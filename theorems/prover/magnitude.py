"""Some bound, however crude, on the size of a term. A supremum needs one to be defined."""

from __future__ import annotations

from typing import TYPE_CHECKING

from theorems.kernel import Proof
from theorems.kernel.logic import both, le
from theorems.kernel.sums import body_of, domain_of
from theorems.prover import binder_forms, bounds, goals, instances, merging
from theorems.prover.algebra import total
from theorems.prover.proofs import Stuck, derive, generalize, instance, need
from theorems.terms.term import ONE, ZERO, Term, make

if TYPE_CHECKING:
    from theorems.prover.context import Context


def _within(term: Term, bound: Term) -> Term:
    return both(le(-bound, term), le(term, bound))


def bound_of(proof: Proof) -> Term:
    return proof.conclusion.args[1].args[1]


def magnitude(context: Context, term: Term, x: Term) -> Proof:
    """-B <= term <= B, for some B that is free of x. Raises Stuck."""
    context.effort.spend(100)
    if x.data not in term.symbols:
        return derive(_within(term, make("abs", term)), opaque=(term,))
    match term:
        case Term("indicator", (condition,)):
            return derive(_within(term, ONE), opaque=condition.args)
        case Term("sign" | "sin" | "cos", (arg,)):
            return derive(_within(term, ONE), instance("circle", arg), opaque=(arg,))
        case Term("symbol"):
            inside = instances.for_term(context, term)
            low, high = bounds.interval(inside, term, lambda part: x.data in part.symbols)
            if low is None or high is None:
                raise Stuck
            return need(
                goals.by_arithmetic(inside, _within(term, make("abs", low) + make("abs", high)))
            )
        case Term("sum" | "E") if not any(
            x.data in arg.symbols for arg in term.args if arg != body_of(term)
        ):
            return _of_binder(context, term, x)
        case Term("pow", (base, Term("number", _, k))) if k.denominator == 1 and 1 <= k <= 8:
            product = magnitude(context, make("mul", *[base] * int(k)), x)
            return derive(
                _within(term, bound_of(product)), product, opaque=(base, bound_of(product))
            )
        case Term("mul", (first, second, third, *rest)):
            nested = magnitude(context, make("mul", first * second, third, *rest), x)
            return derive(
                _within(term, bound_of(nested)), nested, opaque=(*term.args, bound_of(nested))
            )
        case Term("div", (top, bottom)) if x.data not in bottom.symbols:
            product, divisor = (
                magnitude(context, top * (1 / bottom), x),
                need(goals.quickly(context, make("not", make("eq", bottom, 0)))),
            )
            return derive(
                _within(term, bound_of(product)),
                product,
                divisor,
                opaque=(top, bottom, bound_of(product)),
            )
        case Term("add" | "neg" | "abs" | "max" | "min" | "mul" | "exp"):
            parts = [magnitude(context, arg, x) for arg in term.args]
            sizes = tuple(map(bound_of, parts))
            bound = make(term.op, *sizes) if term.op in ("mul", "exp") else total(sizes)
            if term.op == "exp":
                parts += [
                    instance("exp_increasing", *term.args, *sizes),
                    instance("exp_positive", *term.args),
                ]
            return derive(_within(term, bound), *parts, opaque=term.args + sizes)
    raise Stuck


def _of_binder(context: Context, term: Term, x: Term) -> Proof:
    index, inside, body = binder_forms.opened(context, term)
    each = magnitude(inside, body, x)
    bound, facts = binder_forms.closed(term, index, bound_of(each)), []
    for sign in (ONE, -ONE):
        merger = merging.Merger(term, ZERO, ((ONE, body_of(bound)), (sign, body_of(term))))
        linear = merger.linear(index)
        pointwise = derive(le(0, merger.at(index)), each, opaque=(body, bound_of(each)))
        given = [generalize(index, domain_of(term), pointwise)]
        facts += [linear, instance("nonnegative", linear.conclusion.args[0], given=given)]
    return derive(_within(term, bound), *facts)
