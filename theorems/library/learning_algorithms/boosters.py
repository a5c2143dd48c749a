"""The rounds of a fitted booster: AdaBoost, in the lecture's form or SAMME's, or in a hull."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from theorems.library.contract import ROUNDING, Check
from theorems.library.learning_algorithms.fitting import Fit, finite
from theorems.library.learning_algorithms.training import INPUTS, Training, features

Model = Mapping[int, float]
_CLAIM = "its rounds"


def least_error(training: Training, weights: Sequence[float]) -> float:
    """Over all stumps, the constant ones included."""
    examples = list(zip(training.points, training.labels, weights, strict=True))
    errors = [
        sum(weight for x, y, weight in examples if (x[feature] >= cut) != (y > 0))
        for feature, cut in {pair for point in training.points for pair in enumerate(point)}
    ]
    return min(min(errors), 1 - max(errors))


def has_edge(training: Training) -> bool:
    """Whether some stump beats chance."""
    n = len(training.sample)
    return least_error(training, [1 / n] * n) < 1 / 2 - ROUNDING


def base_models(found: Fit, models: Any, inputs: Sequence[int]) -> list[Model]:
    check, points = found.check, found.seen([features(x) for x in inputs])
    with check.running():
        outputs = [getattr(model, "predict", model)(points) for model in models]
    values = [finite(check, "a base model", output, len(inputs)) for output in outputs]
    for t, row in enumerate(values, 1):
        if not set(row) <= {-1, 1}:
            check.broken(f"has a base model with a value other than -1 and 1 in round {t}")
    return [dict(zip(inputs, row, strict=True)) for row in values]


def _replayed(
    check: Check,
    training: Training,
    rounds: Iterable[tuple[Model, float, float]],
    rate: float = 1,
) -> Iterator[tuple[list[float], float]]:
    """Each round has its model's error and the step for it. Gives the next weights, and N_t."""
    weights = [1 / len(training.sample)] * len(training.sample)
    for t, (model, error, step) in enumerate(rounds, 1):
        margins = [y * model[x] for x, y in training.sample]
        wrong = sum(weight for weight, m in zip(weights, margins, strict=True) if m < 0)
        check.expect(error, wrong, "its model's weighted error", what=f"has e_{t} =")
        if 0 < wrong < 1:
            formula = rate * math.log((1 - wrong) / wrong) / 2
            check.expect(step, formula, "log((1 - e)/e)/2", what=f"has c_{t} =")
        elif wrong or not 0 < step < 100:
            check.broken(f"gives the step {step} to a model of error {wrong:.3g}")
        tilted = [weight * math.exp(-step * m) for weight, m in zip(weights, margins, strict=True)]
        weights = [weight / sum(tilted) for weight in tilted]
        yield weights, sum(tilted)


def _require_length(found: Fit, training: Training, count: int, has_ended: bool) -> None:
    rounds = training.options["rounds"]
    if not found.is_mapped:
        found.check.note("its number of rounds", found.why_unmapped)
    elif count > rounds or (count < rounds and not has_ended):
        found.check.broken(f"ran {count} rounds instead of {rounds}")


def require_vote(
    check: Check, scores: Model, models: Sequence[Model], steps: Sequence[float]
) -> None:
    for x, score in scores.items():
        vote = sum(step * model[x] for step, model in zip(steps, models, strict=True))
        check.expect(score, vote, "its models' vote", what=f"scores {features(x)} with")


def _of_stumps(found: Fit, training: Training, scores: Model) -> list[Model]:
    check, names = found.check, ("errors_", "steps_", "normalizers_")
    stumps, *records = found.attributes(_CLAIM, "stumps_", *names)
    models = base_models(found, stumps, list(scores))
    errors, steps, normalizers = (
        finite(check, name, record, len(models))
        for name, record in zip(names, records, strict=True)
    )
    least = [least_error(training, [1 / len(training.sample)] * len(training.sample))]
    replayed = _replayed(check, training, zip(models, errors, steps, strict=True))
    for t, (weights, total) in enumerate(replayed):
        check.expect(normalizers[t], total, "the sum of the weights", what=f"has N_{t + 1} =")
        least.append(least_error(training, weights))
    with found.promising("that each stump is the best", dict.fromkeys(found.parameters)):
        for t, error in enumerate(errors):
            check.expect(error, least[t], "the least error of a stump", what=f"has e_{t + 1} =")
        _require_length(found, training, len(models), 0 in errors or least[-1] > 1 / 2 - ROUNDING)
    require_vote(check, scores, models, steps)
    return models


def _of_samme(found: Fit, training: Training, scores: Model) -> list[Model]:
    """Its weights are twice the steps, and its score is any positive multiple of the vote."""
    check, model = found.check, found.model
    models = base_models(found, model.estimators_, list(scores))
    errors, weights = (
        finite(check, name, getattr(model, name)[: len(models)], len(models))
        for name in ("estimator_errors_", "estimator_weights_")
    )
    steps, rate = [weight / 2 for weight in weights], found.parameters.get("learning_rate", 1)
    # Beyond these, its floor on the examples' weights changes them.
    tame = next((t for t, total in enumerate(np.cumsum(steps)) if total > 7), len(steps)) + 1
    rounds = list(zip(models, errors, steps, strict=True))[:tame]
    *_, (last, _) = _replayed(check, training, rounds, rate)
    check.note("that each stump is the best", "it fits its base models by their own criterion")
    has_ended = 0 in errors or least_error(training, last) > 1 / 2 - ROUNDING or tame < len(steps)
    _require_length(found, training, len(models), has_ended)
    votes = [sum(c * f[x] for c, f in zip(steps, models, strict=True)) for x in scores]
    if (size := max(map(abs, votes))) > ROUNDING:
        factor = max(map(abs, scores.values())) / size or 1
        require_vote(check, scores, models, [factor * step for step in steps])
    return models


def rounds_of(found: Fit, training: Training) -> list[list[int]]:
    """What each round's base model says on the sample."""
    scores = found.scores(INPUTS)
    is_samme = found.has("estimators_", "estimator_errors_", "estimator_weights_", "classes_")
    models = (_of_samme if is_samme else _of_stumps)(found, training, scores)
    return [[int(model[x]) for x, _ in training.sample] for model in models]


def mixture_of(found: Fit, training: Training) -> list[tuple[float, list[int]]]:
    """Each step in the hull, with what its stump says on the sample. The score is their mixture."""
    check, scores = found.check, found.scores(INPUTS)
    found.require_mapped(_CLAIM)
    stumps, given = found.attributes(_CLAIM, "stumps_", "steps_")
    models = base_models(found, stumps, INPUTS)
    steps = finite(check, "steps_", given, len(models))
    if steps[:1] != [1] or not all(0 < step <= 1 for step in steps):
        check.broken(f"has the steps {steps}, which leave the hull")
    _require_length(found, training, len(models), has_ended=True)
    shares = [step * math.prod(1 - c for c in steps[t + 1 :]) for t, step in enumerate(steps)]
    require_vote(check, scores, models, shares)
    rows = ([int(model[x]) for x, _ in training.sample] for model in models)
    return list(zip(steps, rows, strict=True))
