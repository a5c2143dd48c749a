"""Scores at which calibration is tight, and scores that an estimator learns."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from theorems.evaluation.world import World
from theorems.library import scales
from theorems.library.learning_algorithms.training import Training
from theorems.library.worlds import Number, one_input, pair, world

_chances = st.integers(0, 16).map(lambda k: Fraction(k, 16))
_inner_chances = st.integers(1, 15).map(lambda k: Fraction(k, 16))
_scores = st.integers(-24, 24).map(lambda k: Fraction(k, 8))
_small_scores = scales.among("0 0 1/100 1/10 1/2 1 2")
_OPTIONS: dict[str, st.SearchStrategy[Any]] = {
    "svm": st.fixed_dictionaries(
        {
            "lam": st.sampled_from([1 / 8, 1 / 64, 1 / 2]),
            "kernel": st.sampled_from(["linear", "gaussian"]),
        }
    ),
    "adaboost": st.fixed_dictionaries({"rounds": st.integers(1, 6)}),
}
_bounds = scales.among("1/2 1/4 3/4 1/8 3/8 1")


@st.composite
def conditional_risks(draw: st.DrawFn) -> World:
    """The cheapest wrong score is 0."""
    p, size = draw(_chances), draw(_small_scores)
    scores = {name: draw(_scores) for name in "txy"}
    inner = {name: draw(_inner_chances) for name in "quw"}
    return world(p=p, s=-size if 2 * p > 1 else size, **scores, **inner)


@st.composite
def single_inputs(draw: st.DrawFn) -> World:
    """With one input, Jensen's inequality loses nothing."""
    return one_input(draw(_chances), draw(st.sampled_from([1, -1])) * draw(_small_scores))


@st.composite
def _trained(draw: st.DrawFn, role: str) -> World:
    """Noisy labels on a few inputs, and a sample of that law in which both labels occur."""
    counts = st.tuples(st.integers(0, 3), st.integers(0, 3)).filter(any)
    inputs = draw(st.lists(counts, min_size=2, max_size=6))
    urn = [(x, y) for x, (no, yes) in enumerate(inputs) for y in [-1] * no + [1] * yes]
    sides = [[atom for atom in urn if atom[1] == y] or [(0, y)] for y in (-1, 1)]
    urn = [*sides[0], *sides[1]]
    sample = [draw(st.sampled_from(side)) for side in sides]
    sample += draw(st.lists(st.sampled_from(urn), min_size=2, max_size=10))
    labels = pair({atom: Fraction(urn.count(atom), len(urn)) for atom in urn})
    g = Training({}, role=role, options=draw(_OPTIONS[role]), sample=tuple(sample))
    return world(labels, g=g)


def svm_scores() -> st.SearchStrategy[World]:
    return _trained("svm")


def adaboost_scores() -> st.SearchStrategy[World]:
    return _trained("adaboost")


def _with_eps(scored: World, eps: Number) -> World:
    return replace(scored, values={**scored.values, "eps": Fraction(eps)})


def bounded_single_inputs() -> st.SearchStrategy[World]:
    return st.builds(_with_eps, single_inputs(), _bounds)


def bounded_svm_scores() -> st.SearchStrategy[World]:
    return st.builds(_with_eps, svm_scores(), _bounds)
