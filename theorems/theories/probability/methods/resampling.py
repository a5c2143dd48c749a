"""Exchanging a sample with its ghost, wholly or where a random sign says so, and flipping signs."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, permutations

from theorems.kernel import Proof
from theorems.prover import binders, goals, inequalities, instances, limits, normal
from theorems.prover.algebra import all_atoms, atoms_of, tidy
from theorems.prover.context import Context
from theorems.prover.ordering import in_order
from theorems.prover.proofs import (
    Stuck,
    chain,
    changes,
    derive,
    flip,
    goal_of,
    left,
    logic,
    need,
    right,
    same,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind, replace
from theorems.terms.formulas import eq, le, lt
from theorems.terms.term import ONE, TRUE, ZERO, Sort, Symbol, Term
from theorems.theories.classes.methods import suprema
from theorems.theories.probability.means import integrable
from theorems.theories.probability.methods import declarations, flips, mean_forms, rewriting
from theorems.theories.probability.reading import groups_of
from theorems.theories.sums.methods import merging
from theorems.theories.sums.rules import body_of

_INDEX = Symbol("index~0", Sort.INTEGER)
_ALWAYS = Term("lambda", (TRUE,))


def _by_exchange(context: Context, goal: Term, depth: int) -> Proof | None:
    term, strict = goal.args[1], goal.op == "lt"
    for informed, equation in _exchanged(context, term):
        # Half of a mean as it is and half of it exchanged can each meet their own term.
        mean, other = equation.conclusion.args
        halves = tidy(replace(term, {mean: (mean + other) / 2}))
        if mean in atoms_of(term) and (
            proof := merging.by_bodies(context, goal_of(halves, strict), depth - 1)
        ):
            return derive(goal, proof, equation)
        if proof := goals.deepening(informed, goal, depth - 1):
            return proof
    return None


def _exchanged(context: Context, term: Term) -> Iterator[tuple[Context, Proof]]:
    """That one of the goal's means equals its exchanged form, in a context and as an equation."""
    if any("exchanged" in ancestor.cache for ancestor in context.ancestors()):
        return
    means = [atom for atom in all_atoms(term) if atom.op == "E" and len(atom.args) == 1]
    found = context.remember(
        ("exchanges", term), lambda: [p for a in means[::-1] for p in _exchanges(context, a)]
    )
    for _, equation in found:
        # The other means are nested in the same way, so that they can be recognized.
        nested = [apart for apart, _ in found if apart and left(apart) != left(equation)]
        if (informed := context.knowing([equation, *nested])) is not context:
            informed.cache["exchanged"] = True
            yield informed, equation


def _exchanges(context: Context, atom: Term) -> Iterator[tuple[Proof | None, Proof]]:
    """Equations for the mean, each with the nesting, if any, that made its exchange possible."""
    x, _, body = binders.opened(context, atom)
    read = {found.data for found in mean_forms.reads(body, x)}
    for law in declarations.declared(context, "identical"):
        groups = groups_of(law, x)
        outside = in_order(read - law.symbols)
        for k, m in combinations(range(len(groups)), 2):
            if read.isdisjoint(groups[k].symbols | groups[m].symbols):
                continue
            with suppress(Stuck):
                if not outside:
                    yield None, goals.by_rule(context, "exchange", law, atom.args[0], k, m, _ALWAYS)
                    continue
                apart = mean_forms.split(context, atom, outside)
                u, inside, inner = binders.opened(context, right(apart))
                signs = [s(*[_INDEX()] * (len(s.arguments) - 1), u) for s in outside]
                for swapped in [*(bind(_INDEX, lt(sign, 0), "i") for sign in signs), _ALWAYS]:
                    exchanged = goals.by_rule(inside, "exchange", law, inner.args[0], k, m, swapped)
                    yield (apart, chain(apart, binders.with_equal_body(right(apart), u, exchanged)))


def _equal_by_exchange(context: Context, goal: Term, depth: int) -> Proof | None:
    a, b = goal.args
    proofs = (normal.equal(informed, a, b) for informed, _ in _exchanged(context, a - b))
    return next(filter(None, proofs), None)


def _draws(mean: Term) -> list[Term]:
    """The indices at which a plain mean reads its samples."""
    if mean.op != "E" or mean.args[1:]:
        return []
    found = mean_forms.reads(apply(mean.args[0], instances.ANY_OUTCOME), instances.ANY_OUTCOME)
    indices = list(dict.fromkeys(read.args[0] for read in found if len(read.args) == 2))
    return [] if any(index.loose for index in indices) else indices


def _means_of_pairs(context: Context, goal: Term) -> list[tuple[Term, Term]]:
    """Two means of functions of two draws. A lone probability goes with its mirror image."""
    is_done = any("has renumbered" in above.cache for above in context.ancestors())
    if is_done or not declarations.declared(context, "identical"):
        return []
    means = [atom for atom in atoms_of(goal) if len(_draws(atom)) == 2]
    if len(means) == 1 and body_of(means[0]).args[0].op == "indicator":
        mirror = dict(permutations(_draws(means[0]), 2))
        reads = (t for t in means[0].subterms() if t.op == "symbol" and len(t.args) == 2)
        images = {t: t.data(mirror[t.args[0]], t.args[1]) for t in reads if t.args[0] in mirror}
        means.append(replace(means[0], images))
    return list(combinations(means, 2))


def _by_renumbering(context: Context, goal: Term, depth: int) -> Proof | None:
    """Averaged one draw at a time, a mean no longer shows which draws it reads."""
    once = context.remember("renumbering", context.copy)
    once.cache["has renumbered"] = True
    for mean, other in _means_of_pairs(context, goal):
        for index in _draws(other):
            first = mean_forms.split_at(context, mean, _draws(mean)[0])
            second = mean_forms.split_at(context, other, index)
            if alike := normal.equal(context, right(first), right(second)):
                equation = chain(first, alike, flip(second))
                if other not in atoms_of(goal):
                    equation = derive(eq(mean, (mean + other) / 2), equation)
                return rewriting.through(once, goal, [equation], depth)
    return None


