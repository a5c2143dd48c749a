"""Float points that meet the hypotheses. They only steer the search, and never decide anything."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from theorems.prover.algebra import BINDERS, TRANSPARENT
from theorems.prover.memory import remembered
from theorems.terms.functions import functions, is_integer
from theorems.terms.term import Sort, Term, number

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
# Values, and a rough bound on their rounding errors.
Values = tuple[Array, Array]
Spend = Callable[[float], None]
_EPS, _DOUBT = 2.3e-16, 50.0
_DRAWN, _KEPT = 700, 200
_COMPUTED = TRANSPARENT | functions().keys()


@remembered
def inputs(term: Term) -> tuple[Term, ...]:
    """The subterms that are drawn at random; the rest is computed from them."""
    if term.op not in _COMPUTED:
        return (term,)
    return tuple(dict.fromkeys(found for part in term.args for found in inputs(part)))


class Samples:
    """An array's last axis runs over the points. `at` may add others, which broadcast."""

    def __init__(self, size: int, drawn: dict[Term, Array], spend: Spend = lambda _: None):
        self.size, self.drawn, self.spend = size, drawn, spend
        self.known: dict[Term, Values] = {}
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
            value, error, _ = np.broadcast_arrays(*self._known(term), np.empty(self.size))
        return value, error

    def _known(self, term: Term) -> Values:
        found = self.known.get(term)
        if found is None:
            if self.varied and self.varied[1] not in inputs(term):
                return self.varied[0]._known(term)
            found = self.known[term] = self._values(term)
            self.spend((1 + len(term.args)) * (4 + found[0].size / 250))
        return found

    def _values(self, term: Term) -> Values:
        if term not in self.drawn and inputs(term) == (term,):
            endless = np.full(self.size, np.inf)
            self.drawn[term] = _draw(term, -endless, endless, len(self.drawn))
        if term in self.drawn:
            return self.drawn[term], np.abs(self.drawn[term]) * _EPS
        op = term.op
        if op == "number":
            constant = math.nan if abs(term.data) > 1e300 else term.data
            return np.array(float(constant)), np.array(abs(constant) * _EPS)
        if op in ("indicator", "if"):
            yes, no = map(self._known, term.args[1:] or (number(1), number(0)))
            surely, maybe = self.holds(term.args[0], True), self.holds(term.args[0], False)
            value = np.where(surely, yes[0], np.where(maybe, np.nan, no[0]))
            return value, np.where(surely, yes[1], no[1])
        value, error = _combine(op, [self._known(arg) for arg in term.args])
        return np.asarray(value), error + np.abs(value) * _EPS

    def signs(self, term: Term) -> tuple[Mask, Mask]:
        """Where the term is surely positive, and where it is surely negative."""
        value, error = self.values(term)
        with np.errstate(all="ignore"):
            doubt = _DOUBT * error + 1e-290
        return value > doubt, value < -doubt

    def holds(self, condition: Term, surely: bool) -> Mask:
        """Where a condition holds for sure, or else where it may hold. Ties count as exact."""
        op, args = condition.op, condition.args
        if op in ("le", "lt", "eq"):
            difference = args[1] - args[0]
            above, below = self.signs(difference)
            holds = above if op == "lt" else ~below if op == "le" else ~above & ~below
            missing = ~np.isfinite(self.values(difference)[0])
            return holds & ~missing if surely else holds | missing
        if op == "not":
            return ~self.holds(args[0], not surely)
        if op == "implies":
            return ~self.holds(args[0], not surely) | self.holds(args[1], surely)
        if op not in ("and", "or"):
            return np.full(self.size, not surely)
        mask = np.full(self.size, op == "and")
        for arg in args:
            mask = mask & self.holds(arg, surely) if op == "and" else mask | self.holds(arg, surely)
        return mask

    def refute(self, condition: Term) -> bool:
        """Whether the condition clearly fails somewhere. Rounding may hide a strict inequality."""
        if condition.op == "lt":
            condition = Term("le", condition.args)
        return condition.op in ("le", "eq") and not self.holds(condition, False).all()


def _combine(op: str, parts: list[Values]) -> Values:
    if op in functions():
        return functions()[op].arrays(np, *parts)
    value, error = parts[0] if parts else (np.array(float(op == "mul")), np.array(0.0))
    for x, e in parts[1:]:
        if op == "add":
            value, error = value + x, error + e + np.abs(x) * _EPS
            continue
        before = value
        value, error = value * x, error * (np.abs(x) + e) + e * np.abs(value)
        if np.isnan(value).any():
            # As in the kernel, 0 times anything is 0.
            vanishes = ((before == 0) & np.isinf(x)) | ((x == 0) & np.isinf(before))
            value, error = np.where(vanishes, 0.0, value), np.where(vanishes, 0.0, error)
    return value, error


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
