"""Fitted and exact linear machines, runs of AdaBoost, perceptrons and regressions."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from operator import mul
from typing import Any

from flint import fmpq_mat
from hypothesis import strategies as st

from theorems.evaluation.world import Table, World
from theorems.library import scales
from theorems.library.learning_algorithms.boosting_runs import rational_run
from theorems.library.learning_algorithms.training import (
    INPUTS,
    Choose,
    Training,
    features,
    some_sample,
    training_of,
)
from theorems.library.worlds import Atom, Number, table, vectors, world
from theorems.numbers import fraction

_labels = st.sampled_from([-1, 1])
_coordinates = st.integers(-3, 3)
_plane = st.tuples(_coordinates, _coordinates)
_weights = scales.among("1 -1 2 1/2 0 -3")
_entries = st.sampled_from([1, -1, 2, 0, -2, 3])


def _sequence(values: Sequence[Number]) -> Table:
    return table(dict(enumerate(values, 1)))


def chooser(draw: st.DrawFn) -> Choose:
    return lambda values: draw(st.sampled_from(values))


@st.composite
def svm_slacks(draw: st.DrawFn) -> World:
    """The role `svm` fills in g, b, the multipliers and the least slacks."""
    choose = chooser(draw)
    training = training_of("svm", choose, some_sample(choose, range(2, 6)), view="slacks")
    zero = vectors(g=[0], w=[0], k={1: [0]}, x={1: [0]})
    ones = table({}, 1)
    return training.pending(world(**zero, n=1, y=ones, a=table({}), xi=ones, b=0, lam=1, C=1))


@st.composite
def slack_variables(draw: st.DrawFn) -> World:
    """Points of a line, with the least slacks or, at times, with what their margins fall short."""
    sample = draw(st.lists(st.tuples(_coordinates, _labels), min_size=1, max_size=4))
    w, b, floor = draw(_weights), draw(_weights), draw(scales.among("0 0 -1"))
    points: dict[Atom, Sequence[Number]] = {i: [x] for i, (x, _) in enumerate(sample, 1)}
    return world(
        **vectors(g=[w], w=[w], k=points, x=points),
        n=len(sample),
        y=_sequence([y for _, y in sample]),
        xi=_sequence([max(floor, 1 - y * (w * x + b)) for x, y in sample]),
        b=b,
        lam=draw(scales.among("1 1/8 2")),
    )


@st.composite
def svm_separators(draw: st.DrawFn) -> World:
    """The role `svm` fills in w and b, from labels that a line separates."""
    (u, v), b = draw(_plane), draw(_coordinates)
    inputs = [0, 8, *draw(st.sets(st.integers(1, 7), max_size=4))]
    sides = [u * features(x)[0] + v * features(x)[1] + b >= 0 for x in inputs]
    sides = sides if len(set(sides)) == 2 else [x > 4 for x in inputs]
    training = Training(
        {},
        role="svm",
        options={"lam": 1 / 256, "kernel": "linear"},
        sample=tuple((x, 1 if side else -1) for x, side in zip(inputs, sides, strict=True)),
        optional={"hard_margin": True},
        view="separator",
    )
    line = vectors(w=[1], v=[1], x={1: [1], 2: [-1]})
    return training.pending(world(**line, n=2, p=1, q=2, y=_sequence([1, -1]), b=0, c=0))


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
def adaboost_rounds(draw: st.DrawFn) -> World:
    """The role `adaboost` fills in the rounds. No stump is perfect on the first three examples."""
    examples = st.lists(st.tuples(st.integers(0, 8), _labels), max_size=7)
    label = draw(_labels)
    sample = ((0, label), (1, -label), (2, label), *draw(examples))
    options = {"rounds": draw(st.integers(1, 6))}
    training = Training({}, role="adaboost", options=options, sample=sample, view="rounds")
    return training.pending(rational_run(training.labels, []))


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


@st.composite
def fisher_directions(draw: st.DrawFn) -> World:
    """The role `fisher` fills in v. One class has a triangle, so that S_W is positive definite."""
    more = draw(st.lists(st.tuples(st.sampled_from(INPUTS), _labels), max_size=6))
    sample = [(0, -1), (1, -1), (3, -1), (8, 1), (draw(st.sampled_from(INPUTS)), 1), *more]
    points = fmpq_mat([list(map(int, features(x))) for x, _ in sample])
    labels = [y for _, y in sample]
    shares = {s: fmpq_mat([[int(y == s) for y in labels]]) / labels.count(s) for s in (-1, 1)}
    z = points - fmpq_mat([shares[y].entries() for y in labels]) * points
    gap = ((shares[1] - shares[-1]) * points).transpose()
    w, between = ([*map(fraction, v.entries())] for v in ((z.transpose() * z).solve(gap), gap))
    rows = {i: list(map(fraction, row)) for i, row in enumerate(z.tolist(), 1)}
    exact = world(n=len(sample), **vectors(z=rows, w=w, v=w, gap=between))
    training = training_of("fisher", chooser(draw), sample, view="direction")
    return training.pending(exact) if any(w) else exact


@st.composite
def _fitted_values(draw: st.DrawFn, role: str, view: str = "values") -> World:
    """The role fills in g, whose rival f is a constant."""
    sample = some_sample(chooser(draw))
    labels = [y if view == "values" else (y + 1) // 2 for _, y in sample]
    f = table({}, draw(scales.probabilities))
    unfitted = world(n=len(sample), y=_sequence(labels), f=f, g=f, v=draw(scales.widths))
    return training_of(role, chooser(draw), sample, view=view).pending(unfitted)


mlp_values, ridge_values = (partial(_fitted_values, role) for role in ("mlp", "ridge"))
mlp_classifier_probabilities = partial(_fitted_values, "mlp_classifier", "probabilities")
