"""What does not depend on the member comes out of a supremum inside a mean."""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import arithmetic, binders, goals, normal
from theorems.prover.algebra import atoms_of, factored, product, tidy, total
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, chain, derive, generalize, need, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import eq, le
from theorems.terms.term import ONE, ZERO, Term
from theorems.theories.classes.methods import suprema
from theorems.theories.probability.methods import rewriting
from theorems.theories.sums.methods import linearity
from theorems.theories.sums.rules import body_of


def _outside(context: Context, supremum: Term) -> Proof:
    """sup(a + c g) is a + c sup(g), for c > 0. Raises Stuck."""
    x, inside, body = binders.opened(context, supremum)
    reduced = normal.normal(inside, body)
    parts = linearity.combination(right(reduced), x)
    offset = parts.pop(ONE, ZERO)
    constant, factors = factored(total(c * monomial for monomial, c in parts.items()))
    free = (pair for pair in factors if x.data not in pair[0].symbols)
    positive = [(f, k) for f, k in free if arithmetic.by_factors(context, f, True)]
    scale = product(positive, abs(constant))
    if not parts or (offset, scale) == (ZERO, ONE):
        raise Stuck
    core = tidy((right(reduced) - offset) / scale)
    inner, sign = (
        binders.closed(supremum, x, core),
        need(arithmetic.by_factors(context, scale, True)),
    )
    each = chain(reduced, need(normal.equal(inside, right(reduced), offset + scale * core)))
    hidden, sides = (body, core, offset, scale), []
    for own, value, other, bound in (
        (supremum, body, inner, offset + scale * inner),
        (inner, core, supremum, (supremum - offset) / scale),
    ):
        largest = suprema.upper_bound(context, other)
        below = goals.by_rule(inside, "specialize", largest.conclusion, x, given=[largest])
        within = derive(le(value, bound), below, each, sign, opaque=hidden)
        given = [generalize(x, own.args[0], within)]
        sides.append(goals.by_rule(context, "least_upper_bound", own, bound, given=given))
    return derive(eq(supremum, offset + scale * inner), *sides, sign, opaque=(offset, scale))


def _means(goal: Term) -> Iterator[Term]:
    for atom in atoms_of(goal):
        if atom.op == "E" and any(part.op == "sup" for part in atoms_of(body_of(atom).args[0])):
            yield atom


def _by_affinity(context: Context, goal: Term, depth: int) -> Proof | None:
    equations = []
    for mean in _means(goal):
        x, inside, body = binders.opened(context, mean)
        found = []
        for supremum in (atom for atom in atoms_of(body) if atom.op == "sup"):
            with suppress(Stuck):
                found.append(_outside(inside, supremum))
        if found:
            pulled = binders.with_equal_body(mean, x, normal.rewrite(inside, body, found))
            equations.append(normal.then(context, pulled))
    once = context.remember("affine", context.copy)
    once.cache["has pulled out"] = True
    return rewriting.through(once, goal, equations, depth) if equations else None


def _has_two_means(context: Context, goal: Term) -> bool:
    is_done = any("has pulled out" in above.cache for above in context.ancestors())
    return len(list(_means(goal))) > 1 and not is_done


_NAME = "out of a supremum"
TABLE = Table(
    [
        Method(_NAME, Stage.RELATION, 45, _by_affinity, ("eq",), _has_two_means, least_depth=1),
        Method(_NAME, Stage.BINDER, 45, _by_affinity, fits=_has_two_means, least_depth=1),
    ]
)
