"""AdaBoost's weights and errors for given base models, in exact rationals."""

from collections.abc import Sequence
from fractions import Fraction

from theorems.evaluation.world import World
from theorems.library.worlds import Number, table, world

Signs = Sequence[int]


def weighted_error(weights: Sequence[Fraction], labels: Signs, predictions: Signs) -> Fraction:
    examples = zip(weights, labels, predictions, strict=True)
    return sum((weight for weight, y, f in examples if f != y), Fraction(0))


def weights_of(
    labels: Signs, predictions: Sequence[Signs], start: Sequence[Fraction] = ()
) -> list[list[Fraction]]:
    """D_1, ..., D_(T+1). A base model with the error 0 or 1 leaves the weights as they are."""
    history = [list(start) or [Fraction(1, len(labels))] * len(labels)]
    for row in predictions:
        error = weighted_error(history[-1], labels, row)
        shares = [1 - error if f == y else error for y, f in zip(labels, row, strict=True)]
        halves = [2 * share if 0 < error < 1 else 1 for share in shares]
        history.append([weight / half for weight, half in zip(history[-1], halves, strict=True)])
    return history


def rational_run(
    labels: Signs, predictions: Sequence[Signs], start: Sequence[Fraction] = ()
) -> World:
    """The world in which round t has a base model with the values `predictions[t - 1]`."""

    def by_round(rows: Sequence[Sequence[Number]]) -> dict[Number | tuple[Number, ...], Number]:
        return {(t, i): x for t, row in enumerate(rows, 1) for i, x in enumerate(row, 1)}

    weights = weights_of(labels, predictions, start)
    errors = [weighted_error(weights[t], labels, row) for t, row in enumerate(predictions)]
    return world(
        n=len(labels),
        T=len(predictions),
        y=table(dict(enumerate(labels, 1))),
        f=table(by_round(predictions)),
        D=table(by_round(weights)),
        r=table(dict(enumerate(errors, 1))),
        # Where a statement names the normalizers, these are right if no round has an edge.
        N=table({}, 1),
        k=1,
    )
