"""The weights at hand for an average: those whose total is given, and equal ones."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from theorems.kernel import Proof
from theorems.prover import hypotheses, normal
from theorems.prover.algebra import (
    has_binder,
)
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    left,
    right,
)
from theorems.terms.term import ONE, ZERO, Term, make
from theorems.theories.sums.methods import gathering
from theorems.theories.sums.rules import domain_of


class Weights(NamedTuple):
    """`fact` compares the sum `atom` with `mass`."""

    atom: Term
    mass: Term
    fact: Proof


def compared(formula: Term) -> Iterator[tuple[Term, Term]]:
    for atom, mass in (formula.args, formula.args[::-1]) if formula.op in ("eq", "le") else ():
        is_density = atom.op == "E" and not atom.args[1:] and (formula.op, mass) == ("eq", ONE)
        if is_density or (atom.op == "sum" and not has_binder(mass) and mass != ZERO):
            yield atom, mass


def of_each(universal: Proof) -> Term:
    """What a for-all says, without the definedness of its terms."""
    return hypotheses.conjuncts(universal.conclusion.args[1].args[0])[-1]


def stated(context: Context, domain: Term) -> Iterator[Weights]:
    """The weights whose total is given, at once or row by row."""
    for fact in context.facts:
        yield from (
            Weights(*p, fact) for p in compared(fact.conclusion) if domain_of(p[0]) == domain
        )
    for universal in context.universals:
        (rows, f), each = universal.conclusion.args, of_each(universal)
        for row, mass in compared(each) if each.op == "eq" else ():
            table = make("sum", rows, f.with_args((row,)))
            if not mass.loose and domain in gathering.domains_in(table):
                with suppress(Stuck):
                    reduced = normal.normal(context, table)
                    yield Weights(table, right(reduced), reduced)


def uniform(context: Context, like: Term) -> Iterator[Weights]:
    """Equal weights, nested as the sums of `like` are."""

    def ones(term: Term) -> Term:
        if term.op != "sum" or term.args[0].loose:
            return ONE
        return make("sum", term.args[0], term.args[1].with_args((ones(term.args[1].args[0]),)))

    with suppress(Stuck):
        reduced = normal.normal(context, ones(like))
        yield Weights(left(reduced), right(reduced), reduced)
