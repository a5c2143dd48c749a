"""Inequalities between terms made of sums, products, quotients and roots, as they are written."""

from functools import partial
from math import inf

from theorems.kernel import Proof
from theorems.kernel.equality import is_algebraic
from theorems.prover import limits
from theorems.prover.algebra import all_atoms
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.proofs import derive
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import le, lt
from theorems.terms.term import ZERO, Term
from theorems.theories.reals.methods.algebraic import lines, roots, strategy, weighted
from theorems.theories.reals.methods.algebraic.givens import Givens, as_fact, told


@remembered
def _variables(formula: Term) -> frozenset[Term]:
    """Empty unless the formula is algebraic in them."""
    atoms = all_atoms(formula)
    variables = frozenset(atom for atom in atoms if atom.op == "symbol")
    others = (atom for atom in atoms if atom not in variables)
    is_plain = all(atom.op in strategy.PIECEWISE or roots.exponent(atom) for atom in others)
    return variables if is_plain else frozenset()


@remembered
def _degrees(term: Term) -> tuple[int, int]:
    """Bounds on those of the numerator and the denominator. A root counts as a square."""
    if not term.symbols:
        return 0, 0
    if not is_algebraic(term):
        return 1 + bool(roots.exponent(term)), 0
    parts = list(map(_degrees, term.args))
    if term.op == "pow":
        power = int(term.args[1].data)
        parts = [parts[0] if power > 0 else parts[0][::-1]] * abs(power)
    elif term.op == "div":
        parts[1] = parts[1][::-1]
    bottom = sum(below for _, below in parts)
    if term.op == "add":
        return max(above + bottom - below for above, below in parts), bottom
    return sum(above for above, _ in parts), bottom


def _difference(goal: Term) -> Term:
    return goal.args[1] if goal.args[0] == ZERO else goal.args[1] - goal.args[0]


def _is_nonlinear(context: Context, goal: Term) -> bool:
    """The goal is, or else a fact about its variables."""
    variables, degree = _variables(goal), max(_degrees(_difference(goal)))
    if not variables or degree != 1:
        return bool(variables) and degree <= limits.ALGEBRAIC_DEGREE
    facts = (fact.conclusion for fact in context.facts if fact.conclusion.op in ("le", "lt", "eq"))
    return any(variables <= _variables(f) and max(_degrees(_difference(f))) > 1 for f in facts)


def _is_hard_for_z3(context: Context, goal: Term) -> bool:
    """Its time grows steeply with the variables and the degree, and so does a certificate's."""
    variables, degree = _variables(goal), _degrees(_difference(goal))[0]
    if not context.is_outermost or context.effort.aside or degree > limits.ALGEBRAIC_DEGREE:
        return False
    if not context.facts and len(variables) > 1 and variables.issuperset(all_atoms(goal)):
        return degree > 1  # squares are as quick, and explain more
    if len(variables) < 3 or degree < 3:
        return False
    # A hypothesis with a root, as in x <= a + b*sqrt(x), is for z3 to solve.
    atoms = (atom for fact in context.facts for atom in all_atoms(fact.conclusion))
    return not any(roots.exponent(atom) and atom.symbols for atom in atoms)


def _givens(context: Context, goal: Term) -> list[Givens]:
    """The algebraic facts about the goal's variables alone, then all that are tied to them."""
    relations = []
    for fact in context.facts:
        match fact.conclusion:
            case Term("le" | "lt" | "eq") as formula if _variables(formula):
                relations.append(fact)
            case Term("not", (Term("le" | "lt" as op, sides) as formula,)) if _variables(formula):
                relations.append(
                    derive((lt if op == "le" else le)(*sides[::-1]), fact, opaque=sides)
                )
    reached = _variables(goal)
    for _ in range(limits.FACT_DISTANCE):
        chosen = [fact for fact in relations if reached & _variables(fact.conclusion)]
        reached = reached.union(*(_variables(fact.conclusion) for fact in chosen))
    own = [fact for fact in chosen if _variables(fact.conclusion) <= _variables(goal)]
    choices = [own, chosen] if own != chosen else [own]
    return [Givens(context, strategy.solve, tuple(map(as_fact, facts)), goal) for facts in choices]


def _is_all_there_is(context: Context, goal: Term) -> bool:
    """Otherwise the goal is likely to be a guess of another method, or to need other facts."""
    about = (fact.conclusion for fact in context.facts if fact.conclusion.symbols & goal.symbols)
    return context.is_outermost and not context.effort.citing and all(map(_variables, about))


def _by_algebra(context: Context, goal: Term, depth: int) -> Proof | None:
    # With few variables and roots, z3's longer try is the likelier, and comes first.
    has_few = max(len(_variables(goal)), sum(map(bool, map(roots.exponent, all_atoms(goal))))) < 3
    turn = max(depth - has_few, 0)
    work = limits.ALGEBRAIC_WORK[min(turn, len(limits.ALGEBRAIC_WORK) - 1)]
    work = work if _is_all_there_is(context, goal) else min(work, limits.PARTIAL_WORK)
    term, strict = _difference(goal), goal.op == "lt"
    if context.cache.get(("algebra", term, strict), 0) >= work:
        return None
    attempts = [partial(givens.show, term, strict) for givens in _givens(context, goal)]
    effort, before = context.effort, context.effort.spent
    with effort.on_the_side():
        proof = effort.race(attempts, work / len(attempts))
    if proof is None:
        was_cut = effort.spent - before > min(work, effort.work - before) / 3
        context.cache["algebra", term, strict] = work if was_cut else inf
    return proof and told("algebraic", derive(goal, proof, opaque=goal.args), proof)


def _briefly(context: Context, goal: Term, depth: int) -> Proof | None:
    """Other methods make many goals out of one that has failed, and these are no easier."""
    *_, root = context.ancestors()
    if root.cache.get("brief failures", 0) >= limits.BRIEF_FAILURES:
        return None
    before = context.effort.spent
    if not (proof := _by_algebra(context, goal, 0)):
        was_costly = context.effort.spent - before > limits.SIDE_WORK
        root.cache["brief failures"] = root.cache.get("brief failures", 0) + was_costly
    return proof


_STAGE, _ORDER = Stage.RELATION, ("le", "lt")
TABLE = Table(
    [
        Method("algebra before z3", _STAGE, 18, _briefly, _ORDER, _is_hard_for_z3),
        Method("algebra", _STAGE, 25, _by_algebra, _ORDER, _is_nonlinear, least_depth=1),
        Method("tangent line", _STAGE, 26, lines.by_line, _ORDER, lines.fits, least_depth=1),
        Method(
            "weighted means", _STAGE, 26, weighted.by_means, _ORDER, weighted.fits, least_depth=1
        ),
    ]
)
