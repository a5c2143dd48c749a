"""Counterexamples that are not left to the refuter, by erratum or by `entry: variant`."""

from theorems.evaluation.world import World
from theorems.library.learning_algorithms.boosting_runs import rational_run
from theorems.library.worlds import Number, table, vectors, world


def _opposite_points(g: Number = 1, xi: Number = 0, a: Number = 1, **values: Number) -> World:
    """The inputs -1 and 1 are their own labels, under the linear kernel."""
    line = vectors(g=(g,), k={1: (-1,), 2: (1,)})
    slacks, multipliers = table({}, xi), table({}, a)
    return world(**line, n=2, y=table({1: -1, 2: 1}), b=0, xi=slacks, a=multipliers, **values)


WORLDS = {
    "hinge-missing-one": world(u="-1/2", v=1),
    "hinge-vs-unsigned-indicator": world(g=2, y=1),
    "svm-slack-form: C = 1/(2*lam*n) for C = 1/(lam*n)": _opposite_points(g=0, xi=1, lam=1),
    "svm-slack-form: xi[i] >= -1 for xi[i] >= 0": _opposite_points(g=2, xi=-1, lam=1),
    "svm-dual: without sum(a[i]*y[i], i, 1, n) == 0": world(
        **vectors(g=(0,), k={1: (0,)}),
        n=1,
        y=table({}, 1),
        a=table({}, 1),
        xi=table({}),
        b=1,
        C=1,
    ),
    "svm-dual-constants": _opposite_points(a="1/4", C=1),
    "adaboost-exp-loss: line-search: log((1 - r)/r) for log((1 - r)/r)/2": world(
        n=3, s="1/3", y=table({}, 1), h=table({}), f=table({1: -1}, 1)
    ),
    "adaboost-exp-loss: rational: sqrt( for 2*sqrt(": rational_run(
        [1, -1, -1, -1], [[1, 1, 1, -1]]
    ),
    "max-margin: converse: least(w, b) >= 1 for least(w, b) == 1": world(
        **vectors(w=(2,), v=(1,), x={1: (1,)}), n=1, y=table({}, 1), b=0, c=0
    ),
    "linear-least-squares: when inner(r, w) == 0 for when r == 0": world(
        n=1, y=table({}, 1), **vectors(x={1: (1,)}, w=(0,), v=(1,))
    ),
}
