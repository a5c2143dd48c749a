"""Samples of vectors, with weights that solve their linear equations exactly."""

from collections.abc import Sequence
from operator import mul

from hypothesis import strategies as st

from theorems.evaluation.world import World
from theorems.library.worlds import table, vectors, world

_coordinates = st.sampled_from([1, -1, 2, 0, -2, 3])


def _points(d: int) -> st.SearchStrategy[list[int]]:
    return st.lists(_coordinates, min_size=d, max_size=d)


def _inner(u: Sequence[int], v: Sequence[int]) -> int:
    return sum(map(mul, u, v))


@st.composite
def regressions(draw: st.DrawFn) -> World:
    """Each input comes twice, with residuals that usually cancel, so that w is a minimizer."""
    d = draw(st.integers(1, 3))
    w, inputs = draw(_points(d)), draw(st.lists(_points(d), min_size=1, max_size=3))
    sample = []
    for x in inputs:
        noise, excess = draw(_coordinates), draw(st.sampled_from([0, 0, 0, 1]))
        sample += [(x, _inner(w, x) + noise), (x, _inner(w, x) - noise + excess)]
    xs, ys = zip(*sample, strict=True)
    given = vectors(x=dict(enumerate(xs, 1)), w=w, v=draw(_points(d)))
    return world(n=len(sample), y=table(dict(enumerate(ys, 1))), **given)


@st.composite
def two_classes(draw: st.DrawFn) -> World:
    """The means differ by S_W w, or at times by w. The rival is at times a multiple of w."""
    d = draw(st.integers(2, 3))
    w = draw(_points(d).filter(any))
    halves = draw(st.lists(_points(d), min_size=d, max_size=d + 1))
    z = [[sign * value for value in row] for row in halves for sign in (1, -1)]
    scattered = [sum(_inner(w, row) * row[j] for row in z) for j in range(d)]
    gap = draw(st.sampled_from([scattered] * 5 + [w]))
    v = draw(_points(d).filter(any)) if draw(st.integers(0, 3)) < 3 else [-2 * a for a in w]
    return world(n=len(z), **vectors(z=dict(enumerate(z, 1)), w=w, v=v, gap=gap))
