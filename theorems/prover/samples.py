"""Float points that meet the hypotheses. They only steer the search, and never decide anything."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial, reduce
from typing import TYPE_CHECKING, TypeAlias

from theorems.evaluation.shapes import Scope
from theorems.evaluation.walk import Walk
from theorems.numbers import ROUNDING
from theorems.prover.algebra import BINDERS, TRANSPARENT
from theorems.prover.arrays import np
from theorems.prover.memory import remembered
from theorems.terms.functions import Computation, Fold, functions, is_integer
from theorems.terms.term import Sort, Term

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[np.float64]"
Mask: TypeAlias = "NDArray[np.bool_]"
# Values, and a rough bound on their rounding errors.
Values = tuple[Array, Array]
# Where a condition surely holds, and where it may.
Truths = tuple[Mask, Mask]
Spend = Callable[[float], None]
_DOUBT = 50.0
_DRAWN, _KEPT = 700, 200
_COMPUTED = TRANSPARENT | functions().keys()


@remembered
def inputs(term: Term) -> tuple[Term, ...]:
    """The subterms that are drawn at random; the rest is computed from them."""
    if term.op not in _COMPUTED:
        return (term,)
    return tuple(dict.fromkeys(found for part in term.args for found in inputs(part)))


class Samples(Walk[Values, Truths]):
    """An array's last axis runs over the points. `at` may add others, which broadcast."""

    def __init__(self, size: int, drawn: dict[Term, Array], spend: Spend = lambda _: None):
        self.size, self.drawn, self.spend = size, drawn, spend
        self.known = {}
        self.varied: tuple[Samples, Term] | None = None

    def at(self, unknown: Term, values: Array) -> Samples:
        varied = Samples(self.size, {unknown: values}, self.spend)
        varied.varied = self, unknown
        return varied

    def where(self, mask: Mask, most: int = _KEPT) -> Samples:
        kept = np.flatnonzero(mask)[:most]
        return Samples(len(kept), {t: values[kept] for t, values in self.drawn.items()}, self.spend)

    def values(self, term: Term) -> Values:
        with np.errstate(all="ignore"):
            value, error, _ = np.broadcast_arrays(*self.real(term), np.empty(self.size))
        return value, error

    def signs(self, term: Term) -> tuple[Mask, Mask]:
        """Where the term is surely positive, and where it is surely negative."""
        return _signs(*self.values(term))

    def holds(self, condition: Term, surely: bool) -> Mask:
        """Where a condition holds for sure, or else where it may hold. Ties count as exact."""
        return self.truth(condition)[not surely]

    def refute(self, condition: Term) -> bool:
        """Whether the condition clearly fails somewhere. Rounding may hide a strict inequality."""
        if condition.op == "lt":
            condition = Term("le", condition.args)
        return condition.op in ("le", "eq") and not self.holds(condition, False).all()

    def real(self, term: Term, scope: Scope = ()) -> Values:
        found = self.known.get(term)
        if found is None:
            if self.varied and self.varied[1] not in inputs(term):
                return self.varied[0].real(term)
            if term not in self.drawn and inputs(term) == (term,):
                endless = np.full(self.size, np.inf)
                self.drawn[term] = _draw(term, -endless, endless, len(self.drawn))
            drawn = self.drawn.get(term)
            found = self._real(term, scope) if drawn is None else (drawn, np.abs(drawn) * ROUNDING)
            self.known[term] = found
            self.spend((1 + len(term.args)) * (4 + found[0].size / 250))
        return found

    def number(self, value: Fraction) -> Values:
        constant = math.nan if abs(value) > 1e300 else float(value)
        return np.array(constant), np.array(abs(constant) * ROUNDING)

    def applied(self, function: Computation, term: Term, scope: Scope) -> Values:
        return _rounded(*function.arrays(np, *map(self.real, term.args)))

    def joined(self, fold: Fold, values: list[Values]) -> Values:
        values = values or [
            (np.array(math.nan if fold.unit is None else float(fold.unit)), np.array(0.0))
        ]
        return _rounded(*reduce(partial(fold.join.arrays, np), values))

    def choice(self, condition: Term, yes: Term, no: Term, scope: Scope) -> Values:
        first, second, (surely, maybe) = self.real(yes), self.real(no), self.truth(condition)
        value = np.where(surely, first[0], np.where(maybe, np.nan, second[0]))
        return value, np.where(surely, first[1], second[1])

    def truth(self, term: Term, scope: Scope = ()) -> Truths:
        if term.op in TRANSPARENT and term.op in self.of_conditions:
            return super().truth(term)
        return np.full(self.size, False), np.full(self.size, True)

    def relation(self, term: Term, scope: Scope) -> Truths:
        gap, error = self.values(term.args[1] - term.args[0])
        # After an overflow, as in 1/exp(x), a finite gap has an error that is not finite.
        (above, below), missing = _signs(gap, error), ~(np.isfinite(gap) & np.isfinite(error))
        holds = above if term.op == "lt" else ~below if term.op == "le" else ~above & ~below
        return holds & ~missing, holds | missing

    def every(self, truths: Iterable[Truths]) -> Truths:
        surely = maybe = np.full(self.size, True)
        for truth in truths:
            surely, maybe = surely & truth[0], maybe & truth[1]
        return surely, maybe

    def negation(self, truth: Truths) -> Truths:
        return ~truth[1], ~truth[0]

    def assumed(self, truth: Truths) -> Truths:
        return truth


