"""Facts about each index, used where the goal does not ask for them by that index."""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import binders, goals, inequalities, instances, limits
from theorems.prover.algebra import all_atoms, atoms_of, has_binder, linear_in
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, generalize, instance, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import both, le
from theorems.terms.term import ONE, Term


def _calls(context: Context, goal: Term) -> Iterator[tuple[Term, Term]]:
    """An unknown function at an average, and a sum of its values."""
    for call in atoms_of(goal) if context.universals else ():
        if call.op == "symbol" and has_binder(call):
            sums = (atom for atom in atoms_of(goal) if atom.op == "sum")
            yield from ((call, atom) for atom in sums if call.data in atom.symbols)


def _by_summing(context: Context, goal: Term, depth: int) -> Proof | None:
    """Jensen's inequality, where a hypothesis puts the function above its tangents."""
    for call, atom in _calls(context, goal):
        x, inside, body = binders.opened(context.shallow(), atom)
        values = [a for a in atoms_of(body) if a.op == "symbol" and a.data == call.data]
        informed = instances.for_term(inside, body + call)
        facts = [
            fact
            for fact in informed.facts
            if fact.conclusion.op == "le" and {call, *values} <= {*atoms_of(fact.conclusion)}
        ]
        # The tangent that matters is the one at the average.
        facts.sort(key=lambda fact: -sum(t in call.args for t in fact.conclusion.subterms()))
        for fact in facts[: limits.TRIED_GUESSES]:
            small, large = fact.conclusion.args
            weight = linear_in(body, values[0])
            with suppress(Stuck):
                scale = weight[0] if weight else ONE
                sign = need(goals.quickly(inside, le(0, scale)))
                gap = scale * (large - small)
                each = derive(le(0, gap), fact, sign, opaque=(scale, small, large))
                given = [generalize(x, atom.args[0], each)]
                summed = instance("nonnegative", binders.closed(atom, x, gap), given=given)
                known = context.knowing([summed])
                return need(inequalities.of_reals(known, goal.args[1], goal.op == "lt", 0, True))
    return None


def _bearing(context: Context, goal: Term) -> list[Proof]:
    own = {atom.data for atom in all_atoms(goal) if atom.op == "symbol"}
    if not context.is_outermost or has_binder(goal) or any(symbol.arguments for symbol in own):
        return []
    over_ranges = (u for u in context.universals if u.conclusion.args[0].op == "range")
    return [u for u in over_ranges if own & u.conclusion.args[1].symbols]


def _at_the_first_index(context: Context, goal: Term, depth: int) -> Proof | None:
    """A bound on each term says something of the bound itself, if there is a term."""
    facts = []
    for universal in _bearing(context, goal):
        formula = universal.conclusion
        with suppress(Stuck):
            first = formula.args[0].args[0]
            facts.append(goals.by_rule(context, "specialize", formula, first, given=[universal]))
    informed = instances.for_term(context.knowing(facts), both(*(f.conclusion for f in facts)))
    return inequalities.of_reals(informed.shallow(), goal.args[1], goal.op == "lt", 0, wide=True)


TABLE = Table(
    [
        Method(
            "summed tangents", Stage.BINDER, 17, _by_summing, (), lambda *at: any(_calls(*at)), 1
        ),
        Method("first index", Stage.RELATION, 80, _at_the_first_index, ("le", "lt"), _bearing, 1),
    ]
)
