"""How far a support vector machine is from its optimum, in rationals and rigorous balls."""

from dataclasses import dataclass
from fractions import Fraction

from theorems import numbers
from theorems.library.contracts.training import Training, features
from theorems.numbers import ONE, ZERO, Real, rational


@dataclass(frozen=True)
class Machine:
    """The score sum_i coefficients[i] K(x_i, .) + intercept, on a training sample."""

    training: Training
    coefficients: list[Fraction]
    intercept: Fraction

    def _kernel(self, x: int, other: int) -> Real:
        pairs = list(zip(map(int, features(x)), map(int, features(other)), strict=True))
        if self.training.options["kernel"] == "linear":
            return rational(sum(u * v for u, v in pairs))
        return numbers.FUNCTIONS["exp"](rational(Fraction(-sum((u - v) ** 2 for u, v in pairs), 2)))

    def _expansion(self, coefficients: list[Fraction], x: int) -> Real:
        terms = zip(coefficients, self.training.sample, strict=True)
        return sum((rational(c) * self._kernel(point, x) for c, (point, _) in terms if c), ZERO)

    def _squared_norm(self, coefficients: list[Fraction]) -> Real:
        terms = zip(coefficients, self.training.sample, strict=True)
        return sum((rational(c) * self._expansion(coefficients, x) for c, (x, _) in terms), ZERO)

    def score(self, x: int) -> Real:
        return self._expansion(self.coefficients, x) + rational(self.intercept)

    def duality_gap(self) -> Real:
        """The objective less a dual value, which bounds its excess over the minimum.

        primal = mean max(0, 1 - y score(x)) + lam |g|^2
        dual = 2 lam sum_i alpha_i - lam |sum_i alpha_i y_i K(x_i, .)|^2
        """
        sample, lam = self.training.sample, rational(Fraction(self.training.options["lam"]))
        hinge = sum((numbers.maximum(ZERO, ONE - y * self.score(x)) for x, y in sample), ZERO)
        primal = hinge / len(sample) + lam * self._squared_norm(self.coefficients)
        feasible = self._feasible()
        total = rational(sum(map(abs, feasible), Fraction(0)))
        return primal - (2 * lam * total - lam * self._squared_norm(feasible))

    def _feasible(self) -> list[Fraction]:
        """Nearby numbers alpha_i y_i that sum to 0, with 0 <= alpha_i <= 1/(2 lam n)."""
        labels = self.training.labels
        ceiling = 1 / (2 * Fraction(self.training.options["lam"]) * len(labels))
        pairs = zip(self.coefficients, labels, strict=True)
        alphas = [(max(Fraction(0), min(c * y, ceiling)), y) for c, y in pairs]
        mass = {side: sum(alpha for alpha, y in alphas if y == side) for side in (-1, 1)}
        return [alpha and y * alpha * min(mass.values()) / mass[y] for alpha, y in alphas]
