"""Exact ERM under the 0-1 loss, over infinite classes of simple shapes.

A sample lists pairs (x, y), with y in {-1, 1}. Each function returns a callable classifier that
minimizes sum_i weights[i] 1{g(x_i) != y_i}. The weights are 1 unless given: with the probabilities
of a finite law, the result is the best classifier of the class.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from typing import TypeVar

from algorithms.tables import Real, width

X = TypeVar("X")
Vector = Sequence[Real]
Weights = Sequence[Real] | None


@dataclass(frozen=True)
class ThresholdRule:
    """x -> 1 if x >= t, else -1. With t = inf it is always -1."""

    t: Real

    def __call__(self, x: Real) -> int:
        return 1 if x >= self.t else -1


@dataclass(frozen=True)
class IntervalRule:
    """x -> 1 if a <= x <= b for some (a, b) of `ends`, else -1."""

    ends: tuple[tuple[Real, Real], ...]

    def __call__(self, x: Real) -> int:
        return 1 if any(a <= x <= b for a, b in self.ends) else -1


@dataclass(frozen=True)
class StumpRule:
    """x -> sign if x[feature] >= t, else -sign."""

    feature: int
    t: Real
    sign: int

    def __call__(self, x: Vector) -> int:
        return self.sign if x[self.feature] >= self.t else -self.sign


@dataclass(frozen=True)
class HalfplaneRule:
    """x -> 1 if <w, x> + b >= 0, else -1."""

    w: tuple[int, int]
    b: Fraction

    def __call__(self, x: Vector) -> int:
        score = sum(w * Fraction(value) for w, value in zip(self.w, x, strict=True))
        return 1 if score + self.b >= 0 else -1


def erm_threshold(sample: Sequence[tuple[Real, int]], weights: Weights = None) -> ThresholdRule:
    """Return the best rule x >= t, with the largest t on ties, in O(n log n).

    The risk is that of the constant -1, less the gain: the sum of weight * y where the rule is 1.
    """
    _require_finite([[x] for x, _ in sample])
    return ThresholdRule(_best_cut(_gains(sample, weights))[1])


def erm_interval(
    sample: Sequence[tuple[Real, int]], weights: Weights = None, *, pieces: int = 1
) -> IntervalRule:
    """Return the best union of at most `pieces` closed intervals, in O(n log n + n pieces^2).

    From left to right, `best[k]` is the most gainful union of at most k intervals so far, and
    `reaching[k]` the most gainful of those whose last interval reaches the current point.
    """
    _require_finite([[x] for x, _ in sample])
    if not isinstance(pieces, int) or pieces < 1:
        raise ValueError(f"pieces must be an integer >= 1, not {pieces!r}")
    most = min(pieces, len(sample))
    best: list[tuple[Real, tuple[tuple[Real, Real], ...]]] = [(0, ())] * (most + 1)
    reaching = best.copy()
    for x, gain in _by_level(_gains(sample, weights)):
        for k in range(most, 0, -1):
            (extended, ends), (restarted, earlier) = reaching[k], best[k - 1]
            if extended > restarted:
                reaching[k] = extended + gain, (*ends[:-1], (ends[-1][0], x))
            else:
                reaching[k] = restarted + gain, (*earlier, (x, x))
            if reaching[k][0] > best[k][0]:
                best[k] = reaching[k]
    return IntervalRule(best[most][1])


def erm_stump(sample: Sequence[tuple[Vector, int]], weights: Weights = None) -> StumpRule:
    """Return the best threshold on one of d features, of either sign, in O(d n log n)."""
    features = _require_finite([x for x, _ in sample])
    gains = _gains(sample, weights)
    total = sum(gain for _, gain in gains)

    def candidates() -> Iterator[tuple[Real, StumpRule]]:
        for feature in range(features):
            for sign in (1, -1):
                cut, t = _best_cut([(x[feature], sign * gain) for x, gain in gains])
                # A stump of sign -1 is 1 below its cut.
                yield cut if sign == 1 else total + cut, StumpRule(feature, t, sign)

    return max(candidates(), key=lambda candidate: candidate[0])[1]


def erm_halfplane(sample: Sequence[tuple[Vector, int]], weights: Weights = None) -> HalfplaneRule:
    """Return the best affine half-plane, in O(n^3 log n). Points may repeat or be collinear.

    A half-plane is a threshold on <w, x>. As w turns, the order of these scores changes only where
    w is normal to a segment between two points, so one w just past each such normal is enough.
    """
    if _require_finite([x for x, _ in sample]) != 2:
        raise ValueError("a half-plane classifies points with two coordinates")
    scale = math.lcm(*(Fraction(value).denominator for x, _ in sample for value in x))
    gains = [
        ((int(Fraction(x[0]) * scale), int(Fraction(x[1]) * scale)), gain)
        for x, gain in _gains(sample, weights)
    ]
    cuts = (
        (*_best_cut([(u * x + v * y, gain) for (x, y), gain in gains]), (u, v))
        for u, v in _directions(sorted({point for point, _ in gains}))
    )
    _, t, w = max(cuts, key=lambda cut: cut[0])
    if t == math.inf:
        return HalfplaneRule((0, 0), Fraction(-1))
    return HalfplaneRule(w, -Fraction(t) / scale)


def _directions(points: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """For each segment, its normal, tilted too little to do more than break the ties."""
    yield 1, 0
    reach = max(abs(value) for point in points for value in point)
    segments = ((q[0] - p[0], q[1] - p[1]) for p, q in permutations(points, 2))
    for a, b in sorted({(a // math.gcd(a, b), b // math.gcd(a, b)) for a, b in segments}):
        large = 2 * reach * (abs(a) + abs(b)) + 1
        yield a - large * b, b + large * a


def _best_cut(gains: Sequence[tuple[Real, Real]]) -> tuple[Real, Real]:
    """The most that the points x >= t gain together, and that t."""
    best: tuple[Real, Real] = 0, math.inf
    running: Real = 0
    for x, gain in reversed(_by_level(gains)):
        running += gain
        if running > best[0]:
            best = running, x
    return best


def _by_level(gains: Sequence[tuple[Real, Real]]) -> list[tuple[Real, Real]]:
    totals: dict[Real, Real] = {}
    for x, gain in gains:
        totals[x] = totals.get(x, 0) + gain
    return sorted(totals.items())


def _gains(sample: Sequence[tuple[X, int]], weights: Weights) -> list[tuple[X, Real]]:
    """What the risk loses when the answer at an example goes from -1 to 1."""
    if any(y not in (-1, 1) for _, y in sample):
        raise ValueError("every label must be -1 or 1")
    if weights is None:
        return list(sample)
    if len(weights) != len(sample) or not all(0 <= weight < math.inf for weight in weights):
        raise ValueError(f"weights must hold a number >= 0 for each of the {len(sample)} examples")
    return [(x, Fraction(weight) * y) for (x, y), weight in zip(sample, weights, strict=True)]


def _require_finite(inputs: Sequence[Vector]) -> int:
    features = width(inputs, "the sample")
    if features == 0 or any(abs(value) == math.inf for x in inputs for value in x):
        raise ValueError("every input needs at least one coordinate, and all must be finite")
    return features
