"""Eliminating a goal's sums and means one at a time, each by a fact that is linear in it."""

from theorems.kernel import Proof
from theorems.prover import arithmetic, goals, hypotheses, limits, normal
from theorems.prover.algebra import atoms_of, has_binder, linear_in, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import derive, right, transfer
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import le
from theorems.terms.term import ZERO, Term


def _heavy(term: Term) -> list[Term]:
    return [atom for atom in atoms_of(term) if has_binder(atom)]


def _eliminated(context: Context, term: Term, facts: list[Proof], steps: int) -> Proof | None:
    """0 <= term, as multiples of the facts and a remainder that is evidently not negative."""
    if not (atoms := _heavy(term)):
        return goals.quickly(context, le(0, term))
    options = {a: [fact for fact in facts if a in atoms_of(fact.conclusion)] for a in atoms}
    atom = min(atoms, key=lambda a: len(options[a]))
    if not steps or not (line := linear_in(term, atom)):
        return None
    for fact in options[atom]:
        small, large = fact.conclusion.args
        if not (own := linear_in(large - small, atom)) or _heavy(own[0]):
            continue
        context.effort.spend(limits.GOAL_COST)
        scale = tidy(line[0] / own[0])
        signs = [] if fact.conclusion.op == "eq" else [arithmetic.by_factors(context, scale, False)]
        if not all(signs) or not arithmetic.is_nonzero(context, own[0]):
            continue
        rest, others = tidy(term - scale * (large - small)), [f for f in facts if f is not fact]
        if proof := _eliminated(context, rest, others, steps - 1):
            multiple = scale * (large - small)
            sign = derive(le(0, multiple), fact, *filter(None, signs), opaque=(scale, small, large))
            parts = normal.by_ring(context, term, rest + multiple)
            return derive(le(0, term), proof, sign, parts, opaque=(term, rest, multiple))
    return None


def _by_elimination(context: Context, goal: Term, depth: int) -> Proof | None:
    plain = context.shallow()
    reduced = normal.normal(plain, goal.args[1])
    usable = hypotheses.usable(plain, goal, wide=True)
    facts = [
        f for f in usable[::-1] if f.conclusion.op in ("le", "lt", "eq") and _heavy(f.conclusion)
    ]
    proof = _eliminated(plain, right(reduced), facts, limits.ELIMINATED_ATOMS)
    return proof and transfer(goal, proof, reduced)


def _is_bounded_by_facts(context: Context, goal: Term) -> bool:
    own = set(_heavy(goal))
    stated = (atoms_of(fact.conclusion) for fact in context.facts)
    return goal.args[0] == ZERO and any(not own.isdisjoint(atoms) for atoms in stated)


TABLE = Table(
    [Method("elimination", Stage.RELATION, 32, _by_elimination, ("le",), _is_bounded_by_facts, 1)]
)
