"""Perceptrons with one hidden layer: their values, and their gradients by backpropagation.

Only sums, products and the activation touch the numbers. So arrays of Fractions or of sympy
expressions go through the very code that trains on floats.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

Array = NDArray[Any]
# Both return values and derivatives. A loss takes scores and targets, and derives in the score.
Activation = Callable[[Array], tuple[Array, Array]]
Loss = Callable[[Array, Array], tuple[Array, Array]]


def sigmoid(t: Array) -> tuple[Array, Array]:
    """Return s = 1/(1 + exp(-t)), and its derivative s (1 - s)."""
    s = expit(t)
    return s, s * (1 - s)


def squared_loss(scores: Array, y: Array) -> tuple[Array, Array]:
    """Return (y - g)^2, and its derivative in g."""
    residuals = scores - y
    return residuals * residuals, 2 * residuals


def cross_entropy(scores: Array, y: Array) -> tuple[Array, Array]:
    """Return -y log q - (1 - y) log(1 - q) for q = sigmoid(g), and its derivative q - y in g."""
    return y * np.logaddexp(0, -scores) + (1 - y) * np.logaddexp(0, scores), expit(scores) - y


@dataclass(frozen=True, eq=False)
class Network:
    """g(x) = c0 + sum_i c[i] sigma(<a[i], x> + b[i]). A gradient has the same shape."""

    a: Array
    b: Array
    c: Array
    c0: Any

    def __call__(self, points: Array, activation: Activation = sigmoid) -> Array:
        """Return g at each row."""
        scores: Array = activation(points @ self.a.T + self.b)[0] @ self.c + self.c0
        return scores

    @property
    def parameters(self) -> Array:
        """The k (d + 2) + 1 numbers in one vector: a row by row, then b, c and c0."""
        return np.concatenate([self.a.ravel(), self.b, self.c, [self.c0]])

    @classmethod
    def of(cls, parameters: Array, k: int) -> Self:
        """Return the network of k hidden units that has these `parameters`."""
        a, b, c, (c0,) = np.split(parameters, [-2 * k - 1, -k - 1, -1])
        return cls(a.reshape(k, -1), b, c, c0)


def backpropagate(
    g: Network,
    points: Array,
    targets: Array,
    lam: Any = 0,
    loss: Loss = squared_loss,
    activation: Activation = sigmoid,
) -> tuple[Any, Network]:
    """Return (1/n) sum_j loss(g(x_j), y_j) + lam sum_i (c_i^2 + b_i^2 + |a_i|^2), and its gradient.

    The penalty leaves c0 free. The cost is a few operations for each parameter and example.
    """
    hidden, slopes = activation(points @ g.a.T + g.b)
    losses, loss_slopes = loss(hidden @ g.c + g.c0, targets)
    value = losses.sum() / len(points) + lam * (g.c @ g.c + g.b @ g.b + (g.a * g.a).sum())
    # Backward: the derivative in each example's score, then in each unit's input.
    at_score = loss_slopes / len(points)
    at_unit = np.outer(at_score, g.c) * slopes
    return value, Network(
        a=at_unit.T @ points + 2 * lam * g.a,
        b=at_unit.sum(axis=0) + 2 * lam * g.b,
        c=at_score @ hidden + 2 * lam * g.c,
        c0=at_score.sum(),
    )
