"""Exact tails against their bounds, as the sample grows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from theorems import numbers
from theorems.evaluation.world import Sample, World
from theorems.library.worlds import coin, coin_model, independent_coins, law, single, table, world
from theorems.site.figures.plots import Curve, Figure, Mark, Plot, figure
from theorems.site.figures.values import sides
from theorems.site.prose import listed

_GAP = Fraction(1, 10)
_SIZES = range(10, 311, 20)


@dataclass(frozen=True)
class Bound:
    """A conclusion `P(...) <= bound`, and its world for each sample size."""

    label: str
    entry: str
    at: Callable[[int], World]
    conclusion: int = 0

    def tail(self, label: str, sizes: Sequence[int]) -> Curve:
        left, _ = sides(self.entry, self.conclusion)
        return Curve(label, sizes, [left(self.at(n)) for n in sizes], "dots")

    def curve(self, sizes: Sequence[int]) -> Curve:
        _, right = sides(self.entry, self.conclusion)
        return Curve(self.label, sizes, [right(self.at(n)) for n in sizes])

    def first_below_one(self, most: int) -> int | None:
        _, right = sides(self.entry, self.conclusion)
        values = ((n, right.exact(self.at(n))) for n in range(1, most + 1))
        return next((n for n, value in values if numbers.compare(value, numbers.ONE) < 0), None)


def tail_figure(
    setting: str, bounds: Sequence[Bound], sizes: Sequence[int] = _SIZES, exact: Curve | None = None
) -> Figure:
    """Bounds on one probability: `exact`, or else the first bound's left side."""
    firsts = [bound.first_below_one(sizes[-1]) for bound in bounds]
    drawn = sorted({1, 3, 6, 15, 20, *sizes, *filter(None, firsts)})
    exact = exact or bounds[0].tail("exact probability", sizes)
    curves = [exact, *(bound.curve(drawn) for bound in bounds)]
    marks = [Mark(n, 1, f"n = {n}", i) for i, n in enumerate(firsts, 1) if n and n > 1]
    starts = [
        f"{f'from $n = {n}$' if n else 'nowhere in this range'} for {bound.label}"
        for bound, n in zip(bounds, firsts, strict=True)
    ]
    caption = f"{setting} A bound says something once it is below 1: {listed(starts)}."
    if set(firsts) == {1}:
        caption = f"{setting} Each bound is below 1 from $n = 1$."
    limits = min(exact.ys) / 2, max(30, 10 * max(curve.ys[0] for curve in curves))
    return Figure(
        caption, [Plot("sample size $n$", curves, log_y=True, y_range=limits, level=1, marks=marks)]
    )


def _tosses(n: int, **values: Fraction | int) -> World:
    return world(Sample(("X",), coin("1/2")), n=n, **values)


def _bounded_tosses(n: int) -> World:
    return world(Sample(("X",), coin("1/2")), n=n, eps=n * _GAP, a=table({}), b=table({}, 1))


def _heads(n: int, **values: Fraction) -> World:
    heads = law({k: Fraction(comb(n, k), 2**n) for k in range(n + 1)})
    return world(single("X", heads), t=n * (Fraction(1, 2) + _GAP), **values)


@figure("chebyshev", "chebyshev-sum", "hoeffding")
def both_tails() -> Figure:
    return tail_figure(
        f"The probability that the frequency of heads in $n$ fair tosses is at least ${_GAP}$ away"
        " from one half.",
        [
            Bound("Chebyshev's bound", "chebyshev-sum", lambda n: _tosses(n, t=n * _GAP)),
            Bound("Hoeffding's bound", "hoeffding", _bounded_tosses, conclusion=2),
        ],
    )


@figure("markov", "chernoff-method")
def upper_tail() -> Figure:
    s = Fraction(1, 5)
    return tail_figure(
        f"The probability that the frequency of heads in $n$ fair tosses is at least ${_GAP}$ above"
        " one half. Markov's inequality sees only the mean, so its bound does not fall.",
        [
            Bound("Markov's bound", "markov", _heads),
            Bound(f"Chernoff's method at $s = {s}$", "chernoff-method", lambda n: _heads(n, s=s)),
            Bound("Hoeffding's bound", "hoeffding", _bounded_tosses),
        ],
    )


@figure("fixed-model-deviation", "bounded-variance")
def one_model() -> Figure:
    return tail_figure(
        f"The probability that the empirical risk is at least ${_GAP}$ away from the risk, for a"
        " model that errs half the time.",
        [
            Bound(
                "the variance bound",
                "bounded-variance",
                lambda n: _tosses(n, eps=2 * _GAP, a=0, B=1),
            ),
            Bound(
                "the exponential bound",
                "fixed-model-deviation",
                lambda n: coin_model(n, "1/2", _GAP),
            ),
        ],
    )


@figure("finite-class-deviation")
def many_models() -> Figure:
    models = 16
    return tail_figure(
        f"The probability that some empirical risk is at least ${_GAP}$ away from its risk, among"
        f" {models} models whose errors are independent fair coins.",
        [
            Bound(
                "the union of Hoeffding's bounds",
                "finite-class-deviation",
                lambda n: independent_coins(models, n, _GAP),
            )
        ],
    )
