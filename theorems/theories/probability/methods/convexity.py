"""Means that convexity bounds: that of a maximum, and that of a function of a bounded variable.

By Jensen's inequality, phi(E max x) <= E max phi(x) <= sum E phi(x), for phi = exp(l x) or x^2.
On an interval, a convex function lies below its chord.
"""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof, Refused
from theorems.prover import (
    arithmetic,
    binders,
    goals,
    hypotheses,
    inequalities,
    instances,
    intervals,
    normal,
)
from theorems.prover.algebra import (
    BINDERS,
    all_atoms,
    atoms_of,
    has_binder,
    linear_in,
    solutions,
    tidy,
)
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    derive,
    discharge,
    generalize,
    goal_of,
    instance,
    logic,
    need,
    right,
    transfer,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind, replace
from theorems.terms.formulas import le, lt
from theorems.terms.functions import is_integer
from theorems.terms.term import INFINITY, ONE, OUTCOMES, ZERO, Sort, Symbol, Term, make, number
from theorems.theories.classes.methods import suprema
from theorems.theories.reals.calculus import derivative
from theorems.theories.sums.methods import merging
from theorems.theories.sums.rules import body_of

_INDEX = Symbol("index~0", Sort.INTEGER)()


def _is_moment(term: Term) -> bool:
    body = body_of(term).args[0] if term.op == "E" and len(term.args) == 1 else ONE
    return body.op == "exp" or (body.op == "pow" and body.args[1] == number(2))


def _means_of_maxima(context: Context, goal: Term) -> list[Term]:
    means = (atom for atom in atoms_of(goal) if atom.op == "E" and len(atom.args) == 1)
    bodies = ((mean, body_of(mean).args[0]) for mean in means)
    return [mean for mean, body in bodies if body.op == "sup" and not body.args[0].loose]


def _rates(context: Context, goal: Term, domain: Term, bounds: Term) -> Iterator[Term]:
    """For moments that are bounded at every rate: those of the goal, and the best one."""
    yield from (atom for atom in atoms_of(goal) if atom.op == "symbol" and not is_integer(atom))
    rate, inside = context.inside(Term("interval", (ZERO, INFINITY), "()"), "l")
    bound = apply(bounds, _INDEX, rate).args[-1]
    with suppress(Stuck, Refused):
        value = normal.normal(inside, make("log", make("card", domain) * bound) / rate)
        points = solutions(tidy(derivative(right(value), rate)), rate)
        yield from (point for point in points if _INDEX.data not in point.symbols)


def _families(context: Context, goal: Term, domain: Term) -> Iterator[Term]:
    """The functions of the index that the goal sums over `domain`, or that a for-all speaks of."""
    sums = (t for t in goal.subterms() if t.op == "sum" and not t.loose)
    for whole in (*sums, *(universal.conclusion for universal in context.universals)):
        (outer, f), body = whole.args, whole.args[1].args[0]
        if body.op != "forall":
            yield from [f] * (outer == domain)
        elif body.args[1].args[0].op == "le" and domain in (outer, body.args[0]):
            rate = Symbol("rate~0")()
            variables = (_INDEX, rate) if outer == domain else (rate, _INDEX)
            relation = apply(apply(f, variables[0]).args[1], variables[1])
            bounds = bind(_INDEX.data, bind(rate.data, relation))
            for value in (
                _rates(context, goal, domain, bounds) if rate.data in relation.symbols else ()
            ):
                yield bind(_INDEX.data, apply(bounds, _INDEX, value), "j")


def _totals(context: Context, goal: Term) -> Iterator[tuple[Term, Term]]:
    """A mean of a maximum, and a sum of moments over its set."""
    for mean in _means_of_maxima(context, goal):
        domain = body_of(mean).args[0].args[0]
        for f in _families(context, goal, domain):
            for moment in filter(_is_moment, atoms_of(f.args[0])):
                yield mean, make("sum", domain, f.with_args((moment,)))


