"""The mean of a maximum, through the sum of a convex function of its terms.

By Jensen's inequality, phi(E max x) <= E max phi(x) <= sum E phi(x), for phi = exp(l x) or x^2.
"""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof, Refused
from theorems.prover import arithmetic, binders, goals, normal
from theorems.prover.algebra import atoms_of, linear_in, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, generalize, instance, need, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import le, lt
from theorems.terms.term import ONE, ZERO, Term, make, number
from theorems.theories.classes.methods import suprema
from theorems.theories.sums.methods import merging
from theorems.theories.sums.rules import body_of


def _is_moment(term: Term) -> bool:
    body = body_of(term).args[0] if term.op == "E" and len(term.args) == 1 else ONE
    return body.op == "exp" or (body.op == "pow" and body.args[1] == number(2))


def _totals(context: Context, goal: Term) -> Iterator[tuple[Term, Term]]:
    """A mean of a maximum, and a sum of moments over its set, from the goal or from a for-all."""
    for mean in atoms_of(goal):
        match mean:
            case Term("E", (Term(_, (Term("sup", (domain, _)),)),)) if not domain.loose:
                formulas = [*goal.subterms(), *(u.conclusion for u in context.universals)]
                over = (t for t in formulas if t.op in ("sum", "forall") and t.args[0] == domain)
                for f in (t.args[1] for t in over if not t.loose):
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


def _fits(context: Context, goal: Term) -> bool:
    return any(_totals(context, goal))


TABLE = Table([Method("maximum through a sum", Stage.BINDER, 18, _through_a_sum, (), _fits, 1)])
