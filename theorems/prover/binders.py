"""Inequalities with sums, products, means or suprema in them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations
from typing import TYPE_CHECKING

from theorems.kernel import Proof, Refused
from theorems.kernel.logic import le, no
from theorems.prover import (
    discrete,
    goals,
    hypotheses,
    inequalities,
    instances,
    mean_forms,
    merging,
    normal,
    piecewise,
    resampling,
    suprema,
)
from theorems.prover.algebra import BINDERS, all_atoms, has_binder
from theorems.prover.proofs import Stuck, derive, logic, right, transfer
from theorems.terms.functions import is_integer
from theorems.terms.term import Term

if TYPE_CHECKING:
    from theorems.prover.context import Context

_MOST_COMPARED = 6


def at_least(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    """First with the binders as they are written, which is cheap, and then in normal form."""
    if context.is_shallow:
        return inequalities.of_reals(context, term, strict, depth)

    def attempt(
        where: Context, goal: Term, *methods: inequalities.Method, cost: int = 0
    ) -> Proof | None:
        return (
            inequalities.first_of(where, goal, strict, depth - cost, *methods)
            if depth > cost
            else None
        )

    if proof := inequalities.first_of(
        context.shallow(), term, strict, depth, inequalities.of_reals
    ):
        return proof
    if not _has_cases(context.shallow(), term) and (
        proof := attempt(context, term, merging.by_bodies)
    ):
        return proof
    reduced = normal.normal(context, term)
    form = right(reduced)
    proof = inequalities.first_of(context, form, strict, depth, inequalities.of_reals)
    if proof is None and not _has_cases(context, form):
        methods = (
            suprema.by_least_upper_bound,
            _by_members,
            _by_contradiction,
            discrete.by_closed_forms,
        )
        proof = attempt(context, form, *methods, merging.by_bodies)
    if proof:
        return transfer(inequalities.goal_of(term, strict), proof, reduced)
    last = _by_comparison, merging.by_conditioning, resampling.by_exchange, merging.by_null_set
    return attempt(context, term, *last, cost=1) or attempt(
        context, term, *[discrete.by_induction] * context.is_outermost
    )


def _has_cases(context: Context, term: Term) -> bool:
    return next(piecewise.conditions(context, term), None) is not None


def _with_facts(
    context: Context, facts: list[Proof], term: Term, strict: bool, depth: int
) -> Proof | None:
    if all(fact.conclusion in context.known for fact in facts):
        return None
    informed = context.knowing(facts)
    return inequalities.of_reals(informed, term, strict, depth)


def _by_comparison(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    """Compare the goal's atoms with each other and with those of the facts, body by body."""

    def atoms_in(formula: Term) -> list[Term]:
        return [mean_forms.frozen(atom) for atom in all_atoms(formula) if atom.op in BINDERS]

    own = atoms_in(term)
    relations = [
        fact.conclusion
        for fact in reversed(context.facts)
        if fact.conclusion.op in ("le", "lt", "eq")
    ]
    atoms = list(
        dict.fromkeys([*own, *(atom for formula in relations for atom in atoms_in(formula))])
    )
    facts = []
    for small, large in permutations(atoms[:_MOST_COMPARED], 2):
        if small.op == large.op and (small in own or large in own) and _are_alike(small, large):
            with suppress(Stuck, Refused):
                if proof := context.once(
                    ("compared", small, large, depth),
                    lambda s=small, g=large: _compare(context, s, g, depth),
                ):  # type: ignore[misc]
                    facts.append(proof)
                    if proof := _with_facts(context, facts, term, strict, 0):
                        return proof
    return _with_facts(context, facts, term, strict, depth)


def _are_alike(first: Term, second: Term) -> bool:
    """Whether one atom's functions, variables and outcomes are among the other's."""
    a, b = ({s for s in t.symbols if s.arguments or "~" in s.name} for t in (first, second))
    return a <= b or b <= a


def _compare(context: Context, small: Term, large: Term, depth: int) -> Proof | None:
    if small.op == "prod":
        return (
            goals.by_rule(context, "product_monotone", small, large.args[1], depth=depth)
            if small.args[0] == large.args[0]
            else None
        )
    if (
        small.op == "sum"
        and small.args[0].op == large.args[0].op == "range"
        and small.args[0] != large.args[0]
    ):
        same_start = (
            small.args[0].args[0] == large.args[0].args[0] and small.args[1] == large.args[1]
        )
        return (
            goals.by_rule(context, "split_range", large, small.args[0].args[1])
            if same_start
            else None
        )
    if normal.equal(context, small, large):
        return None
    method = suprema.by_least_upper_bound if small.op == "sup" else merging.by_bodies
    with context.effort.without_notes():
        proof = method(context, large - small, False, depth)
    return proof and derive(le(small, large), proof, opaque=(small, large))


def _by_members(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    """Suprema that are attained, and sums that are at least one of their terms."""
    informed = suprema.with_witnesses(context, term, of_goal=True)
    facts = list(_single_terms(informed, term))
    if informed is context and not facts:
        return None
    informed = informed.knowing(facts)
    informed = instances.for_term(informed, term)
    informed.cache["witnesses", term] = informed
    return inequalities.of_reals(informed, term, strict, depth - 1) or _by_contradiction(
        informed, term, strict, depth
    )


def _single_terms(context: Context, term: Term) -> Iterator[Proof]:
    for total in (atom for atom in all_atoms(term) if atom.op == "sum"):
        domain = total.args[0]
        elements = instances.members(context, domain)
        if domain.op == "range":
            elements += [
                arg
                for atom in all_atoms(term)
                if atom.op == "symbol"
                for arg in atom.args
                if is_integer(arg)
            ]
        for element in dict.fromkeys(elements):
            with suppress(Stuck):
                proof = goals.by_rule(context, "term_below_sum", total, element)
                if proof.conclusion not in context.known:
                    yield proof


def _by_contradiction(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    """When the cases of some indicators have made the goal false, they cannot occur together."""
    if term.symbols:
        return None
    for case in context.cases()[:3]:
        if has_binder(case) or context.universals:
            opposite = {case, *(p.conclusion for p in hypotheses.consequences(context.known[case]))}
            others = context.forgetting(opposite.__contains__)
            if proof := goals.prove(others, no(case), depth):
                return logic(
                    inequalities.goal_of(term, strict),
                    proof,
                    context.known[case],
                    label="impossible",
                )
    return None
