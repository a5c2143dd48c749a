"""A class's values on a sample."""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import goals, instances, witnesses
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck
from theorems.terms.term import Operand, Term, evaluation


def _labels(context: Context) -> Iterator[tuple[Operand, Operand]]:
    """The usual ones, and those of a fact `f(z) == a or f(z) == b for f in F, z`."""
    yield from ((0, 1), (-1, 1))
    for fact in context.universals:
        formula = fact.conclusion
        while formula.op == "forall":
            formula = formula.args[1].args[0]
        match formula:
            case Term("or", (Term("eq", (_, a)), Term("eq", (_, b)))) if not (a.loose or b.loose):
                yield a, b


def two_valued(context: Context, growth: Term) -> Proof:
    for values in _labels(context):
        with suppress(Stuck):
            return goals.by_rule(context, "two_valued", growth, *values)
    raise Stuck


def below_all_labellings(context: Context, goal: Term, depth: int) -> Proof | None:
    """The growth function is at most 2^n."""
    growth = goal.args[0]
    members, values, n = growth.args
    a, b = two_valued(context, growth).args[1:]
    names = {"F": members, evaluation(1).name: values, "n": n, "a": a, "b": b}
    bound = by_lemma(context, "growth-below-all-labellings", **names)
    return (
        None
        if bound.conclusion in context.known
        else goals.prove(context.knowing([bound]), goal, depth)
    )


def represented(context: Context, trace: Term) -> Proof:
    return witnesses.witness(
        goals.by_rule(context, "trace_represents", trace, instances.element(context, trace.args[0]))
    )


def element(context: Context, trace: Term) -> Term:
    return represented(context, trace).conclusion.args[0].args[0]
