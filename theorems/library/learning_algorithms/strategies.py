"""Fitted and exact linear machines, runs of AdaBoost, perceptrons and regressions."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from operator import mul
from typing import Any

from flint import fmpq
from hypothesis import strategies as st

from theorems.evaluation.world import Table, World
from theorems.library import scales
from theorems.library.learning_algorithms.boosting_runs import rational_run
from theorems.library.learning_algorithms.training import Training, features, fitted
from theorems.library.worlds import Atom, Number, table, vectors, world
from theorems.numbers import Real, fraction

_labels = st.sampled_from([-1, 1])
_coordinates = st.integers(-3, 3)
_plane = st.tuples(_coordinates, _coordinates)
_weights = scales.among("1 -1 2 1/2 0 -3")
_entries = st.sampled_from([1, -1, 2, 0, -2, 3])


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


@st.composite
def any_base_models(draw: st.DrawFn) -> World:
    """At times the first weights are not uniform."""
    n = draw(st.integers(2, 7))
    labels = draw(st.lists(_labels, min_size=n, max_size=n))
    mistakes = st.sets(st.integers(0, n - 1), min_size=1, max_size=n - 1)
    rounds = draw(st.lists(mistakes, min_size=1, max_size=4))
    predictions = [[-y if i in wrong else y for i, y in enumerate(labels)] for wrong in rounds]
    masses = [draw(st.sampled_from([1, 1, 1, 100])), *[1] * (n - 1)]
    return rational_run(labels, predictions, [Fraction(mass, sum(masses)) for mass in masses])


@st.composite
def fitted_stumps(draw: st.DrawFn) -> World:
    """The role `adaboost` fills in the rounds. No stump is perfect on the first three examples."""
    examples = st.lists(st.tuples(st.integers(0, 8), _labels), max_size=7)
    label = draw(_labels)
    sample = ((0, label), (1, -label), (2, label), *draw(examples))
    options = {"rounds": draw(st.integers(1, 6))}
    training = Training({}, role="adaboost", options=options, sample=sample)
    unstarted = rational_run(training.labels, [])
    return replace(unstarted, values={**unstarted.values, "f": training})


def _sigmoid(t: Fraction) -> Fraction:
    return (1 + t / (1 + abs(t))) / 2


@st.composite
def _drawn_sequence(draw: st.DrawFn, n: int, values: st.SearchStrategy[Fraction]) -> Table:
    return table({i: draw(values) for i in range(1, n + 1)})


@st.composite
def rival_probabilities(draw: st.DrawFn) -> World:
    n = draw(st.integers(1, 6))
    f, g = (draw(_drawn_sequence(n, scales.probabilities)) for _ in range(2))
    return world(n=n, y=draw(_drawn_sequence(n, scales.among("0 1"))), f=f, g=g)


@st.composite
def moved_networks(draw: st.DrawFn) -> World:
    """The loss is the square, and the activation a rational sigmoid."""
    k, d = draw(st.integers(1, 3)), draw(st.integers(1, 2))
    units, features = range(1, k + 1), range(1, d + 1)
    a, da = ({at: draw(_weights) for at in product(units, features)} for _ in range(2))
    b, db, c, dc = ({i: draw(_weights) for i in units} for _ in range(4))
    x, c0, dc0 = {j: draw(_weights) for j in features}, draw(_weights), draw(_weights)
    u = {i: b[i] + sum(a[i, j] * x[j] for j in features) for i in units}
    v = {i: u[i] + db[i] + sum(da[i, j] * x[j] for j in features) for i in units}
    g = c0 + sum(c[i] * _sigmoid(u[i]) for i in units)
    moved = c0 + dc0 + sum((c[i] + dc[i]) * _sigmoid(v[i]) for i in units)
    s = {i: (_sigmoid(v[i]) - _sigmoid(u[i])) / (v[i] - u[i]) for i in units if v[i] != u[i]}
    sigma = {t: _sigmoid(t) for t in (*u.values(), *v.values())}
    tables: dict[str, Any] = {"a": a, "da": da, "b": b, "db": db, "c": c, "dc": dc, "x": x, "s": s}
    tables |= {"sigma": sigma, "loss": {g: g**2, moved: moved**2}}
    values = {name: table(entries) for name, entries in tables.items()}
    return world(k=k, d=d, c0=c0, dc0=dc0, delta=g + moved, **values)


def _points(d: int) -> st.SearchStrategy[list[int]]:
    return st.lists(_entries, min_size=d, max_size=d)


def _inner(u: Sequence[int], v: Sequence[int]) -> int:
    return sum(map(mul, u, v))


@st.composite
def regressions(draw: st.DrawFn) -> World:
    """Each input comes twice, with residuals that usually cancel, so that w is a minimizer."""
    d = draw(st.integers(1, 3))
    w, inputs = draw(_points(d)), draw(st.lists(_points(d), min_size=1, max_size=3))
    sample = []
    for x in inputs:
        noise, excess = draw(_entries), draw(st.sampled_from([0, 0, 0, 1]))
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
