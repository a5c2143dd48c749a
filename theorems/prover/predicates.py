"""Goals that are not relations: membership, finiteness, independence and identical laws."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from theorems.kernel import Proof, Refused
from theorems.prover import covers, goals, hypotheses, instances, suprema
from theorems.prover.algebra import tidy
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck, instance, logic, need
from theorems.terms.binding import apply, bind, replace
from theorems.terms.formulas import member, no
from theorems.terms.term import TRUE, ZERO, Sort, Symbol, Term, is_infinite, make
from theorems.theories.probability.reading import groups_of

if TYPE_CHECKING:
    from theorems.prover.context import Context

_INDEX, _OUTCOME = Symbol("index~0", Sort.INTEGER)(), Symbol("outcome~0", Sort.OUTCOME)()


def declared(context: Context, op: str) -> list[Term]:
    return [formula for formula in context.known if formula.op == op]


def prove(context: Context, goal: Term, depth: int) -> Proof | None:
    match goal:
        case Term("in", (x, Term("trace") as trace)) if (
            x == _represented(context, trace).conclusion.args[0].args[0]
        ):
            return logic(goal, _represented(context, trace))
        case Term("in", (Term("some", (domain, _)) as chosen, other)) if domain == other:
            return logic(goal, goals.by_rule(context, "choice", chosen, element(context, domain)))
        case Term("in"):
            return instances.for_term(context, goal).known.get(goal)
        case Term("finite", (Term("range", ends),)):
            return logic(goal, instance("range_size", *ends))
        case Term("finite", (Term("trace") as trace,)):
            return logic(goal, goals.by_rule(context, "trace_size", trace))
        case Term("defined", (Term("growth", (_, _, n)) as growth,)):
            return logic(
                goal, two_valued(context, growth), need(goals.quickly(context, make("le", 0, n)))
            )
        case Term("defined", (Term("covering") as covering,)):
            return covers.exists(context, covering)
        case Term("independent"):
            for law in declared(context, "independent"):
                with suppress(Stuck):
                    return goals.by_rule(context, "independent_functions", law, goal)
        case Term("identical"):
            for law in declared(context, "identical"):
                with suppress(Stuck, Refused, IndexError):
                    return _identical(context, law, goal)
    return None


def two_valued(context: Context, growth: Term) -> Proof:
    for values in ((0, 1), (-1, 1)):
        with suppress(Stuck):
            return goals.by_rule(context, "two_valued", growth, *values)
    raise Stuck


def as_function_of(term: Term, draw: tuple[Term, ...]) -> Term:
    """`term` as a function of the entries of one draw."""
    variables = [Symbol(f"entry{k}~0") for k in range(len(draw))]
    result = replace(
        term, {entry: variable() for entry, variable in zip(draw, variables, strict=True)}
    )
    for variable in reversed(variables):
        result = bind(variable, result, "z")
    return result


def _identical(context: Context, law: Term, goal: Term) -> Proof:
    sources = [apply(group.args[1], _INDEX).args for group in groups_of(law, _OUTCOME)]
    wanted = [apply(group.args[1], _INDEX) for group in groups_of(goal, _OUTCOME)]
    chosen = [
        [k for k, draw in enumerate(sources) if any(e.data in t.symbols for e in draw)][-1]
        for t in wanted
    ]
    f = as_function_of(wanted[0], sources[chosen[0]])
    proof = goals.by_rule(context, "identical_functions", law, f, *chosen)
    if proof.conclusion != goal or not f.symbols.isdisjoint({_INDEX.data, _OUTCOME.data}):
        raise Stuck
    return proof


def _represented(context: Context, trace: Term) -> Proof:
    return hypotheses.witness(
        goals.by_rule(context, "trace_represents", trace, element(context, trace.args[0]))
    )


def element(context: Context, domain: Term) -> Term:
    """A term that is likely to be in the set."""
    match domain:
        case Term("range", (low, _)):
            return low
        case Term("interval", (low, high)) if is_infinite(low) or is_infinite(high):
            inner = [end + step for end, step in ((low, 1), (high, -1)) if not is_infinite(end)]
            return tidy(inner[0]) if inner else ZERO
        case Term("interval", (low, high)):
            return tidy((low + high) / 2)
        case Term("reals" | "integers"):
            return ZERO
        case Term("outcomes"):
            return instances.ANY_OUTCOME
        case Term("trace"):
            return _represented(context, domain).conclusion.args[0].args[0]
    for found in instances.members(context, domain):
        return found
    raise Stuck


def some_element(context: Context, goal: Term, depth: int) -> Proof | None:
    """Not all elements have a property, if one at hand lacks it."""
    universal = goal.args[0]
    domain, body = universal.args
    for x in dict.fromkeys([element(context, domain), *instances.members(context, domain)]):
        with suppress(Stuck):
            inside = member(x, domain)
            given = [need(goals.quickly(context, inside))] if inside != TRUE else []
            lacks = need(goals.prove(context, no(apply(body, x)), depth))
            return logic(goal, instance("specialize", universal, x, given=given), lacks)
    return None


@remembered
def choices(term: Term) -> tuple[Term, ...]:
    """The chosen members that a term mentions."""
    if term.op == "some" and not term.loose:
        return (term,)
    return tuple(dict.fromkeys(found for arg in term.args for found in choices(arg)))


def memberships(context: Context, term: Term) -> Iterator[Proof]:
    for chosen in choices(term):
        inside = member(chosen, chosen.args[0])
        if (
            inside.op == "in"
            and inside not in context.known
            and (proof := goals.quickly(context, inside))
        ):
            yield proof


def by_choice(context: Context, goal: Term, depth: int) -> Proof | None:
    """The chosen member has the property that it was chosen for, if some member has it."""
    for chosen in choices(goal):
        domain, wanted = chosen.args
        if apply(wanted, chosen) == goal:
            informed = suprema.with_witnesses(context, goal, of_goal=False)
            for x in reversed(instances.members(informed, domain)):
                if x != chosen and (proof := goals.prove(informed, apply(wanted, x), depth)):
                    return logic(goal, goals.by_rule(informed, "choice", chosen, x), proof)
    return None
