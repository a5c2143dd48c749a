"""The nearest neighbors on a sample in two orders, and their exact risk as k grows."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, product
from random import Random

from algorithms.neighbors import KNeighborsClassifier, KNeighborsRegressor
from theorems.library.experiments import Trial


def _drawn(random: Random) -> tuple[list[list[int]], list[int], int, list[int]]:
    """Inputs, their labels, k and a new input."""
    n = random.randint(2, 9)
    x, *inputs = (random.choices(range(4), k=2) for _ in range(n + 1))
    labels = random.sample([0, 1, *random.choices(range(3), k=n - 2)], n)
    return inputs, labels, random.randint(1, n), x


def ignores_order(random: Random) -> Iterator[Trial]:
    while True:
        inputs, labels, k, x = _drawn(random)
        forward, backward = (
            KNeighborsClassifier(k).fit(inputs[::way], labels[::way]).predict([x])[0]
            for way in (1, -1)
        )
        yield Trial(bool(forward == backward), {"inputs": inputs, "labels": labels, "k": k, "x": x})


def _majority(chances: Sequence[Fraction]) -> Fraction:
    """The probability that most of these independent labels are 1."""
    counts, none = [Fraction(1)], Fraction(0)
    for p in chances:
        counts = [same * (1 - p) + fewer * p for fewer, same in pairwise([none, *counts, none])]
    return sum(counts[len(chances) // 2 + 1 :], none)


def _mean_risk(eta: Sequence[Fraction], k: int) -> Fraction:
    """Input i is 1 with probability eta[i]. The sample has each input once, and a new one is any.

    Neighbors do not depend on the labels, so no draw is needed.
    """
    inputs = [[i] for i in range(len(eta))]
    neighbors = KNeighborsRegressor(k).fit(inputs, [0] * len(eta)).neighbors(inputs)
    says_one = [_majority([eta[j] for j in row]) for row in neighbors]
    errors = [p * (1 - q) + (1 - p) * q for p, q in zip(eta, says_one, strict=True)]
    return sum(errors, Fraction(0)) / len(eta)


def effect_of_k(_: Random, falling: bool = False) -> Iterator[Trial]:
    for n, noise in product((15, 21), (Fraction(1, 10), Fraction(1, 5), Fraction(3, 10))):
        eta = [noise if 2 * i < n else 1 - noise for i in range(n)]
        one, five, every = (_mean_risk(eta, k) for k in (1, 5, n))
        holds = one >= five >= every if falling else five < min(one, every)
        risks = {"k = 1": float(one), "k = 5": float(five), "k = n": float(every)}
        yield Trial(holds, {"n": n, "noise": noise, **risks})
