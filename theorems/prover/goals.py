"""The goal loop, and the steps that every method may take.

`depth` is how many costly methods may be nested.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from theorems.kernel import Proof, Refused
from theorems.kernel.rules import SCHEMAS
from theorems.prover import arithmetic, hypotheses, limits
from theorems.prover.algebra import all_atoms, has_binder
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, discharge, generalize, logic, need, transfer
from theorems.prover.table import Method, Stage
from theorems.terms.binding import apply
from theorems.terms.formulas import no
from theorems.terms.term import FALSE, TRUE, Operand, Term, lift

Solver = Callable[["Context"], Proof | None]


def prove(context: Context, goal: Term, depth: int) -> Proof | None:
    if goal in context.known:
        return context.known[goal]
    if goal == TRUE:
        return logic(goal)
    key = "goal", goal
    tried, proof = context.cache.get(key, (-1, None))
    if proof is None and tried < depth:
        context.effort.spend(limits.GOAL_COST)
        with context.working_on(key, (depth, None)), suppress(Stuck, Refused):
            proof = first_of(context, Stage.LOGIC, goal, depth)
        context.cache[key] = depth, proof
    found: Proof | None = proof
    return found


def _fitting(context: Context, stage: Stage, goal: Term, depth: int) -> Iterator[Method]:
    for method in context.table.candidates(stage, goal.op):
        if depth >= method.least_depth and (method.fits is None or method.fits(context, goal)):
            yield method
            if method.is_final:
                return


def first_of(context: Context, stage: Stage, goal: Term, depth: int) -> Proof | None:
    """Try each method that fits to its end, the cheapest first."""
    for method in _fitting(context, stage, goal, depth):
        with suppress(Stuck):
            if proof := context.effort.counted(method.name, method.function, context, goal, depth):
                return proof
    return None


def race(
    context: Context,
    stage: Stage,
    goal: Term,
    depth: int,
    shares: Sequence[float] = (),
    favors: bool = True,
) -> Proof | None:
    """Let the methods that fit take turns, with each of the `shares` of work."""
    attempts, favorite = [], None
    for method in _fitting(context, stage, goal, depth):
        attempts.append(
            partial(context.effort.counted, method.name, method.function, context, goal, depth)
        )
        if favors and not favorite and method.is_favored and method.is_favored(context, goal):
            favorite = attempts[-1]
    shares = shares or (limits.FIRST_SHARE * depth, limits.FULL_SHARE * 2**depth)
    return context.effort.race(attempts, *shares, favorite=favorite)


def prepared(context: Context, stage: Stage, term: Term) -> Context:
    for preparation in context.table.preparations:
        if preparation.stage is stage:
            context = preparation.function(context, term)
    return context


def quickly(context: Context, goal: Term) -> Proof | None:
    return prove(context, goal, 0)


def deepening(context: Context, goal: Term, depth: int) -> Proof | None:
    return next(filter(None, (prove(context, goal, d) for d in range(depth + 1))), None)


def by_arithmetic(context: Context, goal: Term, steps: int = 0) -> Proof | None:
    """Normalize the atoms, and ask z3 once."""
    formula, rewrites = hypotheses.restated(context, goal)
    if not arithmetic.plausible(context, formula):
        return None
    proof = arithmetic.closes(context, formula, steps or limits.Z3_QUICK)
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


def with_equations(
    context: Context, equations: list[Proof], goal: Term, depth: int
) -> Proof | None:
    if all(equation.conclusion in context.known for equation in equations):
        return None
    informed = context.knowing(equations)
    return prove(informed, goal, depth)


def splits(context: Context, term: Term) -> Iterator[Term]:
    """Conditions whose truth would simplify an atom of `term`, innermost first."""
    for atom in all_atoms(term):
        find = context.table.splits.get(atom.op)
        if find and (condition := find(context, atom)) is not None:
            yield condition
