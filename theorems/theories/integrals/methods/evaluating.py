"""That an integral exists, and its value in closed form."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from theorems.kernel import Proof, Refused
from theorems.prover import goals, instances, limits, normal
from theorems.prover.algebra import all_atoms, linear_in, tidy
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, chain, derive, generalize, logic, need, right
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import both, eq, le, lt, variable
from theorems.terms.term import INFINITY, ONE, REALS, ZERO, Sort, Term, is_infinite, make
from theorems.theories.analysis.filters import toward
from theorems.theories.analysis.methods import laws
from theorems.theories.analysis.methods.tails import Approach
from theorems.theories.integrals.ends import between, ends_of, from_to
from theorems.theories.integrals.methods import antiderivatives
from theorems.theories.integrals.rules import exists, in_order, with_integrand
from theorems.theories.reals.calculus import regular


def opened(context: Context, total: Term) -> tuple[Term, Context, Term]:
    """A variable between the ends, its context, and the integrand there."""
    domain, f = total.args
    x, inside = context.inside(between(domain), f.hint)
    return x, instances.for_term(inside, apply(f, x)), apply(f, x)


def closed(total: Term, x: Term, body: Term) -> Term:
    return with_integrand(total, bind(x.data, body, total.args[1].hint))


def rule(context: Context, name: str, *args: Term | int, given: Sequence[Proof] = ()) -> Proof:
    parts = [logic(c, p) for p in given for c in p.conclusion.args if p.conclusion.op == "and"]
    return goals.by_rule(context, name, *args, depth=1, given=[*given, *parts])


def attempt(context: Context, way: Callable[..., Proof], *args: object) -> Proof | None:
    with suppress(Stuck, Refused), context.effort.without_notes():
        return way(context, *args)
    return None


def inherited(context: Context, key: Hashable, search: Callable[[], Proof | None]) -> Proof | None:
    """As `Context.once`, but it takes what was found, or is being sought, with fewer facts."""
    for above in context.ancestors():
        if above.cache.get(key) or above.cache.get(("sought", key)):
            return above.cache.get(key)
    with context.working_on(("sought", key), True):
        found = context.once(key, search)
    del context.cache["sought", key]
    return found


def equation(proof: Proof) -> Proof:
    """The last part of `it exists, and equals ...`."""
    return logic(proof.conclusion.args[-1], proof)


def _valued(context: Context, total: Term, finite: Proof, *equations: Proof) -> Proof:
    """The first equation is about `total`, and the others about what it is equal to."""
    first, *rest = equations
    value = chain(first, normal.rewrite(context, right(first), rest))
    return logic(both(exists(total), value.conclusion), finite, value)


def combined(context: Context, total: Term, x: Term, terms: Sequence[tuple[Term, Term]]) -> Proof:
    """The value, from those of the integrals of which the integrand is a combination."""
    parts = [closed(total, x, body) for _, body in terms]
    values = [need(value_of(context, part)) for part in parts]
    pairs = (t for (c, _), part in zip(terms, parts, strict=True) for t in (c, part.args[1]))
    proof = rule(context, "integral_linear", total, *pairs, given=values)
    return _valued(context, total, proof, equation(proof), *map(equation, values))


def is_ordered(context: Context, *ends: Term) -> bool:
    needed = (c for pair in pairwise(ends) for c in in_order(*pair))
    return all(goals.quickly(context, condition) for condition in needed)


def _in_two(context: Context, total: Term, point: Term) -> Proof:
    """A point that may lie outside is moved to the nearer end."""
    low, high = ends_of(total.args[0])
    if not is_ordered(context, low, high):
        raise Stuck
    point = point if is_ordered(context, low, point) else make("max", low, point)
    point = point if is_ordered(context, point, high) else make("min", high, point)
    split = rule(context, "integral_split", total, point)
    halves = split.conclusion.args[-1].args[1]
    values = [need(value_of(context, part)) for part in halves.args[1].args]
    finite = logic(exists(total), split, *values)
    return _valued(context, total, finite, logic(halves, split, finite), *map(equation, values))


def _corners(body: Term, x: Term) -> Iterator[Term]:
    """Where the integrand changes its formula."""
    for atom in all_atoms(body):
        tests = [atom.args[0]] if atom.op in ("indicator", "if") else []
        gaps = [atom.args[0]] if atom.op == "abs" else []
        gaps += [t.args[0] - t.args[1] for c in tests for t in c.subterms() if t.op in _RELATIONS]
        for gap in gaps:
            if (line := linear_in(gap, x)) and x.data not in (line[0] + line[1]).symbols:
                yield tidy(-line[1] / line[0])


_RELATIONS = ("le", "lt", "eq")


def _is_formula(body: Term, x: Term) -> bool:
    with suppress(Refused):
        regular(body, x, smooth=True)
        return True
    return False


def _by_pieces(context: Context, total: Term) -> Proof:
    x, inside, body = opened(context, total)
    simpler = normal.normal(inside, body)
    if not _is_formula(right(simpler), x):
        for point in _corners(right(simpler), x):
            is_beside = (goals.quickly(inside, lt(*pair)) for pair in ((x, point), (point, x)))
            if not any(is_beside):
                return _in_two(context, total, point)
        raise Stuck
    part = closed(total, x, right(simpler))
    each = derive(
        eq(body, make("add", ZERO, 1 * right(simpler))), simpler, opaque=simpler.conclusion.args
    )
    value = need(value_of(context, part))
    given = [generalize(x, between(total.args[0]), each), value]
    proof = rule(context, "integral_linear", total, 1, part.args[1], given=given)
    return _valued(context, total, proof, equation(proof), equation(value))


def _by_monomials(context: Context, total: Term) -> Proof:
    x, _, body = opened(context, total)
    terms = [(c, monomial.at(x)) for monomial, c in antiderivatives.expanded(body, x).items()]
    if [c for c, _ in terms] == [ONE]:
        raise Stuck
    return combined(context, total, x, terms)


def _limit(context: Context, big: Term, end: Term) -> Proof:
    """The limits of erf and atan come from lemmas, and those of the terms beside them first."""
    approach, x = Approach(REALS, toward(end)), variable(Sort.REAL)

    def of(inside: Context, f: Term) -> Proof:
        limit = laws.limit_of(inside, approach, f, 1)
        return need(None if limit.infinity else limit.proof)

    known = []
    for part in apply(big, x).subterms():
        match part:
            case Term("erf", (Term("mul", (a, Term("add", (y, Term("neg", (m,)))))),)) if y == x:
                both_ends = by_lemma(context, "gaussian-integral", (), 1, a=a, m=m)
                pair = both_ends.conclusion.args[2 * (end != INFINITY) :][:2]
                known.append(logic(both(*pair), both_ends))
            case Term(
                "add", (Term("mul", (_, Term("exp"))) as bell, Term("mul", (_, Term("erf"))))
            ):
                known.append(of(context, bind(x.data, bell, big.hint)))
            case Term("atan"):
                known.append(by_lemma(context, "limits-of-atan"))
    return of(context.knowing(known), big)


def _by_antiderivative(context: Context, total: Term) -> Proof:
    x, inside, body = opened(context, total)
    finite = context.known.get(exists(total))
    with suppress(Stuck):
        finite = finite or rule(context, "integral_of_continuous", total)
    if not (finite or goals.quickly(inside, le(0, body))):
        finite = _dominated_wave(context, total)
    for guess in antiderivatives.guesses(body, x):
        with suppress(Stuck, Refused):
            big = bind(x.data, guess, total.args[1].hint)
            far = [_limit(context, big, end) for end in ends_of(total.args[0]) if is_infinite(end)]
            given = [*far, *filter(None, [finite])]
            proof = rule(context, "antiderivative", total, big, int(not finite), given=given)
            return _valued(context, total, proof, equation(proof), *map(equation, far))
    raise Stuck


def _dominated_wave(context: Context, total: Term) -> Proof:
    """The integrand is no larger than without its sines and cosines."""
    x, _, body = opened(context, total)
    match list(antiderivatives.expanded(body, x)):
        case [monomial] if monomial.rest.op in ("sin", "cos"):
            bound = closed(total, x, monomial._replace(rest=ONE).at(x))
            finite = need(value_of(context, bound))
            return rule(context, "integral_dominated", total, bound.args[1], given=[finite])
    raise Stuck


def _by_signs(context: Context, total: Term) -> Proof:
    """The negative of a negative integrand, or each side of 0 on its own."""
    x, inside, body = opened(context, total)
    if goals.quickly(inside, le(0, body)):
        raise Stuck
    if goals.quickly(inside, le(body, 0)):
        negative = closed(total, x, -body)
        value = _by_antiderivative(context, negative)
        proof = rule(context, "integral_linear", total, -1, negative.args[1], given=[value])
        return _valued(context, total, proof, equation(proof), equation(value))
    if goals.quickly(inside, lt(0, x)) or goals.quickly(inside, lt(x, 0)):
        raise Stuck
    return _in_two(context, total, ZERO)


def _by_gamma(context: Context, total: Term) -> Proof:
    x, _, body = opened(context, total)
    (monomial, c), *others = antiderivatives.expanded(body, x).items()
    constant, slope, curve = antiderivatives.quadratic(monomial.exponent, x)
    if others or monomial.rest != ONE or curve != ZERO or total.args[0] != from_to(ZERO, INFINITY):
        raise Stuck
    known = by_lemma(context, "gamma-integral", (), 1, s=tidy(monomial.degree + 1), r=tidy(-slope))
    value = equation(known)
    scale, f = c * make("exp", constant), value.conclusion.args[0].args[1]
    proof = rule(context, "integral_linear", total, scale, f, given=[known])
    return _valued(context, total, proof, equation(proof), value)


def _of_no_length(context: Context, total: Term) -> Proof:
    ends = ends_of(total.args[0])
    if any(map(is_infinite, ends)) or tidy(ends[1] - ends[0]) != ZERO:
        raise Stuck
    return rule(context, "integral_linear", total)


def _ways(total: Term) -> list[Callable[[Context, Term], Proof]]:
    x = variable(Sort.REAL)
    if not _is_formula(apply(total.args[1], x), x):
        return [_of_no_length, _by_pieces]
    return [_by_monomials, _by_antiderivative, _by_gamma, _by_signs]


def value_of(context: Context, total: Term) -> Proof | None:
    """That it exists, and that it equals a term without integrals."""

    def search() -> Proof | None:
        context.effort.spend(limits.GOAL_COST)
        return next(filter(None, (attempt(context, way, total) for way in _ways(total))), None)

    return inherited(context, ("integral", total), search)
