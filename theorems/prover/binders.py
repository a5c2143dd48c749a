"""Inequalities with sums, products, means or suprema in them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, permutations
from typing import TYPE_CHECKING

from theorems.kernel import Proof, Refused
from theorems.prover import (
    discrete,
    goals,
    hypotheses,
    inequalities,
    instances,
    isolation,
    mean_forms,
    merging,
    normal,
    piecewise,
    ranges,
    resampling,
    suprema,
)
from theorems.prover.algebra import BINDERS, all_atoms, atoms_of, has_binder, put
from theorems.prover.proofs import Stuck, derive, logic, right, transfer
from theorems.terms.formulas import le, no
from theorems.terms.functions import is_integer
from theorems.terms.term import Symbol, Term

if TYPE_CHECKING:
    from theorems.prover.context import Context

_MOST_COMPARED = 6
_SHARES, _QUICK_SHARES = (80_000, 400_000, 1_500_000), (60_000, 200_000)


def is_cheap(term: Term) -> bool:
    """Whether the normal form is worth computing before anything else has been tried."""
    return not any(
        node.op in ("sup", "some") for atom in all_atoms(term) for node in [*atom.subterms()][1:]
    )


def at_least(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    """The binders are taken as they are written, which is cheap, and in normal form."""
    if context.is_shallow:
        return inequalities.of_reals(context, term, strict, depth, wide=True)
    context = suprema.with_upper_bounds(context, term)
    places = [context.shallow(), context][: 1 + bool(depth or is_cheap(term))]
    attempts = [
        partial(inequalities.of_reals, at, term, strict, depth, at.is_shallow or depth > 0)
        for at in places
    ]
    by_form = [partial(_by_form, context, at, term, strict, depth) for at in places]
    if depth:
        attempts = [
            attempts[0],
            partial(_by_likeness, context, term, strict, depth),
            by_form[0],
            attempts[1],
            by_form[1],
        ]
    if depth and sum(atom.op == "E" and len(atom.args) > 1 for atom in atoms_of(term)) > 1:
        # A fact about each outcome no longer applies once the condition is held fixed.
        attempts.insert(1, partial(merging.by_bodies, context, term, strict, depth))
    if depth > 1:
        methods = (
            _by_comparison,
            merging.by_conditioning,
            resampling.by_exchange,
            merging.by_null_set,
        )
        attempts += [partial(method, context, term, strict, depth - 1) for method in methods]
        attempts += [
            partial(discrete.by_induction, context, term, strict, depth)
        ] * context.is_outermost
    shares = [share * depth for share in _SHARES] if depth else _QUICK_SHARES
    return context.effort.race(attempts, *shares, favorite=by_form[0])


def _by_form(
    context: Context, where: Context, term: Term, strict: bool, depth: int
) -> Proof | None:
    """Split on a condition if there is one, and else look inside the binders."""
    goal, reduced = inequalities.goal_of(term, strict), normal.normal(where, term)
    form = right(reduced)
    if not where.is_shallow and form == right(normal.normal(context.shallow(), term)):
        return discrete.by_closed_forms(context, term, strict, depth)
    split = next(piecewise.conditions(where, form), None)
    if split is not None:
        return goals.by_cases(context, goal, split, partial(goals.prove, goal=goal, depth=depth))
    methods: list[inequalities.Method] = [merging.by_bodies, _by_members]
    if context.cases():
        methods.reverse()
    methods = [suprema.by_least_upper_bound, *methods, _by_contradiction]
    methods += [discrete.by_closed_forms] * (not where.is_shallow)
    kinds = [atom.op for atom in atoms_of(form)]
    has_bodies = "E" in kinds or kinds.count("sum") > 1
    favorite = (
        merging.by_bodies if where.is_shallow and has_bodies and not context.cases() else None
    )
    if where.is_shallow and isolation.wrapped(form):
        methods.insert(1, isolation.by_undoing)
        favorite = suprema.by_least_upper_bound if "sup" in kinds else isolation.by_undoing
    proof = inequalities.first_of(context, form, strict, depth, *methods, favorite=favorite)
    return proof and transfer(goal, proof, reduced)


def _with_facts(
    context: Context, facts: list[Proof], term: Term, strict: bool, depth: int
) -> Proof | None:
    if all(fact.conclusion in context.known for fact in facts):
        return None
    return _by_numbers(context.knowing(facts), term, strict, depth)


def _by_numbers(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    shallow = inequalities.of_reals(context.shallow(), term, strict, depth, wide=True)
    return shallow or inequalities.of_reals(context, term, strict, depth, wide=True)


def _by_likeness(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    """A fact often speaks of a mean that is the goal's, written in another way."""
    return _by_comparison(context, term, strict, depth, only_facts=True)


