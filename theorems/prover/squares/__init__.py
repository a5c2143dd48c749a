"""A polynomial as a sum of squares, with multiples of others that are nonnegative or zero.

Floats only guide the search: what it returns is an exact identity.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import prod

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from theorems.prover import limits
from theorems.prover.squares.gram import Block, Gram, Spend, Square
from theorems.prover.squares.ideal import Ideal

__all__ = ["Square", "decomposition"]

Exponents = tuple[int, ...]


def decomposition(
    target: fmpq_mpoly,
    nonnegative: Sequence[fmpq_mpoly],
    zero: Sequence[fmpq_mpoly],
    spend: Spend,
) -> tuple[list[Square], list[fmpq_mpoly]] | None:
    """Squares (weight, root, indices) with positive weights, and a multiplier for each of `zero`:

    target == sum(weight * root^2 * prod(nonnegative[i] for i in indices)) + sum(multiplier * z)

    A target of -1 refutes the hypotheses. `spend` is told of work before it is done, and may raise.
    """
    own = target.context()
    graded = fmpq_mpoly_ctx.get(own.names(), "degrevlex")
    goal, *given = (graded.from_dict(p.to_dict()) for p in (target, *nonnegative, *zero))
    signs = given[: len(nonnegative)]
    ideal = Ideal(given[len(nonnegative) :], graded.nvars(), spend)
    squares = _squares(goal, signs, ideal, spend)
    if squares is None:
        return None
    rest = goal - sum(w * root**2 * prod(signs[i] for i in at) for w, root, at in squares)
    return (
        [(w, own.from_dict(root.to_dict()), at) for w, root, at in squares],
        [own.from_dict(multiplier.to_dict()) for multiplier in ideal.multipliers(rest)],
    )


def _squares(
    target: fmpq_mpoly, signs: Sequence[fmpq_mpoly], ideal: Ideal, spend: Spend
) -> list[Square] | None:
    spend(limits.TERM_COST * (len(target) + sum(map(len, signs))))
    reduced = ideal.remainder(target)
    for form in (target, reduced):
        if (squares := _term_by_term(form, signs)) is not None:
            return squares
    signs = [ideal.remainder(sign) for sign in signs]
    tried: list[list[Block]] = []
    for blocks in _relaxations(reduced, signs, ideal, spend):
        gram = Gram(reduced, blocks, ideal, spend).pruned()
        if gram and gram.blocks not in tried:
            tried.append(gram.blocks)
            if squares := gram.squares():
                return squares
    return None


def _term_by_term(target: fmpq_mpoly, signs: Sequence[fmpq_mpoly]) -> list[Square] | None:
    """Where each term is an even monomial times variables that are among the `signs`."""
    ring = target.context()
    places = {k: signs.index(x) for k, x in enumerate(ring.gens()) if x in signs}
    squares = []
    for exponents, weight in target.terms():
        odd = [k for k, power in enumerate(exponents) if power % 2]
        if weight < 0 or not places.keys() >= set(odd):
            return None
        root = ring.term(fmpq(1), tuple(power // 2 for power in exponents))
        squares.append((weight, root, tuple(places[k] for k in odd)))
    return squares


def _relaxations(
    target: fmpq_mpoly, signs: Sequence[fmpq_mpoly], ideal: Ideal, spend: Spend
) -> Iterator[list[Block]]:
    """Ever larger sets of candidate squares: first with no hypothesis, then of growing degree."""
    origin = [0] * target.context().nvars()
    useful = {k: g for k, g in enumerate(signs) if signs.index(g) == k}
    useful = {k: g for k, g in useful.items() if not g.is_constant() or g(*origin) < 0}
    least = ideal.degree(target)
    levels: list[tuple[dict[int, fmpq_mpoly], int, int]] = [({}, least, 0)]
    if useful or ideal.generators:
        highest = max(map(ideal.degree, (target, *signs, *ideal.generators)))
        degrees = range(max(least, 1), highest + limits.SQUARES_EXTRA_DEGREE + 1)
        levels += [(useful, degree, max(degree - highest, 0) + 1) for degree in degrees]
    for factors, degree, slack in levels:
        for most in range(limits.SQUARES_FACTORS if factors else 0, -1, -1):
            blocks = _blocks(target, factors, most, degree, slack, ideal, spend)
            if blocks is not None:
                yield blocks
                break


def _blocks(
    target: fmpq_mpoly,
    factors: dict[int, fmpq_mpoly],
    most: int,
    degree: int,
    slack: int,
    ideal: Ideal,
    spend: Spend,
) -> list[Block] | None:
    """For each product of up to `most` factors, the monomials that its squares may have.

    No variable gets a power more than `slack` above those that it has. None if they are too many.
    """
    ring, given = target.context(), [target, *factors.values(), *ideal.generators]
    powers = zip(*(p.degrees() for p in given), strict=True)
    caps = [int(max(column)) + slack if max(column) > 0 else 0 for column in powers]
    is_homogeneous = ideal.degree(target) > 0 and all(len(ideal.degrees(p)) == 1 for p in given)
    if is_homogeneous:
        degree = ideal.degree(target)
    parities = _Parities([monomial for p in given for monomial in p.monoms()])
    blocks, entries = [], 0
    for indices in (at for count in range(most + 1) for at in combinations(factors, count)):
        spend(limits.TERM_COST)
        room = degree - sum(ideal.degree(factors[k]) for k in indices)
        if room < 0 or (is_homogeneous and room % 2):
            continue
        factor = prod((factors[k] for k in indices), start=ring.constant(1))
        halves = [
            max(cap - int(own), 0) // 2 for cap, own in zip(caps, factor.degrees(), strict=True)
        ]
        classes: dict[int, list[fmpq_mpoly]] = {}
        for total in reversed(range(room // 2 * is_homogeneous, room // 2 + 1)):
            for exponents in _monomials(halves, ideal.numbers, total):
                spend(limits.TERM_COST)
                if ideal.is_standard(exponents):
                    basis = classes.setdefault(parities.class_of(exponents), [])
                    basis.append(ring.term(fmpq(1), exponents))
                    entries += len(basis)
                    if entries > limits.GRAM_CANDIDATES:
                        return None
        blocks += [Block(indices, factor, basis) for basis in classes.values()]
    return blocks


def _monomials(caps: Sequence[int], numbers: Sequence[int], degree: int) -> Iterator[Exponents]:
    """An algebraic number has any power below its own degree, which adds nothing to `degree`."""
    if not degree and not any(numbers):
        yield (0,) * len(caps)
    elif degree <= sum(caps):
        for first in range(numbers[0] - 1 if numbers[0] else min(caps[0], degree), -1, -1):
            rests = _monomials(caps[1:], numbers[1:], degree - (0 if numbers[0] else first))
            yield from ((first, *rest) for rest in rests)


class _Parities:
    """Monomials that a change of signs tells apart, where it fixes the problem, share no square."""

    def __init__(self, monomials: Sequence[Exponents]):
        self.span: list[int] = []
        for monomial in monomials:
            if new := self.class_of(monomial):
                self.span.append(new)

    def class_of(self, monomial: Exponents) -> int:
        bits = sum(1 << k for k, power in enumerate(monomial) if power % 2)
        for vector in self.span:
            bits = min(bits, bits ^ vector)
        return bits
