"""Gram matrices, expansions and fitted machines on points of a grid, judged exactly."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np

from algorithms.kernels import KernelName, choose_kernel
from algorithms.kernels.definiteness import gaussian_is_definite, is_positive_semidefinite
from algorithms.kernels.rkhs import Expansion
from theorems.library.contract import ROUNDING, Check
from theorems.library.experiments import Trial
from theorems.library.learning_algorithms.fitting import finite, fit, repeated
from theorems.library.learning_algorithms.machines import (
    LARGEST_GAP,
    expansion,
    inner,
    machine_of,
    space_of,
)
from theorems.library.learning_algorithms.training import INPUTS, features, some_sample, training_of

_KERNELS: tuple[KernelName, ...] = ("linear", "gaussian")


def _gram(check: Check, points: np.ndarray, parameter: float, formula: np.ndarray) -> np.ndarray:
    values = finite(check, "its matrix", check.call(points, points, parameter), formula.size)
    for value, expected in zip(values, formula.flat, strict=True):
        check.expect(value, expected, "the kernel", what="has the entry")
    return np.reshape(values, formula.shape)


def _points(random: Random) -> np.ndarray:
    return np.array([features(x) for x in random.choices(INPUTS, k=random.randint(2, 8))])


@repeated
def polynomial_grams(random: Random, check: Check, shift: int = 0) -> Trial:
    """On these points the kernel's values are integers."""
    points, degree = _points(random), random.randint(1, 4)
    gram = np.rint(_gram(check, points, degree, (1 + points @ points.T) ** degree)) - shift
    case = {"points": points.tolist(), "degree": degree}
    return Trial(is_positive_semidefinite(gram.tolist()), case)


@repeated
def gaussian_values(random: Random, check: Check) -> Trial:
    points, sigma = _points(random), 2.0 ** random.randint(-1, 3)
    distances = ((points[:, np.newaxis] - points) ** 2).sum(axis=2)
    gram = _gram(check, points, sigma, np.exp(-distances / (2 * sigma**2)))
    allowed = (gram + gram.T) / 2 + len(gram) * ROUNDING * np.eye(len(gram))
    return Trial(is_positive_semidefinite(allowed.tolist()), {"points": points, "sigma": sigma})


def gaussian_grams(random: Random, power: int = 2) -> Iterator[Trial]:
    while True:
        points = [features(x) for x in random.sample(range(15), random.randint(2, 8))]
        sigma = Fraction(2) ** random.randint(-1, 6)
        yield Trial(gaussian_is_definite(points, sigma, power), {"points": points, "sigma": sigma})


def inner_products(random: Random) -> Iterator[Trial]:
    while True:
        name = random.choice(_KERNELS)
        terms, exact, expansions = [], [], []
        for _ in range(2):
            inputs = random.choices(INPUTS, k=random.randint(1, 4))
            a = [Fraction(random.randint(-8, 8), 4) for _ in inputs]
            terms.append(list(zip(inputs, map(str, a), strict=True)))
            exact.append(expansion(space_of(name, tuple(INPUTS)), [(x, 1) for x in inputs], a))
            centers = [features(x) for x in inputs]
            expansions.append(Expansion(choose_kernel(name), centers, [float(c) for c in a]))
        (g, h), (u, v) = exact, expansions
        errors = u.inner(v) - inner(g, h), u.norm() ** 2 - inner(g, g)
        yield Trial(max(map(abs, errors)) <= ROUNDING, {"kernel": name, "g and h": terms})


@repeated
def other_penalties(random: Random, check: Check, factor: float) -> Trial:
    """The machine is fitted at lam, and judged at `factor` times lam."""
    training = training_of("svm", random.choice, some_sample(random.choice))
    machine = machine_of(fit(check, training), training, inputs=())
    gap = replace(machine, lam=machine.lam * Fraction(factor)).gap
    return Trial(gap <= LARGEST_GAP, {"fit": training, "gap": float(gap)})
