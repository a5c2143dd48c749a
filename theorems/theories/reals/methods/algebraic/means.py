"""Sums of roots and quotients, bounded term by term so that they are exact where the goal is tight.

Floats choose among many bounds, and only the likeliest few are proved.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import product as combinations_of
from math import lcm
from typing import NamedTuple

from theorems.kernel import Proof
from theorems.prover import limits
from theorems.prover.algebra import Factors, Quotient, atoms_of, product, total
from theorems.prover.arrays import np
from theorems.prover.proofs import Stuck, derive, goal_of
from theorems.prover.samples import Array
from theorems.terms.formulas import eq, le, lt
from theorems.terms.term import ONE, Term, make, number
from theorems.theories.reals.methods.algebraic import roots
from theorems.theories.reals.methods.algebraic.givens import Givens, follows, term_of, told
from theorems.theories.reals.methods.algebraic.tight import Tight, summands, tight_point

Attempt = Callable[[], Proof]


class Radical(NamedTuple):
    """A term of the goal, `sign*size`, where the size is a factor times powers of roots."""

    sign: int
    factor: Term
    roots: Factors

    @property
    def size(self) -> Term:
        return self.factor * product(self.roots)

    @property
    def degree(self) -> int:
        return lcm(*(Fraction(k, roots.degree(r)).denominator for r, k in self.roots))

    def raised(self, base: Callable[[Term], Term] = lambda root: root.args[0]) -> Term:
        """The size to the power that has no roots."""
        q = self.degree
        powers = product((base(r), k * q // roots.degree(r)) for r, k in self.roots)
        return self.factor**q * powers

    def equation(self, givens: Givens) -> Proof:
        """0 == size^degree - raised"""
        gap = self.raised(lambda root: root ** roots.degree(root)) - self.raised()
        powers = (roots.definition(givens, root)[1] for root, _ in self.roots)
        own = self.size**self.degree - self.raised()
        steps = givens.equal(own, gap), givens.equal(gap, number(0), *powers)
        return derive(eq(0, own), *steps, opaque=(own, gap))


def split(givens: Givens, term: Term) -> tuple[list[Radical], list[Term]]:
    """The terms with roots whose sign does not vary at the sample points, and the others."""
    groups: dict[tuple[tuple[Term, int], ...], list[Term]] = {}
    for summand in summands(term):
        ring = givens.algebra(summand)
        moving = {root for root in roots.roots_in(givens, summand) if root.symbols}
        constant, bottom = ring.factors_of(ring.bottom)
        if not moving or any(f not in moving and moving & set(atoms_of(f)) for f, _ in bottom):
            groups.setdefault((), []).append(summand)
            continue
        for c, factors in ring.monomials(ring.top):
            powers = [*factors, *((f, -k) for f, k in bottom)]
            own = [(f, k) for f, k in powers if f in moving]
            own = own if any(k % roots.degree(f) for f, k in own) else []
            rest = product((power for power in powers if power not in own), c / constant)
            groups.setdefault(tuple(own), []).append(rest)
    radicals, others = [], groups.pop((), [])
    for own_roots, parts in groups.items():
        above, below = givens.points.signs(total(parts))
        if above.any() == below.any():
            others.append(total(parts) * product(own_roots))
        else:
            sign = 1 if above.any() else -1
            factor = givens.algebra(sign * total(parts)).term()
            radicals.append(Radical(sign, factor, list(own_roots)))
    return radicals, others


def attempts(givens: Givens, term: Term, strict: bool) -> Iterator[Attempt]:
    """Hoelder's inequality or AM-GM for the roots on one side, then a bound on each root."""
    if not givens.points.size:
        return
    radicals, others = split(givens, term)
    tight = tight_point(givens.points, term)
    kinds = dict.fromkeys(sorted((r.sign, r.degree) for r in radicals))
    for group in ([r for r in radicals if (r.sign, r.degree) == kind] for kind in kinds):
        sign = group[0].sign
        left = [r for r in radicals if r not in group]
        if len(group) < 2:
            continue
        rest = total([*others, *(r.sign * r.size for r in left)])
        side = givens.algebra(-sign * rest).term()
        if sign > 0 and len(left) < 2 and len(group) <= limits.SORTED_GENERATORS:
            mean = make("mul", *(r.size for r in group)) - (side / len(group)) ** len(group)
            if not givens.points.refute(le(0, mean)):
                yield partial(_by_geometric_mean, givens, term, strict, group, side)
        for weights in _likeliest_weights(givens, group, side, tight):
            way = _by_hoelder if len(left) < 2 else _by_one_root
            yield partial(way, givens, term, strict, group, side, weights)
    if tight is None or not radicals:
        return
    for steps in range(1, limits.NEWTON_STEPS + 1):
        for guess in (tight.plane, tight.cone):
            with suppress(Stuck):
                guesses = [_improved(givens, r, guess, steps - 1) for r in radicals]
                bounds = [_bound(r, v) for r, v in zip(radicals, guesses, strict=True)]
                rest = total(
                    [*others, *(r.sign * b for r, b in zip(radicals, bounds, strict=True))]
                )
                if _holds(givens, rest) and all(givens.points.signs(v)[0].all() for v in guesses):
                    yield partial(_by_newton, givens, term, strict, radicals, guesses, others)


