"""Short ways to write the worlds of witnesses and extremal families."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from theorems.evaluation.learners import Vote
from theorems.evaluation.world import (
    Family,
    Joint,
    Law,
    Point,
    Rule,
    Sample,
    Table,
    Value,
    World,
    member_name,
)
from theorems.theories.linear.coordinates import coordinate_name

Number = int | str | Fraction
Atom = Number | tuple[Number, ...]


def _point(atom: Atom) -> Point:
    return tuple(Fraction(x) for x in (atom if isinstance(atom, tuple) else (atom,)))


def world(*factors: Joint | Sample, **values: Number | Value) -> World:
    exact = {k: Fraction(v) if isinstance(v, int | str) else v for k, v in values.items()}
    return World(exact, factors)


def vectors(**values: Sequence[Number] | Mapping[Any, Sequence[Number]]) -> dict[str, Value]:
    """For `world(**...)`: vectors of one dimension, or tables of them that are 0 elsewhere."""
    found: dict[str, Value] = {}
    for name, value in values.items():
        if isinstance(value, Mapping):
            columns = zip(*value.values(), strict=True)
            axes: list[Value] = [table(dict(zip(value, c, strict=True))) for c in columns]
        else:
            axes = [Fraction(x) for x in value]
        found |= {coordinate_name(name, k): axis for k, axis in enumerate(axes, 1)}
    return found


def law(weights: Mapping[Atom, Number]) -> Law:
    return Law({_point(atom): Fraction(w) for atom, w in weights.items() if Fraction(w)})


def coin(p: Number, low: Number = 0, high: Number = 1) -> Law:
    return law({low: 1 - Fraction(p), high: p})


def table(entries: Mapping[Atom, Number], default: Number = 0) -> Table:
    return Table({_point(at): Fraction(value) for at, value in entries.items()}, Fraction(default))


def family(*rows: Sequence[Number]) -> Family:
    """A class on the points 0, 1, ..."""
    points = tuple(map(_point, range(len(rows[0]))))
    return Family(points, tuple(_point(tuple(row)) for row in rows))


def single(name: str, law: Law) -> Joint:
    return Joint(((name, None),), law)


def rule(
    usual: int, others: Mapping[tuple[Atom, ...], int] | None = None, symmetric: bool = True
) -> Rule:
    """A learner that picks the row `usual`, except on the samples that `others` lists."""
    rows = {tuple(map(_point, sources)): row for sources, row in (others or {}).items()}
    description = "a table of picks" if rows else f"always member {usual}"
    return Rule(lambda sources: rows.get(sources, usual), description, symmetric)


def constant_learner(row: int) -> Rule:
    return Rule(lambda _: row, f"always {member_name(row)}")


def unlabelled(inputs: Law) -> Sample:
    """A sample (X, Y) in which Y is 0."""
    pairs = {(*x, Fraction(0)): weight for x, weight in inputs.weights.items()}
    return Sample(("X", "Y"), Law(pairs))


def _coin_loss(n: int, p: Number, a: Number, b: Number, **values: Number) -> World:
    """One model whose loss is b with probability p, and otherwise a."""
    losses = table({(1, 0): b}, a)
    return world(unlabelled(coin(p)), n=n, a=a, b=b, g=table({1: 1}), c=losses, **values)


def coin_model(n: int, p: Number, eps: Number, a: Number = 0, b: Number = 1) -> World:
    return _coin_loss(n, p, a, b, eps=eps)


def coin_interval(n: int, p: Number, delta: Number, a: Number = 0, b: Number = 1) -> World:
    return _coin_loss(n, p, a, b, delta=delta)


def binary_models(models: Family, inputs: Law, **values: Number | Value) -> World:
    """A class of 0/1 models whose loss is their prediction."""
    return world(unlabelled(inputs), G=models, c=table({(1, 0): 1}), a=0, b=1, **values)


def minimizing(models: Family, inputs: Law, **values: Number) -> World:
    """`binary_models`, where h is the first model with the fewest errors."""

    def pick(sources: tuple[Point, ...]) -> int:
        errors = [sum(row[int(x)] for x in sources[0]) for row in models.rows]
        return errors.index(min(errors))

    return binary_models(models, inputs, h=Rule(pick, "the first minimizer of Ln"), **values)


def opposite_models(n: int, p: Number, **values: Number) -> World:
    """Two models with the risks 1 - p and p. h errs least, and a tie goes to the first."""
    h = Rule(Vote((n + 1) // 2, 1, 0), "the first minimizer of Ln")
    return binary_models(family((1, 0), (0, 1)), coin(p), h=h, n=n, **values)


def independent_coins(count: int, n: int, eps: Number) -> World:
    """Models whose errors are independent fair coins."""
    from theorems.evaluation.families import coins, uniform

    sample = Sample(("X", "Y"), uniform(2**count, 0))
    return world(sample, G=coins(count), c=table({(1, 0): 1}), a=0, b=1, n=n, eps=eps)


def every_subset(k: int, *samples: str, **values: Number) -> World:
    """The indicators of all subsets of k equally likely atoms."""
    from theorems.evaluation.families import all_subsets, uniform

    return binary_class(all_subsets(k), uniform(k), *samples, **values)


def binary_class(functions: Family, law: Law, *samples: str, **values: Number) -> World:
    """A class of 0/1 functions, with a sample from `law` for each name."""
    return world(*(Sample((name,), law) for name in samples), F=functions, a=0, B=1, **values)


def coin_class(n: int, p: Number, **values: Number) -> World:
    """A class of one event, which has probability p."""
    return world(Sample(("Z",), coin(p)), F=family((0, 1)), n=n, **values)


def coin_loss_class(n: int, p: Number, eps: Number) -> World:
    """One model, whose absolute loss is 1 with probability p and otherwise 0."""
    parts = {"x": table({1: 1}), "y": table({}), "c": table({(1, 0): 1})}
    return world(Sample(("Z",), coin(p)), G=family((0, 1)), n=n, eps=eps, B=1, **parts)


def rival_losses(n: int, p: Number, h: Rule | None = None, **values: Number) -> World:
    """The losses of the two constant classifiers. By default h minimizes Pn."""
    losses = family((0, 1), (1, 0))

    def minimizer(sources: tuple[Point, ...]) -> int:
        return int(2 * sources[0].count(1) > n)

    learner = h or Rule(minimizer, "the minimizer of Pn")
    return world(Sample(("Z",), coin(p)), F=losses, n=n, h=learner, **values)


def one_input(eta: Number, score: Number) -> World:
    """A single input, labelled 1 with probability eta."""
    return world(pair({(0, 1): eta, (0, -1): 1 - Fraction(eta)}), g=table({}, score))


def pair(weights: Mapping[Any, Number]) -> Joint:
    """The variables X and Y, with the law {(x, y): probability}."""
    return Joint((("X", None), ("Y", None)), law(weights))
