"""Goals about a concrete class: that it has a member, what it shatters, and its VC dimension."""

from __future__ import annotations

from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import goals, limits, normal
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck, assume, discharge, generalize, instance, logic, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply
from theorems.terms.classes import Members
from theorems.terms.formulas import contains, no
from theorems.terms.term import REALS, Term, make, number
from theorems.theories.classes.methods.labellings import TwoValued, for_each, unknowns
from theorems.theories.classes.methods.parameters import entries_read, listing, substituted


@remembered
def _parameters(goal: Term) -> list[Term]:
    """Of the member that an `exists` asks for, if it has several."""
    if goal.args[0].op != "forall" or REALS not in (
        goal.args[0].args[0],
        *goal.args[0].args[0].args[:1],
    ):
        return []
    (f,), (domain, body) = unknowns("member", 1), goal.args[0].args
    return entries_read(f, contains(domain, f), apply(body, f))


def _by_parameters(context: Context, goal: Term, depth: int) -> Proof:
    """Some member has a property, if some values of the parameters give it."""
    universal, names, inside = goal.args[0], [], context
    for entry in _parameters(goal):
        x, inside = inside.inside(REALS, entry.hint or "x")
        names.append(x)
    code = listing(names)
    held = instance("specialize", universal, code, given=[assume(universal)])
    for place, x in enumerate(names, 1):
        held = substituted(inside, held, need(normal.equal(inside, make("entry", code, place), x)))
    for x in reversed(names):
        held = generalize(x, REALS, held)
    fails = need(goals.prove(context, no(held.conclusion), depth))
    return logic(goal, discharge(universal, held), fails)


def _is_explicit(count: Term) -> bool:
    """Whether the class is a formula of its parameters alone."""
    return not any(part.symbols or part.loose for part in count.args[:2])


@remembered
def _dimensions(goal: Term) -> list[Term]:
    return [part for part in goal.subterms() if part.op == "vcdim" and _is_explicit(part)]


def _bounds(context: Context, dimension: Term) -> list[Proof]:
    """The first size that no points of it are shattered, and that the size before is."""
    members, found = TwoValued(context, Members(*dimension.args)), list[Proof]()
    with suppress(Stuck):
        for n in range(1, limits.MOST_LABELLED + 1):
            if conflict := members.conflict(unknowns("point", n)):
                found.append(members.dimension_below(n, conflict))
                defined = logic(make("defined", dimension), found[0])
                return [*found, members.dimension_at_least(n - 1, defined)] if n > 1 else found
    return found


def _by_dimensions(context: Context, goal: Term, depth: int) -> Proof | None:
    root = [*context.ancestors()][-1]
    for dimension in _dimensions(goal):
        if (key := ("dimension", dimension)) not in root.cache:
            with root.working_on(key, []):
                root.cache[key] = _bounds(root, dimension)
    informed = context.knowing(p for d in _dimensions(goal) for p in root.cache["dimension", d])
    return None if informed is context else goals.prove(informed, goal, depth)


def _shattering(goal: Term) -> Term | None:
    """`shatters(F, {x, y})`, or that it has a truth value, for a concrete class."""
    claim = goal.args[0] if goal.op == "not" else goal
    is_listed = claim.op == "shatters" and claim.args[2].op == "listed"
    fits = is_listed and _is_explicit(claim) and 0 < len(claim.args[2].args) <= limits.MOST_LABELLED
    return claim if fits else None


def _by_labellings(context: Context, goal: Term, depth: int) -> Proof:
    claim = goal.args[0] if goal.op == "not" else goal
    members = TwoValued(context, Members(*claim.args[:2]))
    return logic(
        goal, members.shatters(claim.args[2]) if claim is goal else members.fails_to_shatter(claim)
    )


def _few(goal: Term) -> list[Term]:
    """The elements of a for-all's set, if that is a short range with written ends."""
    if goal.args[0].op != "range" or any(end.op != "number" for end in goal.args[0].args):
        return []
    low, high = (end.data for end in goal.args[0].args)
    is_short = low.denominator == high.denominator == 1 and high - low < limits.MOST_LABELLED
    return [*map(number, range(int(low), int(high) + 1))] if is_short else []


def _one_by_one(context: Context, goal: Term, depth: int) -> Proof:
    each = {x: need(goals.deepening(context, apply(goal.args[1], x), depth)) for x in _few(goal)}
    return for_each(context, goal, each)


_LOGIC = Stage.LOGIC
TABLE = Table(
    [
        Method(
            "one by one",
            _LOGIC,
            21,
            _one_by_one,
            ("forall",),
            lambda c, g: c.effort.is_quantified and _few(g),
        ),
        Method(
            "parameters", _LOGIC, 18, _by_parameters, ("not",), lambda _, goal: _parameters(goal)
        ),
        Method(
            "dimension",
            _LOGIC,
            25,
            _by_dimensions,
            fits=lambda _, goal: _dimensions(goal),
            least_depth=1,
        ),
        Method(
            "labellings",
            _LOGIC,
            11,
            _by_labellings,
            ("shatters", "not"),
            lambda _, g: _shattering(g) is not None,
            least_depth=1,
        ),
    ],
)
