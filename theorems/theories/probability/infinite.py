"""Laws, in parts whose moments have closed forms.

A part is the law of `sign`*x - `shift`, for a positive x in `support`, and may have a mass below 1.
Its `moment` is the mean of a factor of x times the indicator of an interval of x, and raises
Infinite or Undecided if it has none.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, factorial
from typing import NamedTuple, Protocol

from flint import arb, fmpq

from theorems import numbers
from theorems.numbers import ONE, ZERO, Real, Undecided, ball, compare, power, rational

# The open interval between two ends, where None is infinity. Equal ends are one atom.
Interval = tuple[fmpq, fmpq | None]
_HIGHEST_DEGREE = 16


class Infinite(Undecided):
    """A mean is certainly not finite. That gives no number, and decides only `t < oo`."""


class Factor(NamedTuple):
    """x^degree * base^x * exp(rate*x + curve*x^2). Distinct factors are linearly independent."""

    degree: fmpq = ZERO
    base: fmpq = ONE
    rate: fmpq = ZERO
    curve: fmpq = ZERO

    @property
    def ratio(self) -> Real:
        if self.curve:
            raise Undecided("a mean has no closed form")
        return self.base * numbers.exp(self.rate)

    @property
    def whole_degree(self) -> int:
        if self.degree.q != 1 or not 0 <= self.degree <= _HIGHEST_DEGREE:
            raise Undecided("a mean has no closed form")
        return int(self.degree)


class InfiniteLaw(Protocol):
    @property
    def is_discrete(self) -> bool: ...

    def parts(self) -> Sequence[Part]: ...


def _integral(degree: fmpq, low: fmpq, high: fmpq | None) -> Real:
    """Of x^degree."""
    if (low == 0 and degree <= -1) or (high is None and degree >= -1):
        raise Infinite
    if high is not None and degree == -1:
        return numbers.log(high / low)
    top = ZERO if high is None else power(high, degree + 1)
    return (top - power(low, degree + 1)) / (degree + 1)


def _beyond(factor: Factor, rate: Real, x: fmpq) -> Real:
    """An antiderivative of minus the factor, which is 0 at infinity if the factor decays."""
    if rate < 0 and not factor.curve and (factor.degree.q != 1 or factor.degree < 0):
        s = factor.degree + 1
        return numbers.finite(ball(-rate * x).gamma_upper(ball(s)) / power(-rate, s))
    a, value = -factor.curve, numbers.exp(rate * x + factor.curve * x**2)
    if a < 0:
        raise Undecided("a mean has no closed form")
    found: list[Real] = [ZERO, -value / rate if a == 0 else _gaussian_tail(a, rate / (2 * a), x)]
    for k in range(1, factor.whole_degree + 1):  # by parts
        if a == 0:
            found.append(-(x**k * value + k * found[-1]) / rate)
        else:
            found.append((x ** (k - 1) * value + rate * found[-1] + (k - 1) * found[-2]) / (2 * a))
    return found[-1]


def _gaussian_tail(a: fmpq, center: Real, x: fmpq) -> Real:
    scale = numbers.exp(a * center * center) * (arb.pi() / a).sqrt() / 2
    return numbers.finite(scale * (ball(a).sqrt() * (x - center)).erfc())


@dataclass(frozen=True)
class Density:
    """`weight` times a factor of x."""

    support: Interval
    sign: int
    weight: Real
    factor: Factor
    shift = 0

    def moment(self, factor: Factor, low: fmpq, high: fmpq | None) -> Real:
        own, degree = self.factor, factor.degree
        if low == 0 and degree <= -1:
            # Others could cancel, as in exp(x)/x - 1/x.
            raise Infinite if factor == Factor(degree) else Undecided("a mean may be infinite")
        joint = factor._replace(rate=factor.rate + own.rate, curve=factor.curve + own.curve)
        if joint == Factor(degree):
            return self.weight * _integral(degree, low, high)
        rate = joint.rate + numbers.log(joint.base)
        if high is None and (joint.curve > 0 or (joint.curve == 0 and numbers.sign(rate) > 0)):
            raise Infinite
        far = ZERO if high is None else _beyond(joint, rate, high)
        return self.weight * (_beyond(joint, rate, low) - far)


@dataclass(frozen=True)
class Atom:
    value: int
    mass: fmpq
    sign, support = 1, (ONE, ONE)

    @property
    def shift(self) -> int:
        return 1 - self.value

    def moment(self, *_: object) -> Real:
        """At an atom, every term is a constant."""
        return self.mass


@dataclass(frozen=True)
class Pareto:
    index: Fraction
    shift: int = 0
    sign, support, is_discrete = 1, (ONE, None), False

    def parts(self) -> Sequence[Part]:
        return (self,)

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
class Trials:
    """Their number up to a success, which is not sure. An interval is an atom or a tail."""

    chance: fmpq
    sign, shift, support = 1, 0, (ZERO, None)

    def moment(self, factor: Factor, low: fmpq, high: fmpq | None) -> Real:
        z, first = factor.ratio * (1 - self.chance), fmpq(low.floor() + 1)
        odds = self.chance / (1 - self.chance)
        if high is not None:
            return odds * power(low, factor.degree) * power(z, low)
        if (growth := compare(z, ONE)) > 0 or (growth == 0 and factor.degree >= -1):
            raise Infinite
        # The sums of k^a z^k from `first` on, each from the lower ones by putting k + 1 for k.
        sums: list[Real] = []
        for a in range(factor.whole_degree + 1):
            lower = sum((comb(a, j) * s for j, s in enumerate(sums)), ZERO)
            sums.append((first**a * power(z, first) + z * lower) / (1 - z))
        return odds * sums[-1]


@dataclass(frozen=True)
class Arrivals:
    """Poisson's law, as that of x - 1. An interval is an atom or a tail."""

    mean: fmpq
    sign, shift, support = 1, 1, (ZERO, None)

    def moment(self, factor: Factor, low: fmpq, high: fmpq | None) -> Real:
        z = factor.ratio

        def at(x: int) -> Real:
            mass = numbers.exp(-self.mean) * self.mean ** (x - 1) / factorial(x - 1)
            return mass * power(fmpq(x), factor.degree) * power(z, fmpq(x))

        if high is not None:
            return at(int(low))
        # The moments of x under the law with mean m z, by E[K f(K)] == m z E[f(K + 1)].
        moments: list[Real] = [ONE]
        for a in range(factor.whole_degree + 1):
            shifted = sum((comb(a, j) * moment for j, moment in enumerate(moments)), ZERO)
            moments.append(self.mean * z * shifted)
        whole = z * numbers.exp(self.mean * (z - 1)) * shifted
        return whole - sum((at(x + 1) for x in range(int(low.floor()))), ZERO)


Part = Density | Atom | Pareto | Trials | Arrivals
