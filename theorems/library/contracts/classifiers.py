"""The Bayes rule, and two estimators whose scores become the g of the psi inequality."""

import math
import warnings
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from theorems import numbers
from theorems.evaluation.world import Table, World
from theorems.library.contracts.audition import ROUNDING, Audition, short
from theorems.library.contracts.duality import Machine
from theorems.library.contracts.observation import unwrapped
from theorems.library.contracts.training import Training, features
from theorems.library.learning_algorithms.boosting_runs import rational_run
from theorems.library.worlds import table

# Wide enough for a solver that stops at the customary tolerance of 1e-3.
LARGEST_GAP = Fraction(1, 500)


def bayes_rule(audition: Audition) -> None:
    """As the score g, its labels leave no excess of error."""
    law = audition.small_law("X", "Y")
    if not law or any(y not in (-1, 1) for _, y in law):
        return
    pairs = {unwrapped(atom): weight for atom, weight in law.items()}
    rule = audition.call(pairs)
    if not isinstance(rule, Mapping):
        audition.broken(f"returned {short(rule)}, which is not a mapping from x to a label")
    labels = {x: audition.real(rule.get(x), f"maps {x} to") for x, _ in pairs}
    if not set(labels.values()) <= {-1, 1}:
        audition.broken(f"returned {short(rule)}, with a label other than -1 and 1")
    excess = audition.value(audition.term("excess"), g=table({x: int(labels[x]) for x in labels}))
    if excess > ROUNDING:
        audition.broken(f"returned {short(rule)}, whose risk is {excess:.6g} above the least")


def _training(audition: Audition) -> Training | None:
    waiting = (value for value in audition.world.values.values() if isinstance(value, Training))
    return next((training for training in waiting if training.role == audition.role.name), None)


def _finite(audition: Audition, what: str, values: Any, count: int | None = None) -> list[float]:
    import numpy as np

    with audition.running():
        flat = np.ravel(values).tolist()
    found = [audition.real(value, f"has in {what}") for value in flat]
    if not all(map(math.isfinite, found)) or count not in (None, len(found)):
        wanted = "finite numbers" if count is None else f"{count} finite numbers"
        audition.broken(f"has {short(found)} for {what}, instead of {wanted}")
    return found


def _fitted(
    audition: Audition, training: Training, *attributes: str
) -> tuple[dict[int, float], dict[str, Any]]:
    """The score of each input of the sample and of the law, and the estimator's attributes."""
    import numpy as np

    law = audition.small_law("X") if audition.world.factors else None
    inputs = sorted({int(x) for x, *_ in (*training.sample, *(law or ()))})
    audition.doing, implementation = training.__str__, audition.implementation
    with audition.running(), warnings.catch_warnings(action="ignore"):
        estimator = implementation(**training.options)
        estimator.fit(np.array(training.points), np.array(training.labels))
        scores = estimator.decision_function(np.array([features(x) for x in inputs]))
        fitted = {name: getattr(estimator, name) for name in attributes}
    return dict(
        zip(inputs, _finite(audition, "its scores", scores, len(inputs)), strict=True)
    ), fitted


def _scored(audition: Audition, scores: Mapping[int, float]) -> World:
    return audition.with_values(g=Table({(Fraction(x),): Fraction(s) for x, s in scores.items()}))


