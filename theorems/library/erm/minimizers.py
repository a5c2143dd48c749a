"""The three minimizers of the empirical risk, each against its rivals."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random

from algorithms import erm, loss_table, zero_one_loss
from algorithms.linear.polynomial_fit import fit_polynomial, polynomial_error
from algorithms.risks.densities import frequencies, sample_likelihood
from theorems.library.experiments import Trial


def fewest_errors(random: Random) -> Iterator[Trial]:
    def stump(cut: int, side: int) -> Callable[[int], int]:
        return lambda x: side if x >= cut else -side

    stumps = [stump(cut, side) for cut in range(5) for side in (-1, 1)]
    while True:
        sample = [(random.randrange(5), random.choice((-1, 1))) for _ in range(7)]
        errors = [sum(g(x) != y for x, y in sample) for g in stumps]
        chosen = erm(loss_table(stumps, sample, zero_one_loss))
        yield Trial(errors[chosen] == min(errors), {"sample": sample, "chosen": chosen})


def least_squares(random: Random) -> Iterator[Trial]:
    while True:
        sample = [(random.randint(-3, 3), random.randint(-5, 5)) for _ in range(6)]
        fit = fit_polynomial(sample, random.randint(0, 3))
        rival = [c + Fraction(random.randint(-2, 2), 1000) for c in fit]
        holds = polynomial_error(fit, sample) <= polynomial_error(rival, sample)
        yield Trial(holds, {"sample": sample, "fit": fit, "rival": rival}, rival != fit)


def greatest_likelihood(random: Random) -> Iterator[Trial]:
    while True:
        sample = random.choices("abc", k=random.randint(1, 8))
        best = frequencies(sample)
        rival = frequencies([*sample * random.randint(1, 5), random.choice("abc")])
        holds = rival == best or sample_likelihood(rival, sample) < sample_likelihood(best, sample)
        yield Trial(holds, {"sample": sample, "rival": rival}, rival != best)