def _bound(context: Context, mean: Term, moments: Term) -> Proof:
    """`mean` is at most the inverse of phi at the sum of moments. Raises Stuck."""
    w, inside, maximum = binders.opened(context, mean)
    j, within, moment = binders.opened(inside, moments)
    value, power = apply(maximum.args[1], j), apply(body_of(moment), w)
    if power.op == "exp":
        rate = tidy(
            right(normal.normal(within, power.args[0])) / right(normal.normal(within, value))
        )
        if not rate.symbols.isdisjoint({j.data, w.data}):
            raise Stuck
        signs = [need(goals.quickly(context, lt(0, rate)))]
        height = make("exp", rate * mean)
        slope, inverse = rate * height, make("log", moments) / rate
        same = need(normal.equal(within, power, make("exp", rate * value)))
        facts = [same, instance("exp_tangent", rate * value, rate * mean)]
        signs += [instance("exp_positive", rate * mean), instance("log_of_exp", rate * mean)]
        signs += [instance("log_increasing", height, moments)]
    else:
        height, slope, inverse = mean**2, 2 * mean, make("sqrt", moments)
        square = derive(le(0, (value - mean) ** 2), opaque=(value,))
        facts = [need(normal.equal(within, power, value**2)), square]
        signs = [instance("square_root", moments)]
    tangent = derive(le(height + slope * (value - mean), power), *facts, opaque=(value, power))
    powers = make("sum", moments.args[0], bind(j.data, power, "j"))
    each = generalize(j, moments.args[0], tangent)
    attained, index = suprema.maximizer(inside, maximum)
    informed = inside.knowing(attained[:1])
    below = goals.by_rule(informed, "specialize", each.conclusion, index, given=[each])
    one = goals.by_rule(informed, "term_below_sum", powers, index)
    joint = binders.closed(mean, w, powers)
    parts = (ONE, body_of(joint)), (-slope, body_of(mean))
    merger = merging.Merger(mean, slope * mean - height, parts)
    hidden = apply(maximum.args[1], index), one.conclusion.args[0]
    pointwise = derive(le(0, merger.at(w)), attained[-1], below, one, opaque=hidden)
    swap = goals.by_rule(context, "swap", moments)
    context.keep_at_hand(goals.by_rule(context, "integrable_sum", joint))
    jensen = derive(le(height, moments), merging.from_bodies(context, merger, w, pointwise), swap)
    return derive(le(mean, inverse), jensen, *signs, label="a maximum through a sum")


def _through_a_sum(context: Context, goal: Term, depth: int) -> Proof | None:
    term = goal.args[1]
    for mean, moments in dict.fromkeys(_totals(context, goal)):
        with suppress(Stuck, Refused), context.effort.without_notes():
            if not (line := linear_in(term, mean)):
                continue
            negative = need(arithmetic.by_factors(context.shallow(), -line[0], False))
            bound = _bound(context, mean, moments)
            rest = line[0] * right(bound) + line[1]
            proof = need(goals.deepening(context, goal.with_args((ZERO, rest)), depth))
            parts = normal.by_ring(context, term, rest - line[0] * (right(bound) - mean))
            hidden = term, rest, line[0], right(bound), mean
            return derive(goal, proof, bound, negative, parts, opaque=hidden)
    return None


def _at_one_member(context: Context, goal: Term, depth: int) -> Proof | None:
    """From below, by the mean at any member, as a Rademacher average is by 0."""
    (mean,) = _means_of_maxima(context, goal)
    w, inside, maximum = binders.opened(context, mean)
    member, largest = (
        instances.element(context, maximum.args[0]),
        suprema.upper_bound(inside, maximum),
    )
    below = goals.by_rule(inside, "specialize", largest.conclusion, member, given=[largest])
    one = binders.closed(mean, w, below.conclusion.args[0])
    merger = merging.Merger(mean, ZERO, ((ONE, body_of(mean)), (-ONE, body_of(one))))
    each = derive(le(0, merger.at(w)), below, opaque=below.conclusion.args)
    informed = instances.for_term(context, one).knowing(
        [merging.from_bodies(context, merger, w, each)]
    )
    return inequalities.of_reals(informed, goal.args[1], goal.op == "lt", 0, wide=True)


