"""Exact tails of the real selectors, on samples that are too long for the evaluator.

Each law has two atoms, so a sample is its number k of rare ones. A selector is fitted once for
each k, and these fits serve every law. The estimators refuse a sample with one label, for which
the constant rule stands in: it is the ERM of the first class, and has no error.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import compress
from random import Random
from typing import Any, NamedTuple

import numpy as np

from algorithms.capacity.class_choice import srm_choice, srm_penalty
from algorithms.neighbors import KNeighborsClassifier
from algorithms.risks.minimization import erm
from algorithms.selection.histograms import HistogramClassifier
from theorems.library.bounds import bound_of, chance, claim_with, is_true, radius_of, tail_trial
from theorems.library.contract import Check
from theorems.library.experiments import Trial
from theorems.library.worlds import table
from theorems.terms.term import make

_Maker = Callable[..., Any]
# The common atom has the label 0, and the rare one the label 1.
_APART, _TOGETHER = (0.0, 1.0), (0.0, 0.0)
_SRM_SIZE, _SRM_DIMENSIONS = 120, (1, 2)


class _Fit(NamedTuple):
    """A rule's labels at the common and the rare atom, and its penalized risk if it has one."""

    common: int
    rare: int
    penalized: Fraction = Fraction(0)

    def risk(self, p: Fraction) -> Fraction:
        return (1 - p) * (self.common != 0) + p * (self.rare != 1)


def _sample(inputs: tuple[float, float], n: int, k: int) -> tuple[Any, Any]:
    labels = np.repeat([0, 1], [n - k, k])
    return np.array(inputs)[labels, np.newaxis], labels


def _labels(selector: Any, inputs: tuple[float, float]) -> tuple[int, int]:
    common, rare = selector.predict([[x] for x in inputs])
    return int(common), int(rare)


def _histograms(cells: Sequence[int]) -> list[HistogramClassifier]:
    return [HistogramClassifier(bins, bounds=(0, 1)) for bins in cells]


def _chance(event: Sequence[bool], p: Fraction) -> Fraction:
    """That the number of rare atoms, of probability p, is a k with event[k]."""
    return chance(compress(range(len(event)), event), len(event) - 1, p)


@cache
def _sieve_fits(make: _Maker, n: int, cells: tuple[int, ...]) -> tuple[list[_Fit], int]:
    """The fits, and the dimension of the class that the sieve takes at this n."""
    sieve = make(_histograms(cells), cells)
    fits = [_Fit(*_labels(sieve.fit(*_sample(_APART, n, k)), _APART)) for k in range(1, n)]
    return [_Fit(0, 0), *fits, _Fit(1, 1)], cells[sieve.best_index_]


def sieve_tails(random: Random, check: Check) -> Iterator[Trial]:
    n = 400
    fits, d = _sieve_fits(check.implementation, n, (1, 32))
    for _ in range(20):
        p, eps = Fraction(1, random.randint(20, 100)), Fraction(random.randint(81, 89), 100)
        best = p if d == 1 else 0
        tail = _chance([fit.risk(p) - best > eps for fit in fits], p)
        yield tail_trial(tail, bound_of("sieve-tail"), p, n=n, d=d, eps=eps)


@cache
def _srm_fits(make: _Maker) -> list[_Fit]:
    srm = make(_histograms(_SRM_DIMENSIONS), _SRM_DIMENSIONS)
    fits = []
    for k in range(1, _SRM_SIZE):
        srm.fit(*_sample(_APART, _SRM_SIZE, k))
        least = min(srm.empirical_risks_ + srm.penalties_)
        fits.append(_Fit(*_labels(srm, _APART), Fraction(least)))
    penalty = Fraction(srm.penalties_[0])
    return [_Fit(0, 0, penalty), *fits, _Fit(1, 1, penalty)]


