"""A class's values on a sample."""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import goals, instances, witnesses
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck
from theorems.terms.term import Operand, Term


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


def represented(context: Context, trace: Term) -> Proof:
    return witnesses.witness(
        goals.by_rule(context, "trace_represents", trace, instances.element(context, trace.args[0]))
    )


def element(context: Context, trace: Term) -> Term:
    return represented(context, trace).conclusion.args[0].args[0]
