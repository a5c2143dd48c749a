"""Weighted averages, and Jensen's inequality for sums.

A function of some sums is its tangent there, plus a number. Weights with a known total spread
that number over the terms, and the whole is then one sum, to be shown nonnegative term by term.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, product

from theorems.kernel import Proof, Refused
from theorems.prover import arithmetic, binders, goals, instances, limits, normal
from theorems.prover.algebra import (
    all_atoms,
    atoms_of,
    factored,
    has_binder,
    linear_in,
    put,
    tidy,
    total,
)
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    assume,
    derive,
    discharge,
    generalize,
    instance,
    logic,
    need,
    right,
    same,
    transfer,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, substitute
from theorems.terms.formulas import le, lt, no
from theorems.terms.term import ONE, OUTCOMES, ZERO, Symbol, Term, make
from theorems.theories.reals.calculus import derivative
from theorems.theories.sums.methods import gathering, merging, weighting
from theorems.theories.sums.rules import domain_of


def _gradient(term: Term, sums: list[Term]) -> gathering.Parts:
    """Raises Refused where `term` is not smooth in a sum."""
    names = {Symbol(f"sum{k}~0"): atom for k, atom in enumerate(sums)}
    for name, atom in names.items():
        term = put(term, atom, name())
    slopes = (tidy(substitute(derivative(term, name()), names)) for name in names)
    return [(slope, atom) for slope, atom in zip(slopes, sums, strict=True) if slope != ZERO]


def _has_log(atom: Term) -> bool:
    return any(node.op == "log" and node.loose for node in atom.subterms())


def _spreads(
    context: Context, term: Term, domain: Term, tangent: gathering.Parts, is_stated: bool
) -> Iterator[list[tuple[Term, weighting.Weights]]]:
    """Multiples of weights that together weigh as much as `term` exceeds its tangent."""
    rest = tidy(term - gathering.combined(tangent))
    stated = list(weighting.stated(context, domain))[: limits.WEIGHTINGS]
    sums = [atom for _, atom in tangent if atom.op == "sum" and atom.args[0] == domain]
    like = sums[0] if sums else make("sum", domain, Term("lambda", (ONE,), None, "i"))
    if not is_stated:
        divisors = (factor for factor, k in factored(rest)[1] if k < 0 and factor in sums)
        own = [weighting.Weights(atom, atom, same(atom)) for atom in divisors]
        if len(sums) < len(tangent) or any(has_binder(c) for c, _ in tangent) or _is_nested(sums):
            for w in [*own, *weighting.uniform(context, like)] if rest != ZERO else ():
                yield [(rest, w)]
            yield from [[]] * (rest == ZERO)
        return
    yield from ([(rest, w)] for w in stated if rest != ZERO)
    # A distance between two distributions treats them alike.
    for pair in combinations(stated, 2) if rest != ZERO and not any(map(_has_log, sums)) else ():
        yield [(tidy(rest / 2), w) for w in pair]
    # As in Gibbs' inequality, the tangent of a log moves mass from one weighting to another.
    for slope in [c for c, atom in tangent if atom in sums and _has_log(atom)][:1]:
        for w in stated:
            for other in (v for v in (*stated, *weighting.uniform(context, like)) if v is not w):
                yield from ([(rest - c, w), (c, other)] for c in (slope, -slope))


def _is_nested(sums: list[Term]) -> bool:
    return any(a.op == "sum" for atom in sums for a in atoms_of(atom.args[1].args[0]))


def _domains(term: Term) -> dict[Term, tuple[Term, ...]]:
    """What each atom averages over. Beside the log of a mean, a density weighs the outcomes."""
    atoms = all_atoms(term)
    means = [atom for atom in atoms if atom.op == "E" and not atom.args[1:]]
    has_log = any(make("log", mean) in atoms for mean in means)
    return {a: gathering.domains_in(a) + (OUTCOMES,) * (has_log and a in means) for a in atoms}


def _plans(
    context: Context, term: Term, is_stated: bool
) -> Iterator[tuple[Term, gathering.Parts, list[tuple[Term, weighting.Weights]]]]:
    """A set, the tangent in the sums over it, and weights for the rest."""
    atoms = _domains(term) if is_stated else {a: gathering.domains_in(a) for a in all_atoms(term)}
    logs = {atom.args[0] for atom in atoms_of(term) if atom.op == "log"}
    for domain in dict.fromkeys(d for atom in atoms for d in atoms[atom]):
        with suppress(Stuck, Refused):
            tangent = _gradient(term, [atom for atom in atoms if domain in atoms[atom]])
            slopes = (slope for slope, atom in tangent if atom in logs)
            # The tangent of a log lies above it.
            if not any(arithmetic.by_factors(context.shallow(), -c, True) for c in slopes):
                for spread in _spreads(context, term, domain, tangent, is_stated):
                    yield domain, tangent, spread


def _by_averaging(context: Context, goal: Term, depth: int, is_stated: bool) -> Proof | None:
    # Cases may have decided an absolute value, and a product of positive factors is an exp.
    has_product = any(atom.op == "prod" for atom in all_atoms(goal))
    is_written = not has_product and all(atom.op != "abs" for atom in all_atoms(goal))
    where = context if has_product else context.shallow()
    reduced = same(goal.args[1]) if is_written else normal.normal(where, goal.args[1])
    plans = list(_plans(context, right(reduced), is_stated))
    for inner, plan in product(sorted({0, depth}), plans):
        with suppress(Stuck), context.effort.without_notes():
            return transfer(
                goal, _from_terms(context, le(0, right(reduced)), inner, *plan), reduced
            )
    return None


def _by_linear_bound(context: Context, goal: Term, depth: int) -> Proof | None:
    """log(s) <= s - 1, for an average s, which is likely to be near 1."""
    term = goal.args[1]
    for log in (a for a in atoms_of(term) if a.op == "log" and a.args[0].op == "sum"):
        line, (average,) = linear_in(term, log), log.args
        if line and (negative := arithmetic.by_factors(context.shallow(), -line[0], False)):
            facts = [goals.by_rule(context, "log_tangent", average, 1, depth=1)]
            below = derive(le(log, average - 1), *facts, instance("compute", make("log", 1)))
            rest = line[0] * (average - 1) + line[1]
            proof = need(_by_averaging(context, le(0, rest), depth, is_stated=True))
            parts = normal.by_ring(context, term, rest - line[0] * (average - 1 - log))
            return derive(
                goal, proof, below, negative, parts, opaque=(term, rest, line[0], log, average)
            )
    return None


def _from_terms(
    context: Context,
    goal: Term,
    depth: int,
    domain: Term,
    tangent: gathering.Parts,
    spread: list[tuple[Term, weighting.Weights]],
) -> Proof:
    shares = [(tidy(c / w.mass), w) for c, w in spread]
    parts = [*tangent, *((c, w.atom) for c, w in shares)]
    is_linear = not any(has_binder(c) for c, _ in parts)
    logs = {atom.args[0] for atom in all_atoms(goal) if atom.op == "log"}
    masses = [(k, tidy(c * atom)) for k, (c, atom) in enumerate(tangent) if atom in logs and shares]
    masses += [(len(parts) - 1, c) for c, _ in spread[1:]]

    def solve(inside: Context, each: Term) -> Proof | None:
        for mass, scale in masses:
            pieces = each.args[1].args[1:]
            weight = scale / shares[0][1].mass * pieces[len(tangent)].args[1]
            with suppress(Stuck):
                return _by_tangent_of_log(inside.shallow(), each, pieces[mass], weight)
        # The sums in a tangent's slopes are only numbers now.
        return goals.deepening(inside if is_linear else inside.shallow(), each, depth)

    summed = need(gathering.termwise(context, parts, domain, solve))
    slack = [c * (w.mass - w.atom) for c, w in shares]
    whole = normal.by_ring(context, goal.args[1], gathering.combined(parts) + total(slack))
    signs = [
        derive(le(0, gap), w.fact, *_sign(context, c, w), opaque=(c, w.atom, w.mass))
        for gap, (c, w) in zip(slack, shares, strict=True)
    ]
    curved = [atom for _, atom in tangent if any(atom in c.subterms() for c, _ in tangent)]
    label = "Jensen" * (len(tangent) == 2 and len(curved) == len(spread) == 1)
    hidden = (goal.args[1], right(summed), *slack)
    return derive(goal, summed, whole, *signs, opaque=hidden, label=label)


def _by_tangent_of_log(context: Context, goal: Term, mass: Term, weight: Term) -> Proof:
    """w log(m/w) <= m - w, as in the inequalities of Gibbs and of Donsker and Varadhan."""
    ratio = tidy(mass / weight)
    signs = [need(goals.quickly(context, lt(0, t))) for t in (ratio, weight)]
    gap, log = weight * (ratio - 1 - make("log", ratio)), make("log", ratio)
    facts = instance("log_tangent", ratio, 1), instance("compute", make("log", 1))
    below = derive(le(0, gap), *facts, *signs, opaque=(weight, ratio, log))
    rest = need(goals.quickly(context, le(0, goal.args[1] - gap)))
    return derive(goal, below, rest, opaque=(goal.args[1], gap))


def _sign(context: Context, share: Term, weights: weighting.Weights) -> list[Proof]:
    """A total that is only bounded needs a share of the right sign."""
    formula = weights.fact.conclusion
    if formula.op == "eq":
        return []
    wanted = le(0, share) if formula.args[0] == weights.atom else le(share, 0)
    return [need(goals.quickly(context.shallow(), wanted))]


def _as_positive(context: Context, goal: Term, depth: int) -> Proof | None:
    """An average of positive terms is positive: else each term would be 0, and so each weight."""
    average, failure = goal.args[1], no(goal)
    domain, (x, inside, body) = average.args[0], binders.opened(context, average)
    for w in (w for w in weighting.stated(context, domain) if domain_of(w.atom) == domain):
        with suppress(Stuck):
            signs = generalize(x, domain, need(goals.quickly(inside, le(0, body))))
            below = goals.by_rule(inside, "term_below_sum", average, x, given=[signs])
            weight = apply(w.atom.args[1], x)
            zero = instances.for_term(inside, weight).shallow().assuming(le(body, 0))
            none = discharge(le(body, 0), need(goals.quickly(zero, le(weight, 0))))
            merger = merging.Merger(w.atom, ZERO, ((-ONE, w.atom.args[1]),))
            each = derive(le(0, merger.at(x)), none, below, assume(failure), opaque=(body, weight))
            mass = need(goals.quickly(context.shallow().knowing([w.fact]), lt(0, w.atom)))
            absurd = derive(goal, merging.from_bodies(context, merger, x, each), mass)
            return logic(goal, discharge(failure, absurd))
    return None


def _is_one_sum(context: Context, goal: Term) -> bool:
    return goal.args[1].op == "sum" and _has_weights(context, goal)


def _has_weights(context: Context, goal: Term) -> bool:
    domains = {domain for found in _domains(goal).values() for domain in found}
    stated = [fact.conclusion for fact in context.facts]
    stated += map(weighting.of_each, context.universals)
    return any(
        domain_of(atom) in domains for formula in stated for atom, _ in weighting.compared(formula)
    )


def _has_sums(context: Context, goal: Term) -> bool:
    return any(map(gathering.domains_in, all_atoms(goal)))


def _has_log_of_sum(context: Context, goal: Term) -> bool:
    logs = (atom.args[0].op for atom in atoms_of(goal) if atom.op == "log")
    return "sum" in logs and not context.is_shallow and _has_weights(context, goal)


def _at_once(context: Context, goal: Term, depth: int) -> Proof | None:
    return _by_averaging(context, goal, 0, is_stated=True)


TABLE = Table(
    [
        # A named result that is an instance of this is costly to match.
        Method("weighted average", Stage.RELATION, 38, _at_once, ("le",), _has_log_of_sum, 1),
        Method(
            "log of an average", Stage.BINDER, 33, _by_linear_bound, ("le",), _has_log_of_sum, 1
        ),
        Method("positive average", Stage.BINDER, 12, _as_positive, ("lt",), _is_one_sum),
        Method(
            "weighted average",
            Stage.BINDER,
            14,
            partial(_by_averaging, is_stated=True),
            ("le",),
            _has_weights,
            least_depth=1,
            is_favored=_has_weights,
        ),
        Method(
            "tangent to a function of sums",
            Stage.BINDER,
            35,
            partial(_by_averaging, is_stated=False),
            ("le",),
            _has_sums,
            least_depth=1,
        ),
    ]
)
