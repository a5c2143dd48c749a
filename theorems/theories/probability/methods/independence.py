"""That functions of the declared variables are independent, or have one law."""

from contextlib import suppress

from theorems.kernel import Proof, Refused
from theorems.prover import goals
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply
from theorems.terms.term import Sort, Symbol, Term
from theorems.theories.probability.methods import declarations
from theorems.theories.probability.reading import groups_of

_INDEX, _OUTCOME = Symbol("index~0", Sort.INTEGER)(), Symbol("outcome~0", Sort.OUTCOME)()


def _identical(context: Context, law: Term, goal: Term) -> Proof:
    sources = [apply(group.args[1], _INDEX).args for group in groups_of(law, _OUTCOME)]
    wanted = [apply(group.args[1], _INDEX) for group in groups_of(goal, _OUTCOME)]
    chosen = [
        [k for k, draw in enumerate(sources) if any(e.data in t.symbols for e in draw)][-1]
        for t in wanted
    ]
    f = declarations.as_function_of(wanted[0], sources[chosen[0]])
    proof = goals.by_rule(context, "identical_functions", law, f, *chosen)
    indices = [group.args[0] for group in groups_of(goal, _OUTCOME)]
    if indices != [group.args[0] for group in groups_of(proof.conclusion, _OUTCOME)]:
        proof = goals.by_rule(
            context.knowing([proof]), "identical_parts", proof.conclusion, *indices
        )
    if proof.conclusion != goal or not f.symbols.isdisjoint({_INDEX.data, _OUTCOME.data}):
        raise Stuck
    return proof


def _as_independent(context: Context, goal: Term, depth: int) -> Proof | None:
    for law in declarations.declared(context, "independent"):
        with suppress(Stuck):
            return goals.by_rule(context, "independent_functions", law, goal)
    return None


def _as_identical(context: Context, goal: Term, depth: int) -> Proof | None:
    for law in declarations.declared(context, "identical"):
        with suppress(Stuck, Refused, IndexError):
            return _identical(context, law, goal)
    return None


TABLE = Table(
    [
        Method("independent functions", Stage.LOGIC, 20, _as_independent, ("independent",)),
        Method("identical functions", Stage.LOGIC, 20, _as_identical, ("identical",)),
    ]
)
