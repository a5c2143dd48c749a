"""The ratio of variances along the direction that the estimator returns, computed exactly."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random
from statistics import pvariance

from algorithms.linear.fisher import FisherDiscriminant
from theorems.library.experiments import Trial

_ROUNDING = Fraction(1, 10**9)


def _ratio(w: Sequence[Fraction], classes: Sequence[Sequence[Sequence[int]]]) -> Fraction:
    """The variance between classes is the whole variance less that within them."""
    groups = [
        [sum((a * b for a, b in zip(w, x, strict=True)), Fraction(0)) for x in rows]
        for rows in classes
    ]
    scores = [score for group in groups for score in group]
    within = sum(len(group) * pvariance(group) for group in groups) / len(scores)
    return pvariance(scores) / Fraction(within) - 1


def greatest_ratio(random: Random) -> Iterator[Trial]:
    while True:
        d = random.randint(2, 3)
        sizes = [random.randint(2, 5) for _ in range(random.randint(1, 3))]
        # The corners of a simplex are one class, so that S_W is positive definite.
        classes = [[[3 * (i == j) for j in range(d)] for i in range(d + 1)]]
        classes += [[random.choices(range(-4, 9), k=d) for _ in range(size)] for size in sizes]
        labels = [k for k, rows in enumerate(classes) for _ in rows]
        model = FisherDiscriminant().fit([x for rows in classes for x in rows], labels)
        w = list(map(Fraction, model.directions_[0]))
        reach = Fraction(random.choice((1, 100, 10_000)), 1000)
        rival = [value + reach * Fraction(random.uniform(-1, 1)) for value in w]
        best, other = _ratio(w, classes), _ratio(rival, classes)
        case = {"classes": classes, "ratio": float(best), "rival": list(map(float, rival))}
        yield Trial(other <= best * (1 + _ROUNDING), case, other > 0)