def _is_bounded_below(context: Context, goal: Term) -> bool:
    found = _means_of_maxima(context, goal)
    line = len(found) == 1 and linear_in(goal.args[1], found[0])
    return bool(line and not has_binder(line[1]) and arithmetic.by_factors(context, line[0], True))


def _variable(body: Term, w: Term) -> Term:
    """The least part of `body` through which it depends on the outcome."""
    parts = {arg for arg in body.args if w.data in arg.symbols}
    if body.op in ("symbol", *BINDERS) or len(parts) != 1:
        return body
    return _variable(parts.pop(), w)


def _chords(context: Context, mean: Term) -> Iterator[merging.Merger]:
    """The gaps to the chord, from below and from above, that no sample shows to be negative."""
    w, inside, body = binders.opened(context, mean)
    value = _variable(body, w)
    if value == body or body.op == "indicator" or linear_in(body, value):
        return
    reduced = right(normal.normal(inside, value))
    low, high = intervals.interval(inside, reduced, intervals.mentions(w))
    if low is None or high is None:
        return
    width, (first, last) = tidy(high - low), (replace(body, {value: end}) for end in (low, high))
    is_square = body.op == "pow" and body.args[1] == number(2)
    if not (is_square or goals.quickly(context, lt(0, width))):
        return
    slope = tidy((last - first) / width)
    parts = (slope, body_of(binders.closed(mean, w, value))), (-ONE, body_of(mean))
    for sign in (1, -1):
        signed = tuple((tidy(sign * c), f) for c, f in parts)
        merger = merging.Merger(mean, tidy(sign * (first - slope * low)), signed)
        if not hypotheses.samples(inside, le(0, merger.at(w))).refute(le(0, merger.at(w))):
            yield merger


def _by_chords(context: Context, goal: Term, depth: int) -> Proof | None:
    """Whether the chords would be enough is seen first, since they can be costly to prove."""
    (w, _), strict = context.inside(OUTCOMES, "ω"), goal.op == "lt"
    forms = ((normal.normal(where, goal.args[1]), where) for where in (context.shallow(), context))
    for reduced, where in forms:
        term = right(reduced)
        with suppress(Stuck), context.effort.without_notes():
            mergers = [merger for mean in _means(term) for merger in _chords(context, mean)]
            if gaps := [le(0, right(merger.linear(context, w))) for merger in mergers]:
                informed = where.assuming(*gaps)
                proof = need(inequalities.of_reals(informed, term, strict, depth, True))
                for gap in gaps:
                    proof = discharge(gap, proof)
                shown = [merging.pointwise(context, merger, False, depth) for merger in mergers]
                return transfer(goal, logic(goal_of(term, strict), proof, *shown), reduced)
    return None


def _means(goal: Term) -> list[Term]:
    """The plain ones, or at an outcome the conditional ones."""
    is_random = any(symbol.sort == Sort.OUTCOME for symbol in goal.symbols)
    return [a for a in all_atoms(goal) if a.op == "E" and bool(a.args[1:]) == is_random]


def _may_be_bounded(context: Context, goal: Term) -> bool:
    return bool(context.universals and _means(goal))


_STAGE = Stage.BINDER
TABLE = Table(
    [
        Method("maximum through a sum", _STAGE, 18, _through_a_sum, (), _means_of_maxima, 1),
        Method("mean at one member", _STAGE, 37, _at_one_member, (), _is_bounded_below, 1),
        Method("below the chord", _STAGE, 38, _by_chords, (), _may_be_bounded, 1),
    ]
)