def _signs(value: Array, error: Array) -> tuple[Mask, Mask]:
    with np.errstate(all="ignore"):
        doubt = _DOUBT * error + 1e-290
    return value > doubt, value < -doubt


def _rounded(value: Array, error: Array) -> Values:
    return np.asarray(value), error + np.abs(value) * ROUNDING


def _draw(unknown: Term, low: Array, high: Array, seed: int) -> Array:
    """Between the bounds: evenly, close to each end, and at each end."""
    random, size = np.random.default_rng(seed), len(low)
    if unknown.op in ("card", "growth"):
        low = np.maximum(low, 1)
    kind, even = random.random(size), random.random(size)
    side = np.where(random.random(size) < 0.5, 1.0, -1.0)
    if is_integer(unknown) and unknown.op not in BINDERS:
        low, high = np.ceil(low - 1e-9), np.floor(high + 1e-9)
        distance = np.floor(np.exp(even * 3.2)) - 1
        inside = np.floor(low + even * (np.minimum(high, low + 60) - low + 1))
    else:
        distance = np.where(
            kind < 0.04, 0.0, np.exp(np.where(kind < 0.6, 4 * even - 2, 12 * even - 7))
        )
        near = np.where(kind < 0.08, 0.0, np.exp(-9 * even))
        inside = low + (high - low) * np.where(kind > 0.4, even, np.where(side > 0, near, 1 - near))
    free = np.where(np.isfinite(high), high - distance, side * distance)
    return np.where(np.isfinite(low), np.where(np.isfinite(high), inside, low + distance), free)


def _relations(condition: Term) -> Iterable[Term]:
    if condition.op in ("le", "lt", "eq"):
        yield condition
    elif condition.op == "not" and condition.args[0].op in ("le", "lt"):
        yield Term("le", condition.args[0].args[::-1])


def meeting(conditions: Sequence[Term], spend: Spend) -> Samples:
    """Draw one unknown at a time, within the bounds that are linear in it, then drop the misses."""
    samples = Samples(_DRAWN, {}, spend)
    wanted = dict.fromkeys(u for c in conditions for u in inputs(c) if _is_number(u))
    with np.errstate(all="ignore"):
        for seed, unknown in enumerate(sorted(wanted, key=lambda u: not is_integer(u))):
            ready = {unknown, *samples.drawn}
            usable = [c for c in conditions if unknown in inputs(c) and ready.issuperset(inputs(c))]
            samples.drawn[unknown] = _draw(unknown, *_bounds(samples, unknown, usable), seed)
    mask = np.full(_DRAWN, True)
    for condition in conditions:
        if all(map(_is_number, inputs(condition))):
            mask &= samples.holds(condition, True)
    return samples.where(mask)


def _is_number(term: Term) -> bool:
    conditions = ("forall", "in", "finite", "defined", "independent", "identical")
    return term.op not in conditions and (term.op != "symbol" or term.data.sort != Sort.OUTCOME)


def _bounds(samples: Samples, unknown: Term, conditions: list[Term]) -> tuple[Array, Array]:
    low, high = np.full(_DRAWN, -np.inf), np.full(_DRAWN, np.inf)
    probes = samples.at(unknown, np.array([[0.0], [1.0], [3.0]]))
    for condition in conditions:
        options = condition.args if condition.op == "or" else (condition,)
        for k, option in enumerate(options):
            for relation in _relations(option):
                gaps = probes.values(relation.args[1] - relation.args[0])[0]
                at_0, at_1, at_3 = np.broadcast_to(gaps, (3, _DRAWN))
                slope = at_1 - at_0
                usable = (np.abs(at_3 - at_0 - 3 * slope) <= 1e-9 * np.abs(slope)) & (slope != 0)
                usable &= np.arange(_DRAWN) % len(options) == k
                root, fixed = -at_0 / slope, relation.op == "eq"
                low = np.where(usable & ((slope > 0) | fixed), np.maximum(low, root), low)
                high = np.where(usable & ((slope < 0) | fixed), np.minimum(high, root), high)
    return low, high
