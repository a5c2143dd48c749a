"""Remainders on division by the polynomials that are known to be zero."""

from collections.abc import Callable, Sequence
from itertools import compress

from flint import fmpq, fmpq_mpoly

from theorems.prover import limits


class Ideal:
    """The start of a Groebner basis, each member with its multipliers of the `generators`."""

    def __init__(
        self, generators: Sequence[fmpq_mpoly], width: int, spend: Callable[[float], None]
    ):
        self.generators = generators
        # The degree of each variable that an equation of its own makes an algebraic number, or 0.
        self.numbers = [0] * width
        for degrees in (z.degrees() for z in generators):
            if len(used := [k for k in range(width) if degrees[k] > 0]) == 1:
                self.numbers[used[0]] = int(degrees[used[0]])
        self.basis: list[tuple[fmpq_mpoly, list[fmpq_mpoly]]] = []
        pending = [
            (z, [z.context().constant(int(j == k)) for j in range(len(generators))])
            for k, z in sorted(enumerate(generators), key=lambda pair: pair[1].total_degree())
        ]
        while pending and len(self.basis) < len(generators) + limits.GROEBNER_MEMBERS:
            member, multipliers = pending.pop(0)
            spend(limits.TERM_COST * len(member) * (1 + len(self.basis)))
            parts = zip(multipliers, self.multipliers(member), strict=True)
            new, own = self.remainder(member), [a - b for a, b in parts]
            if new.is_zero():
                continue
            for old, others in self.basis:
                common = _leading(new).gcd(_leading(old))
                if not common.is_constant():
                    a, b = _leading(old) / common, _leading(new) / common
                    mixed = [a * p - b * q for p, q in zip(own, others, strict=True)]
                    pending.append((a * new - b * old, mixed))
            self.basis.append((new, own))

    def remainder(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        """It is linear in the polynomial, even where the basis is incomplete."""
        before = None
        while self.basis and polynomial != before:
            before = polynomial
            for member, _ in self.basis:
                polynomial = polynomial % member
        return polynomial

    def multipliers(self, polynomial: fmpq_mpoly) -> list[fmpq_mpoly]:
        """Of the generators, in the polynomial less its remainder."""
        found, before = [polynomial * 0] * len(self.generators), None
        while polynomial != before:
            before = polynomial
            for member, own in self.basis:
                quotient, polynomial = divmod(polynomial, member)
                found = [a + quotient * b for a, b in zip(found, own, strict=True)]
        return found

    def degrees(self, polynomial: fmpq_mpoly) -> set[int]:
        """Those of its terms, in which algebraic numbers count as coefficients."""
        is_variable = [not degree for degree in self.numbers]
        return {int(sum(compress(monomial, is_variable))) for monomial in polynomial.monoms()}

    def degree(self, polynomial: fmpq_mpoly) -> int:
        return max(self.degrees(polynomial), default=0)

    def is_standard(self, monomial: tuple[int, ...]) -> bool:
        """Whether it is its own remainder."""
        return all(
            any(a < b for a, b in zip(monomial, member.monomial(0), strict=True))
            for member, _ in self.basis
        )


def _leading(polynomial: fmpq_mpoly) -> fmpq_mpoly:
    return polynomial.context().term(fmpq(polynomial.leading_coefficient()), polynomial.monomial(0))
