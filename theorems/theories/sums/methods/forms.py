"""What the search knows of sums and products: normal forms, signs, sizes and comparisons."""

from collections.abc import Sequence
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import arithmetic, binders, goals, inequalities, instances, limits, normal
from theorems.prover.algebra import factored, product, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    chain,
    derive,
    flip,
    generalize,
    instance,
    logic,
    need,
    right,
)
from theorems.prover.table import Attempts, Table
from theorems.terms.formulas import both, le, lt
from theorems.terms.term import ONE, ZERO, Term, make
from theorems.theories.reals.methods import magnitude
from theorems.theories.sums.methods import estimates, linearity, merging, ranges
from theorems.theories.sums.rules import body_of, domain_of


def _carried_on(context: Context, equation: Proof) -> Proof:
    """A term that was split off may have a divisor of which only a for-all speaks."""
    with suppress(Stuck):
        return normal.then(context, equation)
    return normal.then(instances.for_term(context, right(equation)), equation)


def _sum(context: Context, atom: Term) -> Proof:
    if proof := ranges.simplified(context, atom):
        return _carried_on(context, proof)
    return linearity.expanded(context, atom, ranges.of_monomial)


def _product(context: Context, atom: Term) -> Proof:
    """A product of positive factors is the exp of a sum. Of any other, constants come out."""
    if proof := ranges.simplified(context, atom):
        return _carried_on(context, proof)
    x, inside, body = binders.opened(context, atom)
    reduced = normal.normal(inside, body)
    body = right(reduced)
    if x.data not in body.symbols:
        power = instance("constant_product", atom.args[0], body)
        return normal.then(context, chain(binders.with_equal_body(atom, x, reduced), power))
    if positive := goals.quickly(inside, lt(0, body)):
        as_exp = chain(reduced, flip(instance("exp_of_log", body, given=[positive])))
        logs = make("sum", *binders.closed(atom, x, make("log", body)).args)
        return normal.then(
            context,
            chain(binders.with_equal_body(atom, x, as_exp), instance("product_of_exps", logs)),
        )
    constant, factors = factored(body)
    free, moving = linearity.separated(factors, x)
    if free or abs(constant) != 1:
        first, second = product(free, abs(constant)), product(moving, constant / abs(constant))
    elif constant > 0 and all(k > 0 for _, k in moving) and sum(k for _, k in moving) > 1:
        first, second = moving[0][0], product([(moving[0][0], moving[0][1] - 1), *moving[1:]])
    else:
        return binders.with_equal_body(atom, x, reduced)
    split = chain(reduced, need(normal.equal(inside, body, first * second)))
    apart = instance(
        "product_of_products",
        binders.closed(atom, x, first),
        binders.closed(atom, x, second).args[1],
    )
    return normal.then(context, chain(binders.with_equal_body(atom, x, split), apart))


def _common_start(context: Context, atoms: Sequence[Term]) -> list[Proof]:
    """Make sums of one body start at the same index, where they start a few apart."""
    found = [a for a in atoms if a.op in ("sum", "prod") and a.args[0].op == "range"]
    equations = []
    for atom in () if context.is_shallow else found:
        alike = (b for b in found if (b.op, b.args[1]) == (atom.op, atom.args[1]))
        gaps = (tidy(other.args[0].args[0] - atom.args[0].args[0]) for other in alike)
        if any(gap.op == "number" and 0 < gap.data <= limits.SPLIT_TERMS for gap in gaps):
            with suppress(Stuck):
                equations.append(normal.then(context, ranges.first_term_out(context, atom)))
    return equations


def _size_of_sum(context: Context, term: Term, moving: magnitude.Moving) -> Proof:
    is_uniform = not moving.isdisjoint(term.args[0].symbols)
    index, _, _, each = magnitude.of_body(context, term, moving, is_uniform)
    bound = magnitude.bound_of(each)
    if not is_uniform:
        whole = binders.closed(term, index, bound)
        pairs = (((ONE, body_of(whole)), (sign, body_of(term))) for sign in (ONE, -ONE))
        sides = (merging.Merger(term, ZERO, parts) for parts in pairs)
        return derive(
            magnitude.within(term, whole), *estimates.between(context, term, index, each, *sides)
        )
    sides = (merging.Merger(term, bound, ((sign, body_of(term)),)) for sign in (ONE, -ONE))
    facts = estimates.between(context, term, index, each, *sides)
    size = magnitude.magnitude(context, bound * make("card", term.args[0]), moving)
    return derive(
        magnitude.within(term, magnitude.bound_of(size)),
        size,
        *facts,
        opaque=(term, bound, magnitude.bound_of(size)),
    )


def _size_of_product(context: Context, term: Term, moving: magnitude.Moving) -> Proof:
    if not moving.isdisjoint(term.args[0].symbols):
        raise Stuck
    index, inside, body, each = magnitude.of_body(context, term, moving, is_uniform=False)
    bound = binders.closed(term, index, magnitude.bound_of(each))
    between = both(le(0, body), le(body, magnitude.bound_of(each)))
    given = generalize(
        index, term.args[0], logic(between, each, need(goals.quickly(inside, le(0, body))))
    )
    monotone = instance("product_monotone", term, body_of(bound), given=[given])
    return derive(magnitude.within(term, bound), monotone)


def _sign_of_product(context: Context, atom: Term) -> Proof:
    x, inside, body = binders.opened(context, atom)
    each = need(arithmetic.evident_sign(inside, body))
    between = derive(both(le(0, body), le(body, body)), each, opaque=(body,))
    given = [generalize(x, domain_of(atom), between)]
    return derive(le(0, atom), instance("product_monotone", atom, atom.args[1], given=given))


def _bounds_on_product(context: Context, atom: Term) -> Attempts:
    yield (
        lambda: (
            arithmetic.evident_sign(context, atom)
            or goals.by_rule(context, "product_monotone", atom, atom.args[1])
        )
    )


def _compare_products(context: Context, small: Term, large: Term, depth: int) -> Proof | None:
    if small.args[0] != large.args[0]:
        return None
    return goals.by_rule(context, "product_monotone", small, large.args[1], depth=depth)


def _compare_sums(context: Context, small: Term, large: Term, depth: int) -> Proof | None:
    (shorter, f), (longer, g) = small.args, large.args
    if shorter == longer or not shorter.op == longer.op == "range":
        return inequalities.by_difference(merging.by_bodies, context, small, large, depth)
    if (shorter.args[0], f) != (longer.args[0], g):
        return None
    return goals.by_rule(context, "split_range", large, shorter.args[1])


TABLE = Table(
    normal_forms={"sum": _sum, "prod": _product},
    relations=[_common_start],
    bounds={"sum": estimates.bounds, "prod": _bounds_on_product},
    signs={"sum": estimates.sign, "prod": _sign_of_product},
    magnitudes={"sum": _size_of_sum, "prod": _size_of_product},
    comparisons={"sum": _compare_sums, "prod": _compare_products},
)
