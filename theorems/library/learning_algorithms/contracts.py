"""Estimators and solvers, whose output takes its place in the statement."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from theorems.evaluation.world import Table, World
from theorems.library.contract import ROUNDING, SMALL_DOMAIN, Check, short
from theorems.library.learning_algorithms.fitting import Unchecked, fit_points, takes
from theorems.library.learning_algorithms.promises import OF_LEAST_SQUARES, linear_part
from theorems.library.learning_algorithms.training import Training
from theorems.library.learning_algorithms.views import VIEWS
from theorems.library.observation import looked_up
from theorems.library.surrogate_losses.quantities import LARGEST_SCORE
from theorems.library.worlds import vectors
from theorems.theories.linear.coordinates import coordinate_name, dimension_of

# Beyond these, floats cannot be expected to solve the equations.
_LARGEST_VALUE, _LARGEST_DENOMINATOR = 100, 100


def estimator(check: Check) -> World | None:
    """Where a sample waits for this role, it is fitted, keeps its promises and gives its output."""
    for training in check.world.values.values():
        if isinstance(training, Training) and training.role == check.role.name:
            try:
                return VIEWS[training.view](check, training)
            except Unchecked:
                break
    return None


def _require_normal_equations(check: Check, x: Any, y: Any, w: list[float], error: float) -> None:
    exact = list(map(Fraction, w))
    size = max(1, *(abs(y) + abs(x) @ list(map(abs, exact))) @ abs(x))
    if (residual := max(abs((y - x @ exact) @ x))) > error * size:
        check.broken(f"gave the weights {short(w)}, {float(residual):.3g} off the normal equations")


def _solved(check: Check, x: Any, y: Any) -> list[float]:
    result = check.call(x.astype(float), y.astype(float))
    w = [check.real(value) for value in result] if isinstance(result, Iterable) else []
    if len(w) != x.shape[1] or not all(map(math.isfinite, w)):
        check.broken(f"returned {short(result)}, instead of {x.shape[1]} finite weights")
    _require_normal_equations(check, x, y, w, ROUNDING)
    return w


def _regressed(check: Check, x: Any, y: Any) -> list[float]:
    """With its mirror image, the sample has the same best weights, and the best offset 0."""
    points, targets = (np.concatenate([rows, -rows]).astype(float).tolist() for rows in (x, y))
    found = fit_points(check, points, targets, {}, {})
    with found.promising("that it solves the normal equations", OF_LEAST_SQUARES):
        weights, b = linear_part(found, x.shape[1])
        check.expect(b, 0, "the best one", 1000 * max(targets), "has the offset")
        _require_normal_equations(check, x, y, weights.tolist(), found.tolerance(ROUNDING))
    return found.scores_at(np.eye(x.shape[1]).tolist())


def least_squares(check: Check) -> World | None:
    """Its weights solve the normal equations, up to rounding.

    They replace w, unless w is an exact solution, which the statement's second part needs.
    """
    if not 1 <= (n := check.number("n")) <= SMALL_DOMAIN:
        return None
    axes = range(1, dimension_of(check.world) + 1)
    tables = [check.given(name, Table) for name in ("y", *(coordinate_name("x", k) for k in axes))]
    rows = np.array([[looked_up(t, Fraction(i + 1)) for t in tables] for i in range(int(n))])
    if any(abs(v) > _LARGEST_VALUE or v.denominator > _LARGEST_DENOMINATOR for v in rows.flat):
        return None
    x, y = rows[:, 1:], rows[:, 0]
    solver = check.implementation
    is_estimator = hasattr(solver, "fit") or (takes(solver) and not takes(solver, x, y))
    try:
        w = list(map(Fraction, (_regressed if is_estimator else _solved)(check, x, y)))
    except Unchecked:
        return None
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
    if abs(x := check.number("x")) <= LARGEST_SCORE:
        value, slope = (check.value(check.term(name, x)) for name in ("sigma", "slope"))
        _expect_pair(check, check.call(float(x)), value, slope)


def cross_entropy(check: Check) -> None:
    """At the score whose sigmoid is g[1], it equals the statement's `cost`."""
    p, y = (looked_up(check.given(name, Table), Fraction(1)) for name in "gy")
    if y in (0, 1) and min(p, 1 - p) > math.exp(-LARGEST_SCORE):
        result = check.call(math.log(p / (1 - p)), int(y))
        _expect_pair(check, result, check.value(check.term("cost", p, y)), float(p - y))
