"""Laws on shattered points that defeat every sample or learner, and labels that no class fits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise, product
from random import Random

from algorithms.capacity.deviations import uniform_deviation
from algorithms.capacity.minimizers import erm_interval, erm_threshold
from algorithms.capacity.shattering import escaping_classifier, intervals, thresholds
from algorithms.capacity.sine_class import sine_frequency, sine_label, sine_points
from algorithms.risks.bayes import bayes_risk, risk
from algorithms.risks.learners import Learner, Predictor, expected_risk, memorize
from algorithms.risks.no_free_lunch import no_free_lunch_law
from algorithms.tables import Real
from theorems.library.contract import ROUNDING, Check
from theorems.library.experiments import Trial

_Law = Mapping[tuple[int, int], Fraction]


def _short_sample(random: Random, m: int) -> tuple[list[int], Fraction]:
    """Fewer than m draws of m points, and 1 - n/m."""
    n = random.randint(1, m - 1)
    return random.choices(range(m), k=n), 1 - Fraction(n, m)


def shattered_points(
    random: Random, check: Check, only_thresholds: bool = False
) -> Iterator[Trial]:
    while True:
        m = random.randint(2, 7)
        rows = thresholds(range(m)) if only_thresholds else list(product((0, 1), repeat=m))
        sample, unseen = _short_sample(random, m)
        deviation = check.call(rows, [Fraction(1, m)] * m, sample)
        yield Trial(deviation + ROUNDING >= unseen, {"m": m, "sample": sample, "D": deviation})


def deviating_sines(random: Random, check: Check) -> Iterator[Trial]:
    while True:
        m = random.randint(8, 100)
        sample, unseen = _short_sample(random, m)
        r = sine_frequency([int(i in sample) for i in range(m)])
        row = [sine_label(r, z) for z in sine_points(m)]
        deviation = check.call([row], [Fraction(1, m)] * m, sample)
        yield Trial(deviation + ROUNDING >= unseen, {"m": m, "sample": sample, "t/pi": r})


def fat_shattered_points(
    random: Random, check: Check, ignore_margin: bool = False
) -> Iterator[Trial]:
    """Each function clears random levels by gamma, or by a little more."""
    while True:
        m, gamma = random.randint(2, 4), Fraction(1, random.choice((4, 8, 16)))
        levels = [Fraction(random.randint(3, 5), 8) for _ in range(m)]
        slack = random.choice((0, Fraction(1, 8)))
        rows = [
            [
                t + u * (gamma + slack * random.randint(0, 1))
                for t, u in zip(levels, signs, strict=True)
            ]
            for signs in product((-1, 1), repeat=m)
        ]
        sample, unseen = _short_sample(random, m)
        deviation = uniform_deviation(rows, [Fraction(1, m)] * m, sample)
        least = unseen if ignore_margin else 2 * gamma * unseen
        holds = check.call(rows, gamma) == m and deviation >= least
        yield Trial(holds, {"m": m, "gamma": gamma, "sample": sample, "D": deviation})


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


def _alternating(start: int, pairs: int, mass: Fraction) -> _Law:
    return {(start + i, (-1) ** i): mass / (2 * pairs) for i in range(2 * pairs)}


def _excess(law: _Law, rule: Predictor) -> Real:
    return risk(law, {x: rule(x) for x, _ in law}) - bayes_risk(law)


def _best_union(law: _Law, pieces: int, erm: Callable[..., Predictor] = erm_interval) -> Predictor:
    return erm(list(law), list(law.values()), pieces=pieces)


def alternating_labels(_: Random, check: Check) -> Iterator[Trial]:
    for m in range(3, 13):
        law = _alternating(0, m, Fraction(1))
        unions = {k: _excess(law, _best_union(law, k, check.implementation)) for k in (1, 2, 3)}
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
