"""Estimators and solvers, whose output takes its place in the statement."""

import math
import warnings
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from theorems import numbers
from theorems.evaluation.world import Table, World
from theorems.library.contract import ROUNDING, SMALL_DOMAIN, Check, short
from theorems.library.learning_algorithms.boosting_runs import rational_run
from theorems.library.learning_algorithms.training import Machine, Training, features
from theorems.library.observation import looked_up
from theorems.library.worlds import vectors
from theorems.theories.linear.coordinates import coordinate_name, dimension_of

# Wide enough for a solver that stops at the customary tolerance of 1e-3.
LARGEST_GAP = Fraction(1, 500)
# Beyond these, floats cannot be expected to solve the equations.
_LARGEST_VALUE, _LARGEST_DENOMINATOR = 100, 100
_LARGEST_SCORE = 30


def _training(check: Check) -> Training | None:
    waiting = (value for value in check.world.values.values() if isinstance(value, Training))
    return next((training for training in waiting if training.role == check.role.name), None)


def _finite(check: Check, what: str, values: Any, count: int | None = None) -> list[float]:
    import numpy as np

    with check.running():
        flat = np.ravel(values).tolist()
    found = [check.real(value, f"has in {what}") for value in flat]
    if not all(map(math.isfinite, found)) or count not in (None, len(found)):
        wanted = "finite numbers" if count is None else f"{count} finite numbers"
        check.broken(f"has {short(found)} for {what}, instead of {wanted}")
    return found


def _fitted(
    check: Check, training: Training, *attributes: str
) -> tuple[dict[int, float], dict[str, Any]]:
    """The score of each input of the sample and of the law, and the estimator's attributes."""
    import numpy as np

    law = check.small_law("X") if check.world.factors else None
    inputs = sorted({int(x) for x, *_ in (*training.sample, *(law or ()))})
    check.doing, implementation = training.__str__, check.implementation
    with check.running(), warnings.catch_warnings(action="ignore"):
        estimator = implementation(**training.options)
        estimator.fit(np.array(training.points), np.array(training.labels))
        scores = estimator.decision_function(np.array([features(x) for x in inputs]))
        fitted = {name: getattr(estimator, name) for name in attributes}
    return dict(zip(inputs, _finite(check, "its scores", scores, len(inputs)), strict=True)), fitted


def _scored(check: Check, scores: Mapping[int, float]) -> World:
    return check.with_values(g=Table({(Fraction(x),): Fraction(s) for x, s in scores.items()}))


def svm(check: Check) -> World | None:
    """Its scores are those of its coefficients, whose exact duality gap is small."""
    if not (training := _training(check)):
        return None
    scores, fitted = _fitted(check, training, "support_", "dual_coef_", "intercept_")
    support = _finite(check, "support_", fitted["support_"])
    if not set(support) <= set(range(len(training.sample))):
        check.broken(f"has {short(support)} for support_, which are not indices of examples")
    given = _finite(check, "dual_coef_", fitted["dual_coef_"], len(support))
    coefficients = [Fraction(0)] * len(training.sample)
    for index, coefficient in zip(support, given, strict=True):
        coefficients[int(index)] += Fraction(coefficient)
    (intercept,) = _finite(check, "intercept_", fitted["intercept_"], 1)
    machine = Machine(training, coefficients, Fraction(intercept))
    with numbers.precision(128):
        for x, score in scores.items():
            expected, scale = float(numbers.ball(machine.score(x))), sum(map(abs, given))
            check.expect(score, expected, "its expansion", scale, f"scores {features(x)} with")
        gap = machine.duality_gap()
        if not gap <= numbers.rational(LARGEST_GAP):
            size = float(numbers.ball(gap))
            check.broken(f"has the duality gap {size:.3g}, above {float(LARGEST_GAP)}")
    return _scored(check, scores)


def _least_error(training: Training, weights: list[float]) -> float:
    """Over all stumps, the constant ones included."""
    examples = list(zip(training.points, training.labels, weights, strict=True))
    errors = [
        sum(weight for x, y, weight in examples if (x[feature] >= cut) != (y > 0))
        for point in training.points
        for feature, cut in enumerate(point)
    ]
    return min(min(errors), 1 - max(errors))


