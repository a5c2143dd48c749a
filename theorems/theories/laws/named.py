"""A named law at rational parameters, as a world holds it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from flint import arb, fmpq

from theorems import numbers
from theorems.numbers import ONE, ZERO, Real, Undecided, rational
from theorems.theories.probability.infinite import Arrivals, Atom, Density, Factor, Part, Trials

_MOST_ATOMS = 200


def flat(low: fmpq | None, high: fmpq | None, weight: Real = ONE) -> list[Density]:
    """A constant density on an interval, on each side of 0. None is an infinite end."""
    sides = ((1, low, high), (-1, high and -high, low and -low))
    return [
        Density((max(near or ZERO, ZERO), far), sign, weight, Factor())
        for sign, near, far in sides
        if far is None or far > 0
    ]


def _normal(mean: fmpq, variance: fmpq) -> list[Density]:
    weight = numbers.exp(-(mean**2) / (2 * variance)) / (2 * arb.pi() * variance).sqrt()
    curve = -1 / (2 * variance)
    return [
        Density((ZERO, None), sign, weight, Factor(rate=sign * mean / variance, curve=curve))
        for sign in (1, -1)
    ]


def _atoms(low: fmpq, high: fmpq, mass: Callable[[int], fmpq]) -> list[Atom]:
    if high - low > _MOST_ATOMS:
        raise Undecided("a law has too many values")
    return [Atom(k, mass(k)) for k in range(int(low), int(high) + 1) if mass(k)]


def _binomial(n: fmpq, p: fmpq) -> list[Atom]:
    return _atoms(ZERO, n, lambda k: comb(int(n), k) * p**k * (1 - p) ** (int(n) - k))


_CONTINUOUS: dict[str, Callable[..., Iterable[Part]]] = {
    "Normal": _normal,
    "Uniform": lambda a, b: flat(a, b, 1 / (b - a)),
    "Exponential": lambda rate: [Density((ZERO, None), 1, rate, Factor(rate=-rate))],
}
_DISCRETE: dict[str, Callable[..., Iterable[Part]]] = {
    "DiscreteUniform": lambda low, high: _atoms(low, high, lambda _: 1 / (high - low + 1)),
    "Bernoulli": lambda p: _binomial(ONE, p),
    "Binomial": _binomial,
    "Geometric": lambda p: [Atom(1, ONE) if p == 1 else Trials(p)],
    "Poisson": lambda mean: [Arrivals(mean)],
}


@dataclass(frozen=True)
class Named:
    family: str
    parameters: tuple[Fraction, ...]

    @classmethod
    def of(cls, family: str, *parameters: Fraction | int) -> Named:
        return cls(family, tuple(map(Fraction, parameters)))

    @property
    def is_discrete(self) -> bool:
        return self.family in _DISCRETE

    def parts(self) -> Sequence[Part]:
        return list((_CONTINUOUS | _DISCRETE)[self.family](*map(rational, self.parameters)))

    def __str__(self) -> str:
        if self.family == "DiscreteUniform":
            return "Uniform{{{}..{}}}".format(*self.parameters)
        return f"{self.family}({', '.join(map(str, self.parameters))})"
