"""Checking a certificate that a problem has no solution, in exact arithmetic.

The problem becomes clauses. A literal is a nonzero integer, and -k denies k. Some literals are
atoms, which say `p >= 0` of a polynomial p, so that their denials say `-p > 0`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from theorems.kernel.problems import Problem
from theorems.terms.formulas import require

Clause = tuple[int, ...]
# (w, s, literals) is w*s^2 times the literals' polynomials. w is a positive number.
Product = tuple[str, str, tuple[int, ...]]

TRUE = 1
_MOST_MONOMIALS = 1_000_000
_FACTOR = r"(?:\d++(?:/[1-9]\d*+)?|x\d++(?:\^\d{1,3})?)"
# No brackets, so that a short text is a small polynomial.
_POLYNOMIAL = re.compile(rf"-?{_FACTOR}(?:(?:\*| [-+] ){_FACTOR})*+", re.ASCII)


class Certificate(NamedTuple):
    """`atoms` are further polynomials, to split cases on.

    Each of the `sums` shows that its literals cannot all hold. Then each of the `lemmas`, and last
    the empty clause, follows by unit propagation.
    """

    atoms: tuple[str, ...] = ()
    sums: tuple[tuple[Product, ...], ...] = ()
    lemmas: tuple[Clause, ...] = ()


@lru_cache(maxsize=1_024)
def check(problem: Problem, certificate: Certificate) -> None:
    """Raises Refused unless the problem has no solution. Variables are numbered, so most recur."""
    clauses = Clauses(problem)
    for text in certificate.atoms:
        clauses.new_atom(clauses.read(text))
    for products in certificate.sums:
        clauses.add(*_denied(clauses, products))
    for lemma in (*certificate.lemmas, ()):
        require(all(type(k) is int and k != 0 for k in lemma), "a literal is a nonzero integer")
        require(0 in clauses.propagate(-k for k in lemma), "a case is left open")
        clauses.add(*lemma)


def _denied(clauses: "Clauses", products: Sequence[Product]) -> set[int]:
    """Nonnegative products cannot add up to a negative number, nor to 0 if one is positive."""
    total, is_positive = clauses.ring.constant(0), False
    for weight_text, root_text, literals in products:
        weight, root = clauses.read(weight_text), clauses.read(root_text)
        require(_is_positive(weight), "a weight is a positive number")
        total += clauses.product([weight, root, root, *map(clauses.polynomial, literals)])
        is_positive |= _is_positive(root) and all(k < 0 for k in literals)
    require(_is_positive(-total) or (total.is_zero() and is_positive), "a sum is no contradiction")
    return {-k for _, _, literals in products for k in literals}


def _is_positive(polynomial: fmpq_mpoly) -> bool:
    is_number = polynomial.is_constant() and not polynomial.is_zero()
    return bool(is_number and polynomial.leading_coefficient() > 0)


class Clauses:
    """Clauses that some truth values and reals satisfy if the problem has a solution."""

    def __init__(self, problem: Problem):
        unknowns = sum(op in ("variable", "if") for op, _ in problem.rows)
        self.ring = fmpq_mpoly_ctx.get(("x", max(1, unknowns)), "deglex")
        self.count = TRUE
        self.atoms: dict[int, fmpq_mpoly] = {}
        self.clauses: list[Clause] = []
        self._by_text: dict[str, int] = {}
        self._having: dict[int, list[Clause]] = defaultdict(list)
        self.facts = self._translate(problem)
        for fact in self.facts:
            self.add(-TRUE, fact)

    def _translate(self, problem: Problem) -> list[int]:
        reals: dict[int, fmpq_mpoly] = {}
        truths: dict[int, int] = {}
        unknowns = iter(self.ring.gens())
        for place, (op, args) in enumerate(problem.rows):
            match op:
                case "number":
                    reals[place] = self.ring.constant(fmpq(*args))
                case "variable":
                    reals[place] = next(unknowns)
                case "add":
                    reals[place] = sum((reals[k] for k in args), self.ring.constant(0))
                case "mul":
                    reals[place] = self.product([reals[k] for k in args])
                case "neg":
                    reals[place] = -reals[args[0]]
                case "if":
                    value = reals[place] = next(unknowns)
                    self.add(-TRUE, -truths[args[0]], self.zero(value - reals[args[1]]))
                    self.add(-TRUE, truths[args[0]], self.zero(value - reals[args[2]]))
                case "le":
                    truths[place] = self.atom(reals[args[1]] - reals[args[0]])
                case "lt":
                    truths[place] = -self.atom(reals[args[0]] - reals[args[1]])
                case "eq":
                    truths[place] = self.zero(reals[args[0]] - reals[args[1]])
                case "flag":
                    truths[place] = self.new_literal()
                case "not":
                    truths[place] = -truths[args[0]]
                case "and":
                    truths[place] = self.all_of([truths[k] for k in args])
                case "or":
                    truths[place] = -self.all_of([-truths[k] for k in args])
        return [truths[k] for k in problem.facts]

    def new_literal(self) -> int:
        self.count += 1
        return self.count

    def new_atom(self, polynomial: fmpq_mpoly) -> int:
        self.atoms[self.new_literal()] = polynomial
        return self.count

    def atom(self, polynomial: fmpq_mpoly) -> int:
        """The literal `polynomial >= 0`."""
        if polynomial.is_constant():
            return -TRUE if _is_positive(-polynomial) else TRUE
        polynomial = polynomial / abs(polynomial.leading_coefficient())
        if (text := str(polynomial)) not in self._by_text:
            self._by_text[text] = self.new_atom(polynomial)
        return self._by_text[text]

    def zero(self, polynomial: fmpq_mpoly) -> int:
        return self.all_of([self.atom(polynomial), self.atom(-polynomial)])

    def all_of(self, literals: Sequence[int]) -> int:
        conjunction = self.new_literal()
        self.add(conjunction, *(-k for k in literals))
        for literal in literals:
            self.add(-conjunction, literal)
        return conjunction

    def polynomial(self, literal: int) -> fmpq_mpoly:
        """It is nonnegative if the literal holds, and positive if that is a denial."""
        return self.atoms[literal] if literal > 0 else -self.atoms[-literal]

    def product(self, factors: Sequence[fmpq_mpoly]) -> fmpq_mpoly:
        result = self.ring.constant(1)
        for factor in factors:
            require(len(result) * len(factor) <= _MOST_MONOMIALS, "too large")
            result = result * factor
        return result

    def read(self, text: str) -> fmpq_mpoly:
        require(_POLYNOMIAL.fullmatch(text) is not None, "expected a polynomial")
        return fmpq_mpoly(text, self.ring)

    def add(self, *literals: int) -> Clause:
        clause = tuple(dict.fromkeys((*literals, -TRUE)))
        self.clauses.append(clause)
        for literal in clause:
            self._having[literal].append(clause)
        return clause

    def propagate(self, assumed: Iterable[int]) -> dict[int, Clause]:
        """The literals that must hold, each with the clause that forces it.

        If they contradict each other, 0 is among them, with a clause whose literals all fail.
        """
        held: dict[int, Clause] = dict.fromkeys((TRUE, *assumed), ())
        pending = list(held)
        for literal in pending:
            if -literal in held:
                return held | {0: (literal, -literal)}
            for clause in self._having[-literal]:
                left = [k for k in clause if -k not in held]
                if not left:
                    return held | {0: clause}
                if len(left) == 1 and left[0] not in held:
                    held[left[0]] = clause
                    pending.append(left[0])
        return held
