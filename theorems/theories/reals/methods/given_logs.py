"""Taking the log, or the exp, of both sides of a hypothesis."""

from itertools import permutations

from theorems.kernel import Proof
from theorems.prover import goals, inequalities, limits
from theorems.prover.algebra import all_atoms, atoms_of, signed_terms, total
from theorems.prover.context import Context
from theorems.prover.proofs import derive, instance
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import lt
from theorems.terms.term import ZERO, Term, make

_INVERSES = {"exp": "log", "pow": "log", "log": "exp"}
_LABEL = "both sides"


def _invertible(context: Context, goal: Term) -> list[tuple[Proof, str]]:
    """The facts with an exp, a power or a log that the goal lacks, and what would undo it."""
    own, found = all_atoms(goal), []
    for fact in context.facts:
        formula = fact.conclusion
        if fact.label == _LABEL:
            return []
        if formula.op in ("le", "lt", "eq") and not formula.symbols.isdisjoint(goal.symbols):
            atoms = (a for a in atoms_of(formula) if a.op in _INVERSES and a not in own)
            inverses = (_INVERSES[a.op] for a in atoms if not a.symbols.isdisjoint(goal.symbols))
            found += [(fact, function) for function in dict.fromkeys(inverses)]
    return found[: limits.INVERTED_FACTS]


def _balanced(fact: Proof) -> Proof:
    """With each summand on the side where it is added."""
    signed = [signed_terms(side) for side in fact.conclusion.args]
    parts = [(t, k) for k in (0, 1) for t in signed[k] if t != ZERO]
    parts = [(t.args[0], 1 - k) if t.op == "neg" else (t, k) for t, k in parts]
    sides = [[t for t, k in parts if k == side] for side in (0, 1)]
    small, large = (total(t for t in sides[k] if t not in sides[1 - k]) for k in (0, 1))
    if len({*parts}) < len(parts):
        return fact
    formula = fact.conclusion.with_args((small, large))
    return derive(formula, fact, opaque=tuple(t for t, _ in parts if t.op != "add"))


def _applied(context: Context, fact: Proof, function: str) -> Proof | None:
    signs = []
    if function == "log":
        fact = _balanced(fact)
        if not (positive := goals.quickly(context, lt(0, fact.conclusion.args[0]))):
            return None
        signs = [positive]
    sides = fact.conclusion.args
    order = [instance(f"{function}_increasing", *pair) for pair in permutations(sides)]
    result = fact.conclusion.with_args(tuple(make(function, side) for side in sides))
    return Proof("arithmetic", result, (fact, *signs, *order), sides, _LABEL)


def _by_inverting(context: Context, goal: Term, depth: int) -> Proof | None:
    for fact, function in _invertible(context, goal):
        if found := _applied(context, fact, function):
            informed = context.forgetting(fact.conclusion.__eq__).knowing([found])
            term, strict = goal.args[1], goal.op == "lt"
            if proof := inequalities.by_numbers(informed, term, strict, depth - 1):
                return proof
    return None


TABLE = Table([Method("log of a hypothesis", Stage.REAL, 45, _by_inverting, fits=_invertible)])
