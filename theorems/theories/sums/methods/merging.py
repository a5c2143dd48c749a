"""A combination of sums or means is nonnegative if the combination of their bodies is."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from theorems.kernel import Proof, Refused
from theorems.prover import binders, goals, instances, normal
from theorems.prover.algebra import all_atoms, atoms_of, product, put, quotient, tidy, total
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    derive,
    generalize,
    goal_of,
    instance,
    need,
    right,
    same,
    transfer,
)
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.binding import replace as replace_terms
from theorems.terms.formulas import eq, implies, le, lt
from theorems.terms.term import ONE, ZERO, Sort, Symbol, Term, make
from theorems.theories.reals.calculus import derivative
from theorems.theories.sums.rules import body_of, domain_of

# A coefficient and a function of the index.
Part = tuple[Term, Term]
_OUTCOME = Symbol("lifted~0", Sort.OUTCOME)()


@dataclass(frozen=True)
class Merger:
    """The sum or mean, as `like` is one, of constant + c1 f1 + c2 f2 + ..."""

    like: Term
    constant: Term
    parts: tuple[Part, ...]

    def at(self, x: Term) -> Term:
        return make("add", self.constant, *(c * apply(f, x) for c, f in self.parts))

    def linear(self, context: Context, x: Term, rule: str = "linear") -> Proof:
        """Raises Stuck unless each part of a mean is integrable."""
        whole = binders.closed(self.like, x, self.at(x))
        given = [generalize(x, domain_of(whole), same(self.at(x)))]
        pairs = (t for part in self.parts for t in part)
        return goals.by_rule(context, rule, whole, self.constant, *pairs, given=given)

    def integrable(self, context: Context, x: Term) -> Proof:
        return self.linear(context, x, "integrable_combination")


def pointwise(context: Context, merger: Merger, strict: bool, depth: int) -> Proof:
    x, inside = context.inside(domain_of(merger.like), body_of(merger.like).hint)
    each = goal_of(merger.at(x), strict)
    proof = goals.deepening(inside, each, depth)
    # A mean that is compared with a constant is seldom below it at every outcome.
    if proof is None and depth and not _left_over(merger) and tidy(merger.constant) == ZERO:
        context.effort.note_failure(each, inside.known)
    return from_bodies(context, merger, x, need(proof))


def from_bodies(context: Context, merger: Merger, x: Term, each: Proof) -> Proof:
    """The sign of the merged body at every x is that of the combination of sums or means."""
    linear, body, domain = merger.linear(context, x), merger.at(x), domain_of(merger.like)
    whole, strict = linear.conclusion.args[0], each.conclusion.op == "lt"
    everywhere = generalize(x, domain, derive(le(0, body), each, opaque=(body,)))
    if not strict:
        sign = instance("nonnegative", whole, given=[everywhere])
    elif whole.op == "sum":
        element, positive = instances.element(context, domain), generalize(x, domain, each)
        informed = context.knowing([everywhere, positive], is_routine=True)
        below = goals.by_rule(informed, "term_below_sum", whole, element)
        term = goals.by_rule(informed, "specialize", positive.conclusion, element)
        sign = derive(lt(0, whole), below, term, opaque=below.conclusion.args)
    elif len(whole.args) == 1:
        # Were its mean 0, it would be 0 almost surely, and anything would hold there.
        never = derive(implies(eq(body, 0), le(0, -ONE)), each, opaque=(body,))
        minus_one = Term("lambda", (-ONE,))
        given = [everywhere, generalize(x, domain, never)]
        given.append(merger.integrable(context, x))
        null = instance("almost_surely", whole.args[0], minus_one, given=given)
        sign = derive(
            lt(0, whole), null, goals.by_rule(context, "linear", make("E", minus_one), -1)
        )
    else:
        raise Stuck
    return transfer(goal_of(right(linear), strict), sign, linear)


def kind_of(atom: Term) -> tuple[object, ...]:
    return (atom.op, *atom.args[1:]) if atom.op == "E" else (atom.op, atom.args[0])


def _as_mean(atom: Term) -> Term | None:
    """A sum of means as the mean of a sum, and a product too, should its factors be independent."""
    if atom.op not in ("sum", "prod"):
        return None
    index = Symbol("summed~0", Sort.INTEGER if atom.args[0].op == "range" else Sort.REAL)
    body = apply(atom.args[1], index())
    q = quotient(body)
    means = [a for a in q.names if a.op == "E" and len(a.args) == 1]
    if not means or any(
        sum(k for f, k in factors if f in means) > 1 for _, factors in q.monomials(q.top)
    ):
        return None
    inner = replace_terms(body, {mean: apply(mean.args[0], _OUTCOME) for mean in means})
    return make("E", bind(_OUTCOME.data, binders.closed(atom, index(), inner), "ω"))


def mergers(context: Context, term: Term) -> Iterator[Merger]:
    """For each kind of sum or mean in `term`, the one that `term` equals."""
    atoms = atoms_of(term)
    if any(kind_of(atom) == ("E",) for atom in atoms if atom.op == "E"):
        lifted = {atom: mean for atom in atoms if (mean := _as_mean(atom)) is not None}
        if lifted:
            yield from mergers(context, replace_terms(term, lifted))
    found = sorted(
        (atom for atom in atoms if atom.op in ("sum", "E")), key=lambda atom: atom.op != "E"
    )
    for kind in dict.fromkeys(map(kind_of, found)):
        alike = [atom for atom in found if kind_of(atom) == kind]
        # A mean that stands inside another's body is often best left a constant.
        outer = [a for a in alike if not any(a in body_of(b).subterms() for b in alike)]
        for merged in [alike, outer][: 1 + (outer != alike)]:
            if merger := _merged(context, term, merged):
                yield merger


def _merged(context: Context, term: Term, alike: list[Term]) -> Merger | None:
    q = quotient(term)
    coefficients: dict[Term, list[Term]] = {}
    for c, factors in q.monomials(q.top):
        own = [(f, k) for f, k in factors if f in alike]
        if len(own) > 1:
            # Of a product of means, the most complex one is merged, if it occurs once.
            own = own[-1:] if own[-1][0].size > own[0][0].size else []
        atom = own[0][0] if own and own[0][1] == 1 else ONE
        coefficients.setdefault(atom, []).append(product([f for f in factors if f[0] != atom], c))
    shares = {a: tidy(total(terms) / q.expanded(q.bottom)) for a, terms in coefficients.items()}
    constant = shares.pop(ONE, ZERO)
    if alike[0].op == "sum" and constant != ZERO:
        size = make("card", alike[0].args[0])
        if not goals.quickly(context, lt(0, size)):
            return None
        constant = constant / size
    parts = tuple((c, body_of(atom)) for atom, c in shares.items())
    return Merger(alike[0], constant, parts) if parts else None


def conclude(context: Context, term: Term, strict: bool, proof: Proof) -> Proof:
    merged = proof.conclusion.args[1]
    try:
        equal = normal.by_ring(context, term, merged)
    except Stuck:
        equal = need(normal.equal(context, term, merged))
    return transfer(goal_of(term, strict), proof, equal)


def _left_over(merger: Merger) -> list[Term]:
    rest = make("add", merger.constant, *(c for c, _ in merger.parts))
    return [
        atom
        for atom in all_atoms(rest)
        if atom.op in ("sum", "E") and kind_of(atom) == kind_of(merger.like)
    ]


def by_bodies(context: Context, goal: Term, depth: int) -> Proof | None:
    term, strict = goal.args[1], goal.op == "lt"
    is_all_means = False
    for merger in mergers(context, term):
        if is_all_means and merger.like.op != "E":
            break
        is_all_means |= merger.like.op == "E" and not _left_over(merger) and merger.constant == ZERO
        # A mean that is left as a constant would be merged in turn, which costs depth.
        options = [(merger, context, depth - bool(_left_over(merger)))]
        if _left_over(merger):
            has_suprema = any(f.args[0].op == "sup" for _, f in merger.parts)
            where = context if has_suprema else context.shallow()
            tangents = [(tangent, where, depth) for tangent in _with_tangents(merger)]
            options = tangents + options if has_suprema else options + tangents
        for option, where, inner in options:
            with suppress(Stuck):
                proof = pointwise(where, option, strict, inner)
                if option != merger and len(merger.parts) == len(_left_over(merger)) == 1:
                    proof = replace(proof, label="Jensen")
                return conclude(context, term, strict, proof)
    return None


def _with_tangents(merger: Merger) -> Iterator[Merger]:
    """As in Jensen's inequality: subtract the tangent at the mean, which has mean 0."""
    x = _OUTCOME if merger.like.op == "E" else Symbol("summed~0", Sort.INTEGER)()
    size = ONE if merger.like.op == "E" else make("card", merger.like.args[0])
    body, means = merger.at(x), _left_over(merger)
    values = {apply(body_of(mean), x): Symbol(f"value{k}~0")() for k, mean in enumerate(means)}
    at_means = {
        value.data: mean / size for value, mean in zip(values.values(), means, strict=False)
    }
    for mean in means:
        with suppress(Refused):
            slope = derivative(replace_terms(body, values), values[apply(body_of(mean), x)])
            slope = tidy(substitute(slope, at_means))
            if slope == ZERO:
                # The body shows the function only at the mean, as in E[sup f]^2 <= E[sup f^2].
                point = Symbol("point~0")()
                slope = -derivative(put(merger.constant, mean, point), point) * size
                slope = tidy(substitute(slope, {point.data: mean}))
            if x.data in slope.symbols:
                return
            merger = replace(
                merger,
                constant=merger.constant + slope * mean / size,
                parts=(*merger.parts, (-slope, body_of(mean))),
            )
    yield merger
