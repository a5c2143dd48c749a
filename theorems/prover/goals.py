"""Goals by their logical form. `depth` is how many costly methods may be nested."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from theorems.kernel import Proof, Refused
from theorems.prover import (
    arithmetic,
    chains,
    covers,
    equations,
    finiteness,
    hypotheses,
    inequalities,
    instances,
    integrability,
    predicates,
    suprema,
    vectors,
)
from theorems.prover.algebra import all_atoms, has_binder
from theorems.prover.proofs import Stuck, derive, discharge, generalize, logic, need, transfer
from theorems.terms.binding import apply
from theorems.terms.formulas import SCHEMAS, both, implies, le, lt, no
from theorems.terms.term import FALSE, TRUE, Operand, Term, lift

if TYPE_CHECKING:
    from theorems.prover.context import Context

Solver = Callable[["Context"], Proof | None]


def prove(context: Context, goal: Term, depth: int) -> Proof | None:
    if goal in context.known:
        return context.known[goal]
    if goal == TRUE:
        return logic(goal)
    key = "goal", goal
    tried, proof = context.cache.get(key, (-1, None))
    if proof is None and tried < depth:
        context.effort.spend(50)
        with context.working_on(key, (depth, None)), suppress(Stuck, Refused):
            proof = _by_form(context, goal, depth)
        context.cache[key] = depth, proof
    found: Proof | None = proof
    return found


def quickly(context: Context, goal: Term) -> Proof | None:
    return prove(context, goal, 0)


def deepening(context: Context, goal: Term, depth: int) -> Proof | None:
    return next(filter(None, (prove(context, goal, d) for d in range(depth + 1))), None)


def by_arithmetic(context: Context, goal: Term, steps: int = 0) -> Proof | None:
    """Normalize the atoms, and ask z3 once."""
    formula, rewrites = hypotheses.restated(context, goal)
    if not arithmetic.plausible(context, formula):
        return None
    proof = arithmetic.closes(context, formula, steps or arithmetic.QUICK)
    return proof and transfer(goal, proof, *rewrites)


def by_rule(
    context: Context, rule: str, *args: Operand, depth: int = 0, given: Sequence[Proof] = ()
) -> Proof:
    """The result of a schema, with the conditions proved that are not `given`. Raises Stuck."""
    terms, known = tuple(map(lift, args)), {proof.conclusion: proof for proof in given}
    try:
        conditions, result = SCHEMAS[rule](*terms)
    except Refused:
        raise Stuck from None
    proofs = [known.get(c) or need(deepening(context, c, depth)) for c in conditions if c != TRUE]
    return Proof(rule, result, tuple(proofs), terms)


def by_cases(context: Context, goal: Term, condition: Term, solve: Solver) -> Proof | None:
    cases = []
    for case in (condition, no(condition)):
        inside = context.assuming(case)
        proof = absurd(inside, goal) or solve(inside)
        if proof is None:
            return None
        cases.append(discharge(case, proof))
    return logic(goal, *cases, label="cases")


def absurd(context: Context, goal: Term) -> Proof | None:
    """Any goal, in a context that no sample point meets and that z3 finds contradictory."""
    if hypotheses.samples(context, FALSE).size:
        return None
    proof = context.once("absurd", lambda: arithmetic.closes(context, FALSE))
    return proof and logic(goal, proof, label="impossible")


def for_all(
    context: Context, goal: Term, solve: Callable[[Context, Term], Proof | None]
) -> Proof | None:
    domain, body = goal.args
    x, inside = context.inside(domain, body.hint)
    proof = solve(inside, apply(body, x))
    return proof and generalize(x, domain, proof)


def in_turn(context: Context, parts: Sequence[Term], depth: int) -> list[Proof]:
    """Each part may use those before it, as a claim uses the definedness of its terms."""
    proofs: list[Proof] = []
    for part in parts:
        if depth and part is parts[-1] and part.op in ("le", "lt", "eq") and has_binder(part):
            # A deeper search starts with the cheap methods too.
            return [*proofs, need(prove(context, part, 1) or deepening(context, part, depth))]
        proof = quickly(context, part)
        is_news = proof is None or (
            part.op != "or" and any(a.op in ("exp", "log", "sqrt") for a in all_atoms(part))
        )
        proofs.append(proof or need(deepening(context, part, depth)))
        # What z3 can find again by itself is only kept at hand, so as not to slow it down.
        if is_news and part is not parts[-1]:
            context = context.knowing(proofs[-1:])
        elif part.op not in ("forall", "and", "implies", "eq", "in"):
            context.keep_at_hand(proofs[-1])
    return proofs


def _by_form(context: Context, goal: Term, depth: int) -> Proof | None:
    if depth and (proof := predicates.by_choice(context, goal, depth)):
        return proof
    match goal:
        case Term("forall") if (supremum := suprema.bounded_by_supremum(goal)) is not None:
            return suprema.upper_bound(context, supremum)
        case Term("and", parts):
            return logic(goal, *in_turn(context, parts, depth))
        case Term("implies", (premise, consequence)):
            inside = context.assuming(premise)
            return discharge(
                premise, need(absurd(inside, consequence) or prove(inside, consequence, depth))
            )
        case Term("forall"):
            return for_all(context, goal, lambda inside, body: prove(inside, body, depth))
        case Term("integrable"):
            return integrability.prove(context, finiteness.mean_of(goal), min(depth, 1))
        case Term("in" | "finite" | "defined" | "independent" | "identical"):
            return predicates.prove(context, goal, depth)
        case Term("or", (first, *_)) if first.op == "and" and (proof := quickly(context, first)):
            return logic(goal, proof)
        case Term("not", (Term("forall"),)):
            return predicates.some_element(context, goal, depth)
    context = vectors.informed(instances.for_term(covers.informed(context, goal), goal), goal)
    if goal.op in ("le", "lt", "eq") and (proof := chains.prove(context, goal)):
        return proof
    match goal:
        case Term("le" | "lt", (left, right)):
            return inequalities.prove(context, left, right, goal.op == "lt", depth)
        case Term("eq", (left, right)) if vectors.are_vectors(context, left, right):
            return vectors.equal(context, left, right, depth)
        case Term("eq", (left, right)):
            return equations.prove(context, left, right, depth)
        case Term("not", (Term("eq", (left, right)),)):
            proof = arithmetic.is_nonzero(context, left - right if right != lift(0) else left)
            for sides in ((right, left), (left, right)):
                proof = proof or prove(context, lt(*sides), depth)
            return (
                derive(goal, proof, opaque=(left, right)) if proof else by_arithmetic(context, goal)
            )
        case Term("not", (Term("le" | "lt" as op, (left, right)),)):
            opposite = (lt if op == "le" else le)(right, left)
            return derive(goal, need(prove(context, opposite, depth)), opaque=(left, right))
    return by_arithmetic(context, goal) or _disjunction(context, goal, depth)


def _disjunction(context: Context, goal: Term, depth: int) -> Proof | None:
    match goal:
        case Term("not", (Term("not", (inner,)),)):
            return logic(goal, need(prove(context, inner, depth)))
        case Term("not", (Term("or", parts),)):
            return logic(goal, need(prove(context, both(*map(no, parts)), depth)))
        case Term("not", (Term("and", parts),)):
            options = list(map(no, parts))
        case Term("not", (Term("implies", (premise, consequence)),)):
            return logic(goal, need(prove(context, both(premise, no(consequence)), depth)))
        case Term("or", ()):
            return _contradiction(context, depth)
        case Term("or", parts):
            options = list(parts)
        case _:
            return None
    for option in options:
        if proof := prove(context, option, min(depth, 1)):
            return logic(goal, proof)
    for option in reversed(options):
        others = both(*(no(other) for other in options if other is not option))
        if proof := prove(context, implies(others, option), depth):
            return logic(goal, proof)
    return None


def _contradiction(context: Context, depth: int) -> Proof | None:
    """Refute one hypothesis from the others."""
    for fact in context.facts:
        formula = fact.conclusion
        if formula.op in ("le", "lt", "eq") and any(atom.args for atom in all_atoms(formula)):
            others = context.forgetting(formula.__eq__)
            if proof := prove(others, no(formula), depth):
                return logic(FALSE, proof, fact)
    return None