def _by_flipping(context: Context, goal: Term, depth: int) -> Proof | None:
    """One mean is flipped, or half of it is, which makes an odd function vanish."""
    means = [a for a in atoms_of(goal) if a.op == "E" and any(flips.sign_groups(context, a))]
    once = context.remember("flipping", context.copy)
    once.cache["has flipped"] = True
    attempts = []
    for mean, equations in ((m, path) for m in means for path in flips.images(context, m)):
        image, equation = right(equations[-1]), chain(*equations)
        if (finite := goals.quickly(context, integrable(mean))) is not None:
            laws = map(flips.finite_together, equations)
            once.keep_at_hand(logic(integrable(image), finite, *laws))
        halves = derive(eq(mean, (mean + image) / 2), equation)
        for choice in [equation] * bool(means[1:]) + [halves] * (not means[1:] or goal.op != "eq"):
            attempts.append(partial(rewriting.through, once, goal, [choice], depth))
    with context.effort.without_notes():
        return context.effort.race(attempts, *(share * depth for share in limits.LITERAL_SHARES))


def _as_images(context: Context, goal: Term, depth: int) -> Proof | None:
    """The cheap case: once flipped, one mean has the body of another."""
    means = [a for a in atoms_of(goal) if a.op == "E" and any(flips.sign_groups(context, a))]
    for mean, other in permutations(means, 2):
        if body_of(mean).args[0].op != body_of(other).args[0].op:
            continue
        for equations in flips.images(context, mean, mean - other):
            image = right(equations[-1])
            if any(symbol.is_random for symbol in image.symbols ^ other.symbols):
                continue
            x, inside, body = binders.opened(context, image)
            if alike := normal.equal(inside, body, apply(body_of(other), x)):
                equation = chain(*equations, binders.with_equal_body(image, x, alike))
                return rewriting.through(context, goal, [equation], depth)
    return None


def _as_two_images(context: Context, goal: Term, depth: int) -> Proof | None:
    """Symmetrization: one supremum is that of a sum, of two terms with the law of the other's."""
    for mean, whole in permutations(_means_of_suprema(context, goal), 2):
        if not {symbol for symbol in mean.symbols if symbol.is_random} < whole.symbols:
            continue
        w, inside, supremum = binders.opened(context, whole)
        for paths in combinations([[same(mean)], *flips.images(context, mean, whole)], 2):
            images = [right(path[-1]) for path in paths]
            with suppress(Stuck):
                parts = [apply(body_of(image), w) for image in images]
                apart = suprema.subadditive(inside, supremum, parts)
                finite = need(goals.quickly(context, integrable(mean)))
                for image, path in zip(images, paths, strict=True):
                    laws = map(flips.finite_together, filter(changes, path))
                    context.keep_at_hand(logic(integrable(image), finite, *laws))
                terms = (-ONE, body_of(whole)), *((ONE, body_of(image)) for image in images)
                merger = merging.Merger(whole, ZERO, terms)
                summed = merging.from_bodies(context, merger, w, derive(le(0, merger.at(w)), apart))
                twice = derive(le(whole, 2 * mean), summed, *paths[0], *paths[1])
                informed = context.knowing([twice]).shallow()
                return inequalities.of_reals(informed, goal.args[1], goal.op == "lt", 0, True)
    return None


def _means_of_suprema(context: Context, goal: Term) -> list[Term]:
    """Two of them, over one set, that read signs."""
    means = [a for a in atoms_of(goal) if a.op == "E" and body_of(a).args[0].op == "sup"]
    is_pair = len(means) == 2 and len({body_of(mean).args[0].args[0] for mean in means}) == 1
    return means if is_pair and _reads_signs(context, goal, 2) else []


def _reads_signs(context: Context, goal: Term, least: int = 1) -> bool:
    means = [a for a in atoms_of(goal) if a.op == "E" and any(flips.sign_groups(context, a))]
    return len(means) >= least and not any("has flipped" in c.cache for c in context.ancestors())


_FLIPS, _TWO_MEANS = "flipped signs", partial(_reads_signs, least=2)
_PAIRS = "renumbered draws"
TABLE = Table(
    [
        Method(_FLIPS, Stage.RELATION, 25, _as_images, ("eq",), _TWO_MEANS, least_depth=1),
        Method(_FLIPS, Stage.BINDER, 19, _as_two_images, fits=_means_of_suprema, least_depth=1),
        Method(_FLIPS, Stage.BINDER, 32, _as_images, fits=_TWO_MEANS, least_depth=1),
        Method(_FLIPS, Stage.RELATION, 55, _by_flipping, ("eq",), _reads_signs, least_depth=1),
        Method(_FLIPS, Stage.BINDER, 55, _by_flipping, fits=_TWO_MEANS, least_depth=1),
        Method(_FLIPS, Stage.BINDER, 85, _by_flipping, fits=_reads_signs, least_depth=2),
        Method(
            "equal by exchange",
            Stage.RELATION,
            70,
            _equal_by_exchange,
            ("eq",),
            binders.occur_in,
            least_depth=1,
        ),
        Method(_PAIRS, Stage.RELATION, 65, _by_renumbering, ("eq",), _means_of_pairs, 1),
        Method(_PAIRS, Stage.BINDER, 65, _by_renumbering, (), _means_of_pairs, 1),
        Method("exchange", Stage.BINDER, 80, _by_exchange, least_depth=2),
    ]
)
