"""A score that an estimator has yet to learn, and the exact duality gap of a fitted SVM."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from theorems import numbers
from theorems.evaluation.world import Table
from theorems.numbers import ONE, ZERO, Real, rational

_GRID_WIDTH = 3


def features(x: int) -> list[float]:
    """The inputs 0, 1, 2, ... are the points of a grid in the plane, row by row."""
    return [float(x % _GRID_WIDTH), float(x // _GRID_WIDTH)]


@dataclass(frozen=True)
class Training(Table):
    """It stands for g until `role(**options)` is fitted on the pairs (x, y) of `sample`."""

    role: str = ""
    options: Mapping[str, float | str] = field(default_factory=dict)
    sample: tuple[tuple[int, int], ...] = ()

    @property
    def points(self) -> list[list[float]]:
        return [features(x) for x, _ in self.sample]

    @property
    def labels(self) -> list[int]:
        return [y for _, y in self.sample]

    def __str__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        return f"{self.role}({options}).fit({self.points}, {self.labels})"


@dataclass(frozen=True)
class Span:
    """The sum of c K(x, .) over the `terms` (x, c), for the linear kernel or a gaussian one."""

    kernel: str
    terms: Sequence[tuple[int, Fraction]]

    def _between(self, x: int, other: int) -> Real:
        pairs = list(zip(map(int, features(x)), map(int, features(other)), strict=True))
        if self.kernel == "linear":
            return rational(sum(u * v for u, v in pairs))
        return numbers.exp(rational(Fraction(-sum((u - v) ** 2 for u, v in pairs), 2)))

    def __call__(self, x: int) -> Real:
        return sum((rational(c) * self._between(point, x) for point, c in self.terms if c), ZERO)

    def inner(self, other: "Span") -> Real:
        return sum((rational(c) * self(x) for x, c in other.terms if c), ZERO)


@dataclass(frozen=True)
class Machine:
    """The score sum_i coefficients[i] K(x_i, .) + intercept, on a training sample."""

    training: Training
    coefficients: list[Fraction]
    intercept: Fraction

    @property
    def lam(self) -> Fraction:
        return Fraction(self.training.options["lam"])

    def span(self, coefficients: Sequence[Fraction]) -> Span:
        inputs = (x for x, _ in self.training.sample)
        kernel = str(self.training.options["kernel"])
        return Span(kernel, list(zip(inputs, coefficients, strict=True)))

    def score(self, x: int) -> Real:
        return self.span(self.coefficients)(x) + rational(self.intercept)

    def slacks(self) -> list[Real]:
        return [numbers.maximum(ZERO, ONE - y * self.score(x)) for x, y in self.training.sample]

    def objective(self) -> Real:
        """mean max(0, 1 - y score(x)) + lam |g|^2"""
        g, slacks = self.span(self.coefficients), self.slacks()
        return sum(slacks, ZERO) / len(slacks) + rational(self.lam) * g.inner(g)

    def duality_gap(self) -> Real:
        """The objective less a dual value, which bounds its excess over the minimum.

        dual = 2 lam sum_i alpha_i - lam |sum_i alpha_i y_i K(x_i, .)|^2
        """
        feasible = self.feasible()
        total, g = rational(sum(map(abs, feasible), Fraction(0))), self.span(feasible)
        return self.objective() - rational(self.lam) * (2 * total - g.inner(g))

    def feasible(self) -> list[Fraction]:
        """Nearby numbers alpha_i y_i that sum to 0, with 0 <= alpha_i <= 1/(2 lam n)."""
        labels = self.training.labels
        ceiling = 1 / (2 * self.lam * len(labels))
        pairs = zip(self.coefficients, labels, strict=True)
        return balanced([(max(Fraction(0), min(c * y, ceiling)), y) for c, y in pairs])


def balanced(alphas: Sequence[tuple[Fraction, int]]) -> list[Fraction]:
    """The products alpha y, with the heavier label scaled down until they sum to 0."""
    mass = {side: sum(alpha for alpha, y in alphas if y == side) for side in (-1, 1)}
    return [alpha and y * alpha * min(mass.values()) / mass[y] for alpha, y in alphas]


def fitted(training: Training, **options: object) -> Machine:
    """What the reference SVM returns, as rationals. `options` replace those of the training."""
    from algorithms.kernels.svm import SVM

    svm = SVM().set_params(**{**training.options, **options}).fit(training.points, training.labels)
    used = dict(zip(svm.support_.tolist(), svm.dual_coef_.tolist(), strict=True))
    coefficients = [Fraction(used.get(i, 0)) for i in range(len(training.sample))]
    return Machine(training, coefficients, Fraction(svm.intercept_))
