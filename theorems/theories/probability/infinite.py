"""Uniform, geometric and Pareto laws, and their moments in closed form.

Each is the law of x - `shift`, for a positive x in `support`. Its `moment` is the mean of a factor
of x times the indicator of an interval of x, and raises Infinite or Undecided if it has none.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import NamedTuple

from flint import fmpq

from theorems import numbers
from theorems.numbers import ONE, ZERO, Real, Undecided, compare, power, rational

# The open interval between two ends, where None is infinity. Equal ends are one atom.
Interval = tuple[fmpq, fmpq | None]
_HIGHEST_DEGREE = 16


class Infinite(Undecided):
    """A mean is certainly not finite. That gives no number, and decides only `t < oo`."""


class Factor(NamedTuple):
    """x^degree * base^x * exp(rate*x). Distinct factors are linearly independent."""

    degree: fmpq = ZERO
    base: fmpq = ONE
    rate: fmpq = ZERO

    @property
    def ratio(self) -> Real:
        return self.base * numbers.exp(self.rate)


def _integral(degree: fmpq, low: fmpq, high: fmpq | None) -> Real:
    """Of x^degree."""
    if (low == 0 and degree <= -1) or (high is None and degree >= -1):
        raise Infinite
    if high is not None and degree == -1:
        return numbers.log(high / low)
    top = ZERO if high is None else power(high, degree + 1)
    return (top - power(low, degree + 1)) / (degree + 1)


@dataclass(frozen=True)
class UnitUniform:
    shift, support = 0, (ZERO, ONE)

    def moment(self, factor: Factor, low: fmpq, high: fmpq | None) -> Real:
        if factor == Factor(factor.degree):
            return _integral(factor.degree, low, high)
        if factor.degree or high is None:
            raise Undecided("a mean has no closed form")
        ratio = factor.ratio
        return (power(ratio, high) - power(ratio, low)) / numbers.log(ratio)

    def __str__(self) -> str:
        return "uniform (below x with probability x, for x in [0, 1])"


@dataclass(frozen=True)
class Pareto:
    index: Fraction
    shift: int = 0
    support = ONE, None

    def moment(self, factor: Factor, low: fmpq, high: fmpq | None) -> Real:
        index = rational(self.index)
        if factor == Factor(factor.degree):
            return index * _integral(factor.degree - index - 1, low, high)
        if high is None and compare(factor.ratio, ONE) > 0:
            raise Infinite
        raise Undecided("a mean has no closed form")

    def __str__(self) -> str:
        x, less = (f"(x + {self.shift})", f", less {self.shift}") if self.shift else ("x", "")
        exponent = str(self.index) if self.index.denominator == 1 else f"({self.index})"
        tail = f"1/{x}" + f"^{exponent}" * (self.index != 1)
        where = f"above x with probability {tail}, for x >= {1 - self.shift}"
        return f"Pareto with index {self.index}{less} ({where})"


@dataclass(frozen=True)
class Geometric:
    """The number of fair tosses up to the first head. An interval is an atom or a tail."""

    shift, support = 0, (ZERO, None)

    def moment(self, factor: Factor, low: fmpq, high: fmpq | None) -> Real:
        z, degree, first = factor.ratio / 2, factor.degree, fmpq(low.floor() + 1)
        if high is not None:
            return power(low, degree) * power(z, low)
        if (growth := compare(z, ONE)) > 0 or (growth == 0 and degree >= -1):
            raise Infinite
        if degree.q != 1 or not 0 <= degree <= _HIGHEST_DEGREE:
            raise Undecided("a mean has no closed form")
        # The sums of k^a z^k from `first` on, each from the lower ones by putting k + 1 for k.
        sums: list[Real] = []
        for a in range(int(degree) + 1):
            lower = sum((comb(a, j) * s for j, s in enumerate(sums)), ZERO)
            sums.append((first**a * power(z, first) + z * lower) / (1 - z))
        return sums[-1]

    def __str__(self) -> str:
        return "geometric (k with probability 1/2^k, for k = 1, 2, ...)"


InfiniteLaw = UnitUniform | Pareto | Geometric
