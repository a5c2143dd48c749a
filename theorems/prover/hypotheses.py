"""Putting hypotheses to work: equations as rewrites, normal forms, witnesses and sample points."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from theorems.kernel import Proof
from theorems.prover import bounds, normal
from theorems.prover.algebra import BINDERS, all_atoms, atoms_of, has_binder, linear_in, order, tidy
from theorems.prover.memory import remembered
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
from theorems.terms.formulas import both, eq, le, lt, member, no
from theorems.terms.functions import is_integer
from theorems.terms.term import CONNECTIVES, TRUE, Sort, Symbol, Term, element_sort, make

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
    """From "not every x has the property": some x of the domain lacks it."""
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
def nested(context: Context) -> Iterator[None]:
    context.effort.nesting += 1
    try:
        yield
    finally:
        context.effort.nesting -= 1


def is_cited(fact: Proof) -> bool:
    """A proved equation is seldom a simplification, unlike one that is assumed."""
    return any(node.rule == "cite" or node.label == "cited" for node in fact.nodes())


def solve_equations(context: Context) -> None:
    """Turn each new equation that is linear in an atom into a rewrite of that atom."""
    for formula in context.added:
        if formula.op != "eq" or has_binder(formula):
            continue
        names_a_value = any(atom.op in _SOLVABLE and atom.args for atom in atoms_of(formula))
        if names_a_value or not is_cited(context.known[formula]):
            _solve(context, formula, context.values)


def rewrites_of_binders(context: Context) -> dict[Term, Proof]:
    """The same for equations with sums or means, which are costly and so wait until needed."""
    if context.binder_values is None:
        inherited = rewrites_of_binders(context.parent) if context.parent else {}
        equations = [
            f
            for f in context.added
            if f.op == "eq"
            and has_binder(f)
            and (f.size <= _SMALL or not is_cited(context.known[f]))
        ]
        if equations and context.effort.nesting > 1:
            return inherited
        context.binder_values = dict(inherited) if equations else inherited
        try:
            for formula in equations:
                _solve(context, formula, context.binder_values)
        except BaseException:
            context.binder_values = None
            raise
    return context.binder_values


def _solve(context: Context, formula: Term, values: dict[Term, Proof]) -> None:
    with suppress(Stuck), nested(context):
        reduced = normal.normal(context, formula.args[0] - formula.args[1])
        difference = right(reduced)
        for atom in sorted(atoms_of(difference), key=order, reverse=True):
            line = linear_in(difference, atom) if atom.symbols and atom.op in _SOLVABLE else None
            if (
                line is None
                or line[0].op != "number"
                or (atom.op in BINDERS) != has_binder(formula)
            ):
                continue
            value = tidy(-line[1] / line[0])
            stays_whole = bool(atom.args) or is_integer(value) or not is_integer(atom)
            if stays_whole and atom not in value.subterms():
                zero = derive(
                    eq(difference, 0),
                    context.known[formula],
                    reduced,
                    opaque=(*formula.args, difference),
                )
                gap = normal.by_ring(context, atom, value + difference / line[0])
                values[atom] = derive(eq(atom, value), zero, gap, opaque=(atom, value, difference))
                for key in [
                    key for key in context.cache if key[0] in ("normal", "atom", "fact", "usable")
                ]:
                    del context.cache[key]
                return


_SMALL = 30
_SOLVABLE = ("symbol", "E", "sum", "prod", "sup", "binomial", "card", "floor")


@remembered
def _subject(term: Term) -> tuple[frozenset[Symbol], int]:
    """The functions and bound variables that a term speaks of, and how deeply it nests binders."""
    depth = 0 if term.op == "some" else max((_subject(arg)[1] for arg in term.args), default=0)
    symbols = frozenset(s for s in term.symbols if s.arguments or "~" in s.name)
    return symbols, depth + (term.op in BINDERS)


def bears_on(formula: Term, term: Term) -> bool:
    """Whether `formula` is about the same outcomes and members as `term`, or about none."""
    return all(
        s in term.symbols for s in formula.symbols if "~" in s.name and s.sort == Sort.OUTCOME
    )


def usable(context: Context, about: Term, wide: bool = False) -> list[Proof]:
    """The facts, with their atoms in normal form.

    Normalizing under a binder asks questions in turn. So a fact with binders is left alone unless
    the search is `wide` or `about` is on the same subject, and while another fact is worked on.
    """
    symbols, depth = _subject(about) if has_binder(about) else (frozenset(), 0)
    key = "usable", wide or (symbols, depth)
    if key in context.cache:
        settled: list[Proof] = context.cache[key]
        return settled
    found, complete = [], True
    for fact in sorted(context.facts, key=lambda f: has_binder(f.conclusion) * f.conclusion.size):
        formula = fact.conclusion
        heavy = has_binder(formula)
        if heavy and not (
            wide or (_subject(formula)[0] <= symbols and _subject(formula)[1] <= depth)
        ):
            continue
        if not context.values and all(a.op == "symbol" and not a.args for a in all_atoms(formula)):
            found.append(fact)
            continue
        home = context.home(formula) if heavy else context
        if ("fact", fact) not in home.cache and not (heavy and context.effort.nesting):
            with home.working_on(("fact", fact), None), nested(context):
                home.cache["fact", fact] = in_normal_form(home, fact)
        done = home.cache.get(("fact", fact))
        complete &= done is not None
        found.append(done or fact)
    if complete:
        context.cache[key] = found
    return found


def restated(context: Context, formula: Term) -> tuple[Term, list[Proof]]:
    """The formula with its atoms in normal form, and the equations that lead there."""
    equations: list[Proof] = []
    done: dict[int, Term] = {}

    def walk(part: Term) -> Term:
        if part.op in ("and", "or", "not", "implies"):
            if id(part) not in done:
                done[id(part)] = part.with_args(tuple(map(walk, part.args)))
            return done[id(part)]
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


def samples(context: Context, about: Term, wide: bool = False) -> Samples:
    """Points that meet the facts. There are none when pruning is off."""
    # The points know nothing of how two values of the growth function compare.
    if not context.effort.pruning or sum(atom.op == "growth" for atom in all_atoms(about)) > 1:
        return Samples(0, {})
    conditions = tuple(fact.conclusion for fact in usable(context, about, wide))
    opaque = (a for c in (about, *conditions) for a in all_atoms(c) if a.op in bounds.OPAQUE)
    standard = [fact for atom in dict.fromkeys(opaque) for fact in bounds.standard(context, atom)]
    conditions += tuple(fact.conclusion for fact in standard)
    effort = context.effort
    if conditions not in effort.samples:
        effort.spend(300 + 100 * len(conditions))
        effort.samples[conditions] = meeting(conditions, effort.spend)
    return effort.samples[conditions]


def _leaves(formula: Term) -> list[Term]:
    if formula.op not in CONNECTIVES or not formula.args:
        return [formula]
    return [leaf for part in formula.args for leaf in _leaves(part)]


def essence(proof: Proof, wanted: Term) -> Proof:
    """`wanted`, from the same formula with definedness spelled out, which would only be noise."""
    formula = proof.conclusion
    if formula == wanted:
        return proof
    if wanted.op == "and":
        parts = [essence(proof, part) for part in wanted.args]
        return logic(both(*(part.conclusion for part in parts)), *parts)
    options = formula.args if formula.op == "and" else (formula,)
    is_flat = wanted.op != "implies" and all(leaf.op != "forall" for leaf in _leaves(wanted))
    if wanted in options or is_flat:
        return logic(wanted, proof)
    alike = [part for part in options if part.op == wanted.op and part.args[0] == wanted.args[0]]
    inner = wanted
    while (inner := _leaves(inner)[-1]).op == "forall":
        inner = inner.args[1].args[0]
    alike = [part for part in alike if inner in part.subterms()]
    if wanted.op not in ("forall", "implies") or not alike:
        return proof
    part = logic(alike[-1], proof)
    if wanted.op == "implies":
        premise = wanted.args[0]
        return discharge(
            premise, essence(logic(part.conclusion.args[1], part, assume(premise)), wanted.args[1])
        )
    domain, body = wanted.args
    x = Symbol(f"{body.hint}~0{wanted.size}", element_sort(domain))()
    special = instance(
        "specialize",
        part.conclusion,
        x,
        given=[part, assume(member(x, domain))][: 1 + (member(x, domain) != TRUE)],
    )
    return generalize(x, domain, essence(special, apply(body, x)))