def svm(audition: Audition) -> World | None:
    """Its scores are those of its coefficients, whose exact duality gap is small."""
    if not (training := _training(audition)):
        return None
    scores, fitted = _fitted(audition, training, "support_", "dual_coef_", "intercept_")
    support = _finite(audition, "support_", fitted["support_"])
    if not set(support) <= set(range(len(training.sample))):
        audition.broken(f"has {short(support)} for support_, which are not indices of examples")
    given = _finite(audition, "dual_coef_", fitted["dual_coef_"], len(support))
    coefficients = [Fraction(0)] * len(training.sample)
    for index, coefficient in zip(support, given, strict=True):
        coefficients[int(index)] += Fraction(coefficient)
    (intercept,) = _finite(audition, "intercept_", fitted["intercept_"], 1)
    machine = Machine(training, coefficients, Fraction(intercept))
    with numbers.precision(128):
        for x, score in scores.items():
            expected, scale = float(numbers.ball(machine.score(x))), sum(map(abs, given))
            audition.expect(score, expected, "its expansion", scale, f"scores {features(x)} with")
        gap = machine.duality_gap()
        if not gap <= numbers.rational(LARGEST_GAP):
            size = float(numbers.ball(gap))
            audition.broken(f"has the duality gap {size:.3g}, above {float(LARGEST_GAP)}")
    return _scored(audition, scores)


def _least_error(training: Training, weights: list[float]) -> float:
    """Over all stumps, the constant ones included."""
    examples = list(zip(training.points, training.labels, weights, strict=True))
    errors = [
        sum(weight for x, y, weight in examples if (x[feature] >= cut) != (y > 0))
        for point in training.points
        for feature, cut in enumerate(point)
    ]
    return min(min(errors), 1 - max(errors))


def adaboost(audition: Audition) -> World | None:
    """Each round has the best stump, its step and its normalizer; the score is their vote.

    In a statement about the rounds, its stumps become f. In any other, its score becomes g.
    """
    import numpy as np

    if not (training := _training(audition)):
        return None
    names = ("errors_", "steps_", "normalizers_")
    scores, fitted = _fitted(audition, training, "stumps_", *names)
    with audition.running():
        outputs = [stump(np.array([features(x) for x in scores])) for stump in fitted["stumps_"]]
    records = zip(*(_finite(audition, k, fitted[k], len(outputs)) for k in names), strict=True)
    weights = [1 / len(training.sample)] * len(training.sample)
    vote, least = dict.fromkeys(scores, 0.0), _least_error(training, weights)
    is_perfect, predictions = False, []
    for t, (output, (error, step, normalizer)) in enumerate(zip(outputs, records, strict=True), 1):
        stump = dict(zip(scores, _finite(audition, "a stump", output, len(scores)), strict=True))
        if not set(stump.values()) <= {-1, 1}:
            audition.broken(f"has a stump with a value other than -1 and 1 in round {t}")
        predictions.append([int(stump[x]) for x, _ in training.sample])
        margins = [y * stump[x] for x, y in training.sample]
        wrong = sum(weight for weight, m in zip(weights, margins, strict=True) if m < 0)
        audition.expect(error, wrong, "its stump's weighted error", what=f"has e_{t} =")
        audition.expect(error, least, "the least error of a stump", what=f"has e_{t} =")
        if not (is_perfect := wrong == 0):
            formula = math.log((1 - wrong) / wrong) / 2
            audition.expect(step, formula, "log((1 - e)/e)/2", what=f"has c_{t} =")
        elif not 0 < step < 100:
            audition.broken(f"gives a perfect stump the step {step}")
        tilted = [weight * math.exp(-step * m) for weight, m in zip(weights, margins, strict=True)]
        audition.expect(normalizer, sum(tilted), "the sum of the weights", what=f"has N_{t} =")
        weights = [weight / sum(tilted) for weight in tilted]
        vote, least = {x: vote[x] + step * stump[x] for x in vote}, _least_error(training, weights)
    rounds = training.options["rounds"]
    has_ended = is_perfect or least > 1 / 2 - ROUNDING
    if len(outputs) > int(rounds) or (len(outputs) < int(rounds) and not has_ended):
        audition.broken(f"ran {len(outputs)} rounds instead of {rounds}")
    for x, score in scores.items():
        audition.expect(score, vote[x], "the stumps' vote", what=f"scores {features(x)} with")
    if audition.world.values.get("f") is training:
        return rational_run(training.labels, predictions)
    return _scored(audition, scores)
