"""What the estimator in each role promises, checked on a fitted one."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from statistics import fmean, multimode
from typing import Any

import numpy as np
from scipy.special import expit

from theorems.library.contract import ROUNDING, Check, short
from theorems.library.learning_algorithms.boosters import mixture_of, rounds_of
from theorems.library.learning_algorithms.fitting import Fit, Neutral, finite
from theorems.library.learning_algorithms.machines import gram, machine_of
from theorems.library.learning_algorithms.training import INPUTS, Training, features

Array = np.ndarray
Criterion = Callable[[Array], float]
_POINTS = [features(x) for x in INPUTS]
# Within the grid, the three metrics differ only in their ties.
_QUERIES = [features(x) for x in range(15)]
# Each has the order of its metric, and stays in the integers.
SIZES: dict[str, Callable[[Array], Any]] = {
    "euclidean": lambda gaps: (gaps**2).sum(axis=1),
    "manhattan": lambda gaps: gaps.sum(axis=1),
    "chebyshev": lambda gaps: gaps.max(axis=1),
}
_ACTIVATIONS: dict[str, Callable[[Array], Array]] = {
    "logistic": expit,
    "tanh": np.tanh,
    "relu": lambda t: np.maximum(t, 0),
    "identity": lambda t: t,
}
_OF_NEIGHBORS: Neutral = {
    **dict.fromkeys(["k", "n_neighbors", "algorithm", "leaf_size"]),
    **{"metric": ["euclidean", "minkowski"], "p": [2], "metric_params": [None]},
    "weights": ["uniform"],
}
OF_LEAST_SQUARES: Neutral = {
    **dict.fromkeys(["fit_intercept", "offset"]),
    **{"positive": [False], "alpha": [0], "lam": [0]},
}
_OF_RIDGE: Neutral = {**OF_LEAST_SQUARES, "alpha": None, "lam": None, "solver": ["auto"]}
_OF_FISHER: Neutral = {
    **dict.fromkeys(["solver", "n_components", "store_covariance"]),
    **{"shrinkage": [None], "priors": [None], "covariance_estimator": [None]},
}
# A descent stops where the criterion is this flat, and an iterative solver this near its minimum.
_FLAT, _NEAR = 2e-3, 1e-4


def _expect_all(found: Fit, outputs: Sequence[float], expected: Any, name: str) -> None:
    for point, output, value in zip(_POINTS, outputs, expected, strict=True):
        found.check.expect(output, float(value), name, 1000, f"gives {point} the value")


def _ballots(sizes: Sequence[float], labels: Sequence[int], k: int) -> Iterator[list[int]]:
    """The labels of the k nearest, for each way to choose among those at the last distance."""
    radius, examples = sorted(sizes)[k - 1], list(zip(sizes, labels, strict=True))
    within = [y for size, y in examples if size < radius]
    tied = Counter(y for size, y in examples if size == radius)
    for counts in product(*(range(count + 1) for count in tied.values())):
        if len(within) + sum(counts) == k:
            yield [*within, *Counter(dict(zip(tied, counts, strict=True))).elements()]


def neighbors(found: Fit, training: Training) -> None:
    """Each prediction is a vote, or a mean, of k nearest examples. Ties may go either way."""
    check, labels, claim = found.check, training.labels, "that the k nearest decide"
    k = found.options.get("k") or found.parameters.get("n_neighbors", found.parameters.get("k"))
    if not isinstance(k, int) or k > len(labels):
        found.cannot_check(claim, "it has no parameter k or n_neighbors that fits the sample")
    votes = check.role.name == "knn" if found.is_mapped else found.has("classes_")
    size, outputs = (
        SIZES[found.options.get("metric", "euclidean")],
        found.output("predict", _QUERIES),
    )
    misses = []
    with found.promising(claim, _OF_NEIGHBORS):
        for point, output in zip(_QUERIES, outputs, strict=True):
            sizes = size(np.abs(np.array(training.points) - point)).tolist()
            ballots = list(_ballots(sizes, labels, k))
            modes = [y for ballot in ballots for y in multimode(ballot)]
            means = [fmean(ballot) for ballot in ballots]
            allowed = modes if votes else means if found.is_mapped else [*modes, *means]
            if min(abs(output - value) for value in allowed) > ROUNDING:
                given = " or ".join(f"{value:.6g}" for value in sorted(set(allowed)))
                check.broken(
                    f"predicts {output:.6g} at {point}, where the {k} nearest give {given}"
                )
            first = [labels[j] for j in np.argsort(sizes, kind="stable")[:k]]
            misses.append(min(abs(output - min(multimode(first))), abs(output - fmean(first))))
        if max(misses) > ROUNDING:
            if check.role.name not in check.using:
                check.broken("breaks a tie against the lecture's rule")
            check.note("the rule for ties", "it has another one")


def network_values(w: Array, k: int, points: Any) -> Array:
    """Of the weights a row by row, then b, c and c0."""
    a, b, c, c0 = np.split(w, [-2 * k - 1, -k - 1, -1])
    return np.array(expit(np.array(points) @ a.reshape(k, -1).T + b) @ c + c0)


def network_criterion(
    k: int, points: Any, targets: Any, lam: float, is_logistic: bool
) -> Criterion:
    def criterion(w: Array) -> float:
        g, y = network_values(w, k, points), np.array(targets)
        losses = np.logaddexp(0, -y * g) if is_logistic else (y - g) ** 2
        return float(losses.mean() + lam * w[:-1] @ w[:-1])

    return criterion


def slopes(criterion: Criterion, w: Array, step: float = 1e-5) -> Array:
    """By central differences, which owe nothing to backpropagation."""
    moves = step * np.eye(len(w))
    return np.array([(criterion(w + h) - criterion(w - h)) / (2 * step) for h in moves])


def weights_of(check: Check, network: Any, what: str, count: int | None = None) -> Array:
    with check.running():
        weights = np.hstack([np.ravel(network.a), network.b, network.c, network.c0])
    return np.array(finite(check, what, weights, count))


def _layers(found: Fit) -> None:
    """Its outputs are those of the layers that it reports."""
    check, model, values = found.check, found.model, found.seen(_POINTS)
    if not (activation := _ACTIVATIONS.get(found.parameters.get("activation", ""))):
        found.cannot_check("that it is a perceptron", "its activation is unknown")
    with check.running():
        for depth, (a, b) in enumerate(zip(model.coefs_, model.intercepts_, strict=True)):
            values = (activation(values) if depth else values) @ a + b
        units = [len(b) for b in model.intercepts_[:-1]]
    if found.is_mapped and units != [found.options["k"]]:
        check.broken(f"has {units} hidden units")
    # With two classes, its score is twice the probability less 1.
    expected = np.tanh(values / 2) if found.has("classes_") else values
    _expect_all(found, found.scores_at(_POINTS), expected.ravel(), "that of its weights")
    check.note("that its criterion is stationary", "it does not have the lecture's network_")


def perceptron(found: Fit, training: Training) -> None:
    """Its scores are those of its network, at which no derivative of the criterion is large."""
    if found.has("coefs_", "intercepts_"):
        return _layers(found)
    check, (network,) = found.check, found.attributes("that it is a perceptron", "network_")
    own = {**found.parameters, **found.options}
    w = weights_of(check, network, "network_", 4 * own["k"] + 1 if found.is_mapped else None)
    with check.running():
        k = len(network.c)
        values = network_values(w, k, found.seen(_POINTS))
    _expect_all(found, found.scores_at(_POINTS), values, "that of network_")
    if "lam" not in own:
        found.cannot_check("that its criterion is stationary", "it has no parameter lam")
    sample = found.seen(training.points), training.labels
    criterion = network_criterion(k, *sample, own["lam"], found.has("predict_proba"))
    with found.promising("that its criterion is stationary"):
        if (steepest := np.abs(slopes(criterion, w)).max()) > 10 * found.tolerance(_FLAT / 10):
            check.broken(f"stops where its criterion has the derivative {steepest:.3g}")
    return None


def linear_part(found: Fit, dimension: int = 2) -> tuple[Array, float]:
    """The slopes and the offset of its score, which must be affine."""
    b, *along, far = found.scores_at([[0] * dimension, *np.eye(dimension), [-2] * dimension])
    w = np.array(along) - b
    scale = float(np.abs([b, *along]).max())
    found.check.expect(far, b - 2 * w.sum(), "an affine score", 1000 * scale, "gives (-2, ...)")
    return w, b


def require_small(check: Check, values: Any, size: float, what: str) -> None:
    if (largest := float(np.abs(values).max())) > size:
        check.broken(f"is {largest:.3g} off {what}")


def fisher(found: Fit, training: Training) -> Array | None:
    """Its direction is a positive multiple of the w that S_W maps to the gap between the means."""
    points, labels = np.array(training.points), np.array(training.labels)
    high, low = (points[labels == y].mean(axis=0) for y in (1, -1))
    z = points - np.where(labels[:, np.newaxis] > 0, high, low)
    if np.linalg.matrix_rank(z) < z.shape[1] or np.allclose(high, low):
        return None  # No direction is the best.
    best, w = np.linalg.solve(z.T @ z, high - low), None
    with found.promising("that its direction is Fisher's", _OF_FISHER):
        w, _ = linear_part(found)
        if not w @ best > (1 - ROUNDING) * np.linalg.norm(w) * np.linalg.norm(best):
            found.check.broken(f"has the direction {short(w.tolist())}, not {short(best.tolist())}")
    return w


def ridge(found: Fit, training: Training) -> None:
    """The inputs, weighted by their residuals, sum to n lam w. Unmapped, lam is the nearest."""
    x, y = np.array(training.points), np.array(training.labels)
    with found.promising("that it solves ridge regression", _OF_RIDGE):
        w, b = linear_part(found)
        residuals = y - x @ w - b
        pull = residuals @ x / len(y)
        if not (lam := found.options.get("lam")):
            found.check.note("its penalty", found.why_unmapped)
            lam = max(0, pull @ w / (w @ w or 1))
        conditions = [*(pull - lam * w), residuals.mean() * (abs(b) > ROUNDING)]
        require_small(found.check, conditions, 1000 * ROUNDING, "the normal equations")


def kernel_ridge(found: Fit, training: Training) -> None:
    """g is the combination of the K(x_i, .) whose coefficients are the residuals over n lam."""
    found.require_mapped("that it solves kernel ridge regression")
    g, inputs = np.array(found.output("predict", _POINTS)), [x for x, _ in training.sample]
    a = (training.labels - g[inputs]) / (len(inputs) * training.options["lam"])
    with found.promising("that it solves kernel ridge regression", dict.fromkeys(found.parameters)):
        expected = gram(training.options["kernel"], INPUTS)[:, inputs] @ a
        _expect_all(found, g.tolist(), expected, "the expansion of its residuals")


def polynomial(found: Fit, training: Training) -> None:
    """Its values on the sample are the projection of the targets on the polynomials."""
    found.require_mapped("that it is the nearest polynomial")
    degree, (u, v) = training.options["degree"], np.array(training.points).T
    basis = np.array([u**i * v**j for i in range(degree + 1) for j in range(degree + 1 - i)]).T
    best = basis @ np.linalg.lstsq(basis, np.array(training.labels), rcond=None)[0]
    gaps = found.output("predict", training.points) - best
    require_small(found.check, gaps, 1000 * ROUNDING, "the nearest polynomial")


def lp_regression(found: Fit, training: Training) -> None:
    """Its weights lie in the ball, and no corner of the ball is downhill from them."""
    found.require_mapped("that it minimizes the error in a ball")
    p, beta, x = training.options["p"], training.options["beta"], np.array(training.points)
    w, b = linear_part(found)
    require_small(found.check, [b, max(0, np.abs(w).sum() - beta)], _NEAR, "the ball")
    residuals = x @ w - training.labels
    slope = p * (np.sign(residuals) * np.abs(residuals) ** (p - 1)) @ x / len(x)
    require_small(found.check, slope @ w + beta * np.abs(slope).max(), _FLAT, "the least error")


def histogram(found: Fit, training: Training) -> None:
    """With a cell for each input, it gives that input's mean label or a most frequent one."""
    found.require_mapped("that each cell decides for itself")
    for x, output in zip(INPUTS, found.output("predict", _POINTS), strict=True):
        if labels := [y for at, y in training.sample if at == x]:
            allowed = [fmean(labels)] if "truncation" in found.options else multimode(labels)
            nearest = min(allowed, key=lambda value: abs(value - output))
            found.check.expect(output, nearest, "its cell's", what=f"gives {features(x)} the value")


PROMISES: dict[str, Callable[[Fit, Training], Any]] = {
    "scorer": lambda *_: None,
    "svm": machine_of,
    "adaboost": rounds_of,
    "convex_boosting": mixture_of,
    "knn": neighbors,
    "knn_regressor": neighbors,
    "mlp": perceptron,
    "mlp_classifier": perceptron,
    "fisher": fisher,
    "ridge": ridge,
    "kernel_ridge": kernel_ridge,
    "polynomial_regression": polynomial,
    "lp_regression": lp_regression,
    "histogram_regressor": histogram,
    "histogram_classifier": histogram,
}