def _holds(givens: Givens, term: Term) -> bool:
    return not givens.points.refute(le(0, term))


def _bound(radical: Radical, guess: Term) -> Term:
    """Newton's step from a guess of the size: below it if it is added, and else above it."""
    return _step(radical.sign, radical.degree, radical.raised(), guess)


def _step(sign: int, q: int, raised: Term, guess: Term) -> Term:
    if sign < 0:
        return (raised / guess ** (q - 1) + (q - 1) * guess) / q
    return ((q + 1) * guess - guess ** (q + 1) / raised) / q


def _improved(givens: Givens, radical: Radical, guess: Callable[[Term], Term], steps: int) -> Term:
    found = radical.factor * guess(product(radical.roots))
    for _ in range(steps):
        found = _step(-1, radical.degree, radical.raised(), found)
    return found


def _bounded(givens: Givens, radical: Radical, guess: Term) -> tuple[Term, Proof]:
    """The bound, and that `sign*(size - bound)` is nonnegative. It is a case of AM-GM."""
    sign, q = radical.sign, radical.degree

    def claim(x: Term, raised: Term, v: Term) -> tuple[list[Term], Term]:
        conditions = [goal_of(x, sign > 0), lt(0, v), eq(0, x**q - raised)]
        return conditions, le(0, sign * (x - _step(sign, q, raised, v)))

    lemma = givens.lemma(claim, radical.size, radical.raised(), guess)
    given = givens.need(radical.size, sign > 0), givens.need(guess, True), radical.equation(givens)
    return _bound(radical, guess), Proof("logic", lemma.conclusion.args[1], (lemma, *given))


def _by_bounds(
    givens: Givens,
    term: Term,
    strict: bool,
    radicals: Sequence[Radical],
    guesses: Sequence[Term],
    rest: Term,
    show: Callable[[Term], Proof],
) -> Proof:
    """`term` is `rest` plus the radicals. `show` gets it with their bounds in their place."""
    bounds = [_bound(r, v) for r, v in zip(radicals, guesses, strict=True)]
    proof = show(total([rest, *(r.sign * b for r, b in zip(radicals, bounds, strict=True))]))
    steps = [_bounded(givens, r, v)[1] for r, v in zip(radicals, guesses, strict=True)]
    identity = givens.equal(term, total([rest, *(r.sign * r.size for r in radicals)]))
    hidden = term, rest, *bounds, *(r.size for r in radicals)
    return Proof("arithmetic", goal_of(term, strict), (proof, identity, *steps), hidden)