def _by_comparison(
    context: Context, term: Term, strict: bool, depth: int, only_facts: bool = False
) -> Proof | None:
    """Compare the goal's atoms with each other and with those of the facts, body by body."""
    own = [atom for atom in all_atoms(term) if atom.op in BINDERS]
    relations = [
        f.conclusion for f in reversed(context.facts) if f.conclusion.op in ("le", "lt", "eq")
    ]
    others = [atom for formula in relations for atom in all_atoms(formula) if atom.op in BINDERS]
    atoms = list(dict.fromkeys([*own, *others]))[:_MOST_COMPARED]
    effects = {atom: _effects(context, term, atom) for atom in own}
    facts = [] if only_facts else list(_congruences(context, term, depth))
    for small, large in permutations(atoms, 2):
        helps = -1 in effects.get(small, {-1}) and 1 in effects.get(large, {1})
        pair = mean_forms.frozen(small), mean_forms.frozen(large)
        is_own = (small in own) + (large in own)
        if only_facts and (is_own > 1 or (small in others and large in others)):
            continue
        if helps and small.op == large.op and is_own and (is_own > 1 or _are_alike(*pair)):
            with suppress(Stuck, Refused):
                if proof := context.once(
                    ("compared", *pair, depth), partial(_compare, context, *pair, depth)
                ):
                    facts.append(proof)
                    if proof := _with_facts(context, facts, term, strict, 0):
                        return proof
    return _with_facts(context, facts, term, strict, depth)


def _congruences(context: Context, term: Term, depth: int) -> Iterator[Proof]:
    """One function takes equal values at two expressions for the same mean."""
    applied = [atom for atom in all_atoms(term) if atom.op == "symbol" and has_binder(atom)]
    for first, second in combinations(applied[:3], 2):
        with suppress(Stuck):
            yield goals.by_rule(context, "congruence", first, second, depth=depth + 1)


def _effects(context: Context, term: Term, atom: Term) -> set[int]:
    """The ways in which the goal is seen to move as one atom grows."""
    points = hypotheses.samples(context.shallow(), term)
    value, step = points.values(atom)[0], Symbol("moved~0")()
    moved = points.at(step, value + 1e-3 * (1 + abs(value)))
    ways = zip((1, -1), moved.signs(put(term, atom, step) - term), strict=True)
    return {way for way, seen in ways if seen.any()} or {1, -1}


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
    if small == large:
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
    return _by_numbers(informed, term, strict, depth - 1) or _by_contradiction(
        informed, term, strict, depth
    )


def _single_terms(context: Context, term: Term) -> Iterator[Proof]:
    for total in (atom for atom in all_atoms(term) if atom.op in ("sum", "prod")):
        domain = total.args[0]
        elements = instances.members(context, domain)
        if domain.op == "range" and total.op == "sum":
            elements += [domain.args[0]] * (not context.cases() or not elements)
            applied = (atom for atom in all_atoms(term) if atom.op == "symbol")
            elements += [arg for atom in applied for arg in atom.args if is_integer(arg)]
        for element in dict.fromkeys(elements):
            with suppress(Stuck):
                if total.op == "sum":
                    proof = goals.by_rule(context, "term_below_sum", total, element)
                else:
                    proof = ranges.around(context, total, element)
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
