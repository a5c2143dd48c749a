"""The exact risk of the histogram rule on finite laws, as the sample grows."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import count, product
from random import Random

from algorithms import bayes_risk
from algorithms.risks.densities import frequencies
from algorithms.risks.joint_laws import input_law
from algorithms.risks.learners import (
    Learner,
    expected_risk,
    learner_risk_law,
    memorize,
)
from algorithms.tables import Real
from theorems.library.contract import Check
from theorems.library.experiments import Trial

_Law = Mapping[tuple[int, int], Real]
# Pairs (x, y) that a law may charge, and the longest sample that is still quick to enumerate.
_SUPPORTS = (
    ([(0, -1), (0, 1)], 30),
    ([(0, -1), (1, -1), (1, 1)], 10),
    ([(0, -1), (0, 1), (1, -1), (1, 1)], 6),
)


def _law_on(support: list[tuple[int, int]], random: Random) -> _Law:
    return frequencies(z for z in support for _ in range(random.choice([1, 1, 2, 5, 9])))


def _excess_bound(law: _Law, n: int) -> Real:
    """The vote at x is wrong with probability at most (1 - (sqrt P(x, 1) - sqrt P(x, -1))^2)^n."""
    inputs = input_law(law)
    gaps = {x: abs(Fraction(law.get((x, 1), 0) - law.get((x, -1), 0))) for x in inputs}
    return sum(d * (1 - d * d / (2 * inputs[x])) ** n for x, d in gaps.items())


def _enough(law: _Law, eps: Fraction, delta: Fraction) -> int:
    """By Markov's inequality, and since the bound falls with n."""
    return next(n for n in count(1) if _excess_bound(law, n) < eps * delta)


def _tail(learner: Learner, law: _Law, n: int, eps: Fraction) -> Real:
    risks, least = learner_risk_law(learner, law, n, ordered=False), bayes_risk(law)
    return sum(probability for risk, probability in risks.items() if risk > least + eps)


def excess_decays(random: Random, check: Check) -> Iterator[Trial]:
    nearest = check.role.name == "one_nearest_neighbor"
    while True:
        support, longest = random.choice(_SUPPORTS)
        law, n = _law_on(support, random), random.randint(1, 6 if nearest else longest)
        excess = expected_risk(check.implementation, law, n, ordered=nearest) - bayes_risk(law)
        bound = _excess_bound(law, n)
        case = {"law": _shown(law), "n": n, "excess": excess, "bound": bound}
        yield Trial(0 <= excess <= bound, case, excess > 0)


def tail_is_small(random: Random, check: Check) -> Iterator[Trial]:
    for _ in range(60):
        support, longest = random.choice(_SUPPORTS)
        law = _law_on(support, random)
        eps, delta = (Fraction(1, random.choice([2, 3, 4, 6])) for _ in range(2))
        if _excess_bound(law, longest) < eps * delta:
            first = _enough(law, eps, delta)
            for n in (first, first + 1):
                tail = _tail(check.implementation, law, n, eps)
                case = {"law": _shown(law), "eps": eps, "delta": delta, "n": n, "tail": tail}
                yield Trial(tail < delta, case, tail > 0)


def one_size_fits_all(random: Random) -> Iterator[Trial]:
    eps = delta = Fraction(1, 2)
    n = _enough({(0, -1): 1}, eps, delta)
    for k in range(1, 3 * n):
        tail = _tail(memorize, frequencies(product(range(k), [-1])), n, eps)
        yield Trial(tail < delta, {"inputs": k, "eps": eps, "delta": delta, "n": n, "tail": tail})


def _shown(law: _Law) -> str:
    return ", ".join(f"{pair}: {probability}" for pair, probability in law.items())