def adaboost(check: Check) -> World | None:
    """Each round has the best stump, its step and its normalizer; the score is their vote.

    In a statement about the rounds, its stumps become f. In any other, its score becomes g.
    """
    import numpy as np

    if not (training := _training(check)):
        return None
    names = ("errors_", "steps_", "normalizers_")
    scores, fitted = _fitted(check, training, "stumps_", *names)
    with check.running():
        outputs = [stump(np.array([features(x) for x in scores])) for stump in fitted["stumps_"]]
    records = zip(*(_finite(check, k, fitted[k], len(outputs)) for k in names), strict=True)
    weights = [1 / len(training.sample)] * len(training.sample)
    vote, least = dict.fromkeys(scores, 0.0), _least_error(training, weights)
    is_perfect, predictions = False, []
    for t, (output, (error, step, normalizer)) in enumerate(zip(outputs, records, strict=True), 1):
        stump = dict(zip(scores, _finite(check, "a stump", output, len(scores)), strict=True))
        if not set(stump.values()) <= {-1, 1}:
            check.broken(f"has a stump with a value other than -1 and 1 in round {t}")
        predictions.append([int(stump[x]) for x, _ in training.sample])
        margins = [y * stump[x] for x, y in training.sample]
        wrong = sum(weight for weight, m in zip(weights, margins, strict=True) if m < 0)
        check.expect(error, wrong, "its stump's weighted error", what=f"has e_{t} =")
        check.expect(error, least, "the least error of a stump", what=f"has e_{t} =")
        if not (is_perfect := wrong == 0):
            formula = math.log((1 - wrong) / wrong) / 2
            check.expect(step, formula, "log((1 - e)/e)/2", what=f"has c_{t} =")
        elif not 0 < step < 100:
            check.broken(f"gives a perfect stump the step {step}")
        tilted = [weight * math.exp(-step * m) for weight, m in zip(weights, margins, strict=True)]
        check.expect(normalizer, sum(tilted), "the sum of the weights", what=f"has N_{t} =")
        weights = [weight / sum(tilted) for weight in tilted]
        vote, least = {x: vote[x] + step * stump[x] for x in vote}, _least_error(training, weights)
    rounds = training.options["rounds"]
    has_ended = is_perfect or least > 1 / 2 - ROUNDING
    if len(outputs) > int(rounds) or (len(outputs) < int(rounds) and not has_ended):
        check.broken(f"ran {len(outputs)} rounds instead of {rounds}")
    for x, score in scores.items():
        check.expect(score, vote[x], "the stumps' vote", what=f"scores {features(x)} with")
    if check.world.values.get("f") is training:
        return rational_run(training.labels, predictions)
    return _scored(check, scores)


def least_squares(check: Check) -> World | None:
    """Its weights solve the normal equations, up to rounding.

    They replace w, unless w is an exact solution, which the statement's second part needs.
    """
    import numpy as np

    if not 1 <= (n := check.number("n")) <= SMALL_DOMAIN:
        return None
    axes = range(1, dimension_of(check.world) + 1)
    tables = [check.given(name, Table) for name in ("y", *(coordinate_name("x", k) for k in axes))]
    rows = np.array([[looked_up(t, Fraction(i + 1)) for t in tables] for i in range(int(n))])
    if any(abs(v) > _LARGEST_VALUE or v.denominator > _LARGEST_DENOMINATOR for v in rows.flat):
        return None
    x, y = rows[:, 1:], rows[:, 0]
    result = check.call(x.astype(float), y.astype(float))
    found = [check.real(value) for value in result] if isinstance(result, Iterable) else []
    if len(found) != len(axes) or not all(map(math.isfinite, found)):
        check.broken(f"returned {short(result)}, instead of {len(axes)} finite weights")
    w = list(map(Fraction, found))
    size = max(1, *(abs(y) + abs(x) @ list(map(abs, w))) @ abs(x))
    if (residual := max(abs((y - x @ w) @ x))) > ROUNDING * size:
        check.broken(f"returned {short(found)}, {float(residual):.3g} off the normal equations")
    given = [check.world.values[coordinate_name("w", k)] for k in axes]
    is_exact = all(isinstance(v, Fraction) for v in given) and not any((y - x @ given) @ x)
    return None if is_exact else check.with_values(**vectors(w=w))


def _expect_pair(check: Check, result: Any, value: float, slope: float) -> None:
    if not isinstance(result, tuple | list) or len(result) != 2:
        check.broken(f"returned {short(result)}, which is not a value and its derivative")
    check.expect(result[0], value, "the value")
    check.expect(result[1], slope, "the derivative")


def sigmoid(check: Check) -> None:
    """It equals the statement's `sigma` and `slope`."""
    if abs(x := check.number("x")) <= _LARGEST_SCORE:
        value, slope = (check.value(check.term(name, x)) for name in ("sigma", "slope"))
        _expect_pair(check, check.call(float(x)), value, slope)


def cross_entropy(check: Check) -> None:
    """At the score whose sigmoid is g[1], it equals the statement's `cost`."""
    p, y = (looked_up(check.given(name, Table), Fraction(1)) for name in "gy")
    if y in (0, 1) and min(p, 1 - p) > math.exp(-_LARGEST_SCORE):
        result = check.call(math.log(p / (1 - p)), int(y))
        _expect_pair(check, result, check.value(check.term("cost", p, y)), float(p - y))
