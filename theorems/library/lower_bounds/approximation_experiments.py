"""Labellings that given classes cannot fit, with the exact best risk of each class."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from random import Random

from algorithms.capacity.minimizers import erm_interval, erm_threshold
from algorithms.capacity.shattering import escaping_classifier, intervals, thresholds
from algorithms.risks.bayes import bayes_risk, risk
from algorithms.risks.learners import Predictor
from algorithms.tables import Real
from theorems.library.experiments import Trial

_Law = Mapping[tuple[int, int], Fraction]


def _alternating(start: int, pairs: int, mass: Fraction) -> _Law:
    return {(start + i, (-1) ** i): mass / (2 * pairs) for i in range(2 * pairs)}


def _excess(law: _Law, rule: Predictor) -> Real:
    return risk(law, {x: rule(x) for x, _ in law}) - bayes_risk(law)


def _best_union(law: _Law, pieces: int) -> Predictor:
    return erm_interval(list(law), list(law.values()), pieces=pieces)


def alternating_labels(_: Random) -> Iterator[Trial]:
    for m in range(3, 13):
        law = _alternating(0, m, Fraction(1))
        unions = {k: _excess(law, _best_union(law, k)) for k in (1, 2, 3)}
        holds = all(excess == Fraction(m - k, 2 * m) for k, excess in unions.items())
        threshold = _excess(law, erm_threshold(list(law)))
        yield Trial(holds and threshold >= Fraction(m - 1, 2 * m), {"m": m})


def blocks_of_labels(random: Random) -> Iterator[Trial]:
    """Block j has the mass 4 (a_j - a_(j+1)), and k <= j intervals err on over a quarter of it."""
    while True:
        rates = [
            Fraction(a, 100) for a in sorted(random.sample(range(1, 25), random.randint(1, 4)))
        ]
        rates.reverse()
        law = {(0, -1): 1 - 4 * rates[0]}
        for j, (a, following) in enumerate(pairwise([*rates, Fraction(0)]), start=1):
            law.update(_alternating(len(law), 2 * j + 1, 4 * (a - following)))
        holds = all(_excess(law, _best_union(law, k)) > a for k, a in enumerate(rates, start=1))
        yield Trial(holds, {"a": ", ".join(map(str, rates))})


def diagonal(random: Random) -> Iterator[Trial]:
    """Each new class holds the classifier that escaped the earlier ones."""
    points = range(11)
    while True:
        families = [random.choice((thresholds, intervals))(points)]
        for _ in range(3):
            escaped = escaping_classifier(families)
            holds = all(escaped not in rows for rows in families)
            yield Trial(holds, {"classes": len(families), "classifier": escaped})
            families.append([escaped, *(tuple(random.choices((0, 1), k=11)) for _ in range(5))])
