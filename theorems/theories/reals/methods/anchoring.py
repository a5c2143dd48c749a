"""The points at which a goal is likely to be tight, or simple."""

from contextlib import suppress

from theorems.kernel import Refused
from theorems.prover import hypotheses, limits
from theorems.prover.algebra import TRANSCENDENTAL, all_atoms, solutions, tidy, unknowns
from theorems.prover.context import Context
from theorems.terms.term import ONE, ZERO, Term


def anchors(context: Context, term: Term, x: Term) -> list[Term]:
    """Bounds on x, the points where an atom of the goal is simple, and the other unknowns."""
    equations = []
    for fact in hypotheses.usable(context, term):
        relation = fact.conclusion.args[0] if fact.conclusion.op == "not" else fact.conclusion
        if relation.op in ("le", "lt", "eq") and x in unknowns(relation):
            equations.append(relation.args[1] - relation.args[0])
    for atom in all_atoms(term):
        if atom.op in ("sqrt", *TRANSCENDENTAL) and x in unknowns(atom):
            equations += [atom.args[0]] + [atom.args[0] - 1] * (atom.op == "log")
    found = []
    for equation in equations:
        with suppress(Refused):
            found += solutions(equation, x)
    others = [u for u in unknowns(term) if u != x and u.symbols and u.op == x.op][
        : limits.ANCHOR_UNKNOWNS
    ]
    if x.op in ("factorial", "binomial"):
        return found
    return list(dict.fromkeys([*found, ZERO, ONE, *others, tidy(ONE / 2), *(-u for u in others)]))
