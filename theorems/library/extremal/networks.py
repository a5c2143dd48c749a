"""Perceptrons before and after a change of their weights, and models of a probability."""

from fractions import Fraction
from itertools import product
from typing import Any

from hypothesis import strategies as st

from theorems.evaluation.world import Table, World
from theorems.library.extremal import scales
from theorems.library.worlds import table, world

_weights = scales.among("1 -1 2 1/2 0 -3")


def _sigmoid(t: Fraction) -> Fraction:
    return (1 + t / (1 + abs(t))) / 2


@st.composite
def _sequence(draw: st.DrawFn, n: int, values: st.SearchStrategy[Fraction]) -> Table:
    return table({i: draw(values) for i in range(1, n + 1)})


@st.composite
def rival_probabilities(draw: st.DrawFn) -> World:
    n = draw(st.integers(1, 6))
    f, g = (draw(_sequence(n, scales.probabilities)) for _ in range(2))
    return world(n=n, y=draw(_sequence(n, scales.among("0 1"))), f=f, g=g)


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
