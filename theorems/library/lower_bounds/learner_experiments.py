"""Noiseless laws on points that the sines shatter, against several learners."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from random import Random

from algorithms.capacity.minimizers import erm_interval, erm_threshold
from algorithms.capacity.sine_class import sine_frequency, sine_label, sine_points
from algorithms.risks.bayes import risk
from algorithms.risks.learners import Learner, Predictor, expected_risk, memorize
from algorithms.risks.no_free_lunch import no_free_lunch_law
from theorems.library.experiments import Trial


def _sine(labels: Sequence[int]) -> Predictor:
    """The member of the class that gives the points 2^-i these labels in {-1, 1}."""
    r = sine_frequency([int(y == 1) for y in labels])
    return lambda z: 2 * sine_label(r, z) - 1


def _learners(points: Sequence[Fraction]) -> dict[str, Learner]:
    def sine_erm(sample: Sequence[tuple[Fraction, int]], default: int) -> Predictor:
        return _sine(list(map(memorize(sample, default), points)))

    return {
        "ERM over sines, -1 where unseen": partial(sine_erm, default=-1),
        "ERM over sines, the first label where unseen": lambda s: sine_erm(s, s[0][1]),
        "ERM over thresholds": erm_threshold,
        "ERM over intervals": erm_interval,
    }


def bad_laws(_: Random) -> Iterator[Trial]:
    for m, n in [(2, 1), (3, 2), (4, 2), (8, 1), (6, 2), (4, 3)]:
        points = sine_points(m)
        for name, learner in _learners(points).items():
            law = no_free_lunch_law(learner, dict.fromkeys(points, Fraction(1, m)), n)
            best = _sine([y for _, y in law])
            mean = expected_risk(learner, law, n)
            is_perfect = risk(law, {z: best(z) for z in points}) == 0
            holds = is_perfect and mean >= (1 - Fraction(1, m)) ** n / 2
            yield Trial(holds, {"learner": name, "m": m, "n": n, "E L": mean})


def threshold_laws(_: Random) -> Iterator[Trial]:
    for m, n in product((3, 6, 9), (1, 2)):
        laws = [{(x, 1 if x >= t else -1): Fraction(1, m) for x in range(m)} for t in range(m + 1)]
        worst = max(expected_risk(erm_threshold, law, n) for law in laws)
        yield Trial(worst >= (1 - Fraction(1, m)) ** n / 2, {"m": m, "n": n, "worst E L": worst})


def one_law_for_all_sizes(_: Random) -> Iterator[Trial]:
    """1/16 is the most that a_n can be. The weights are fixed, and the labels searched for."""
    points, weights = sine_points(4), [Fraction(1, k) for k in (2, 4, 8, 8)]
    for name, learner in _learners(points).items():
        laws = (
            dict(zip(zip(points, labels, strict=True), weights, strict=True))
            for labels in product((1, -1), repeat=len(points))
        )
        found = any(
            all(expected_risk(learner, law, n) >= Fraction(1, 16) for n in range(1, 5))
            for law in laws
        )
        yield Trial(found, {"learner": name})
