"""Dropping the premises that z3 was given and did not need."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from theorems.kernel import Proof
from theorems.kernel.solver import Solver
from theorems.prover import limits
from theorems.prover.effort import Effort
from theorems.terms.term import Term


def without_unneeded(
    facts: Sequence[Proof], removable: Iterable[Proof], suffice: Callable[[list[Proof]], bool]
) -> list[Proof]:
    """Drop each of the `removable` facts in turn, if the others still `suffice`."""
    kept = list(facts)
    for fact in removable:
        if suffice(others := [other for other in kept if other is not fact]):
            kept = others
    return kept


def trimmed(proof: Proof, solver: Solver, removable: Callable[[Proof], bool]) -> Proof:
    """Try each leaf without each of its `removable` premises."""

    def follows(conclusion: Term, premises: list[Proof]) -> bool:
        formulas = [premise.conclusion for premise in premises]
        return solver.follows(formulas, conclusion, (), limits.Z3_TRIMMING, limits.Z3_SECONDS)

    kept: dict[Proof, list[Proof]] = {}
    pending = [proof]
    while pending:
        if (node := pending.pop()) not in kept:
            tried = filter(removable, node.premises[::-1] if node.label == "leaf" else ())
            kept[node] = without_unneeded(node.premises, tried, partial(follows, node.conclusion))
            pending += kept[node]
    rebuilt: dict[Proof, Proof] = {}
    for node in proof.nodes():
        if node in kept:
            rebuilt[node] = replace(node, premises=tuple(rebuilt[p] for p in kept[node]))
    return rebuilt[proof]


def without_unused_results(proof: Proof, effort: Effort) -> Proof:
    """So that what a proof is said to rest on is what it needs."""
    citing: set[Proof] = set()
    for node in proof.nodes():
        if node.rule == "cite" or node.label == "cited" or not citing.isdisjoint(node.premises):
            citing.add(node)
    if not citing:
        return proof
    return trimmed(proof, effort.solver, citing.__contains__)


def shared(proof: Proof) -> Proof:
    """With one node for each inference, however often the search made it."""
    distinct: dict[tuple[object, ...], Proof] = {}
    rebuilt: dict[Proof, Proof] = {}
    for node in proof.nodes():
        premises = tuple(rebuilt[premise] for premise in node.premises)
        parts = node.rule, node.conclusion, premises, node.args, node.label, node.certificate
        rebuilt[node] = distinct.setdefault(parts, Proof(*parts))
    return rebuilt[proof]
