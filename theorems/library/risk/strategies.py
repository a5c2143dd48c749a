"""Laws with k labels and their best rules, and pairs of mass functions."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from algorithms.risks import bayes
from theorems.evaluation.world import World
from theorems.library import data, scales
from theorems.library.worlds import pair, table, world

_Law = dict[tuple[int, int], Fraction]
_mostly = st.sampled_from([True, True, True, False])


def _masses(size: int) -> st.SearchStrategy[dict[Any, Fraction]]:
    return data.weights(size).map(_shares)


def _shares(counts: Sequence[int | Fraction]) -> dict[Any, Fraction]:
    return {x: Fraction(count, sum(counts)) for x, count in enumerate(counts, 1)}


@st.composite
def _noisy(draw: st.DrawFn, k: int, is_balanced: bool) -> _Law:
    inputs = draw(st.integers(1, 3))
    prior = _shares([1 if is_balanced else draw(st.integers(1, 5)) for _ in range(k)])
    given = {y: draw(_masses(inputs)) for y in prior}
    return {(x, y): prior[y] * p for y in prior for x, p in given[y].items() if p}


@st.composite
def _noiseless(draw: st.DrawFn, k: int) -> _Law:
    return {(x, draw(st.integers(1, k))): p for x, p in draw(_masses(3)).items() if p}


@st.composite
def _ruled(draw: st.DrawFn, k: int, law: _Law, best: Callable[[_Law], Mapping[Any, int]]) -> World:
    """g is usually the best rule, and otherwise any."""
    inputs = sorted({x for x, _ in law})
    g: Mapping[Any, int]
    g = best(law) if draw(_mostly) else {x: draw(st.integers(1, k)) for x in inputs}
    x = draw(st.sampled_from(inputs))
    return world(pair(law), k=k, g=table(g, 1), x=x, m=g[x])


@st.composite
def majority_rules(draw: st.DrawFn) -> World:
    k = draw(st.integers(2, 4))
    return draw(_ruled(k, draw(_noisy(k, False)), bayes.majority_rule))


@st.composite
def likelihood_rules(draw: st.DrawFn) -> World:
    k = draw(st.integers(2, 3))
    return draw(_ruled(k, draw(_noisy(k, draw(_mostly))), bayes.likelihood_rule))


@st.composite
def bayes_rules(draw: st.DrawFn) -> World:
    k = draw(st.integers(2, 3))
    return draw(_ruled(k, draw(_noisy(k, False) | _noiseless(k)), bayes.bayes_rule))


@st.composite
def mass_functions(draw: st.DrawFn) -> World:
    """q is another law, or p itself; at times it is scaled, and no longer a law."""
    k = draw(st.integers(1, 4))
    p = draw(_masses(k))
    q = _shares([mass + Fraction(bool(p[x]), 8) for x, mass in draw(_masses(k)).items()])
    scale = draw(scales.among("1 1 1 1 1 1 2 1/2"))
    masses = {x: scale * mass for x, mass in (q if draw(_mostly) else p).items()}
    return world(k=k, p=table(p), q=table(masses))
