"""A fact or a result as clauses: each a conclusion, with the premises and for-alls on its way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from theorems.kernel import Proof, Refused
from theorems.kernel.sorts import Sorter
from theorems.prover import citable, goals, limits
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.matching import MARK
from theorems.prover.memory import remembered
from theorems.prover.patterns import Values
from theorems.prover.proofs import Stuck, instance, logic
from theorems.terms.binding import apply
from theorems.terms.formulas import member
from theorems.terms.term import TRUE, Operand, Symbol, Term, element_sort, lift


@dataclass(frozen=True)
class Clause:
    """In `path`, a number picks that part of a formula, and a symbol stands for a bound name."""

    head: Term
    premises: tuple[Term, ...] = ()
    path: tuple[int | Symbol, ...] = ()

    @property
    def variables(self) -> list[Symbol]:
        return [step for step in self.path if isinstance(step, Symbol)]


@remembered
def clauses_of(formula: Term) -> list[Clause]:
    """The whole formula comes first."""
    found = [Clause(formula)]
    for clause in found:
        head, premises, path = clause.head, clause.premises, clause.path
        match head:
            case Term("and", parts):
                found += [Clause(part, premises, (*path, k)) for k, part in enumerate(parts)]
            case Term("implies", (premise, consequence)):
                found.append(Clause(consequence, (*premises, *conjuncts(premise)), (*path, 1)))
            case Term("forall", (domain, body)):
                x = Symbol(f"{MARK}{body.hint}~{len(path)}", element_sort(domain))
                inside = conjuncts(member(x(), domain))
                found.append(Clause(apply(body, x()), (*premises, *inside), (*path, x)))
    return found


@remembered
def last_parts(formula: Term) -> Term:
    """Each conjunction by its last part, since the conditions of definedness come first."""
    match formula:
        case Term("and", (*_, last)):
            return last_parts(last)
        case Term("forall", (domain, body)):
            return formula.with_args((domain, last_parts(body)))
        case Term("implies" | "not" | "lambda", parts):
            return formula.with_args(tuple(map(last_parts, parts)))
    return formula


def _shown(context: Context, formula: Term, depth: int, given: Sequence[Proof]) -> list[Proof]:
    known = {proof.conclusion: proof for proof in given}
    parts = [part for part in conjuncts(formula) if part not in known]
    effort = context.effort
    effort.applying += 1
    try:
        return [*given, *goals.in_turn(context, parts, depth)]
    finally:
        effort.applying -= 1


def followed(
    context: Context, fact: Proof, clause: Clause, values: Values, depth: int
) -> Iterator[Proof]:
    """What the fact gives after each step toward a clause's head, as far as premises are proved."""
    with suppress(Stuck, Refused):
        for step in clause.path:
            formula = fact.conclusion
            if isinstance(step, Symbol):
                if step not in values:
                    return
                inside = member(values[step], formula.args[0])
                Sorter().sort(apply(formula.args[1], values[step]))
                shown = [logic(inside, *_shown(context, inside, depth, ()))] * (inside != TRUE)
                fact = instance("specialize", formula, values[step], given=[fact, *shown])
            elif formula.args[step] in context.known:
                fact = context.known[formula.args[step]]
            else:
                shown = (
                    _shown(context, formula.args[0], depth, ()) if formula.op == "implies" else []
                )
                fact = logic(formula.args[step], fact, *shown)
            yield fact


def by_lemma(
    context: Context,
    name: str,
    given: Sequence[Proof] = (),
    depth: int = 0,
    part: int | None = None,
    /,
    **values: Operand,
) -> Proof:
    """The conclusion of an axiom or a lemma, with a value for each of its names. Raises Stuck.

    `part` picks one of several conclusions, and proves its `when` too. What is not `given`, whole
    or as a conjunct, is searched for.
    """
    if name in context.effort.hidden:
        raise Stuck
    context.effort.spend(limits.GOAL_COST)
    theorem = citable.of_theory(name)
    cited = theorem.at([lift(values[symbol.name]) for symbol in theorem.marked])
    given = [logic(piece, proof) for proof in given for piece in conjuncts(proof.conclusion)]
    assumed, conclusion = cited.conclusion.args
    proof = logic(conclusion, cited, *_shown(context, assumed, depth, given))
    if part is None:
        return proof
    picked = conclusion.args[part]
    if picked.op != "implies":
        return logic(picked, proof)
    return logic(picked.args[1], proof, *_shown(context, picked.args[0], depth, given))