def srm_upper_tails(random: Random, check: Check) -> Iterator[Trial]:
    dimensions = table(dict(enumerate(_SRM_DIMENSIONS, 1)))
    for _ in range(40):
        p, eps = Fraction(1, random.randint(20, 100)), Fraction(random.randint(305, 340), 1000)
        tail = _chance(
            [fit.risk(p) - fit.penalized > eps for fit in _srm_fits(check.implementation)],
            p,
        )
        values: dict[str, Any] = {
            "n": _SRM_SIZE,
            "K": len(_SRM_DIMENSIONS),
            "V": dimensions,
            "eps": eps,
        }
        yield tail_trial(tail, bound_of("srm-upper-tail"), p, **values)


def srm_misses(_: Random, check: Check) -> Iterator[Trial]:
    """One cell has the risk p, and two cells have none."""
    claim = claim_with("complexity_control/srm_consistency.thm", "0 <= miss_bound(n, t)")
    bound = claim.args[1]
    coarse, fine = (Fraction(srm_penalty(V, _SRM_SIZE)) for V in _SRM_DIMENSIONS)
    for p in (Fraction(percent, 100) for percent in range(32, 51)):
        tail = _chance(
            [fit.risk(p) > 0 for fit in _srm_fits(check.implementation)],
            p,
        )
        yield tail_trial(tail, bound, p, n=_SRM_SIZE, t=p - (fine - coarse))


@cache
def _least_penalized(n: int) -> list[Fraction]:
    """Classes of dimensions 1 and 2, in which every rule errs at the rare atom.

    The tail would be 0 for histograms, whose training error is at most 1/2.
    """
    penalties, least = [Fraction(srm_penalty(V, n)) for V in _SRM_DIMENSIONS], []
    for k in range(n + 1):
        errors = [[n], [k]]
        risks = [Fraction(errors[erm(errors)][0], n)] * len(penalties)
        j = srm_choice(risks, _SRM_DIMENSIONS, n)
        least.append(risks[j] + penalties[j])
    return least


def srm_comparison_tails(random: Random) -> Iterator[Trial]:
    """The penalty is below 0.22, and so below eps/2."""
    n = 1_400
    for _ in range(20):
        p, eps = Fraction(1, random.randint(4, 20)), Fraction(random.randint(93, 96), 100)
        tail = _chance([least > p + eps for least in _least_penalized(n)], p)
        yield tail_trial(tail, bound_of("srm-comparison-tail"), p, n=n, d=1, eps=eps)


@cache
def _hold_out_fits(make: _Maker, held_out: int) -> list[_Fit]:
    """At 0, the nearest neighbor has the label 1, and most of the three nearest have 0."""
    inputs, labels = [[0.0], [1.0], [2.0]], [1, 0, 0]
    candidates = [KNeighborsClassifier(1), KNeighborsClassifier(3)]
    selector, fits = make(candidates, validation=held_out, shuffle=False), []
    for k in range(held_out + 1):
        X, y = _sample(_TOGETHER, held_out, k)
        selector.fit(np.vstack([inputs, X]), np.append(labels, y))
        fits.append(_Fit(*_labels(selector, _TOGETHER)))
    return fits


def hold_out_tails(random: Random, check: Check) -> Iterator[Trial]:
    radius = radius_of("holdout-selection")
    for _ in range(40):
        held_out, p = random.choice((16, 25)), Fraction(random.choice((1, 2, 3, 17, 18, 19)), 20)
        delta = Fraction(random.randint(1, 9), 10)
        values: dict[str, int | Fraction] = {"l": held_out, "K": 2, "delta": delta}
        excesses = [
            fit.risk(p) - min(p, 1 - p) for fit in _hold_out_fits(check.implementation, held_out)
        ]
        too_far = {x: is_true(make("gt", x, 2 * radius), **values) for x in set(excesses)}
        tail = _chance([too_far[excess] for excess in excesses], p)
        yield tail_trial(tail, bound_of("holdout-selection"), p, **values)
