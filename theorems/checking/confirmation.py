"""Judging a statement whose hypotheses range over all reals or vectors, in one world.

The kernel proves each such hypothesis as it reads in that world. Exact evaluation does the rest.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from theorems import numbers
from theorems.checking.proving import Attempt, Proved, Task, certified
from theorems.checking.tables import pack, unpack
from theorems.evaluation.exact import DEFAULT_WORK, Evaluator, OutOfWork
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import World
from theorems.kernel import Refused
from theorems.prover import Effort
from theorems.refuter import Case
from theorems.terms.formulas import both
from theorems.terms.statement import Statement
from theorems.terms.term import FALSE, Term
from theorems.theories.linear.coordinates import dimension_of, in_coordinates
from theorems.theories.logic.expansion import Expansion, is_unbounded
from theorems.theories.reals.formulas import with_formulas

PROOF_WORK = 450_000  # for one condition


def proved_outright(effort: Effort, *conditions: Term) -> Proved | None:
    """From nothing, and on no solver's word."""
    with suppress(Refused):
        found = Attempt(Task(Statement((), (), conditions)), effort).run()
        return found if found and not found.trusts else None
    return None


def has_unbounded_hypothesis(statement: Statement) -> bool:
    hypotheses = in_coordinates(statement, 1).unfolded.hypotheses
    return not statement.has_sequences and any(map(is_unbounded, hypotheses))


def as_read_in(statement: Statement, world: World) -> Statement:
    """With coordinates for its vectors, and the world's formulas for their names."""
    return in_coordinates(with_formulas(statement, world), dimension_of(world)).unfolded


def _bounded_part(statement: Statement) -> Statement:
    kept = tuple(term for term in statement.hypotheses if not is_unbounded(term))
    return replace(statement, hypotheses=kept)


class Confirmer:
    """It replays the `stored` proofs, and searches for others until it has spent `work`."""

    def __init__(self, stored: Mapping[str, Any], work: float = 0):
        self.stored, self.work = stored, work
        self.proofs: dict[Term, tuple[str, Any] | None] = {}

    def case(self, statement: Statement, world: World, work: int = DEFAULT_WORK) -> Case:
        """As `judge` gives it, but for the hypotheses that the kernel proves."""
        if statement.has_sequences or world.laws:
            return Case(world, judge(statement, world, work))
        plain = as_read_in(statement, world)
        if (bounded := _bounded_part(plain)) == plain:
            return Case(world, judge(statement, world, work))
        judgement = judge(bounded, world, work)
        if judgement.status in (Status.EXCLUDED, Status.UNDECIDED):
            return Case(world, judgement)
        if (proofs := self.confirmed(plain, world, work)) is None:
            return Case(world, judge(statement, world, work))
        return Case(world, judgement, proofs)

    def confirmed(self, plain: Statement, world: World, work: int) -> dict[str, Any] | None:
        """The proofs of the unbounded hypotheses of a statement `as_read_in` the world."""
        found = {}
        for condition in conditions_of(plain, world, work):
            if condition not in self.proofs:
                self.proofs[condition] = self._proof(condition)
            if (proof := self.proofs[condition]) is None:
                return None
            found[proof[0]] = proof[1]
        return found

    def _proof(self, condition: Term) -> tuple[str, Any] | None:
        task = Task(Statement((), (), (condition,)))
        if task.key in self.stored:
            with suppress(Refused, ValueError):
                if not certified(task, unpack(self.stored[task.key]), {}).trusts:
                    return task.key, self.stored[task.key]
        if self.work <= 0 or condition == FALSE:
            return None
        found = proved_outright(effort := Effort(min(self.work, PROOF_WORK)), condition)
        self.work -= effort.spent
        return found and (task.key, pack(found.proof))


def conditions_of(plain: Statement, world: World, work: int) -> list[Term]:
    """What is left to prove of the unbounded hypotheses: false, if they cannot be written out."""
    try:
        with numbers.precision(256):
            expansion = Expansion(Evaluator(plain, world, work))
            found = both(*(expansion.of(t) for t in plain.hypotheses if is_unbounded(t)))
    except (numbers.Undecided, numbers.Undefined, OutOfWork):
        return [FALSE]
    return list(found.args) if found.op == "and" else [found]
