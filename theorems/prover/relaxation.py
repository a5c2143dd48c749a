"""z3 takes exp and log for unknowns. Floats can often show that its facts leave them too free."""

from collections.abc import Sequence

from theorems.kernel import Proof
from theorems.prover import hypotheses, limits
from theorems.prover.algebra import atoms_of, has_binder
from theorems.prover.arrays import np
from theorems.prover.context import Context
from theorems.prover.samples import Samples
from theorems.terms.term import Term

_MOVES, _POINTS, _CLEARLY = 8, 40, 1e5


def leave_room(context: Context, facts: Sequence[Proof], goal: Term) -> bool:
    """Whether exps and logs can be moved so that the goal fails, while all the facts still hold."""
    atoms = [atom for atom in atoms_of(goal) if atom.op in ("exp", "log") and atom.symbols]
    if len(facts) < limits.SCREENED_FACTS or goal.op not in ("le", "lt") or has_binder(goal):
        return False
    points, random = hypotheses.samples(context, goal), np.random.default_rng(0)
    points.values(goal.args[1] - goal.args[0])
    points = points.where(np.full(points.size, True), _POINTS)
    shape = len(atoms), _MOVES, points.size
    changes = random.choice((-1, 1), shape) * 10 ** random.uniform(-4, 0, shape)
    with np.errstate(all="ignore"):
        moved = {a: points.values(a)[0] * (1 + c) for a, c in zip(atoms, changes, strict=True)}
        others = Samples(points.size, points.drawn | moved, context.effort.spend)
        gap, error = others.values(goal.args[1] - goal.args[0])
        left = gap < -_CLEARLY * error
    for fact in facts:
        if left.any():
            left = left & others.holds(fact.conclusion, True)
    return bool(left.any())