def _by_newton(
    givens: Givens,
    term: Term,
    strict: bool,
    radicals: Sequence[Radical],
    guesses: Sequence[Term],
    others: Sequence[Term],
) -> Proof:
    show = partial(givens.need, strict=strict)
    proof = _by_bounds(givens, term, strict, radicals, guesses, total(others), show)
    pairs = zip(radicals, guesses, strict=True)
    shown = [make("ge" if r.sign > 0 else "le", r.size, _bound(r, v)) for r, v in pairs]
    return told("each root", proof, proof.premises[0], shown=shown)


def _by_hoelder(
    givens: Givens,
    term: Term,
    strict: bool,
    group: Sequence[Radical],
    side: Term,
    weights: Sequence[Term],
) -> Proof:
    """Each size is guessed to have the share of the other side that its weight has of them all."""
    sign, q, whole = group[0].sign, group[0].degree, total(weights)
    pairs = list(zip(group, weights, strict=True))
    if sign < 0:
        small, large = (
            whole ** (q - 1) * total(r.raised() / w ** (q - 1) for r, w in pairs),
            side**q,
        )
        scale = 1 / (q * side ** (q - 1))
    else:
        small, large = (
            side**q * total(w ** (q + 1) / r.raised() for r, w in pairs),
            whole ** (q + 1),
        )
        scale = side / (q * whole ** (q + 1))
    positive = givens.need(scale, True)
    main = givens.need(large - small, strict)

    def show(bounded: Term) -> Proof:
        identity = givens.equal(bounded, scale * (large - small))
        return follows(bounded, strict, main, positive, identity, opaque=(scale, large - small))

    guesses = [w * side / whole for w in weights]
    proof = _by_bounds(givens, term, strict, group, guesses, -sign * side, show)
    return told("Cauchy-Schwarz" if (sign, q) == (-1, 2) else "Hoelder", proof, main, shown=weights)


def _by_one_root(
    givens: Givens,
    term: Term,
    strict: bool,
    group: Sequence[Radical],
    side: Term,
    weights: Sequence[Term],
) -> Proof:
    """Where the other side has roots too, Hoelder's bound is put between the two as one root."""
    sign, q, whole = group[0].sign, group[0].degree, total(weights)
    mean = (
        total(w * (r.raised() / w**q) ** -sign for r, w in zip(group, weights, strict=True)) / whole
    )
    between = roots.root_of(givens.algebra(whole**q * mean**-sign).term(), q)
    rest = givens.need(sign * (between - side), strict)
    gap = sign * (total(r.size for r in group) - between)
    own = _by_hoelder(givens, gap, False, group, between, weights)
    hidden = term_of(rest), gap
    proof = follows(term, strict, rest, own, givens.equal(term, total(hidden)), opaque=hidden)
    return told("one root", proof, rest, shown=weights)


def _by_geometric_mean(
    givens: Givens, term: Term, strict: bool, group: Sequence[Radical], side: Term
) -> Proof:
    n, sizes = len(group), [r.size for r in group]
    q = group[0].degree

    def claim(*xs: Term) -> tuple[list[Term], Term]:
        return [le(0, x) for x in xs], le(
            0, (total(xs) / n) ** (n * q) - make("mul", *(x**q for x in xs))
        )

    raised = make("mul", *(r.raised() for r in group))
    main = givens.need(raised - (side / n) ** (n * q), strict)
    signs, mean = list(map(givens.need, sizes)), total(sizes) / n
    powers = [
        derive(eq(r.size**q, r.raised()), r.equation(givens), opaque=(r.size**q, r.raised()))
        for r in group
    ]
    lemma = givens.lemma(claim, *sizes)
    means = Proof("logic", lemma.conclusion.args[1], (lemma, *signs))
    same = givens.equal(make("mul", *(x**q for x in sizes)), raised, *powers)
    hidden = mean ** (n * q), (side / n) ** (n * q), *same.conclusion.args
    gap = Proof("arithmetic", goal_of(hidden[0] - hidden[1], strict), (main, means, same), hidden)
    order = roots.increasing(givens, mean, side / n, n * q, not strict)
    identity = givens.equal(term, total(sizes) - side)
    proof = follows(term, strict, gap, order, identity, *signs, opaque=(*sizes, side))
    return told("geometric mean", proof, main)


