"""Putting hypotheses to work: equations as rewrites, normal forms, witnesses and sample points."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from theorems.kernel import Proof
from theorems.kernel.logic import both, eq, le, lt, member, no
from theorems.prover import bounds, normal
from theorems.prover.algebra import all_atoms, atoms_of, has_binder, linear_in, order, tidy
from theorems.prover.proofs import (
    Stuck,
    assume,
    derive,
    discharge,
    generalize,
    instance,
    logic,
    right,
    transfer,
)
from theorems.prover.samples import Samples, meeting
from theorems.terms.binding import apply
from theorems.terms.functions import is_integer
from theorems.terms.term import Symbol, Term, element_sort, make

if TYPE_CHECKING:
    from theorems.prover.context import Context


def consequences(fact: Proof) -> list[Proof]:
    match fact.conclusion:
        case Term("not", (Term("le" | "lt" as op, (a, b)),)):
            return [derive((lt if op == "le" else le)(b, a), fact, opaque=(a, b))]
        case Term("not", (Term("forall", (domain, _)),)) if domain.op not in (
            "outcomes",
            "integers",
        ):
            return [witness(fact)]
        case Term("in", (f, Term("trace") as trace)):
            return [instance("trace_is_subclass", trace, f, given=[fact])]
    return []


def counterexample_to(universal: Term) -> Term:
    domain, body = universal.args
    return make("some", domain, Term("lambda", (no(body.args[0]),), None, body.hint))


def witness(failure: Proof) -> Proof:
    """From "not every x has the property": the first x without it is in the domain, and lacks it."""
    universal = failure.conclusion.args[0]
    domain, body = universal.args
    chosen = counterexample_to(universal)
    found = both(member(chosen, domain), no(apply(body, chosen)))
    # Larger than any variable of this kind inside, as each of those is in a smaller formula.
    x = Symbol(f"witness{universal.size}", element_sort(domain))()
    inside = assume(member(x, domain))
    holds = logic(apply(body, x), instance("choice", chosen, x), inside, assume(no(found)))
    return logic(found, failure, discharge(no(found), generalize(x, domain, holds)))


@contextmanager
def _nested(context: Context) -> Iterator[None]:
    context.effort.nesting += 1
    try:
        yield
    finally:
        context.effort.nesting -= 1


def solve_equations(context: Context) -> None:
    """Turn each new equation that is linear in an atom into a rewrite of that atom."""
    for formula in context.added:
        if formula.op != "eq" or (has_binder(formula) and context.effort.nesting > 1):
            continue
        with suppress(Stuck), _nested(context):
            reduced = normal.normal(context, formula.args[0] - formula.args[1])
            difference = right(reduced)
            for atom in sorted(atoms_of(difference), key=order, reverse=True):
                line = linear_in(difference, atom) if atom.symbols else None
                if line is None or line[0].op != "number" or atom.op not in _SOLVABLE:
                    continue
                value = tidy(-line[1] / line[0])
                cyclic = atom in value.subterms()
                if cyclic or (is_integer(atom) and not atom.args and not is_integer(value)):
                    continue
                zero = derive(
                    eq(difference, 0),
                    context.known[formula],
                    reduced,
                    opaque=(*formula.args, difference),
                )
                gap = normal.by_ring(context, atom, value + difference / line[0])
                context.values[atom] = derive(
                    eq(atom, value), zero, gap, opaque=(atom, value, difference)
                )
                context.cache.clear()
                break


_SOLVABLE = ("symbol", "E", "sum", "prod", "sup", "binomial", "card", "floor")


def usable(context: Context, about: Term) -> list[Proof]:
    """The facts, with their atoms in normal form.

    Normalizing under a binder asks questions in turn, so facts with binders are only worked on for
    a goal that has one, and not on behalf of another fact.
    """
    heavy = has_binder(about)
    if ("usable", heavy) in context.cache:
        settled: list[Proof] = context.cache["usable", heavy]
        return settled
    found, complete = [], True
    for fact in sorted(
        context.facts, key=lambda fact: has_binder(fact.conclusion) * fact.conclusion.size
    ):
        formula = fact.conclusion
        if has_binder(formula) and not heavy:
            continue
        if not context.values and all(a.op == "symbol" and not a.args for a in all_atoms(formula)):
            found.append(fact)
            continue
        home = context.home(formula) if has_binder(formula) else context
        key = "fact", fact
        if key not in home.cache and not (has_binder(formula) and context.effort.nesting):
            with home.working_on(key, None), _nested(context):
                home.cache[key] = in_normal_form(home, fact)
        done = home.cache.get(key)
        complete &= done is not None
        found.append(done or fact)
    if complete:
        context.cache["usable", heavy] = found
    return found


def restated(context: Context, formula: Term) -> tuple[Term, list[Proof]]:
    """The formula with its atoms in normal form, and the equations that lead there."""
    equations: list[Proof] = []

    def walk(part: Term) -> Term:
        if part.op in ("and", "or", "not", "implies"):
            return part.with_args(tuple(map(walk, part.args)))
        if part.op not in ("le", "lt", "eq"):
            return part
        sides = []
        for side in part.args:
            with suppress(Stuck):
                if not normal.is_settled(context, side):
                    equations.append(normal.normal(context, side))
                    side = right(equations[-1])
            sides.append(side)
        return part.with_args(tuple(sides))

    return walk(formula), equations


def in_normal_form(context: Context, fact: Proof) -> Proof:
    formula, equations = restated(context, fact.conclusion)
    return transfer(formula, fact, *equations)


def samples(context: Context, about: Term) -> Samples:
    """Points that meet the facts. There are none when pruning is off."""
    if not context.effort.pruning:
        return Samples(0, {})
    conditions = tuple(fact.conclusion for fact in usable(context, about))
    opaque = (a for c in (about, *conditions) for a in all_atoms(c) if a.op in bounds.OPAQUE)
    standard = [fact for atom in dict.fromkeys(opaque) for fact in bounds.standard(context, atom)]
    conditions += tuple(fact.conclusion for fact in standard)
    effort = context.effort
    if conditions not in effort.samples:
        effort.spend(300 + 100 * len(conditions))
        effort.samples[conditions] = meeting(conditions, effort.spend)
    return effort.samples[conditions]
