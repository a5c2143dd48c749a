"""Exchanging a sample with its ghost, wholly or where a random sign says so, and flipping signs."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, permutations

from theorems.kernel import Proof
from theorems.prover import binders, goals, limits, normal
from theorems.prover.algebra import all_atoms, atoms_of, tidy
from theorems.prover.context import Context
from theorems.prover.ordering import in_order
from theorems.prover.proofs import Stuck, chain, derive, goal_of, left, logic, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind, replace
from theorems.terms.formulas import eq, lt
from theorems.terms.term import TRUE, Sort, Symbol, Term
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
        for equations in flips.images(context, mean):
            image = right(equations[-1])
            if any(symbol.is_random for symbol in image.symbols ^ other.symbols):
                continue
            x, inside, body = binders.opened(context, image)
            if same := normal.equal(inside, body, apply(body_of(other), x)):
                equation = chain(*equations, binders.with_equal_body(image, x, same))
                return rewriting.through(context, goal, [equation], depth)
    return None


def _reads_signs(context: Context, goal: Term, least: int = 1) -> bool:
    means = [a for a in atoms_of(goal) if a.op == "E" and any(flips.sign_groups(context, a))]
    return len(means) >= least and not any("has flipped" in c.cache for c in context.ancestors())


_FLIPS, _TWO_MEANS = "flipped signs", partial(_reads_signs, least=2)
TABLE = Table(
    [
        Method(_FLIPS, Stage.RELATION, 25, _as_images, ("eq",), _TWO_MEANS, least_depth=1),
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
        Method("exchange", Stage.BINDER, 80, _by_exchange, least_depth=2),
    ]
)