def _likeliest_weights(
    givens: Givens, group: Sequence[Radical], side: Term, tight: Tight | None
) -> list[list[Term]]:
    """The simplest weights with which Hoelder's inequality is enough at the sample points.

    Each is a product of some parts of its term, and of a linear form that follows the other parts.
    """
    points, sign, q = givens.points, group[0].sign, group[0].degree
    sizes = np.array([points.values(r.size)[0] for r in group])
    goal, error = points.values(side)
    parts = [_parts(givens, r) for r in group]
    found = []
    for chosen in combinations_of(range(2), range(2), range(3), range(3)):
        bases = tuple(
            product(f for part, k in zip(own, chosen, strict=True) for f in part * k)
            for own in parts
        )
        found.append(bases)
    options = []
    for bases in dict.fromkeys(found):
        tilts = (
            tight.tilts([r.size / b for r, b in zip(group, bases, strict=True)])
            if tight
            else [[ONE] * len(group)]
        )
        for forms in tilts:
            weights = [b if form == ONE else b * form for b, form in zip(bases, forms, strict=True)]
            values = np.array([points.values(w)[0] for w in weights])
            givens.spend(limits.WEIGHTS_COST)
            with np.errstate(all="ignore"):
                slack = sign * (_hoelder(sign, q, sizes, values) - goal)
                if not np.any(slack < -1e-11 * np.abs(goal) - 50 * error) and not np.any(
                    values <= 0
                ):
                    options.append(weights)
    return sorted(options, key=lambda weights: total(weights).size)[: limits.TRIED_WEIGHTS]


def _parts(givens: Givens, radical: Radical) -> list[Factors]:
    """The numerator and denominator of its factor, and those of what is under its roots."""
    under = product((root.args[0], 1 if k > 0 else -1) for root, k in radical.roots)
    factors = [
        [(f, k) for f, k in givens.algebra(t).factors()[1] if f.symbols]
        for t in (radical.factor, under)
    ]
    return [[(f, k) for f, k in own if k * side > 0] for own in factors for side in (1, -1)]


def _hoelder(sign: int, q: int, sizes: Array, weights: Array) -> Array:
    """A bound on the sum of the sizes: a power mean of their ratios to the weights."""
    whole, power = weights.sum(0), -sign * q
    bound: Array = whole * ((weights * (sizes / weights) ** power).sum(0) / whole) ** (1 / power)
    return bound


def _is_curved(ring: Quotient) -> bool:
    moving = [k for k, atom in enumerate(ring.names) if atom.symbols]
    degree = max((sum(monomial[k] for k in moving) for monomial in ring.top.monoms()), default=0)
    return degree > 1 or any(
        ring.bottom.degrees()[k] or roots.exponent(ring.names[k]) for k in moving
    )


def by_planes(givens: Givens, term: Term, strict: bool) -> Proof | None:
    """Terms that lie above their tangent planes, at the point where the goal is tight."""
    parts = [(part, givens.algebra(part)) for part in summands(term)]
    curved = [p for p, ring in parts if _is_curved(ring)]
    if len(curved) < 3 or not (tight := tight_point(givens.points, term)):
        return None
    for guess in (tight.plane, tight.cone):
        planes = {}
        for part in curved:
            with suppress(Stuck):
                if _holds(givens, part - (plane := guess(part))):
                    planes[part] = plane
        rest = total(planes.get(part, part) for part, _ in parts)
        if len(planes) > 1 and _holds(givens, rest):
            with suppress(Stuck):
                gaps = [givens.need(part - planes[part]) for part, _ in parts if part in planes]
                proofs = [givens.need(rest, strict), *gaps]
                hidden = list(map(term_of, proofs))
                proof = follows(
                    term, strict, *proofs, givens.equal(term, total(hidden)), opaque=hidden
                )
                return told("tangents", proof, *proofs)
    return None
