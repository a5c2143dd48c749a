"""Literals that cannot all hold, with the reason, and the certificate that such reasons make."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly

from theorems.kernel.arithmetic import TRUE, Certificate, Clause, Clauses
from theorems.kernel.problems import Problem
from theorems.prover import limits
from theorems.prover.certificates import simplex


class Product(NamedTuple):
    """The literals' polynomials times a square, which is 1 by default."""

    literals: tuple[int, ...]
    root: fmpq_mpoly | None = None


@dataclass(frozen=True, eq=False)
class Conflict:
    """By a weighted `sum` of products, or else by unit propagation with `uses` and `clauses`."""

    literals: frozenset[int]
    sum: tuple[tuple[fmpq, Product], ...] = ()
    uses: tuple[Conflict, ...] = ()
    clauses: tuple[Clause, ...] = ()

    def reasons(self) -> list[Conflict]:
        """Itself and all that it rests on, each after its own reasons."""
        found: dict[Conflict, None] = {}

        def visit(conflict: Conflict) -> None:
            if conflict not in found:
                for used in conflict.uses:
                    visit(used)
                found[conflict] = None

        visit(self)
        return list(found)


class Unrefuted(Exception):
    """A case has a solution, or no way to refute it is known."""


def resolved(literal: int, holding: Conflict, failing: Callable[[], Conflict]) -> Conflict:
    """From a conflict where `literal` holds, and if that needs it, one where it fails."""
    if literal not in holding.literals:
        return holding
    if -literal not in (other := failing()).literals:
        return other
    literals = (holding.literals - {literal}) | (other.literals - {-literal})
    return Conflict(literals, uses=(holding, other))


class Atoms(Clauses):
    """A problem's clauses, with the atoms that the search for a certificate adds."""

    def __init__(self, problem: Problem, spend: Callable[[float], None]):
        super().__init__(problem)
        self.given, self.spend = self.count, spend
        self._opposites: dict[int, int] = {}
        self._coefficients: dict[Product, dict[simplex.Monomial, fmpq]] = {}

    def positive(self, polynomial: fmpq_mpoly) -> int:
        return -self.atom(-polynomial)

    def like(self, literal: int, polynomial: fmpq_mpoly) -> int:
        """`polynomial` is positive if `literal` is strict, and else nonnegative."""
        return self.positive(polynomial) if literal < 0 else self.atom(polynomial)

    def opposite(self, literal: int) -> int:
        """`-p >= 0` for `p >= 0`. Together they are an equation."""
        if literal not in self._opposites:
            self._opposites[literal] = self.atom(-self.polynomial(literal))
        return self._opposites[literal]

    def equations(self, literals: Sequence[int]) -> list[int]:
        """Both literals of each."""
        return [k for k in literals if k > 0 and self.opposite(k) in literals]

    def multiple(self, equation: int, factor: fmpq_mpoly) -> list[Product]:
        """Products whose sum is `factor` times a polynomial that is 0."""
        shift = fmpq(1, 4)
        return [
            Product((equation,), factor + shift),
            Product((self.opposite(equation),), factor - shift),
        ]

    def value(self, product: Product) -> fmpq_mpoly:
        roots = [] if product.root is None else [product.root] * 2
        return self.product([*roots, *map(self.polynomial, product.literals)])

    def coefficients(self, product: Product) -> dict[simplex.Monomial, fmpq]:
        """From the leading monomial down."""
        if product.root is not None or (found := self._coefficients.get(product)) is None:
            value = self.value(product)
            self.spend(limits.MONOMIAL_COST * (2 + len(value)))
            found = {tuple(map(int, monomial)): c for monomial, c in value.terms()}
            if product.root is None:
                self._coefficients[product] = found
        return found

    def combined(self, products: Iterable[Product]) -> Conflict | None:
        """A conflict that is a weighted sum of some of these products."""
        rows = [Product(()), *products]
        strict = {
            k for k, p in enumerate(rows) if p.root is None and max(p.literals, default=-1) < 0
        }
        found = simplex.weights([*map(self.coefficients, rows)], strict, self.spend)
        if found is None:
            return None
        return self.sum_of([(weight, rows[k]) for k, weight in sorted(found.items()) if k])

    def sum_of(self, terms: Sequence[tuple[fmpq, Product]]) -> Conflict:
        return Conflict(frozenset(k for _, p in terms for k in p.literals), tuple(terms))

    def certificate(self, conflict: Conflict) -> Certificate:
        """With only the atoms that it needs, and without its last lemma, the empty clause."""
        reasons = conflict.reasons()
        added = sorted({abs(k) for c in reasons for k in c.literals if abs(k) > self.given})
        numbers = {s * k: s * n for n, k in enumerate(added, self.given + 1) for s in (1, -1)}

        def renumbered(literals: Iterable[int]) -> tuple[int, ...]:
            return tuple(numbers.get(k, k) for k in literals if k != TRUE)

        sums = (
            tuple(
                (str(weight), "1" if p.root is None else str(p.root), renumbered(p.literals))
                for weight, p in c.sum
            )
            for c in reasons
            if c.sum
        )
        lemmas = (
            renumbered(-k for k in sorted(c.literals)) for c in reasons if c.literals and not c.sum
        )
        return Certificate(tuple(str(self.atoms[k]) for k in added), tuple(sums), tuple(lemmas))
