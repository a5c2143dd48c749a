"""Scores at which calibration is tight, and scores that an estimator learns."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial

from hypothesis import strategies as st

from theorems.evaluation.world import Formula, World
from theorems.library import scales
from theorems.library.learning_algorithms.strategies import chooser
from theorems.library.learning_algorithms.training import OPTIONS, training_of
from theorems.library.worlds import one_input, pair, world
from theorems.terms.binding import bind
from theorems.terms.term import Symbol, make

_chances = st.integers(0, 16).map(lambda k: Fraction(k, 16))
_inner_chances = st.integers(1, 15).map(lambda k: Fraction(k, 16))
_scores = st.integers(-24, 24).map(lambda k: Fraction(k, 8))
_small_scores = scales.among("0 0 1/100 1/10 1/2 1 2")
_bounds = scales.among("1 1/2 1/4 3/4 1/8 3/8")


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
def right_scores(draw: st.DrawFn) -> World:
    """The score follows the likelier label, so it errs at times and its mean loss is below 1."""
    return one_input(Fraction(draw(st.integers(12, 15)), 16), Fraction(draw(st.integers(1, 8)), 8))


@st.composite
def hinged_inputs(draw: st.DrawFn) -> World:
    """With the hinge for phi, and the score 0, which is the cheapest wrong one."""
    scored, t = one_input(draw(_chances), 0), Symbol("t")
    hinge = Formula(bind(t, make("max", 0, 1 - t())))
    return replace(scored, values={**scored.values, "phi": hinge})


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
    return world(labels, g=training_of(role, chooser(draw), sample), eps=draw(_bounds))


@st.composite
def bounded_single_inputs(draw: st.DrawFn) -> World:
    scored = draw(single_inputs())
    return replace(scored, values={**scored.values, "eps": draw(_bounds)})


def __getattr__(name: str) -> Callable[[], st.SearchStrategy[World]]:
    """`ROLE_scores` is the family in which the estimator of that role learns g."""
    if (role := name.removesuffix("_scores")) in OPTIONS:
        return partial(_trained, role)
    raise AttributeError(name)
