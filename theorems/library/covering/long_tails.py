"""Pollard's bound is below 1 only once n eps^2 > 266, too long a sample for the evaluator."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb
from random import Random

from algorithms.capacity.covers import covering_number
from theorems import library
from theorems.evaluation.judgement import Status, judge
from theorems.library.experiments import Trial
from theorems.library.worlds import world
from theorems.terms.binding import transform
from theorems.terms.statement import Statement
from theorems.terms.term import Symbol, make


def trials(random: Random, id: str) -> Iterator[Trial]:
    """The class {z, 1 - z} for a coin z. Its two vectors are at distance 1 on every sample."""
    bound = library.get(id).main.statement.conclusions[0].args[1]
    bound = transform(bound, lambda part, _: Symbol("N")() if part.op == "E" else None)
    for _ in range(40):
        n, k = random.randint(400, 900), random.choice((10, 20, 100))
        eps = Fraction(random.randint(80, 89), 100)
        far = (j for j in range(n + 1) if abs(Fraction(j, n) - Fraction(1, k)) > eps)
        tail = Fraction(sum(comb(n, j) * (k - 1) ** (n - j) for j in far), k**n)
        case = world(n=n, eps=eps, B=1, N=covering_number([(0, 1), (1, 0)], eps / 8))
        holds, is_below_one = (
            judge(Statement((), (), (claim,)), case).status == Status.HOLDS
            for claim in (make("le", tail, bound), make("lt", bound, 1))
        )
        yield Trial(holds, {"n": n, "p": Fraction(1, k), "eps": eps}, is_below_one and tail > 0)
