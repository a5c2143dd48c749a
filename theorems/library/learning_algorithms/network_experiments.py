"""The perceptron's own code, run on rationals, on symbols and on numbers that count their uses."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any, Self

import numpy as np

from algorithms.linear.polynomial_fit import noisy_sine
from algorithms.networks import Array, Network, backpropagate
from algorithms.networks.mlp import MLPRegressor
from algorithms.selection import HoldOut
from theorems.library.contract import Check
from theorems.library.experiments import Trial
from theorems.library.learning_algorithms.fitting import repeated
from theorems.library.learning_algorithms.promises import network_criterion, slopes, weights_of

_OPERATIONS_PER_PARAMETER = 10


def _rational_sigmoid(t: Array) -> tuple[Array, Array]:
    return (1 + t / (1 + abs(t))) / 2, 1 / (2 * (1 + abs(t)) ** 2)


def _rationals(random: Random, *shape: int) -> Array:
    values = [Fraction(random.randint(-8, 8), 2) for _ in range(np.prod(shape))]
    return np.array(values).reshape(shape)


def _squared_error(predictions: Array, targets: Array) -> Fraction:
    pairs = zip(predictions, targets, strict=True)
    return sum(((Fraction(u) - Fraction(y)) ** 2 for u, y in pairs), Fraction(0))


def chosen_size(random: Random) -> Iterator[Trial]:
    n, held, sizes = 20, 10, (1, 2, 4)
    for _ in range(6):
        inputs = [random.uniform(-5, 5) for _ in range(n + held)]
        sample = np.array(noisy_sine(inputs, seed=random.getrandbits(32)), dtype=float)
        X, y = sample[:, :1], sample[:, 1]
        candidates = [MLPRegressor(k, lam=0, tol=0.003) for k in sizes]
        chosen = HoldOut(candidates, validation=held, shuffle=False).fit(X, y)
        fits = [candidate.fit(X[:n], y[:n]) for candidate in candidates]
        error, *errors = (_squared_error(g.predict(X[n:]), y[n:]) for g in (chosen, *fits))
        case = {"sample": sample.tolist(), "held-out errors": list(map(float, errors))}
        yield Trial(error == min(errors), case, len(set(errors)) > 1)


def convexity(random: Random) -> Iterator[Trial]:
    while True:
        g, points = Network.of(_rationals(random, 7), 2), _rationals(random, 3, 1)
        targets, exchanged = (
            g(points, _rational_sigmoid),
            Network(g.a[::-1], g.b[::-1], g.c[::-1], g.c0),
        )
        midway = Network.of((g.parameters + exchanged.parameters) / 2, 2)
        first, second, between = (
            _squared_error(h(points, _rational_sigmoid), targets) for h in (g, exchanged, midway)
        )
        case = {
            "a, b, c, c0": " ".join(map(str, g.parameters)),
            "inputs": " ".join(map(str, points.flat)),
        }
        errors = {"errors at the ends": f"{first} and {second}", "midway": float(between)}
        yield Trial(between <= (first + second) / 2, case | errors)


@repeated
def gradients(random: Random, check: Check, has_decay: bool = False) -> Trial:
    k, d, n = (random.randint(1, 3) for _ in range(3))
    w, points, y = (_rationals(random, *s).astype(float) for s in ([k * (d + 2) + 1], [n, d], [n]))
    lam = has_decay * random.randint(1, 20) / 10
    result = check.call(Network.of(w, k), points, y, lam)
    with check.running():
        value, gradient = result
    criterion = network_criterion(k, points, y, lam, is_logistic=False)
    check.expect(value, criterion(w), "the criterion", what="has the value")
    found, expected = weights_of(check, gradient, "its gradient", len(w)), slopes(criterion, w)
    case = {"a, b, c, c0": w, "points": points.tolist(), "targets": y, "lam": lam}
    holds = np.allclose(found, expected, rtol=1e-6, atol=1e-6)
    return Trial(holds, {**case, "gradient": found, "central differences": expected})


def symbolic_gradient(_: Random) -> Iterator[Trial]:
    import sympy as sp

    sigma, loss = sp.Function("sigma"), sp.Function("loss")

    def with_slope(function: Any) -> Any:
        return np.vectorize(lambda *at: (function(*at), function(*at).fdiff()), otypes="OO")

    for k, d, n in [(1, 1, 1), (2, 1, 2), (2, 3, 1)]:
        g = Network.of(sp.symarray("w", k * (d + 2) + 1), k)
        points, targets = sp.symarray("x", (n, d)), sp.symarray("y", n)
        scores = [g.c0 + sum(g.c[i] * sigma(g.a[i] @ x + g.b[i]) for i in range(k)) for x in points]
        error = sp.Add(*map(loss, scores, targets)) / n
        gradient = backpropagate(g, points, targets, 0, with_slope(loss), with_slope(sigma))[1]
        pairs = zip(g.parameters, gradient.parameters, strict=True)
        holds = all(sp.expand(error.diff(w) - found, deep=False) == 0 for w, found in pairs)
        yield Trial(holds, {"k": k, "d": d, "n": n})


@dataclass
class _Counter:
    """It stands for every number of a computation, and counts the operations on them."""

    operations: int = 0

    def _used(self, other: object = None) -> Self:
        if isinstance(other, np.ndarray):
            return NotImplemented  # type: ignore[no-any-return]
        self.operations += 1
        return self

    __add__ = __radd__ = __sub__ = __mul__ = __rmul__ = __truediv__ = _used


def operation_count(_: Random) -> Iterator[Trial]:
    def two_operations(t: Array, *_: Array) -> tuple[Array, Array]:
        return t + 0, t + 0

    for k, d, n in product((1, 4, 30), (1, 5, 40), (1, 3)):
        number, parameters = _Counter(), k * (d + 2) + 1
        g = Network.of(np.full(parameters, number), k)
        points, targets = np.full((n, d), number), np.full(n, number)
        backpropagate(g, points, targets, 1, two_operations, two_operations)
        holds = parameters * n <= number.operations <= _OPERATIONS_PER_PARAMETER * parameters * n
        yield Trial(holds, {"parameters": parameters, "n": n, "operations": number.operations})
