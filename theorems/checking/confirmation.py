"""Judging a statement in a world where evaluation cannot confirm a hypothesis.

The kernel proves each hypothesis that ranges over all reals or vectors, or that has a limit, as it
reads in that world. Exact evaluation does the rest.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from theorems import numbers
from theorems.checking.attained import at_best_points, at_least_counts
from theorems.checking.proving import Attempt, Task, certified
from theorems.checking.tables import pack, unpack
from theorems.evaluation.exact import DEFAULT_WORK, Evaluator, OutOfWork
from theorems.evaluation.judgement import Judgement, Status, judge
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.world import Formula, World
from theorems.kernel import Refused
from theorems.prover import Effort
from theorems.refuter import Case
from theorems.refuter.sources import finite_parts
from theorems.terms.binding import substitute
from theorems.terms.formulas import both, no
from theorems.terms.operators import Trait, having
from theorems.terms.statement import Statement
from theorems.terms.term import FALSE, Term, conjunction, number
from theorems.theories.linear.coordinates import dimension_of, in_coordinates
from theorems.theories.logic.expansion import Expansion, is_unbounded
from theorems.theories.reals.formulas import with_formulas

PROOF_WORK = 450_000  # for one condition
_SETUP = 5_000  # of a search, which it does not count


def denied(statement: Statement, failure: Term | None = None) -> Statement:
    """A statement that fails just where the hypotheses hold, and so does the claim's contrary."""
    failure = no(conjunction(*statement.conclusions)) if failure is None else failure
    return Statement(statement.declarations, (*statement.hypotheses, failure), (FALSE,))


def judged(statement: Statement, world: World) -> Judgement:
    """As `judge`, with the help of the proofs that come with the world."""
    case = Confirmer(world.proofs).worst(statement, world) if world.proofs else None
    return case.judgement if case else judge(statement, world)


def as_read_in(statement: Statement, world: World) -> Statement:
    """With coordinates for its vectors, and the world's formulas for their names."""
    return in_coordinates(with_formulas(statement, world), dimension_of(world)).unfolded


def needs_proof(hypothesis: Term) -> bool:
    endless = {*having(Trait.QUANTIFIES), "vcdim"}
    is_of_numbers = not any(symbol.arguments for symbol in hypothesis.symbols)
    has_limit = is_of_numbers and any(part.op in endless for part in hypothesis.subterms())
    return has_limit or is_unbounded(hypothesis)


def conditions_of(plain: Statement, world: World, work: int = DEFAULT_WORK) -> list[Term]:
    """What the kernel must prove of a statement `as_read_in` a world. They mention no name."""

    def written(hypothesis: Term) -> Term:
        with suppress(numbers.Undecided, numbers.Undefined, OutOfWork), numbers.precision(256):
            return Expansion(Evaluator(plain, world, work)).of(hypothesis)
        given = {s: world.values.get(s.name) for s in hypothesis.symbols if not s.arguments}
        known = {s: number(value) for s, value in given.items() if isinstance(value, Fraction)}
        return substitute(hypothesis, known) if hypothesis.symbols == known.keys() else FALSE

    proved = filter(needs_proof, plain.hypotheses)
    found = at_best_points(both(*(at_least_counts(each, written) for each in proved)))
    return list(found.args) if found.op == "and" else [found]


class Confirmer:
    """It replays the `stored` proofs, and searches for others until it has spent `work`."""

    def __init__(self, stored: Mapping[str, Any], work: float = 0, each: float = PROOF_WORK):
        self.stored, self.work, self.each = stored, work, each
        self.proofs: dict[Term, dict[str, Any] | None] = {}

    def case(self, statement: Statement, world: World, work: int = DEFAULT_WORK) -> Case:
        """Its world has the proofs that were used."""
        if not (statement.has_sequences or world.laws):
            plain = as_read_in(statement, world)
            evaluated = tuple(term for term in plain.hypotheses if not needs_proof(term))
            # The formulas are in place, and that of a class must not be applied twice.
            rest = {k: v for k, v in world.values.items() if not isinstance(v, Formula)}
            judgement = judge(
                replace(plain, hypotheses=evaluated), replace(world, values=rest), work
            )
            if not Case(world, judgement).counts:
                return Case(world, judgement)
            if confirmed := self.confirmed(plain, world, work):
                if confirmed.proofs and plain.conclusions == (FALSE,):
                    judgement = replace(judgement, detail="the contrary is proved")
                return Case(confirmed, judgement)
        return Case(world, judge(statement, world, work))

    def worst(self, statement: Statement, world: World) -> Case | None:
        """Among the parts that the world fits. A claim that cannot be evaluated is denied."""
        found = None
        for part in finite_parts(statement):
            for form in (part, denied(part)):
                with suppress(InvalidWorld):
                    if (case := self.case(form, world)).is_counterexample:
                        return case
                    found = found or case
                    if case.judgement.status == Status.HOLDS:
                        break
        return found

    def confirmed(self, plain: Statement, world: World, work: int) -> World | None:
        proofs: dict[str, Any] = {}
        for condition in conditions_of(plain, world, work):
            if (proof := self.proof(condition)) is None:
                return None
            proofs |= proof
        return replace(world, proofs=proofs)

    def proof(self, condition: Term) -> dict[str, Any] | None:
        """From nothing, and on no solver's word; as plain data, under its task's key."""
        if condition not in self.proofs:
            task, proved = Task(Statement((), (), (condition,))), None
            with suppress(Refused, ValueError, LookupError):
                proved = certified(task, unpack(self.stored[task.key]), {})
            if proved is None and self.work > 0 and condition != FALSE:
                effort = Effort(min(self.work, self.each))
                with suppress(Refused):
                    proved = Attempt(task, effort).run()
                self.work -= effort.spent + _SETUP
            is_outright = proved and not proved.trusts
            self.proofs[condition] = (
                {task.key: pack(proved.proof)} if proved and is_outright else None
            )
        return self.proofs[condition]
