"""Finding an `argmin`: guess the point, and show that every other is worse."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from theorems.kernel import Proof, Refused
from theorems.prover import goals, instances, limits, normal, witnesses
from theorems.prover.algebra import solutions, tidy
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.proofs import Stuck, assume, derive, discharge, instance, logic, need, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply
from theorems.terms.formulas import eq, lt, member, no
from theorems.terms.functions import is_integer
from theorems.terms.term import ONE, TRUE, ZERO, Term, is_infinite, make
from theorems.theories.minimizers.operators import as_written, is_alone
from theorems.theories.reals.calculus import derivative


def _beats(chosen: Term, first: Term, second: Term) -> Term:
    return apply(apply(chosen.args[1], first).args[1], second)


def _asked(context: Context, goal: Term) -> Term | None:
    """A minimizer of which the goal says that it is the only one."""
    for chosen in (c for c in instances.choices(goal) if as_written(c) is not None):
        alone = is_alone(chosen.args[0], partial(_beats, chosen), chosen, "")
        if alone in conjuncts(goal) and alone not in context.known:
            return chosen
    return None


def _guesses(context: Context, goal: Term, chosen: Term) -> Iterator[Term]:
    domain, function = chosen.args
    for part in conjuncts(goal):
        if part.op == "eq" and chosen in part.args:
            yield part.args[part.args[0] == chosen]
    yield from (value for name, value in context.effort.taken if name == function.hint)
    w, inside = context.inside(domain, function.hint)
    with suppress(Stuck, Refused):
        cost = right(normal.normal(inside, _beats(chosen, w, w).args[0]))
        yield from solutions(tidy(derivative(cost, w)), w)
    if domain.op in ("interval", "range", "onward", "listed"):
        yield from (end for end in domain.args if not is_infinite(end))
    yield from (ZERO, ONE)


def _at(universal: Proof, point: Term, inside: Proof) -> Proof:
    return instance("specialize", universal.conclusion, point, given=[universal, inside])


def _located(context: Context, chosen: Term, guess: Term, depth: int) -> list[Proof]:
    """That the minimizer is the guess, and that it is defined. Raises Stuck."""
    domain, beats = chosen.args[0], partial(_beats, chosen)
    inside = need(goals.deepening(context, member(guess, domain), depth))
    best = need(goals.deepening(context, apply(chosen.args[1], guess), depth))
    choice = instance("choice", chosen, guess, given=[inside])
    is_in = logic(member(chosen, domain), choice)
    is_best = logic(apply(chosen.args[1], chosen), choice, best)
    as_good = _at(is_best, guess, inside)

    def only_the_guess(at: Context, wanted: Term) -> Proof:
        (small, large), (v, _) = wanted.args[0].args, wanted.args[1].args
        worse, cases = lt(large, small), []
        if proof := goals.deepening(at.assuming(no(eq(v, guess))), worse, depth):
            cases.append(discharge(no(eq(v, guess)), proof))
        for side in () if cases else (lt(v, guess), lt(guess, v)):
            case = at.assuming(side)
            proof = goals.absurd(case, worse) or goals.deepening(case, worse, depth)
            cases.append(discharge(side, need(proof)))
        return derive(wanted, *cases, opaque=(small, large))

    hint = chosen.args[1].hint
    alone = need(goals.for_all(context, is_alone(domain, beats, guess, hint), only_the_guess))
    found = logic(eq(chosen, guess), best, alone, _at(alone, chosen, is_in), as_good, label="best")

    def only_the_choice(at: Context, wanted: Term) -> Proof:
        v = wanted.args[1].args[0]
        own = _at(alone, v, logic(TRUE) if member(v, domain) == TRUE else assume(member(v, domain)))
        costs = (*wanted.args[0].args, *as_good.conclusion.args)
        return derive(wanted, own, as_good, found, opaque=costs)

    unique = need(goals.for_all(context, is_alone(domain, beats, chosen, hint), only_the_choice))
    return [found, is_in, is_best, unique]


def _by_guessing(context: Context, goal: Term, depth: int) -> Proof | None:
    chosen = _asked(context, goal)
    assert chosen is not None
    parts = conjuncts(goal)
    # What comes before it gives the cost and its divisors their values.
    before = [part for part in parts if not instances.choices(part)]
    with suppress(Stuck):
        context = context.knowing(goals.in_turn(context, before, depth))
    for guess in dict.fromkeys(_guesses(context, goal, chosen)):
        fits = guess.op != "lambda" and (is_integer(guess) or not is_integer(chosen))
        if not fits or chosen in instances.choices(guess):
            continue
        facts: list[Proof] = []

        def locate(guess: Term = guess, facts: list[Proof] = facts) -> Proof:
            facts[:] = _located(context, chosen, guess, depth)
            return facts[0]

        if found := context.effort.race([locate], limits.FULL_SHARE * 2**depth):
            informed = context.copy()
            informed.values[chosen] = found
            informed.add(found)
            for fact in facts[1:]:
                for part in conjuncts(fact.conclusion):
                    informed.keep_at_hand(logic(part, fact))
            return goals.prove(informed, goal, depth)
    return None


def _among_finitely_many(context: Context, goal: Term, depth: int) -> Proof:
    """Some point is best, since a maximum is attained. That it is alone is left to the search."""
    chosen = _asked(context, goal)
    written = None if chosen is None else as_written(chosen)
    assert chosen is not None and written is not None
    domain, cost = written.args
    score = cost if written.op == "argmax" else cost.with_args((-cost.args[0],))
    top = make("sup", domain, score)
    maximum = goals.by_rule(context, "maximum", top)
    bounds, attained = maximum.conclusion.args
    has_one = need(goals.deepening(context, attained.args[0], depth))
    found = witnesses.witness(logic(attained.args[1], maximum, has_one))
    point = witnesses.counterexample_to(attained.args[1].args[0])

    def is_no_better(at: Context, wanted: Term) -> Proof:
        assert at.variable is not None
        below = _at(logic(bounds, maximum), at.variable, assume(member(at.variable, domain)))
        return derive(wanted, below, found, opaque=wanted.args)

    best = need(goals.for_all(context, apply(chosen.args[1], point), is_no_better))
    choice = instance("choice", chosen, point, given=[logic(member(point, domain), found)])
    facts = (
        logic(member(chosen, domain), choice),
        logic(apply(chosen.args[1], chosen), choice, best),
    )
    return logic(goal, *goals.in_turn(context.knowing(facts), conjuncts(goal), depth))


def _fits(context: Context, goal: Term) -> bool:
    return _asked(context, goal) is not None


TABLE = Table(
    [
        Method("minimizer", Stage.LOGIC, 2, _by_guessing, ("and",), _fits, 1),
        Method("best of finitely many", Stage.LOGIC, 3, _among_finitely_many, ("and",), _fits, 1),
    ]
)
