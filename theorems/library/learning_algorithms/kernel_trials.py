"""Gram matrices, expansions and fitted machines on points of a grid, judged exactly."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np

from algorithms.kernels import KernelName, choose_kernel, polynomial_kernel
from algorithms.kernels.definiteness import gaussian_is_definite, is_positive_semidefinite
from algorithms.kernels.rkhs import Expansion
from algorithms.linear.least_squares import KernelRidge
from theorems.library.experiments import Trial
from theorems.library.learning_algorithms.training import Span, Training, balanced, features, fitted
from theorems.numbers import ONE, ZERO, Real, maximum, rational

_GRID = range(9)
_KERNELS: tuple[KernelName, ...] = ("linear", "gaussian")
# The solvers stop in floats, short of the exact optimum.
_GAP = Fraction(1, 10**6)
_ROUNDING = Fraction(1, 10**9)


def _within(difference: Real, tolerance: Fraction) -> bool:
    return bool(-rational(tolerance) <= difference <= rational(tolerance))


def _training(random: Random) -> Training:
    labels = [-1, 1, *random.choices((-1, 1), k=random.randint(0, 6))]
    lam, kernel = random.choice([1 / 2, 1 / 8, 1 / 64]), random.choice(_KERNELS)
    sample = tuple((random.choice(_GRID), y) for y in labels)
    return Training({}, role="svm", options={"lam": lam, "kernel": kernel}, sample=sample)


def polynomial_grams(random: Random, shift: int = 0) -> Iterator[Trial]:
    """Small integers keep the floats of the kernel exact."""
    while True:
        points = [features(x) for x in random.choices(_GRID, k=random.randint(2, 8))]
        degree = random.randint(1, 4)
        gram = polynomial_kernel(np.array(points), np.array(points), degree) - shift
        yield Trial(is_positive_semidefinite(gram.tolist()), {"points": points, "degree": degree})


def gaussian_grams(random: Random, power: int = 2) -> Iterator[Trial]:
    while True:
        points = [features(x) for x in random.sample(range(15), random.randint(2, 8))]
        sigma = Fraction(2) ** random.randint(-1, 6)
        yield Trial(gaussian_is_definite(points, sigma, power), {"points": points, "sigma": sigma})


def inner_products(random: Random) -> Iterator[Trial]:
    while True:
        name = random.choice(_KERNELS)
        spans, expansions = [], []
        for _ in range(2):
            inputs = random.choices(_GRID, k=random.randint(1, 4))
            a = [Fraction(random.randint(-8, 8), 4) for _ in inputs]
            spans.append(Span(name, list(zip(inputs, a, strict=True))))
            centers = [features(x) for x in inputs]
            expansions.append(Expansion(choose_kernel(name), centers, [float(c) for c in a]))
        (g, h), (u, v) = spans, expansions
        pairs = [(u.inner(v), h.inner(g)), (u.norm() ** 2, g.inner(g))]
        holds = all(_within(rational(Fraction(got)) - exact, _ROUNDING) for got, exact in pairs)
        yield Trial(holds, {"g": g, "h": h})


def _penalized(training: Training, g: Span, b: Fraction, is_ridge: bool) -> Real:
    shortfalls = [ONE - y * (g(x) + rational(b)) for x, y in training.sample]
    losses = [t * t if is_ridge else maximum(ZERO, t) for t in shortfalls]
    lam = rational(Fraction(training.options["lam"]))
    return sum(losses, ZERO) / len(losses) + lam * g.inner(g)


def outside_the_span(random: Random, is_ridge: bool) -> Iterator[Trial]:
    """Only the gaussian kernel is sure to leave the span of the sample."""
    while True:
        drawn = _training(random)
        lam = float(drawn.options["lam"])
        training = replace(drawn, options={"lam": lam, "kernel": "gaussian"})
        inputs = [x for x, _ in training.sample]
        if is_ridge:
            ridge = KernelRidge(lam).fit(training.points, training.labels)
            coefficients, b = [Fraction(c) for c in ridge.dual_coef_.tolist()], Fraction(0)
        else:
            machine = fitted(training)
            coefficients, b = machine.coefficients, machine.intercept
        terms = list(zip(inputs, coefficients, strict=True))
        new = random.choice([x for x in _GRID if x not in inputs])
        step = Fraction(random.choice((-1, 1)), random.choice((4, 32, 256)))
        found, moved = (
            _penalized(training, Span("gaussian", t), b, is_ridge)
            for t in (terms, [*terms, (new, step)])
        )
        case = {"points": training.points, "labels": training.labels, "lam": lam}
        yield Trial(bool(found <= moved + rational(_GAP)), case | {"z": features(new), "c": step})


def certificates(random: Random, penalty: float = 1) -> Iterator[Trial]:
    """The machine is fitted at `penalty` times lam, and judged at lam."""
    while True:
        training = _training(random)
        machine = fitted(training, lam=penalty * float(training.options["lam"]))
        yield Trial(_within(machine.duality_gap(), _GAP), {"fit": training})


def equal_values(random: Random) -> Iterator[Trial]:
    """In the constants of the slack form, where a_i = 2 y_i coefficients[i]."""
    while True:
        machine = fitted(training := _training(random))
        ceiling = rational(1 / (machine.lam * len(training.sample)))
        g = machine.span(machine.coefficients)
        signed = [2 * c for c in machine.feasible()]
        u = machine.span(signed)
        primal = g.inner(g) + ceiling * sum(machine.slacks(), ZERO)
        dual = rational(sum(map(abs, signed), Fraction(0))) - u.inner(u) / 4
        yield Trial(_within(primal - dual, _GAP), {"fit": training})


def _separable(random: Random) -> Training:
    while True:
        u, v, b = (random.randint(-3, 3) for _ in range(3))
        inputs = random.sample(range(15), random.randint(2, 8))
        sample = tuple((x, 1 if np.dot((u, v), features(x)) + b >= 0 else -1) for x in inputs)
        if len({y for _, y in sample}) == 2:
            options: dict[str, float | str] = {"kernel": "linear", "hard_margin": True}
            return Training({}, role="svm", options=options, sample=sample)


def widest_margins(random: Random) -> Iterator[Trial]:
    """If the c_i y_i are nonnegative and the c_i sum to 0, no margin exceeds |u|/sum |c_i|,
    where u = sum c_i x_i: average the constraints with these weights."""
    while True:
        machine = fitted(training := _separable(random))
        least = min(y * machine.score(x) for x, y in training.sample)
        c = balanced(list(zip(map(abs, machine.coefficients), training.labels, strict=True)))
        w, u = machine.span(machine.coefficients), machine.span(c)
        widest_squared = u.inner(u) / rational(sum(map(abs, c), Fraction(0))) ** 2
        holds = _within(least - 1, _GAP) and _within(widest_squared * w.inner(w) - 1, _GAP)
        yield Trial(holds, {"fit": training})
