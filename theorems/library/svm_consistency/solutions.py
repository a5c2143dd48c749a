"""What the SVM returns, as an exact vector with its exact duality gap."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Any

from algorithms.kernels.population_svm import population_svm
from algorithms.kernels.svm import SVM

Vector = tuple[Fraction, ...]
Example = tuple[int, int]
FiniteLaw = Mapping[Example, Fraction]


def inner(u: Vector, v: Vector) -> Fraction:
    return sum((a * b for a, b in zip(u, v, strict=True)), Fraction(0))


@dataclass(frozen=True)
class Space:
    """The inputs 0, 1, ...: the solver's points and kernel, and that kernel's exact features."""

    points: Sequence[tuple[int, ...]]
    kernel: Mapping[str, Any]
    features: Sequence[Vector]

    def scores(self, g: Vector) -> Vector:
        return tuple(inner(g, feature) for feature in self.features)

    def expansion(self, examples: Sequence[Example], coefficients: Sequence[Fraction]) -> Vector:
        axes = zip(*(self.features[x] for x, _ in examples), strict=True)
        return tuple(inner(tuple(coefficients), axis) for axis in axes)

    def objective(self, g: Vector, law: FiniteLaw, lam: Fraction) -> Fraction:
        scores = self.scores(g)
        losses = (p * max(Fraction(0), 1 - y * scores[x]) for (x, y), p in law.items())
        return sum(losses) + lam * inner(g, g)


def linear_space(points: Sequence[tuple[int, ...]]) -> Space:
    return Space(points, {"kernel": "linear"}, [tuple(map(Fraction, x)) for x in points])


def gaussian_cube(dimension: int) -> Space:
    """The corners of a cube, at the width for which K is 3/5 along an edge.

    The kernel is a product over the axes, so its features are products of (1, 0) and (3/5, 4/5).
    """
    ends = (Fraction(1), Fraction(0)), (Fraction(3, 5), Fraction(4, 5))
    corners = list(product((0, 1), repeat=dimension))
    features = [
        tuple(math.prod(factors, start=Fraction(1)) for factors in product(*(ends[k] for k in x)))
        for x in corners
    ]
    return Space(corners, {"kernel": "gaussian", "sigma": (2 * math.log(5 / 3)) ** -0.5}, features)


@dataclass(frozen=True)
class Solution:
    """By weak duality, the objective of g is at most `gap` above that of any vector."""

    g: Vector
    gap: Fraction


def certified(
    space: Space, law: FiniteLaw, lam: Fraction, coefficients: Mapping[Example, Fraction]
) -> Solution:
    """dual = 2 lam sum alpha - lam |sum alpha y Phi(x)|^2, for 0 <= alpha <= p/(2 lam)."""
    atoms = list(law)
    given = [coefficients.get(atom, Fraction(0)) for atom in atoms]
    feasible = [
        y * max(Fraction(0), min(y * c, law[x, y] / (2 * lam)))
        for (x, y), c in zip(atoms, given, strict=True)
    ]
    g, nearby = space.expansion(atoms, given), space.expansion(atoms, feasible)
    dual = 2 * lam * sum(map(abs, feasible)) - lam * inner(nearby, nearby)
    return Solution(g, space.objective(g, law, lam) - dual)


def population_solution(space: Space, law: FiniteLaw, lam: Fraction) -> Solution:
    located = {(space.points[x], y): p for (x, y), p in law.items()}
    found = population_svm(located, float(lam), **space.kernel).g.coefficients
    return certified(space, law, lam, dict(zip(law, map(Fraction, found), strict=True)))


def sample_solution(space: Space, sample: Sequence[Example], lam: Fraction) -> Solution:
    law = {atom: Fraction(count, len(sample)) for atom, count in Counter(sample).items()}
    if len({y for _, y in sample}) == 1:
        # The estimator refuses a sample of one class, whose empirical law has the same objective.
        return population_solution(space, law, lam)
    machine = SVM(float(lam), offset=False, **space.kernel)
    machine.fit([space.points[x] for x, _ in sample], [y for _, y in sample])
    coefficients = dict.fromkeys(law, Fraction(0))
    for index, coefficient in zip(machine.support_, machine.dual_coef_, strict=True):
        coefficients[sample[int(index)]] += Fraction(coefficient)
    return certified(space, law, lam, coefficients)


def every_solution(
    space: Space, law: FiniteLaw, n: int, lam: Fraction
) -> dict[tuple[Example, ...], Solution]:
    """The SVM of each sorted sample of n examples."""
    samples = combinations_with_replacement(sorted(law), n)
    return {sample: sample_solution(space, sample, lam) for sample in samples}
