"""Exact tails and exact mean excess risks, on samples too long for the evaluator."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, pairwise
from math import factorial, isqrt, prod
from random import Random

from algorithms.capacity.minimizers import ThresholdRule, erm_threshold
from theorems import numbers
from theorems.library.bounds import chance, is_true, radius_of
from theorems.library.contract import Check
from theorems.library.experiments import Trial
from theorems.terms.term import make

_Law = dict[tuple[int, int], Fraction]


def _weights(random: Random) -> list[Fraction]:
    shares = random.choices(range(1, 5), k=random.randint(2, 6))
    return [Fraction(share, sum(shares)) for share in shares]


def threshold_tails(random: Random, check: Check, exponent: int = 2) -> Iterator[Trial]:
    while True:
        weights, n = _weights(random), random.randint(4, 60)
        eps = Fraction(random.randint(6, 18), 10 * isqrt(n))
        tail = Fraction(check.call(weights, n, eps))
        bound = 2 * numbers.exp(numbers.rational(-exponent * n * eps**2))
        holds = numbers.compare(numbers.rational(tail), bound) <= 0
        case = {"weights": ", ".join(map(str, weights)), "n": n, "eps": eps}
        yield Trial(holds, case, tail > 0 and bound < 1)


def summed_tails(random: Random, check: Check) -> Iterator[Trial]:
    """1/eps^2 bounds the sum of 2 exp(-2 n eps^2) over all n."""
    while True:
        weights, eps = _weights(random), Fraction(random.randint(6, 14), 20)
        total = sum(check.call(weights, n, eps) for n in range(1, 13))
        case = {"weights": ", ".join(map(str, weights)), "eps": eps, "sum": total}
        yield Trial(total <= 1 / eps**2, case, total > 0)


def threshold_excess(_: Random, check: Check, fast: bool = False) -> Iterator[Trial]:
    """On k points, the labels lean to a threshold's by 1/sqrt(n), which n draws barely detect."""
    for k, root in [(1, 2), (1, 4), (1, 8), (1, 16), (2, 2), (2, 3), (3, 2)]:
        for leanings in combinations_with_replacement((-1, 1), k):
            law = {
                (x, y): Fraction(root + y * leaning, 2 * k * root)
                for x, leaning in enumerate(leanings)
                for y in (-1, 1)
            }
            excess = _mean_excess(check.implementation, law, root**2)
            holds = excess * root**2 <= 1 if fast else Fraction(1, 20) <= excess * root <= 1
            yield Trial(holds, {"leanings": leanings, "n": root**2, "excess": float(excess)})


def _mean_excess(learner: Callable[..., ThresholdRule], law: _Law, n: int) -> Fraction:
    """ERM sees a sample only through the count of each atom."""
    atoms = list(law)

    def risk(rule: ThresholdRule) -> Fraction:
        return sum((p for (x, y), p in law.items() if rule(x) != y), Fraction(0))

    mean = Fraction(0)
    for bars in combinations(range(n + len(atoms) - 1), len(atoms) - 1):
        counts = [b - a - 1 for a, b in pairwise((-1, *bars, n + len(atoms) - 1))]
        share = prod(
            p**count / factorial(count) for p, count in zip(law.values(), counts, strict=True)
        )
        mean += factorial(n) * share * risk(learner(atoms, counts))
    return mean - risk(erm_threshold(atoms, list(law.values())))


def long_rivalries(random: Random, check: Check) -> Iterator[Trial]:
    """One classifier errs with probability p, and the other errs where it does not."""
    erm = check.implementation
    for n in range(800, 1200, 10):
        p, delta = Fraction(1, random.choice((20, 50, 100))), Fraction(random.randint(1, 9), 10)
        too_far = make("gt", 1 - 2 * p, 2 * radius_of("vc-erm-bound"))
        counts = range(n + 1) if is_true(too_far, n=n, d=3, delta=delta) else ()
        probability = chance((j for j in counts if erm([[float(j)], [float(n - j)]]) == 1), n, p)
        case = {"n": n, "risk of the better": p, "delta": delta}
        yield Trial(probability <= delta, case, informative=probability > 0)
