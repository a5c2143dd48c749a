"""The ERM bound says something only after some 800 examples, too many for the evaluator."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb
from random import Random

import algorithms
from theorems.evaluation.judgement import Status, judge
from theorems.library.catalog import BUILT_IN
from theorems.library.experiments import Trial
from theorems.library.worlds import world
from theorems.terms.statement import Statement
from theorems.terms.term import Symbol, make


def trials(random: Random) -> Iterator[Trial]:
    """One classifier errs with probability 1/k, and the other errs where it does not."""
    radius = BUILT_IN.get("vc-erm-bound").main.statement.definitions[Symbol("r")]
    for n in range(800, 1200, 10):
        k, delta = random.choice((20, 50, 100)), Fraction(random.randint(1, 9), 10)
        too_far = Statement((), (), (make("gt", 1 - Fraction(2, k), 2 * radius),))
        counts = judge(too_far, world(n=n, d=3, delta=delta)).status == Status.HOLDS
        misleading = (j for j in range(n + 1) if counts and algorithms.erm([[j], [n - j]]) == 1)
        probability = Fraction(sum(comb(n, j) * (k - 1) ** (n - j) for j in misleading), k**n)
        case = {"n": n, "risk of the better": Fraction(1, k), "delta": delta}
        yield Trial(probability <= delta, case, informative=probability > 0)
