"""A class's values on a sample."""

from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import goals, instances, witnesses
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck
from theorems.terms.term import Term


def two_valued(context: Context, growth: Term) -> Proof:
    for values in ((0, 1), (-1, 1)):
        with suppress(Stuck):
            return goals.by_rule(context, "two_valued", growth, *values)
    raise Stuck


def represented(context: Context, trace: Term) -> Proof:
    return witnesses.witness(
        goals.by_rule(context, "trace_represents", trace, instances.element(context, trace.args[0]))
    )


def element(context: Context, trace: Term) -> Term:
    return represented(context, trace).conclusion.args[0].args[0]
