"""What does not depend on the member comes out of a supremum."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from theorems.kernel import Proof
from theorems.prover import arithmetic, binders, goals, instances, normal
from theorems.prover.algebra import atoms_of, factored, product, tidy, total
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, assume, chain, derive, discharge, generalize, need, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import either, eq, le, lt, no
from theorems.terms.term import ONE, ZERO, Term
from theorems.theories.classes.methods import suprema
from theorems.theories.probability.methods import rewriting
from theorems.theories.sums.methods import linearity
from theorems.theories.sums.rules import body_of


def _outside(context: Context, supremum: Term) -> Proof:
    """sup(a + c g) is a + c sup(g), for c >= 0. Raises Stuck."""
    x, inside, body = binders.opened(context, supremum)
    nested = normal.rewrite(inside, body, list(_each_outside(inside, body)))
    reduced = normal.then(inside, nested)
    parts = linearity.combination(right(reduced), x)
    offset = parts.pop(ONE, ZERO)
    constant, factors = factored(total(c * monomial for monomial, c in parts.items()))
    free = [pair for pair in factors if x.data not in pair[0].symbols]
    signed = ([g for g in (f, -f) if arithmetic.by_factors(context, g, False)] for f, _ in free)
    positive = [(g[0], k) for g, (_, k) in zip(signed, free, strict=True) if g]
    scale = product(positive, abs(constant))
    if not parts or (offset, scale) == (ZERO, ONE):
        raise Stuck
    core = tidy((right(reduced) - offset) / scale)
    inner, domain = binders.closed(supremum, x, core), supremum.args[0]
    sign, is_proper = need(arithmetic.by_factors(context, scale, False)), lt(0, scale)
    each = chain(reduced, need(normal.equal(inside, right(reduced), offset + scale * core)))
    hidden, sides = (body, core, offset, scale), []
    for own, value, other, bound, case in (
        (supremum, body, inner, offset + scale * inner, sign),
        (inner, core, supremum, (supremum - offset) / scale, assume(is_proper)),
    ):
        largest = suprema.upper_bound(context, other)
        below = goals.by_rule(inside, "specialize", largest.conclusion, x, given=[largest])
        within = derive(le(value, bound), below, each, case, opaque=hidden)
        given = [generalize(x, domain, within)]
        sides.append(goals.by_rule(context, "least_upper_bound", own, bound, given=given))
    # Where c is 0, any one member shows that the supremum is at least a.
    flat = derive(either(is_proper, le(offset, supremum)), below, each, sign, opaque=hidden)
    flat = generalize(x, domain, flat)
    member = instances.element(context, domain)
    flat = goals.by_rule(context, "specialize", flat.conclusion, member, given=[flat])
    facts = sides[0], discharge(is_proper, sides[1]), flat, sign
    return derive(eq(supremum, offset + scale * inner), *facts, opaque=(offset, scale))


def _each_outside(context: Context, term: Term) -> Iterator[Proof]:
    for supremum in (atom for atom in atoms_of(term) if atom.op == "sup"):
        with suppress(Stuck):
            yield _outside(context, supremum)


def _means(goal: Term) -> Iterator[Term]:
    for atom in atoms_of(goal):
        if atom.op == "E" and any(part.op == "sup" for part in atoms_of(body_of(atom).args[0])):
            yield atom


def _sign_of_factor(context: Context, goal: Term) -> Term | None:
    """The case to split on, where c inside a mean stands beside abs(c) outside."""
    inner = {node for mean in _means(goal) for node in mean.subterms()}
    sizes = (atom for atom in atoms_of(goal) if atom.op == "abs" and atom not in inner)
    cases = (le(0, size.args[0]) for size in sizes if size.args[0] in inner)
    return next((c for c in cases if context.known.keys().isdisjoint({c, no(c)})), None)


def _by_affinity(context: Context, goal: Term, depth: int) -> Proof | None:
    if (case := _sign_of_factor(context, goal)) is not None:
        return goals.by_cases(context, goal, case, partial(goals.prove, goal=goal, depth=depth))
    equations = list(_each_outside(context, goal))
    for mean in _means(goal):
        x, inside, body = binders.opened(context, mean)
        if found := list(_each_outside(inside, body)):
            pulled = binders.with_equal_body(mean, x, normal.rewrite(inside, body, found))
            equations.append(normal.then(context, pulled))
    once = context.remember("affine", context.copy)
    once.cache["has pulled out"] = True
    return rewriting.through(once, goal, equations, depth) if equations else None


def _has_two_suprema(context: Context, goal: Term) -> bool:
    is_done = any("has pulled out" in above.cache for above in context.ancestors())
    bare = [atom for atom in atoms_of(goal) if atom.op == "sup" and goal.op == "eq"]
    return len([*_means(goal), *bare]) > 1 and not is_done


_NAME = "out of a supremum"
TABLE = Table(
    [
        Method(_NAME, Stage.RELATION, 45, _by_affinity, ("eq",), _has_two_suprema, 1),
        Method(_NAME, Stage.BINDER, 45, _by_affinity, fits=_has_two_suprema, least_depth=1),
    ]
)
