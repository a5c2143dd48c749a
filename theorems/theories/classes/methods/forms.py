"""What the search knows of suprema, and of the counts of a class."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from theorems.kernel import Proof
from theorems.prover import arithmetic, binders, goals, inequalities, instances, normal
from theorems.prover.context import Context
from theorems.prover.proofs import derive, generalize, goal_of, instance, logic, need, rewritten
from theorems.prover.table import Attempts, Preparation, Stage, Table
from theorems.terms.formulas import finite, nonempty
from theorems.terms.term import Term
from theorems.theories.classes.methods import suprema, traces
from theorems.theories.reals.methods import magnitude
from theorems.theories.sums.rules import domain_of


def _supremum(context: Context, atom: Term) -> Proof:
    x, inside, body = binders.opened(context, atom)
    return binders.with_equal_body(atom, x, normal.normal(inside, body))


def _growth(context: Context, atom: Term) -> Proof:
    return rewritten(atom, normal.normal(context, atom.args[2]))


def _size_of_supremum(context: Context, term: Term, moving: magnitude.Moving) -> Proof:
    domain = domain_of(term)
    is_uniform = not moving.isdisjoint(domain.symbols) or not goals.quickly(context, finite(domain))
    index, inside, body, each = magnitude.of_body(context, term, moving, is_uniform)
    bound = magnitude.bound_of(each)
    if index.data in bound.symbols:
        bound = binders.closed(term, index, bound)
        largest = suprema.upper_bound(context, bound)
        below = goals.by_rule(inside, "specialize", largest.conclusion, index, given=[largest])
        each = derive(
            magnitude.within(body, bound),
            each,
            below,
            opaque=(body, magnitude.bound_of(each), bound),
        )
    low, high = (generalize(index, domain, logic(side, each)) for side in each.conclusion.args)
    some = need(goals.quickly(context, nonempty(domain)))
    least = instance("least_upper_bound", term, bound, given=[some, high])
    above = instance("upper_bound", term, bound, given=[high])
    element = instances.element(context, domain)
    at = (
        goals.by_rule(context, "specialize", fact.conclusion, element, given=[fact])
        for fact in (low, above)
    )
    low, above = at
    return derive(
        magnitude.within(term, bound), least, low, above, opaque=(*above.conclusion.args, bound)
    )


def _sign_of_supremum(context: Context, atom: Term) -> Proof:
    x, inside, body = binders.opened(context, atom)
    each = need(arithmetic.evident_sign(inside, body))
    element = instances.element(context, atom.args[0])
    facts = [suprema.upper_bound(context, atom), generalize(x, atom.args[0], each)]
    informed = context.knowing(facts, is_routine=True)
    at = [goals.by_rule(informed, "specialize", fact.conclusion, element) for fact in facts]
    return derive(goal_of(atom, arithmetic.is_strict(each)), *at, opaque=at[0].conclusion.args)


def _bounds(context: Context, atom: Term) -> Attempts:
    match atom:
        case Term("card", (domain,)):
            yield lambda: goals.by_rule(context, "size", domain, instances.element(context, domain))
            if domain.op == "trace":
                yield lambda: goals.by_rule(context, "trace_size", domain)
        case Term("growth"):
            yield lambda: traces.two_valued(context, atom)
        case Term("vcdim"):
            yield lambda: goals.by_rule(context, "dimension", atom)
        case Term("sup"):
            yield lambda: need(arithmetic.evident_sign(context, atom))


def _growing(a: Term, b: Term) -> Iterator[Proof]:
    for x, y in permutations((a, b)) if a.args[:2] == b.args[:2] else ():
        yield instance("growth_monotone", x, y.args[2])


TABLE = Table(
    preparations=[Preparation(Stage.BINDER, 10, suprema.with_upper_bounds)],
    normal_forms={"sup": _supremum, "growth": _growth, "maxtraces": normal.of_call},
    pair_facts={"growth": _growing, "maxtraces": lambda a, b: [instance("congruence", a, b)]},
    bounds=dict.fromkeys(("card", "growth", "vcdim", "sup"), _bounds),
    signs={"sup": _sign_of_supremum},
    magnitudes={"sup": _size_of_supremum},
    comparisons={"sup": partial(inequalities.by_difference, suprema.by_least_upper_bound)},
    elements={"trace": traces.element},
)
