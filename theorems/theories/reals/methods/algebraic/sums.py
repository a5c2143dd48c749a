"""Sums that are plainly nonnegative: weights times squares times what is known to be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from flint import fmpq_mpoly

from theorems.kernel import Proof
from theorems.kernel.arithmetic import Certificate, Clauses
from theorems.kernel.problems import HIGHEST_POWER
from theorems.prover import limits
from theorems.prover.algebra import Factors, Quotient, total
from theorems.prover.proofs import Stuck, goal_of
from theorems.terms.term import ONE, Term, make, number
from theorems.theories.reals.methods.algebraic.givens import Givens, is_strict, term_of


class Summand(NamedTuple):
    """A positive weight times powers of the `facts`' terms, and even powers of any terms."""

    weight: Fraction
    facts: Sequence[tuple[Proof, int]] = ()
    squares: Factors = []  # noqa: RUF012

    @property
    def is_positive(self) -> bool:
        return not self.squares and all(is_strict(fact) for fact, _ in self.facts)

    @property
    def term(self) -> Term:
        factors = [*self.squares, *((term_of(fact), k) for fact, k in self.facts)]
        powers = (power for base, k in factors if base != ONE for power in _powers(base, k))
        # With its weight always written, it is never one of the terms that are kept opaque.
        return make("mul", number(self.weight), *powers)


def _powers(base: Term, exponent: int) -> Iterator[Term]:
    for rest in range(exponent, 0, -HIGHEST_POWER):
        yield base ** min(rest, HIGHEST_POWER) if rest > 1 else base


def of_monomial(givens: Givens, weight: Fraction, factors: Factors) -> Summand | None:
    """If its factors are known to be nonnegative, or are squares."""
    facts = [(givens.signs[base], k) for base, k in factors if base in givens.signs]
    squares = [(base, k) for base, k in factors if base not in givens.signs]
    is_plain = weight > 0 and not any(k % 2 for _, k in squares)
    return Summand(weight, facts, squares) if is_plain else None


def of_square(
    givens: Givens, ring: Quotient, weight: Fraction, root: fmpq_mpoly, facts: Sequence[Proof]
) -> Summand:
    constant, factors = ring.factors_of(root)
    square = of_monomial(givens, weight * constant**2, [(base, 2 * k) for base, k in factors])
    assert square is not None
    return square._replace(facts=[*square.facts, *((fact, 1) for fact in facts)])


def nonnegative(givens: Givens, summands: Sequence[Summand], strict: bool) -> Proof:
    """0 <= the sum, or 0 < the sum, in one step that has its certificate. Raises Stuck."""
    if strict and not any(summand.is_positive for summand in summands):
        raise Stuck
    givens.spend(limits.SUMMAND_COST * (2 + len(summands)))
    facts = {fact.conclusion: fact for summand in summands for fact, _ in summand.facts}
    bases = [*map(term_of, facts.values()), *(b for s in summands for b, _ in s.squares)]
    opaque = tuple(base for base in dict.fromkeys(bases) if base.args)
    goal = goal_of(total(summand.term for summand in summands), strict)
    step = Proof("arithmetic", goal, tuple(facts.values()), opaque)
    return replace(step, certificate=_certificate(step))


def _certificate(step: Proof) -> Certificate | None:
    """To the kernel, each fact says that one variable is nonnegative."""
    clauses = Clauses(step.problem)
    *facts, denied = clauses.facts[-1 - len(step.premises) :]
    if abs(denied) not in clauses.atoms:
        return Certificate()
    # The strict fact comes last, where a variable has two.
    ordered = sorted((k for k in facts if abs(k) in clauses.atoms), reverse=True)
    literals = {clauses.polynomial(k).monomial(0).index(1): k for k in ordered}
    products: list[tuple[str, str, tuple[int, ...]]] = [("1", "1", (denied,))]
    for exponents, weight in (-clauses.polynomial(denied)).terms():
        powers = [(x, int(k)) for x, k in enumerate(exponents) if k]
        root = "*".join(f"x{x}^{k // 2}" for x, k in powers if x not in literals)
        factors = tuple(literals[x] for x, k in powers if x in literals for _ in range(k))
        products.append((str(weight), root or "1", factors))
    return Certificate(sums=(tuple(products),))
