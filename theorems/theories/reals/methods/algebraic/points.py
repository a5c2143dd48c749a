"""Float points that meet an equation such as a*b + b*c + c*a == 3. They only steer the search."""

from collections.abc import Sequence
from itertools import islice, product

from theorems.prover import limits, samples
from theorems.prover.arrays import np
from theorems.prover.samples import Array, Mask, Samples, Spend, inputs
from theorems.terms.formulas import both
from theorems.terms.term import Term

_GRID = 1, 2, 3, 1 / 2  # the ratios between variables at which an inequality is often tight
_GRID_POINTS, _RANDOM_POINTS = 64, 300


def meeting(conditions: Sequence[Term], goal: Term, spend: Spend) -> Samples:
    """Directions, scaled to meet one of the conditions exactly, and then the usual points.

    Each condition has 0 on its left. The first point has all its variables equal, if it may.
    """
    usual = samples.meeting(conditions, spend)
    unknowns = list(dict.fromkeys(u for term in (*conditions, goal) for u in inputs(term)))
    if not unknowns:
        return usual
    directions = _directions(len(unknowns))
    for k, unknown in enumerate(unknowns):
        if not usual.size or usual.signs(unknown)[1].any():
            directions[k, _GRID_POINTS:] *= np.random.default_rng(k).choice((-1, 1), _RANDOM_POINTS)
    joint = sorted((c for c in conditions if len(inputs(c)) > 1), key=lambda c: c.op != "eq")
    found = [_on_boundary(c.args[1], unknowns, directions, spend) for c in joint[:1]]
    if not any(c.op == "eq" for c in joint):
        found.append(directions)
    drawn = np.hstack([*found, [usual.values(u)[0] for u in unknowns]])
    return where(_at(unknowns, drawn, spend), both(*conditions))


def where(points: Samples, condition: Term) -> Samples:
    mask = np.broadcast_to(points.holds(condition, True), points.size)
    return points if mask.all() else points.where(mask, points.size)


def vanishes(points: Samples, term: Term) -> Mask:
    """Where `term` seems to be 0, among the first points, at which rounding hides little."""
    above, below = points.signs(term)
    is_zero = ~above & ~below & np.isfinite(points.values(term)[0])
    return is_zero[: _GRID_POINTS // 2]


def _at(unknowns: Sequence[Term], values: Array, spend: Spend) -> Samples:
    return Samples(values.shape[-1], dict(zip(unknowns, values, strict=True)), spend)


def _directions(count: int) -> Array:
    """A grid, then points at ever greater distances from the diagonal, some with zeros."""
    diagonal = [(value,) * count for value in (*_GRID, 1 / 3, 1 / 4)]
    grid = [*diagonal, *islice(product(_GRID, repeat=count), 1, _GRID_POINTS)]
    spread = np.geomspace(0.05, 9, _RANDOM_POINTS)
    logs = np.random.default_rng(0).normal(size=(count, _RANDOM_POINTS)) * spread
    # Extremes often have two variables equal.
    logs[0, ::4], logs[-1, 2::4] = logs[1 % count, ::4], logs[0, 2::4]
    scattered = np.exp(logs)
    scattered[:, 1::3] *= np.random.default_rng(1).random(logs[:, 1::3].shape) > 0.3
    return np.hstack([np.resize(grid, (_GRID_POINTS, count)).T, scattered])


def _on_boundary(term: Term, unknowns: Sequence[Term], directions: Array, spend: Spend) -> Array:
    """The first zero of `term` along each direction that has one, by regula falsi on the scale."""

    def value(scales: Array) -> Array:
        scaled = (direction * scales for direction in directions)
        drawn = dict(zip(unknowns, scaled, strict=True))
        return Samples(directions.shape[1], drawn, spend).values(term)[0]

    with np.errstate(all="ignore"):
        scales = np.exp(np.linspace(-14, 14, 29))
        signs = np.sign(value(scales[:, None]))
        crosses = signs[:-1] * signs[1:] <= 0
        directions, first = directions[:, crosses.any(0)], crosses.argmax(0)[crosses.any(0)]
        a, b = scales[first], scales[first + 1]
        at_a, at_b = value(a), value(b)
        for _ in range(limits.BOUNDARY_STEPS):
            new = np.where(at_a == at_b, b, (a * at_b - b * at_a) / (at_b - at_a))
            at_new = value(new)
            passed = at_new * at_b < 0
            a, at_a = np.where(passed, b, a), np.where(passed, at_b, at_a / 2)
            b, at_b = new, at_new
    scaled: Array = directions * b
    return scaled
