"""Conditional means inside a mean, where it is enough that they are finite almost surely."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from theorems.kernel import Proof
from theorems.prover import arithmetic, binders, goals, instances
from theorems.prover.algebra import atoms_of
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    derive,
    discharge,
    generalize,
    instance,
    left,
    need,
    right,
    transfer,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import eq, implies, le
from theorems.terms.term import ONE, OUTCOMES, ZERO, Symbol, Term, element_sort, make
from theorems.theories.classes.methods import suprema
from theorems.theories.probability.means import integrable
from theorems.theories.sums.methods import merging


def _conditional_means(context: Context, goal: Term) -> list[tuple[Term, Term]]:
    """The body and the sources of those inside the goal's means. A variance needs a square too."""
    bodies = (a.args[0].args[0] for a in atoms_of(goal) if a.op == "E" and not a.args[1:])
    nodes = (node for body in bodies for node in body.subterms() if node.op in ("E", "integrable"))
    inner = [(node.args[0], node.args[1]) for node in nodes if node.args[1:]]
    found = [(f, sources) for f, sources in inner if not (f.loose or sources.loose)]
    squares = [(f.with_args((f.args[0] ** 2,)), sources) for f, sources in found]
    return list(dict.fromkeys(found + squares * (len(found) < len(inner))))


def _where_finite(
    context: Context,
    goal: Term,
    nulls: list[Proof],
    solve: Callable[[Context, Term], Proof | None],
) -> Proof | None:
    """The outcomes at which a conditional mean of an integrable term is infinite do not count."""
    term, (x, inside) = goal.args[1], context.inside(OUTCOMES, "ω")
    finite = [integrable(make("E", *null.args, x)) for null in nulls]
    mergers = (m for m in merging.mergers(context, term) if merging.kind_of(m.like) == ("E",))
    if not nulls or (merger := next(mergers, None)) is None:
        return None
    marks = merging.Merger(merger.like, ZERO, tuple((ONE, left(null).args[0]) for null in nulls))
    total, linear = marks.linear(context, x), merger.linear(context, x)
    informed = inside.assuming(*finite)
    stated = (node for node in merger.at(x).subterms() if node.op == "integrable")
    shown = [need(goals.quickly(informed, formula)) for formula in stated if not formula.loose]
    informed = informed.knowing(derive(eq(make("indicator", p.conclusion), 1), p) for p in shown)
    each = need(solve(informed, le(0, merger.at(x))))
    for formula in finite:
        each = discharge(formula, each)
    outside = derive(implies(eq(marks.at(x), 0), le(0, merger.at(x))), each, opaque=(merger.at(x),))
    given = [generalize(x, OUTCOMES, proof) for proof in (derive(le(0, marks.at(x))), outside)]
    given += [marks.integrable(context, x), derive(le(left(total), 0), total, *nulls)]
    sign = instance("almost_surely", left(total).args[0], left(linear).args[0], given=given)
    return merging.conclude(context, term, False, transfer(le(0, right(linear)), sign, linear))


def _almost_surely(context: Context, goal: Term, depth: int) -> Proof | None:
    (x, inside), nulls = context.inside(OUTCOMES, "ω"), []
    for f, sources in _conditional_means(context, goal):
        with suppress(Stuck):
            if not goals.quickly(inside, integrable(make("E", f, sources, x))):
                nulls.append(goals.by_rule(context, "integrable_almost_surely", f, sources))
    return _where_finite(context, goal, nulls, partial(goals.deepening, depth=depth))


def _suprema_of_means(context: Context, goal: Term) -> list[tuple[Term, Term]]:
    """The means of a supremum of conditional means, each with that of the supremum inside."""
    found = []
    for mean in atoms_of(goal):
        match mean:
            case Term(
                "E", (Term(_, (Term("sup", (domain, Term(_, (Term("E", (_, z, _)),)))),)),)
            ) if not (domain.loose or z.loose):
                f, w = Symbol("member~0", element_sort(domain))(), instances.ANY_OUTCOME
                inner = apply(apply(mean.args[0], w).args[1], f).args[0]
                other = make("E", bind(w.data, make("sup", domain, bind(f.data, apply(inner, w)))))
                found += [(mean, other)] * (other in atoms_of(goal))
    return found


def _below_the_mean(context: Context, goal: Term) -> Proof:
    """0 <= E[sup g | Z] - sup E[g | Z], with the terms as they are written."""
    outer, supremum = sorted(atoms_of(goal), key=lambda atom: atom.op)
    f, inside, each = binders.opened(context, supremum)
    w, within, largest = binders.opened(inside, outer)
    bound = suprema.upper_bound(within, largest)
    below = goals.by_rule(within, "specialize", bound.conclusion, f, given=[bound])
    merger = merging.Merger(outer, ZERO, ((ONE, outer.args[0]), (-ONE, each.args[0])))
    pointwise = derive(le(0, merger.at(w)), below, opaque=below.conclusion.args)
    monotone = derive(le(each, outer), merging.from_bodies(inside, merger, w, pointwise))
    given = [generalize(f, supremum.args[0], monotone)]
    return derive(goal, goals.by_rule(context, "least_upper_bound", supremum, outer, given=given))


def _by_supremum_inside(context: Context, goal: Term, depth: int) -> Proof | None:
    """Jensen's inequality for a supremum, as where a ghost sample comes in."""
    facts = []
    for mean, other in _suprema_of_means(context, goal):
        sources = apply(mean.args[0], instances.ANY_OUTCOME).args[1].args[0].args[1]
        tower = goals.by_rule(context, "tower", other.args[0], sources)
        context.keep_at_hand(goals.by_rule(context, "integrable_conditional", *tower.args))
        nulls = [goals.by_rule(context, "integrable_almost_surely", *tower.args)]
        gap = _where_finite(context, le(0, left(tower) - mean), nulls, _below_the_mean)
        facts.append(derive(le(mean, other), need(gap), tower))
    return arithmetic.as_written(context.knowing(facts), goal)


TABLE = Table(
    [
        Method("supremum inside", Stage.BINDER, 19, _by_supremum_inside, (), _suprema_of_means, 1),
        Method("where finite", Stage.BINDER, 36, _almost_surely, ("le",), _conditional_means, 1),
    ]
)
