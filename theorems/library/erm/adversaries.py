"""The finite constructions behind the negative results, run against several learners."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import ceil
from random import Random

from algorithms import bayes_risk, erm, loss_table, risk, zero_one_loss
from algorithms.losses import absolute_error
from algorithms.risks.bayes import regression_function
from algorithms.risks.bayes_risk_estimation import (
    Estimator,
    bayes_risk_estimation_bound,
    bayes_risk_estimation_error,
    misleading_law,
)
from algorithms.risks.densities import frequencies
from algorithms.risks.joint_laws import input_law, sorted_samples
from algorithms.risks.learners import (
    Learner,
    Predictor,
    expected_risk,
    memorize,
    one_nearest_neighbor,
)
from algorithms.risks.no_free_lunch import (
    mean_risk_over_labelings,
    no_free_lunch_bound,
    no_free_lunch_law,
)
from algorithms.tables import Real
from theorems.library.experiments import Trial

_Sample = Sequence[tuple[int, int]]
# Each trial trains on hundreds of samples, so an experiment stops after this many.
_TRIALS = 30


def _threshold_erm(sample: _Sample) -> Predictor:
    def above(cut: int) -> Predictor:
        return lambda x: 1 if x > cut else -1

    models = [above(cut) for cut in (-1, *(x for x, _ in sample))]
    return models[erm(loss_table(models, sample, zero_one_loss))]


def _learner(random: Random) -> tuple[str, Learner]:
    salt = random.getrandbits(16)
    learners: dict[str, Learner] = {
        "memorize": memorize,
        "nearest neighbor": one_nearest_neighbor,
        "threshold ERM": _threshold_erm,
        f"arbitrary rule {salt}": lambda d: lambda x: (-1, 1)[hash((salt, x, *d)) % 7 % 2],
    }
    return random.choice(list(learners.items()))


def bad_laws(random: Random, swapped: bool = False) -> Iterator[Trial]:
    for _ in range(_TRIALS):
        (name, learner), n = _learner(random), random.randint(1, 2)
        eps = Fraction(1, random.randint(3, 24 if n == 1 else 7))
        inputs = frequencies(range(ceil(n / (2 * eps))))
        law = no_free_lunch_law(learner, inputs, n)
        judged, rival = _learner(random) if swapped else (name, learner)
        mean = expected_risk(rival, law, n)
        holds = mean >= no_free_lunch_bound(inputs, n) >= Fraction(1, 2) - eps
        case = {"built against": name, "learner": judged, "n": n, "eps": eps, "E L": mean}
        yield Trial(holds and bayes_risk(law) == 0, {**case, "labels": [y for _, y in law]})


def unseen_inputs(random: Random, factor: int = 1) -> Iterator[Trial]:
    for _ in range(_TRIALS // 3):
        name, learner = _learner(random)
        weights = sorted(random.choices([1, 2, 4, 8], k=random.randint(2, 4)), reverse=True)
        inputs = {x: Fraction(weight, sum(weights)) for x, weight in enumerate(weights)}
        for n in (1, 2, 3):
            mean = mean_risk_over_labelings(learner, inputs, n)
            case = {"learner": name, "weights": weights, "n": n, "mean": mean}
            yield Trial(mean >= factor * no_free_lunch_bound(inputs, n), case)


def _error_on(g: Predictor, sample: _Sample) -> Real:
    return Fraction(sum(g(x) != y for x, y in sample), len(sample))


_ESTIMATORS: dict[str, Estimator] = {
    "resubstitution": lambda d: _error_on(memorize(d), d),
    "hold-out": lambda d: _error_on(memorize(d[:-1]), d[-1:]),
    "always 1/4": lambda _: Fraction(1, 4),
    "0 or 1/2 by the last label": lambda d: Fraction(1 + d[-1][1], 4),
}


def misled_estimators(random: Random, divisor: int = 4) -> Iterator[Trial]:
    sizes = [(2, 1), (4, 1), (2, 2), (3, 2), (4, 2), (3, 3)]
    for (k, n), (name, estimator) in product(sizes, _ESTIMATORS.items()):
        error = bayes_risk_estimation_error(estimator, misleading_law(estimator, k, n), n)
        bound = bayes_risk_estimation_bound(k, n) * 4 / divisor
        yield Trial(error >= bound, {"estimator": name, "K": k, "n": n, "error": error})


def histogram_plug_in(random: Random) -> Iterator[Trial]:
    half = Fraction(1, 2)
    for _ in range(_TRIALS):
        law = frequencies(z for z in product((0, 1), (0, 1)) for _ in range(random.randint(1, 9)))
        n, t = random.randint(1, 4), Fraction(1, random.choice([2, 4, 8]))
        eta, inputs = regression_function(law), input_law(law)
        excess: Real = -bayes_risk(law)
        m: Real = 0
        for sample, chance in sorted_samples(law, n):
            estimate = {**dict.fromkeys(inputs, half), **regression_function(frequencies(sample))}
            excess += chance * risk(law, {x: int(estimate[x] > half) for x in inputs})
            m += chance * sum(p * (estimate[x] - eta[x]) ** 2 for x, p in inputs.items())
        near = sum(p for x, p in inputs.items() if 0 < absolute_error(eta[x], half) <= t)
        holds = max(0, excess - 2 * m / t) ** 2 <= 4 * m * near
        yield Trial(holds, {"law": law, "n": n, "t": t, "excess": excess, "m": m}, excess > 0)
