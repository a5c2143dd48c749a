"""Instances of for-all hypotheses, at the terms that a goal mentions."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from theorems.kernel import Proof
from theorems.kernel.logic import member
from theorems.prover import goals, predicates
from theorems.prover.algebra import BINDERS, all_atoms, constant_of, has_binder, tidy, unknowns
from theorems.prover.proofs import instance, logic
from theorems.terms.binding import apply
from theorems.terms.functions import is_integer
from theorems.terms.term import TRUE, Sort, Symbol, Term, element_sort

if TYPE_CHECKING:
    from theorems.prover.context import Context

# An argument place: the operator or symbol, and the argument's number.
Place = tuple[object, int]
ANY_OUTCOME = Symbol("ω~0", Sort.OUTCOME)()
_PROBE = Symbol("probe~0", Sort.INTEGER)()
_PLACED = ("symbol", "binomial", "maxtraces", "factorial", "growth", "range")
_MOST_INSTANCES = 60


@lru_cache(maxsize=20_000)
def _arguments(term: Term) -> dict[Place, list[Term]]:
    found: dict[Place, list[Term]] = {}
    for node in term.subterms():
        if node.op in _PLACED:
            for k, arg in enumerate(node.args):
                if not arg.loose and arg.op != "vector":
                    found.setdefault((node.data or node.op, k), []).append(arg)
    return found


@lru_cache(maxsize=5_000)
def _places(function: Term) -> list[tuple[Place, Term]]:
    """Where the variable is an argument, up to a constant that is added to it."""
    found = []
    for place, args in _arguments(apply(function, _PROBE)).items():
        for arg in args:
            if all_atoms(arg) == (_PROBE,) and tidy(arg - constant_of(arg)) == _PROBE:
                found.append((place, tidy(arg - _PROBE)))
    return found


def members(context: Context, domain: Term) -> list[Term]:
    """The terms that are known to be in a class, or chosen from a range."""
    found = [f.args[0] for f in context.known if f.op == "in" and f.args[1] == domain]
    chosen = (f.args[1] for f in context.known if f.op == "le" and f.args[1].op == "some")
    return found + [x for x in chosen if x.args[0] == domain]


def _is_witness(term: Term) -> bool:
    """Whether a member was chosen for a property, and not only because its set is nonempty."""
    return term.op == "some" and term.args[1].args[0].loose > 0


def _is_heavy(term: Term) -> bool:
    return any(node.op in BINDERS for node in term.subterms())


def _candidates(context: Context, universal: Term, term: Term) -> list[Term]:
    domain, body = universal.args
    sort = element_sort(domain)
    if sort == Sort.OUTCOME:
        return [s() for s in sorted(term.symbols) if s.sort == sort] or [ANY_OUTCOME] * (
            not _is_heavy(body)
        )
    if domain.op in ("symbol", "trace"):
        present = set(term.subterms())
        return [m for m in members(context, domain) if m in present or _is_witness(m)]
    arguments = _arguments(term)
    found = [
        tidy(arg - offset) if offset.data else arg
        for place, offset in _places(body)
        for arg in arguments.get(place, ())
    ]
    if sort == Sort.INTEGER:
        found += [
            s()
            for s in sorted(term.symbols)
            if s.sort == sort and "~" in s.name and domain.op == "range"
        ]
        found += members(context, domain)
    elif not _places(body):
        found += [
            u for u in unknowns(term) if u.op == "symbol" and not u.args and not is_integer(u)
        ]
    return [t for t in dict.fromkeys(found) if sort != Sort.INTEGER or is_integer(t)]


def _instances(context: Context, universal: Proof, term: Term) -> Iterator[Proof]:
    formula = universal.conclusion
    for candidate in _candidates(context, formula, term):
        context.effort.spend(30)
        inside = member(candidate, formula.args[0])
        if apply(formula.args[1], candidate) in context.known:
            continue
        shown = None if inside == TRUE else _evident(context, inside)
        if shown or inside == TRUE or formula.args[0].op == "interval":
            yield instance(
                "specialize", formula, candidate, given=[universal, *filter(None, [shown])]
            )


def _evident(context: Context, formula: Term) -> Proof | None:
    if formula in context.known:
        return context.known[formula]
    if formula.op == "and":
        parts = [_evident(context, part) for part in formula.args]
        return logic(formula, *filter(None, parts)) if all(parts) else None
    if formula.op in ("forall", "in", "finite", "defined"):
        return None
    return context.once(("evident", formula), lambda: goals.by_arithmetic(context, formula))


def _detached(context: Context) -> Iterator[Proof]:
    for fact in context.facts:
        if fact.conclusion.op == "implies" and fact.conclusion.args[1] not in context.known:
            premise, consequence = fact.conclusion.args
            if not (has_binder(premise) and context.effort.nesting) and (
                proof := _evident(context, premise)
            ):
                yield logic(consequence, fact, proof)


def for_term(context: Context, term: Term) -> Context:
    """The context with the instances that bear on `term`, and the implications that apply."""

    def extend() -> Context:
        result, count, pool = context, 0, term
        for round_ in range(6):
            found = [
                proof
                for universal in result.universals
                for proof in _instances(result, universal, pool)
            ]
            found = [
                proof
                for proof in [*found, *_detached(result), *predicates.memberships(result, pool)]
                if proof.conclusion not in result.known
            ]
            count += len(found)
            if not found or (round_ and count > _MOST_INSTANCES):
                break
            result = result.knowing(found)
        result.cache["instances", term] = result
        return result

    if not context.universals and not any(
        fact.conclusion.op == "implies" for fact in context.facts
    ):
        return context
    return context.remember(("instances", term), extend)
