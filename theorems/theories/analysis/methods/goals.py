"""Goals about limits, and about what holds eventually."""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof, Refused
from theorems.prover import goals
from theorems.prover.algebra import all_atoms
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.proofs import Stuck, logic
from theorems.prover.table import Method, Stage, Table
from theorems.terms.term import Term
from theorems.theories.analysis.methods import laws, tails
from theorems.theories.analysis.methods.tails import Approach


def _gaps(condition: Term) -> Iterator[Term]:
    for part in conjuncts(condition):
        if part.op in ("le", "lt"):
            yield part.args[1] - part.args[0]


def _by_limits(context: Context, goal: Term, depth: int) -> Proof | None:
    """An inequality holds eventually if it is strict in the limit."""
    approach, wanted, found = Approach.of(goal).widest, goal.args[1], []
    for gap in (gap for gap in _gaps(wanted.args[0]) if gap.loose):
        with suppress(Stuck, Refused), context.effort.without_notes():
            limit = laws.limit_of(context, approach, laws.lifted(wanted, gap), depth - 1)
            values = {"f": limit.function, "L": limit.value, **approach.names}
            found.append(by_lemma(context, "limit-is-positive", [limit.proof], 1, **values))
    return tails.eventually(context, goal, depth, found) if found else None


def _goes_on(context: Context, goal: Term, depth: int) -> Proof:
    return tails.goes_on(context, Approach.of(goal.args[0]), depth)


def _often(context: Context, goal: Term, depth: int) -> Proof | None:
    """Once it is known that the set goes on, the claim's denial can contradict that."""
    far = tails.goes_on(context, Approach.of(goal.args[0]).widest, depth)
    return (
        None
        if far.conclusion in context.known
        else goals.prove(context.knowing([far]), goal, depth)
    )


def _converges(context: Context, goal: Term, depth: int) -> Proof:
    return logic(goal, laws.limit_of(context, Approach.of(goal), goal.args[1], depth).proof)


def _limits_in(formula: Term) -> list[Term]:
    return [atom for part in conjuncts(formula) for atom in all_atoms(part) if atom.op == "lim"]


def _from(context: Context, found: list[Proof], goal: Term, depth: int) -> Proof | None:
    informed = context.knowing(found)
    return None if informed is context else goals.prove(informed, goal, depth)


def _by_values(context: Context, goal: Term, depth: int) -> Proof | None:
    """Say what each limit of the goal is."""
    found = []
    for term in _limits_in(goal):
        with suppress(Stuck):
            limit = laws.limit_of(context, Approach.of(term), term.args[1], depth)
            found += [limit.proof] * (limit.value != term)
    new = [p for p in found if any(part not in context.known for part in p.conclusion.args)]
    return _from(context, new, goal, depth)


def _by_squeezing(context: Context, goal: Term, depth: int) -> Proof | None:
    claim = conjuncts(goal)[-1]
    term, value = claim.args if claim.args[0].op == "lim" else claim.args[::-1]
    limit = laws.squeezed(context, Approach.of(term), term.args[1], value, depth)
    return _from(context, [limit.proof], goal, depth)


def _states_a_limit(context: Context, goal: Term) -> bool:
    claim = conjuncts(goal)[-1] if goal.args else goal
    has_limit = claim.op == "eq" and any(side.op == "lim" for side in claim.args)
    return has_limit and claim not in context.known and not context.effort.applying


def _standing_for_limits(context: Context, goal: Term) -> dict[Term, Term]:
    """The goal's limits, and its atoms that are known to be limits, each with that limit."""
    found = {term: term for term in _limits_in(goal)}
    for formula in (fact.conclusion for fact in context.facts if fact.conclusion.op == "eq"):
        for term, value in (formula.args, formula.args[::-1]):
            if term.op == "lim" and value in all_atoms(goal):
                found.setdefault(value, term)
    return found


def _by_order(context: Context, goal: Term, depth: int) -> Proof | None:
    """An inequality that holds eventually holds in the limit."""
    standing = _standing_for_limits(context, goal)
    terms = list(standing.values())
    approach, gap = Approach.of(terms[0]).widest, goal.args[1] - goal.args[0]
    bodies = {
        a: t.args[1].args[0] for a, t in standing.items() if Approach.of(t).widest == approach
    }

    def along(part: Term) -> Term:
        if part in bodies or any(arg.op == "lambda" for arg in part.args):
            return bodies.get(part, part)
        return part.with_args(tuple(map(along, part.args)))

    limit = laws.limit_of(context, approach, laws.lifted(terms[0].args[1], along(gap)), depth)
    values = {"f": limit.function, "L": limit.value, **approach.names}
    sign = by_lemma(context, "limit-is-nonnegative", [limit.proof], depth, **values)
    own = (laws.limit_of(context, Approach.of(term), term.args[1], depth).proof for term in terms)
    return goals.quickly(context.knowing([sign, *own]), goal)


def _has_limits(context: Context, goal: Term) -> bool:
    return context.names_witnesses and bool(_limits_in(goal))


_LOGIC = Stage.LOGIC
TABLE = Table(
    [
        Method("eventually", _LOGIC, 30, tails.eventually, ("eventually",)),
        Method("strict in the limit", _LOGIC, 28, _by_limits, ("eventually",), least_depth=1),
        Method(
            "a set goes on",
            _LOGIC,
            13,
            _goes_on,
            ("not",),
            lambda _, goal: (
                goal.args[0].op == "eventually" and goal == Approach.of(goal.args[0]).goes_on
            ),
        ),
        Method(
            "often", _LOGIC, 30, _often, ("not",), lambda _, goal: goal.args[0].op == "eventually"
        ),
        Method("convergence", _LOGIC, 30, _converges, ("converges",)),
        Method("laws of limits", _LOGIC, 17, _by_values, ("and", "le", "lt", "eq"), _has_limits),
        Method("squeeze", _LOGIC, 18, _by_squeezing, ("and", "eq"), _states_a_limit, least_depth=1),
        Method(
            "order of limits",
            _LOGIC,
            92,
            _by_order,
            ("le",),
            lambda context, goal: context.names_witnesses and _standing_for_limits(context, goal),
            least_depth=1,
        ),
    ]
)
