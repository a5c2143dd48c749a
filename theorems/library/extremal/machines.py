"""Linear machines in the plane: the ones that the SVM returns, and exact optima on two points."""

from collections.abc import Sequence
from fractions import Fraction

from flint import fmpq
from hypothesis import strategies as st

from theorems.evaluation.world import Table, World
from theorems.library.contracts.duality import fitted
from theorems.library.contracts.training import Training, features
from theorems.library.extremal import scales
from theorems.library.worlds import Atom, Number, table, vectors, world
from theorems.numbers import Real, fraction

_labels = st.sampled_from([-1, 1])
_coordinates = st.integers(-3, 3)
_plane = st.tuples(_coordinates, _coordinates)


def _exact(value: Real) -> Fraction:
    assert isinstance(value, fmpq), "the linear kernel keeps every number rational"
    return fraction(value)


def _sequence(values: Sequence[Number]) -> Table:
    return table(dict(enumerate(values, 1)))


@st.composite
def fitted_machines(draw: st.DrawFn) -> World:
    """The SVM's w, b and multipliers, with its least slacks. Some then leave a constraint."""
    labels = [-1, 1, *draw(st.lists(_labels, max_size=4))]
    sample = tuple((draw(st.integers(0, 8)), y) for y in labels)
    lam = draw(scales.among("1/8 1/2 1/64 2"))
    options: dict[str, float | str] = {"lam": float(lam), "kernel": "linear"}
    machine = fitted(Training({}, role="svm", options=options, sample=sample))
    g = machine.span(machine.coefficients)
    # The inputs 1 and 3 are the grid's unit vectors.
    w = [_exact(g(x)) for x in (1, 3)]
    points: dict[Atom, Sequence[Number]] = {
        i: [int(c) for c in features(x)] for i, (x, _) in enumerate(sample, 1)
    }
    a, xi = [2 * abs(c) for c in machine.feasible()], [_exact(s) for s in machine.slacks()]
    match draw(st.sampled_from([*["kept"] * 6, "unbalanced", "negative", "short"])):
        case "unbalanced":
            a[0] /= 2
        case "negative":
            xi = [1 - y * _exact(machine.score(x)) for x, y in sample]
        case "short":
            xi = [slack / 2 for slack in xi]
    return world(
        **vectors(g=w, w=w, k=points, x=points),
        n=len(sample),
        y=_sequence(labels),
        a=_sequence(a),
        xi=_sequence(xi),
        b=machine.intercept,
        lam=lam,
        C=1 / (lam * len(sample)),
    )


@st.composite
def opposite_points(draw: st.DrawFn) -> World:
    """At -r and r, the optimum has the slope 1/r and the multipliers 1/r^2."""
    r = draw(scales.among("1 2 1/2"))
    return world(
        **vectors(g=[1 / r], k={1: [-r], 2: [r]}),
        n=2,
        y=_sequence([-1, 1]),
        a=table({}, draw(scales.among("1 1/4 1/2")) / r**2),
        xi=table({}),
        b=0,
        C=draw(scales.among("1 2")) / r**2,
    )


@st.composite
def projections(draw: st.DrawFn) -> World:
    """Sections in a plane, and a function that may stand above it."""
    sections = draw(st.lists(_plane, min_size=1, max_size=3))
    a = [draw(_coordinates) for _ in sections]
    p = [sum(c * k[axis] for c, k in zip(a, sections, strict=True)) for axis in (0, 1)]
    g = [p[0] + draw(st.sampled_from([0, 0, 0, 0, 1])), p[1], draw(_coordinates)]
    return world(
        **vectors(g=g, k={i: (*k, 0) for i, k in enumerate(sections, 1)}),
        n=len(sections),
        a=_sequence(a),
        c=table({}, draw(_coordinates)),
        lam=draw(scales.among("1 1/4 2 1/10 0")),
    )


@st.composite
def separators(draw: st.DrawFn) -> World:
    """Two points on the edges of the band of w, and a rival of another tilt and scale."""
    r, tilt = draw(scales.among("1 2 1/2")), draw(scales.among("0 0 1/2 1"))
    stretch = draw(scales.among("1 2 3 1/2"))
    rival = [stretch / r, stretch * tilt * draw(scales.among("1 2 3 0"))]
    return world(
        **vectors(w=[1 / r, tilt], v=rival, x={1: [r, 0], 2: [-r, 0]}),
        n=2,
        p=1,
        q=2,
        y=_sequence([1, -1]),
        b=0,
        c=0,
    )


@st.composite
def offsets_alone(draw: st.DrawFn) -> World:
    """A constant score, which has a margin only if the two labels agree."""
    y = _sequence([1, draw(_labels)])
    return world(**vectors(w=[0], v=[1], x={1: [1]}), n=2, p=1, q=2, y=y, b=1, c=0)
