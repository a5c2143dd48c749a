"""The suprema of symmetrization. values[f][z] is a real table; a sample lists column indices."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product

from algorithms.tables import Real, Table, mean, require_columns, require_law, width

MAX_SIGN_PATTERNS = 2**16
"""The most sign patterns that `rademacher_average` enumerates."""


def uniform_deviation(values: Table, weights: Sequence[Real], sample: Sequence[int]) -> Real:
    """Return max_f |P_n f - P f|, where P f = sum_z weights[z] f(z)."""
    _require_samples(values, sample=sample)
    if len(weights) != len(values[0]):
        raise ValueError(f"there are {len(weights)} weights for {len(values[0])} columns")
    require_law(weights, "weights")
    return _max_abs(_sample_mean(f, sample) - _weighted_sum(weights, f) for f in values)


def ghost_deviation(values: Table, sample: Sequence[int], ghost: Sequence[int]) -> Real:
    """Return max_f |P_n f - P'_n f|, where P'_n is the mean over a ghost sample of equal size."""
    _require_samples(values, sample=sample, ghost=ghost)
    if len(ghost) != len(sample):
        raise ValueError(f"the ghost has {len(ghost)} points and the sample has {len(sample)}")
    return _max_abs(_sample_mean(f, sample) - _sample_mean(f, ghost) for f in values)


def rademacher_deviation(values: Table, sample: Sequence[int], signs: Sequence[int]) -> Real:
    """Return max_f |sum_i s_i f(z_i)| / n, for signs s_i in {-1, 1}."""
    _require_samples(values, sample=sample)
    if len(signs) != len(sample) or not set(signs) <= {-1, 1}:
        raise ValueError(f"signs must hold -1 or 1 for each of the {len(sample)} sample points")
    return _max_abs(mean([s * f[z] for s, z in zip(signs, sample, strict=True)]) for f in values)


def rademacher_average(values: Table, sample: Sequence[int]) -> Real:
    """Return 2^-n sum_s max_f |sum_i s_i f(z_i)| / n, over all s in {-1, 1}^n.

    Of a point's m occurrences, only the number k with sign +1 matters: their signs sum to
    2k - m, in binomial(m, k) ways. That leaves prod_z (m_z + 1) patterns, and more than
    MAX_SIGN_PATTERNS = 65,536 are refused. Any sample of 16 points is within the limit.
    """
    _require_samples(values, sample=sample)
    counts = Counter(sample)
    if math.prod(m + 1 for m in counts.values()) > MAX_SIGN_PATTERNS:
        raise ValueError(
            f"{len(sample)} points, {len(counts)} of them distinct, exceed the limit of "
            f"{MAX_SIGN_PATTERNS} sign patterns: average rademacher_deviation over random signs"
        )
    rows = {tuple(f[z] for z in counts) for f in values}
    sign_sums = [[(2 * k - m, math.comb(m, k)) for k in range(m + 1)] for m in counts.values()]
    n = len(sample)
    total: Real = 0
    for pattern in product(*sign_sums):
        sums, ways = zip(*pattern, strict=True)
        probability = Fraction(math.prod(ways), 2**n)
        total += probability * _max_abs(_weighted_sum(sums, f) for f in rows)
    return total / n


def _max_abs(values: Iterable[Real]) -> Real:
    return max(max(value, -value) for value in values)


def _sample_mean(f: Sequence[Real], sample: Sequence[int]) -> Real:
    return mean([f[z] for z in sample])


def _weighted_sum(weights: Sequence[Real], f: Sequence[Real]) -> Real:
    return sum(weight * value for weight, value in zip(weights, f, strict=True))


def _require_samples(values: Table, **samples: Sequence[int]) -> None:
    columns = width(values, "the table of values")
    if any(abs(value) == math.inf for f in values for value in f):
        raise ValueError("the table of values holds an infinity: every entry must be finite")
    for name, sample in samples.items():
        if len(sample) == 0:
            raise ValueError(f"the {name} is empty: it needs at least one point")
        require_columns(sample, columns, f"the {name}")
