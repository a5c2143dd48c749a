"""An inequality between numbers: its normal form, then factors, z3, cases and costly methods."""

from functools import partial

from theorems.kernel import Proof
from theorems.prover import arithmetic, goals, hypotheses, instances, limits, normal, witnesses
from theorems.prover.algebra import TRANSCENDENTAL, all_atoms, factored, has_binder, product, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import derive, goal_of, logic, need, right, transfer
from theorems.prover.table import Function, Stage
from theorems.terms.formulas import eq, le, no
from theorems.terms.term import Term


def at_least(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    return goals.prove(context, goal_of(term, strict), depth)


def of_reals(
    context: Context, term: Term, strict: bool, depth: int, wide: bool = False
) -> Proof | None:
    """Sums, means and suprema count as unknown numbers. With `wide`, all facts about them count."""
    reduced = normal.normal(context, term)
    context = instances.for_term(context, right(reduced))
    search = partial(_in_normal_form, context, right(reduced), strict, depth, wide)
    proof = context.once(("reals", right(reduced), strict, depth, wide), search)
    return proof and transfer(goal_of(term, strict), proof, reduced)


def _in_normal_form(
    context: Context, term: Term, strict: bool, depth: int, wide: bool
) -> Proof | None:
    goal = goal_of(term, strict)
    closes, counted = partial(arithmetic.closes, context, goal, wide=wide), context.effort.counted

    def by_z3() -> Proof | None:
        return counted("z3", closes) or counted("z3 with tangents", partial(closes, tangents=True))

    if term.op == "number" and (proof := arithmetic.at_least(context, term, strict)):
        return proof
    if not term.symbols and (proof := goals.first_of(context, Stage.CONSTANT, goal, depth)):
        return proof
    # The first samples cost more than two questions to z3, which settle an easy goal.
    is_first = not context.effort.samples and context.effort.pruning and term.op != "number"
    if is_first and _is_irreducible(term) and (proof := by_z3()):
        return proof
    if hypotheses.samples(context, goal, wide).refute(goal):
        return None
    if term.op == "number":
        return closes()
    split = next(goals.splits(context, term), None)
    again = partial(of_reals, term=term, strict=strict, depth=depth, wide=wide)
    if not _is_irreducible(term):
        proof = counted("factors", _by_factors, context, term, strict, depth, wide)
        proof = proof or counted("z3", closes)
        return proof or (None if split is None else goals.by_cases(context, goal, split, again))
    transcendental = any(atom.op in TRANSCENDENTAL for atom in all_atoms(term))
    proof = by_z3()
    if proof is None and depth and not transcendental:
        proof = counted("z3 with more steps", closes, limits.Z3_PATIENT * depth)
    if proof:
        return proof
    if split is not None:
        return goals.by_cases(context, goal, split, again)
    return goals.race(context, Stage.REAL, goal, depth) if depth else None


def _is_irreducible(term: Term) -> bool:
    return [k for _, k in factored(term)[1]] == [1]


def _by_factors(context: Context, term: Term, strict: bool, depth: int, wide: bool) -> Proof | None:
    """Drop the factors of known sign, and split on all but one of the others."""
    goal = goal_of(term, strict)
    constant, factors = factored(term)
    signs, unknown, weak, direction = [], [], [], 1 if constant > 0 else -1
    for factor, k in factors:
        found = arithmetic.sign(context, factor, weak=not strict) if k % 2 else None
        if found:
            signs.append(found[2])
            direction *= found[0]
        elif k % 2:
            unknown.append(factor)
        elif strict:
            signs.append(need(goals.prove(context, Term("not", (eq(factor, 0),)), depth)))
        if k > 0 and not (found and found[1]) and factor not in unknown:
            weak.append(factor)

    def conclude(*more: Proof) -> Proof:
        whole = normal.by_ring(context, term, product(factors, constant))
        return transfer(
            goal, arithmetic.of_product(context, right(whole), strict, [*signs, *more]), whole
        )

    def again(case: Context) -> Proof | None:
        return of_reals(case, term, strict, depth, wide)

    if not unknown and direction > 0:
        return conclude()
    if len(unknown) == 1:
        signed = unknown[0] if direction > 0 else -unknown[0]
        proof = _of_factor(context, signed, strict, depth, wide)
        if not proof and depth and sum(has_binder(f) for f, k in factors if k > 0) > 1:
            proof = at_least(context, signed, strict, depth)
        if proof:
            return conclude(proof)
    if len(unknown) > 1:
        first = min(unknown, key=lambda factor: sum(atom.size for atom in all_atoms(factor)))
        for signed in (first, -first):
            if proof := _of_factor(context, signed, strict, depth, wide):
                return again(context.knowing([proof]))
        return (
            goals.by_cases(context, goal, goal_of(first, False), again)
            if not arithmetic.sign(context, first)
            else None
        )
    for factor in weak if not strict else ():
        vanishes = eq(factor, 0)
        if vanishes not in context.known and not arithmetic.is_nonzero(context, factor):
            rest = tidy(direction * product((u, 1) for u in unknown))
            if hypotheses.samples(context, goal).refute(goal_of(rest, False)):
                return goals.by_cases(context, goal, vanishes, again)
    return None


def _of_factor(
    context: Context, factor: Term, strict: bool, depth: int, wide: bool
) -> Proof | None:
    """The caller tries the methods for binders on the whole goal, so they are not tried again."""
    if has_binder(factor):
        return of_reals(context, factor, strict, depth, wide)
    return at_least(context, factor, strict, depth)


def by_numbers(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    shallow = of_reals(context.shallow(), term, strict, depth, wide=True)
    return shallow or of_reals(context, term, strict, depth, wide=True)


def by_contradiction(context: Context, goal: Term, depth: int) -> Proof | None:
    """When the cases of some indicators have made the goal false, they cannot occur together."""
    term = goal.args[1]
    if term.symbols:
        return None
    for case in context.cases()[: limits.REFUTED_CASES]:
        if has_binder(case) or context.universals:
            opposite = {case, *(p.conclusion for p in witnesses.consequences(context.known[case]))}
            others = context.forgetting(opposite.__contains__)
            if proof := goals.prove(others, no(case), depth):
                return logic(goal, proof, context.known[case], label="impossible")
    return None


def by_difference(
    function: Function, context: Context, small: Term, large: Term, depth: int
) -> Proof | None:
    """small <= large, by one method."""
    if small == large:
        return None
    with context.effort.without_notes():
        proof = function(context, le(0, large - small), depth)
    return proof and derive(le(small, large), proof, opaque=(small, large))
