"""A goal about members and entries, by refuting its denial from instances of the facts."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from theorems.kernel import Proof
from theorems.kernel.problems import problem_of
from theorems.kernel.solver import problem_text
from theorems.prover import limits
from theorems.prover.certificates import cores
from theorems.prover.context import Context
from theorems.prover.effort import Effort
from theorems.prover.hypotheses import conjuncts
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck, assume, discharge, logic
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import no
from theorems.terms.term import CONNECTIVES, FALSE, FORMS, Term
from theorems.theories.sets.methods.ground import Ground

_OF_SETS = {"in", "listed", "filter", "image", "union", "intersection", "subsets"}
_OF_SETS |= {"sequence", "sequences", "entry"}
_ELEMENTARY = {*FORMS, *CONNECTIVES, *_OF_SETS, "forall", "le", "lt", "eq", "add", "neg", "floor"}
_ELEMENTARY |= {"range", "onward", "reals", "integers", "if", "indicator"}
_COUNTS = ("card", "finite", "growth", "vcdim", "maxtraces", "shatters", "defined")


@remembered
def _is_elementary(term: Term) -> bool:
    """Whether it is linear, with each count as an unknown."""
    is_linear = term.op == "mul" and sum(bool(arg.symbols or arg.loose) for arg in term.args) < 2
    is_plain = term.op in _ELEMENTARY or is_linear
    is_unknown = term.op in (*_COUNTS, "some") or (term.op == "pow" and term.args[1].op != "number")
    return is_unknown or (is_plain and all(map(_is_elementary, term.args)))


@remembered
def _has_sets(term: Term) -> bool:
    is_over_a_set = term.op == "forall" and term.args[0].op == "symbol"
    return term.op in _OF_SETS or is_over_a_set or any(map(_has_sets, term.args))


def _core(effort: Effort, premises: Sequence[Term]) -> list[Term] | None:
    """Some of the premises that z3 finds contradictory."""
    import z3

    problem, context = problem_of(premises, FALSE, ()), effort.solver.tactic.ctx
    formulas = list(z3.parse_smt2_string(problem_text(problem), ctx=context))
    first = len(formulas) - 1 - len(premises)
    solver = z3.SimpleSolver(ctx=context)
    solver.set("rlimit", limits.Z3_PATIENT, "ctrl_c", False)
    solver.add(*formulas[:first])
    answer = solver.check(*formulas[first:-1])
    effort.spend(limits.Z3_CALL + limits.GROUND_ROW_COST * len(problem.rows))
    if answer != z3.unsat:
        return None
    needed = {formula.get_id() for formula in solver.unsat_core()}
    return [p for p, f in zip(premises, formulas[first:-1], strict=True) if f.get_id() in needed]


def _needed(effort: Effort, premises: list[Term]) -> list[Term] | None:
    if (core := _core(effort, premises)) is None:
        return None
    if (smaller := _core(effort, core)) is not None:
        return smaller
    # Another premise has the comparison that says that two integers are 1 apart.
    others = [premise for premise in premises if premise not in core]
    return core + cores.minimal(others, lambda more: _core(effort, core + more) is not None)


def _refuted(context: Context, facts: list[Proof]) -> Proof | None:
    ground, end = Ground(context, facts), context.effort.spent + limits.GROUND_WORK
    while ground.cases.has_case():
        if context.effort.spent > end or not ground.grow():
            return None
    if (core := _needed(context.effort, list(ground.premises))) is None:
        return None
    return ground.closed(Proof("arithmetic", FALSE, tuple(ground.premises[p] for p in core)))


def _by_instances(context: Context, goal: Term, depth: int) -> Proof | None:
    effort, denied = context.effort, no(goal)
    is_main = effort.citing or not effort.applying
    if not (depth or (is_main and (goal.op == "eq" or _has_sets(goal)))):
        return None

    def attempt() -> Proof | None:
        before, absurd = effort.spent, None
        known = (*context.facts, *context.universals)
        facts = [assume(denied), *(fact for fact in known if _is_elementary(fact.conclusion))]
        facts += [context.known[part] for part in conjuncts(goal) if part in context.known]
        with suppress(Stuck):
            absurd = _refuted(context, facts)
        effort.ungrounded += (effort.spent - before) * (absurd is None)
        return absurd and logic(goal, discharge(denied, absurd), label="instances")

    return context.once(("ground", goal), attempt)


def _fits(context: Context, goal: Term) -> bool:
    effort = context.effort
    if not context.names_witnesses or effort.ungrounded > limits.GROUND_WASTE:
        return False
    has_results = not effort.applying and any(theorem.is_named for theorem in effort.theorems)
    if has_results and True not in context.applied:
        return False
    if any(part.op in _COUNTS and part not in context.known for part in conjuncts(goal)):
        return False
    facts = (fact.conclusion for fact in (*context.facts, *context.universals))
    return _is_elementary(goal) and any(map(_has_sets, (goal, *filter(_is_elementary, facts))))


TABLE = Table([Method("first order", Stage.LOGIC, 10, _by_instances, fits=_fits)])
