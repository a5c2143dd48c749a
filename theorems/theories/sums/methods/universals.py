"""Facts about each index, used where the goal does not ask for them by that index."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from theorems.kernel import Proof
from theorems.prover import binders, goals, hypotheses, inequalities, instances, limits, normal
from theorems.prover.algebra import all_atoms, atoms_of, has_binder, linear_in
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, generalize, instance, need, transfer
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, replace
from theorems.terms.formulas import both, le
from theorems.terms.term import ONE, Term, make, number
from theorems.theories.sums.methods import ranges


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


def _convexities(context: Context, goal: Term) -> Iterator[tuple[Proof, Term]]:
    """A for-all in three variables about f, and the sum of the values of f that the goal has."""
    for call, atom in _calls(context, goal) if context.is_outermost else ():
        domain, f = atom.args
        values = [a for a in atoms_of(f.args[0]) if a.data == call.data and len(a.args) == 1]
        is_open = values and domain.op == "range" and domain.args[1].op == "symbol"
        for universal in context.universals if is_open else ():
            variables = sum(node.op == "forall" for node in universal.conclusion.subterms())
            if variables == 3 and call.data in universal.conclusion.symbols:
                yield universal, make("sum", domain, f.with_args((values[0],)))


def _chord(context: Context, universal: Proof, call: Term, *values: Term) -> Iterator[Proof]:
    """The instances at these values, in any order, of which `call` is a side."""
    for chosen in permutations(values):
        formula = universal.conclusion
        for value in chosen:
            formula = apply(formula.args[1], value) if formula.op == "forall" else formula
        for side in (side for side in formula.args if side.data == call.data):
            with suppress(Stuck):
                same, fact = need(normal.equal(context, side, call)), universal
                for x in chosen:
                    args = fact.conclusion, x
                    fact = goals.by_rule(context, "specialize", *args, depth=1, given=[fact])
                yield transfer(replace(formula, {side: call}), fact, same)


def _jensen(context: Context, convexity: Proof, values: Term, sign: int) -> Proof:
    """The sum of the values exceeds, or for sign -1 falls below, n times that at the average."""
    (low, high), value = values.args[0].args, values.args[1].args[0]
    points = values.args[1].with_args(value.args)

    def average(n: Term) -> Term:
        return make("sum", make("range", low, n), points) / (n - low + 1)

    def solve(where: Context, goal: Term) -> Proof | None:
        if (k := where.variable) is None:
            return goals.quickly(where, goal)
        count, call = k - low + 2, value.data(average(k + 1))
        for share in (1 - 1 / count, 1 / count):
            for chord in _chord(where, convexity, call, average(k), apply(points, k + 1), share):
                with suppress(Stuck):
                    gap = chord.conclusion.args[1] - chord.conclusion.args[0]
                    same = normal.by_ring(where, goal.args[1], count * gap)
                    size = need(goals.quickly(where, le(0, count)))
                    hidden = goal.args[1], count, *chord.conclusion.args
                    return derive(goal, chord, same, size, opaque=hidden)
        return None

    rest = -sign * (high - low + 1) * value.data(average(high))
    return ranges.growing(context, {values: number(sign)}, rest, solve, "chords")


def _by_chords(context: Context, goal: Term, depth: int) -> Proof | None:
    """Jensen's inequality, where a hypothesis is the definition of convex or of concave."""
    for convexity, values in _convexities(context, goal):
        plain = context.remember(("without", convexity), context.copy)
        plain.universals = [u for u in context.universals if u is not convexity]
        for sign in (1, -1):
            with suppress(Stuck), context.effort.without_notes():
                informed = plain.knowing([_jensen(plain, convexity, values, sign)])
                return inequalities.by_numbers(informed, goal.args[1], goal.op == "lt", 0)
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
    # The costly methods have had their turn, unless the goal seemed false without these facts.
    depth *= hypotheses.samples(context, goal).refute(goal)
    return inequalities.of_reals(informed.shallow(), goal.args[1], goal.op == "lt", depth, True)


TABLE = Table(
    [
        Method(
            "summed tangents", Stage.BINDER, 17, _by_summing, (), lambda *at: any(_calls(*at)), 1
        ),
        Method("chords", Stage.BINDER, 16, _by_chords, (), lambda *at: any(_convexities(*at)), 1),
        Method("first index", Stage.RELATION, 80, _at_the_first_index, ("le", "lt"), _bearing, 1),
    ]
)
