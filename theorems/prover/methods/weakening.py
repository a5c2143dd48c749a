"""Quantified formulas that differ only in saying that their terms are defined."""

from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import goals
from theorems.prover.clauses import last_parts
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.proofs import Stuck, assume, discharge, generalize, instance, logic, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply
from theorems.terms.formulas import member
from theorems.terms.term import TRUE, Term


def _at(universal: Proof, x: Term) -> Proof:
    """The instance at a variable that was introduced over the same set."""
    inside = member(x, universal.conclusion.args[0])
    given = [universal, *[assume(inside)] * (inside != TRUE)]
    return instance("specialize", universal.conclusion, x, given=given)


def _weakened(context: Context, fact: Proof, goal: Term, depth: int) -> Proof:
    """Raises Stuck."""
    known = fact.conclusion
    if known == goal:
        return fact
    if "and" in (known.op, goal.op):
        informed, proofs = context.knowing([fact]), []
        for part in conjuncts(goal):
            alike = [p for p in conjuncts(known) if last_parts(p) == last_parts(part)]
            if alike and part not in informed.known:
                proofs.append(_weakened(informed, logic(alike[-1], fact), part, depth))
            else:
                proofs.append(need(goals.deepening(informed.knowing(proofs), part, depth)))
        return logic(goal, *proofs)
    if goal.op == "forall":
        domain, body = goal.args
        x, inside = context.inside(domain, body.hint)
        return generalize(x, domain, _weakened(inside, _at(fact, x), apply(body, x), depth))
    premise = goal.args[0]
    if goal.op == "implies":
        inside = context.assuming(premise)
        met = logic(known.args[1], fact, _weakened(inside, assume(premise), known.args[0], depth))
        return discharge(premise, _weakened(inside, met, goal.args[1], depth))
    denied = _weakened(context, assume(premise), known.args[0], depth)
    return logic(goal, fact, discharge(premise, denied))


def _alike(context: Context, goal: Term) -> list[Proof]:
    if not context.effort.is_quantified or (goal.op == "not" and goal.args[0].op != "forall"):
        return []
    facts = (fact for known, fact in context.known.items() if known.op == goal.op)
    return [fact for fact in facts if last_parts(fact.conclusion) == last_parts(goal)]


def _by_weakening(context: Context, goal: Term, depth: int) -> Proof | None:
    for fact in reversed(_alike(context, goal)):
        with suppress(Stuck):
            return _weakened(context, fact, goal, depth)
    return None


def _is_excluded_middle(_: Context, goal: Term) -> bool:
    match sorted(goal.args, key=lambda option: option.op):
        case [Term("forall", (domain, _)), Term("not", (Term("forall", (same, _)),))]:
            return domain == same
    return False


def _by_excluded_middle(context: Context, goal: Term, depth: int) -> Proof | None:
    """A quantified condition is true or false, which is what it is to be defined."""
    wanted, denial = sorted(goal.args, key=lambda option: option.op)
    domain, body = wanted.args
    x, inside = context.inside(domain, body.hint)
    each = _at(assume(denial.args[0]), x)
    proof = need(goals.quickly(inside.knowing([each]), apply(body, x)))
    return logic(goal, discharge(denial.args[0], generalize(x, domain, proof)))


TABLE = Table(
    [
        Method("weakening", Stage.LOGIC, 10, _by_weakening, ("forall", "not"), _alike),
        Method("true or false", Stage.LOGIC, 10, _by_excluded_middle, ("or",), _is_excluded_middle),
    ]
)
