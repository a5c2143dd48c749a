"""Integrals without closed forms: that they exist, and how they compare."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product

from theorems.kernel import Proof, Refused
from theorems.prover import goals, normal
from theorems.prover.algebra import all_atoms, atoms_of, has_binder, linear_in, tidy, total
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, chain, derive, logic, need, right
from theorems.terms.binding import apply, bind, replace
from theorems.terms.formulas import eq
from theorems.terms.functions import is_integer
from theorems.terms.term import ONE, ZERO, Term, is_infinite, make
from theorems.theories.integrals.ends import ends_of
from theorems.theories.integrals.methods import antiderivatives
from theorems.theories.integrals.methods.evaluating import (
    attempt,
    closed,
    equation,
    is_ordered,
    opened,
    rule,
    value_of,
)
from theorems.theories.integrals.rules import exists
from theorems.theories.reals.calculus import derivative
from theorems.theories.reals.methods import magnitude


def known_integrals(context: Context) -> list[Term]:
    return [Term("integral", f.args) for f in context.known if f.op == "has_integral"]


def _split(context: Context, whole: Term, point: Term) -> Proof:
    """Raises Stuck unless the point is a new one between the ends."""
    low, high = ends_of(whole.args[0])
    if is_infinite(point) or point in (low, high) or not is_ordered(context, low, point, high):
        raise Stuck
    return rule(context, "integral_split", whole, point)


def _halves(split: Proof) -> tuple[Term, ...]:
    return split.conclusion.args[-1].args[1].args[1].args


def _as_a_part(context: Context, wanted: Term, whole: Term) -> Proof:
    proofs = [context.known[exists(whole)]]
    for side, end in enumerate(ends_of(wanted.args[0])):
        if end != ends_of(whole.args[0])[side]:
            proofs.append(_split(context, whole, end))
            whole = _halves(proofs[-1])[1 - side]
    return logic(exists(wanted), *proofs)


def _from_parts(context: Context, whole: Term, part: Term) -> Proof:
    (low, _), (start, end) = ends_of(whole.args[0]), ends_of(part.args[0])
    split = _split(context, whole, end if start == low else start)
    return logic(exists(whole), split, *(need(existence(context, half)) for half in _halves(split)))


def by_terms(context: Context, wanted: Term) -> Proof:
    """That it exists, and is a combination of simpler integrals."""
    x, _, body = opened(context, wanted)
    terms = antiderivatives.expanded(body, x)
    parts = [closed(wanted, x, monomial.at(x)) for monomial in terms]
    if parts == [wanted]:
        raise Stuck
    pairs = (t for c, part in zip(terms.values(), parts, strict=True) for t in (c, part.args[1]))
    given = [need(existence(context, part)) for part in parts]
    return rule(context, "integral_linear", wanted, *pairs, given=given)


def _below(context: Context, wanted: Term, bound: Term) -> Proof:
    larger = make("integral", wanted.args[0], bound)
    finite = context.known.get(exists(larger)) or need(value_of(context, larger))
    return rule(context, "integral_dominated", wanted, bound, given=[finite])


def _bounded(context: Context, wanted: Term) -> Proof:
    x, inside, body = opened(context, wanted)
    if any(map(is_infinite, ends_of(wanted.args[0]))):
        raise Stuck
    size = magnitude.bound_of(magnitude.magnitude(inside, body, frozenset([x.data])))
    return _below(context, wanted, bind(x.data, size))


def _with_equal_ends(context: Context, wanted: Term, other: Term) -> Proof:
    same = goals.by_rule(context, "congruence", exists(wanted), exists(other))
    return logic(exists(wanted), same, context.known[exists(other)])


def _by_sign_change(context: Context, wanted: Term, other: Term) -> Proof:
    same = rule(context, "integral_reversed", other)
    return logic(exists(wanted), same, context.known[exists(other)])


def substituted(context: Context, first: Term, second: Term) -> Proof:
    """`first` is `second` after a change of variable, read off the argument of a function."""
    x, _, body = opened(context, first)
    y, _, other = opened(context, second)
    for atom in (a for a in all_atoms(other) if a.op == "symbol" and a.args == (y,)):
        for u in (a.args[0] for a in all_atoms(body) if a.data == atom.data and a.args != (x,)):
            for sign in (1, -1):
                with suppress(Stuck, Refused):
                    scale = tidy(body / (apply(second.args[1], u) * derivative(u, x)))
                    if x.data not in scale.symbols:
                        f = bind(y.data, scale * other, second.args[1].hint)
                        change = rule(context, "substitution", first, bind(x.data, u), f, sign)
                        return _onto(context, change, second, scale)
    raise Stuck


def _onto(context: Context, change: Proof, second: Term, scale: Term) -> Proof:
    """That the first integral exists, and is a multiple of the second."""
    first, (sign, image) = (result := change.conclusion.args[-1]).args[0], result.args[1].args
    finite = context.known.get(exists(second)) or need(value_of(context, second))
    scaled = make("integral", second.args[0], image.args[1])
    linear = rule(context, "integral_linear", scaled, scale, second.args[1], given=[finite])
    same = [
        rule(context, "congruence", *pair)
        for pair in ((exists(image), exists(scaled)), (image, scaled))
        if image != scaled
    ]
    equations = [equation(change), *same[1:], equation(linear)]
    value = derive(eq(first, sign * (scale * second)), *equations, opaque=(first, scale * second))
    return logic(make("and", exists(first), value.conclusion), change, linear, *same[:1], value)


def _existence_proofs(context: Context, wanted: Term) -> Iterator[Proof | None]:
    tried = partial(attempt, context)
    domain, f = wanted.args
    others = known_integrals(context)
    for other in (other for other in others if other.args[1] == f):
        yield tried(_with_equal_ends, wanted, other)
        if ends_of(other.args[0]) == ends_of(domain)[::-1]:
            yield tried(_by_sign_change, wanted, other)
        yield tried(_as_a_part, wanted, other) or tried(_from_parts, wanted, other)
    yield tried(rule, "integral_of_continuous", wanted) or value_of(context, wanted)
    yield tried(by_terms, wanted)
    for other in others:
        yield tried(substituted, wanted, other)
        if other.args[0] == domain:
            yield tried(_below, wanted, other.args[1])
    yield tried(_bounded, wanted)


def existence(context: Context, wanted: Term) -> Proof | None:
    def search() -> Proof | None:
        found = next(filter(None, _existence_proofs(context, wanted)), None)
        return found and logic(exists(wanted), found)

    return context.known.get(exists(wanted)) or context.once(("exists", wanted), search)


def _cut(context: Context, gap: Term) -> Proof:
    """`gap`, with each integral split at the ends of the others, and turned to run as they do."""
    found = [atom for atom in atoms_of(gap) if atom.op == "integral"]
    for k, whole in enumerate(found):
        for other in found[:k]:
            if ends_of(other.args[0]) == ends_of(whole.args[0])[::-1] != ends_of(whole.args[0]):
                step = normal.rewrite(
                    context, gap, [equation(rule(context, "integral_reversed", whole))]
                )
                return chain(step, _cut(context, right(step)))
        for point in dict.fromkeys(end for other in found for end in ends_of(other.args[0])):
            with suppress(Stuck):
                split, finite = _split(context, whole, point), need(existence(context, whole))
                parts = [logic(exists(half), split, finite) for half in _halves(split)]
                total_is = logic(split.conclusion.args[-1].args[1], split, finite)
                step = normal.rewrite(context, gap, [total_is])
                return chain(step, _cut(context.knowing(parts), right(step)))
    return normal.rewrite(context, gap, [])


def _of_one_integrand(
    context: Context, terms: Sequence[tuple[Term, Term]], relation: str, depth: int
) -> tuple[Term, Proof]:
    """The sum of multiples of integrals over one interval, and its relation to 0."""
    x, _, _ = opened(context, terms[0][1])
    merged = closed(terms[0][1], x, total(c * apply(part.args[1], x) for c, part in terms))
    given = [need(existence(context, part)) for _, part in terms]
    pairs = (t for c, part in terms for t in (c, part.args[1]))
    linear = rule(context, "integral_linear", merged, *pairs, given=given)
    if relation == "eq":
        sign = equation(goals.by_rule(context, "integral_linear", merged, depth=depth))
    else:
        finite, strict = [logic(exists(merged), linear)], int(relation == "lt")
        sign = goals.by_rule(
            context, "integral_nonnegative", merged, strict, depth=depth, given=finite
        )
    value = right(equation(linear))
    return value, derive(make(relation, 0, value), sign, equation(linear), opaque=(merged, value))


def by_integrands(context: Context, goal: Term, depth: int) -> Proof:
    """On each interval, make one integral of them all. A constant may be spread over a lone one."""
    cut = _cut(context, goal.args[1] - goal.args[0])
    rest, groups = right(cut), dict[Term, list[tuple[Term, Term]]]()
    for atom in (atom for atom in atoms_of(rest) if atom.op == "integral"):
        if not (line := linear_in(rest, atom)):
            raise Stuck
        groups.setdefault(atom.args[0], []).append((line[0], atom))
        rest = line[1]
    equations = []
    if len(groups) == 1 and rest != ZERO and not has_binder(rest):
        ((domain, terms),) = groups.items()
        with suppress(Stuck, Refused):
            unit = make("integral", domain, Term("lambda", (ONE,), None, "x"))
            length = equation(need(value_of(context, unit)))
            height = tidy(rest / right(length))
            normal.by_ring(context, height * right(length), rest)
            terms.append((height, unit))
            rest, equations = ZERO, [length]
    weak = "eq" if goal.op == "eq" else "le"
    relations = [goal.op, *[weak] * len(groups)]
    parts = [
        _of_one_integrand(context, t, r, depth)
        for t, r in zip(groups.values(), relations, strict=False)
    ]
    parts.append(
        (rest, need(goals.deepening(context, make(relations[len(groups)], 0, rest), depth)))
    )
    values = tuple(value for value, _ in parts)
    whole = normal.by_ring(context, make("add", *values), right(cut), equations)
    signs = (proof for _, proof in parts)
    return derive(goal, cut, whole, *signs, opaque=(*goal.args, right(cut), *values))


def by_integral_test(context: Context, goal: Term, depth: int) -> Proof | None:
    """Put a sum of the integrand's values for the integral. Either end of each step may serve."""
    gap = goal.args[1] - goal.args[0]
    whole = next(atom for atom in atoms_of(gap) if atom.op == "integral")
    (a, b), f, line = ends_of(whole.args[0]), whole.args[1], linear_in(gap, whole)
    if not (line and line[0].op == "number" and is_integer(a) and is_integer(b)):
        return None
    name = "sum-below-integral" if line[0].data > 0 else "sum-above-integral"
    for s, g in product((1, 0), (atom.args[1] for atom in atoms_of(gap) if atom.op == "sum")):
        m, n = tidy(a + s), tidy(b + s - 1)
        with suppress(Stuck), context.effort.without_notes():
            bound = equation(by_lemma(context, name, (), depth - 1, m=m, n=n, s=s, f=f, g=g))
            steps, part = bound.conclusion.args[:: 1 if line[0].data > 0 else -1]
            same = goals.by_rule(context, "congruence", part, whole)
            rest = need(goals.deepening(context, replace(goal, {whole: steps}), depth))
            return derive(goal, bound, same, rest)
    return None
